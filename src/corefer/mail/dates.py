"""The moment that a header's date stands for, however the mail client wrote it."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from email.utils import parsedate_to_datetime

_STANDARD = re.compile(r"(?:\w{3}, )?\d\d? \w{3} \d{4} \d\d?:\d\d(?::\d\d)? (?:[+-]\d{4}|[A-Z]{2})")
_SPACED = re.compile(r"(?<=\d) ?([:/.-]) ?(?=\d)")
_OFFSET = re.compile(r"(?:GMT|UTC|(?<=\s))([+-]) ?([01]\d) ?:? ?(00|30|45)\b")
_SHORT_OFFSET = re.compile(r"(?<=GMT[+-]|UTC[+-])(\d\d?)(?::(\d\d))?\b")
_NAMED_ZONE = re.compile(r"\b(?:[EMP][DS]T|CDT|CES?T|GMT|UTC)\b")  # CST is China's too
_HOURS = dict(EST=-5, EDT=-4, CDT=-5, MST=-7, MDT=-6, PST=-8, PDT=-7, CET=1, CEST=2, GMT=0, UTC=0)  # noqa: C408
_DAY = re.compile(r"(?<![\d:])(\d\d?)([/.])(\d\d?)\2\d\d")
_IN_FIGURES = re.compile(r"\d([/.-])\d\d?\1\d")
_NO_YEAR = datetime(1, 1, 1)
_MONTHS = (
    "jan january januar januari janvier janv enero gennaio janeiro",
    "feb february februar februari février févr febrero febbraio fevereiro",
    "mar march märz maart marts mars marzo março",
    "apr april avril avr abril aprile",
    "may mai maj mei mayo maggio maio",
    "jun june juni juin junio giugno junho",
    "jul july juli juillet juil julio luglio julho",
    "aug august augustus augusti août agosto",
    "sep sept september septembre septiembre settembre setembro",
    "oct october okt oktober octobre octubre ottobre outubro",
    "nov november novembre noviembre novembro",
    "dec december dez dezember déc décembre diciembre dicembre dezembro",
)
_ENGLISH = {name: names[:3] for names in _MONTHS for name in names.split()}
_MONTH = re.compile(rf"\b(?:{'|'.join(_ENGLISH)})\b", re.IGNORECASE)
_NUMBERS = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()[:2]}
_AMERICAN = re.compile(
    r"(?:(?P<first>\d\d?)/(?P<second>\d\d?)/|(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?:day|sday|nesday"
    r"|rsday|urday)?, )?(?P<month>[A-Z][a-z]{2,8}) (?P<day>\d\d?), )(?P<year>(?:19|20)\d\d)"
    r"(?: at)? (?P<hour>0?[1-9]|1[0-2]):(?P<minute>\d\d)(?::(?P<seconds>\d\d))? (?P<half>[AP])M",
    re.ASCII,
)


def read_date(date: str | None, zone: tzinfo = UTC) -> tuple[datetime, ...]:
    """The possible readings, likeliest first: `03/04/2001` has two, and nonsense none.

    A date that names no offset or zone is taken to be in `zone`.
    """
    if not date or len(date) > 100:
        return ()
    if _STANDARD.match(date):
        with suppress(ValueError, OverflowError):
            return _plausible(parsedate_to_datetime(date), zone)
    with suppress(ValueError, KeyError):
        if american := _AMERICAN.fullmatch(date):
            return _read_american(american, zone)
    return _read_any(date, zone)


def _read_american(date: re.Match[str], zone: tzinfo) -> tuple[datetime, ...]:
    """Most quoted dates have these forms, for which `_read_any` takes 30 times as long."""
    if date["month"]:
        days = [(_NUMBERS[date["month"].lower()], int(date["day"]))]
    else:
        first, second = int(date["first"]), int(date["second"])
        both = dict.fromkeys([(first, second), (second, first)])
        days = [(month, day) for month, day in both if month <= 12]
    hour = int(date["hour"]) % 12 + 12 * (date["half"] == "P")
    time = hour, int(date["minute"]), int(date["seconds"] or 0)
    moments = (datetime(int(date["year"]), month, day, *time) for month, day in days)
    return tuple(reading for moment in moments for reading in _plausible(moment, zone))


def _read_any(date: str, zone: tzinfo) -> tuple[datetime, ...]:
    from dateutil.parser import parse

    text, months = _MONTH.subn(lambda month: _ENGLISH[month[0].lower()], date)
    readings: list[datetime] = []
    with suppress(ValueError, ArithmeticError, KeyError):
        text = _SHORT_OFFSET.sub(lambda short: f"{short[1]:0>2}{short[2] or '00'}", text)
        if named := _NAMED_ZONE.search(text):
            zone = timezone(timedelta(hours=_HOURS[named[0]]))
        if offset := _OFFSET.search(text):
            shift = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
            zone, text = timezone(-shift if offset[1] == "-" else shift), text[: offset.start()]
        text = _SPACED.sub(r"\1", text)
        if not (months or _IN_FIGURES.search(text)):
            return ()  # the parser would make up a month for the one that it doesn't know
        orders = [False]
        if (day := _DAY.search(text)) and max(int(day[1]), int(day[3])) <= 12:
            orders = [day[2] == ".", day[2] != "."]
        for is_day_first in orders:
            moment = parse(text, default=_NO_YEAR, fuzzy=True, ignoretz=True, dayfirst=is_day_first)
            readings += _plausible(moment, zone)
    return tuple(dict.fromkeys(readings))


def _plausible(moment: datetime, zone: tzinfo) -> tuple[datetime, ...]:
    if not 1971 <= moment.year <= 2200:
        return ()
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone),)
