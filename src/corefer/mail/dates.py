"""The moment that a header's date stands for, however the mail client wrote it."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from email.utils import parsedate_to_datetime
from functools import cache, lru_cache, partial

from corefer.corpus import Document, Range
from corefer.mail.languages import LANGUAGES, any_of

_DATE_KEYS = (  # of metadata, in lower case and without signs
    *("date", "published", "publishedat", "publisheddate", "publishdate", "publicationdate"),
    *("pubdate", "datepublished", "datetime", "datecreated", "createdat", "timestamp"),
)
_STANDARD = re.compile(r"(?:\w{3}, )?\d\d? \w{3} \d{4} \d\d?:\d\d(?::\d\d)? (?:[+-]\d{4}|[A-Z]{2})")
_SPACED = re.compile(r"(?<=\d) ?([:/.-]) ?(?=\d)")
_OFFSET = re.compile(r"(?:GMT|UTC|(?<=\s))([+-]) ?([01]\d) ?:? ?(00|30|45)\b")
_SHORT_OFFSET = re.compile(r"(?<=GMT[+-]|UTC[+-])(\d\d?)(?::(\d\d))?\b")
_NAMED_ZONE = re.compile(r"\b(?:[EMP][DS]T|CDT|CES?T|MES?Z|GMT|UTC)\b")  # CST is China's too
_HOURS = dict(EST=-5, EDT=-4, CDT=-5, MST=-7, MDT=-6, PST=-8, PDT=-7, CET=1, CEST=2, GMT=0, UTC=0)  # noqa: C408
_HOURS |= {"MEZ": 1, "MESZ": 2}
_DAY = re.compile(r"(?<![\d:])(\d\d?)([/.-])(\d\d?)\2\d\d")
_NO_YEAR = datetime(1, 1, 1)
_ENGLISH = LANGUAGES["English"].months.split()
_NUMBERS = {n: number for number, name in enumerate(_ENGLISH, 1) for n in (name, name[:3])}
_ENGLISH_MONTH = re.compile(rf"\b(?:{'|'.join(_NUMBERS)}|sept)\b", re.IGNORECASE)
_MONTH_NAME = r"(?P<name>[^\s\d,:/()<>-]{3,20}+)"
_YEAR = r"(?P<year>(?:19|2[05])\d\d)(?!\d)"
_DAY_NUMBER = r"(?<![\d:])(?P<day>\d\d?)(?![\d:])"
_SPELLED_DAYS = (
    rf"{_DAY_NUMBER}(?:\.|er|º)? ?(?:de |d[’']|ב[-־]?)?{_MONTH_NAME},? (?:del? )?{_YEAR}",
    rf"(?<!\d){_YEAR} ?[年년] ?(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?) ?[日일]",
    rf"(?<![\d.]){_YEAR}\. ?(?:(?P<month>\d\d?)\.|{_MONTH_NAME}) ?{_DAY_NUMBER}\.?",
    rf"{_DAY_NUMBER} (?:thg|[Tt]háng) (?P<month>\d\d?),? (?:năm )?{_YEAR}",
    rf"{_MONTH_NAME} {_DAY_NUMBER},? {_YEAR}",
)
_FIGURES = re.compile(r"(?<![\d:])\d{1,4} ?([/.-]) ?\d\d? ?\1 ?\d{1,4}(?![\d:])")
_MORNING, _AFTERNOON = (
    any_of(half).replace(r"\.", r"\.?").replace(r"\ ", " ?") + rf"|[{letters}]\.?[Mm]\.?"
    for half, letters in (("morning", "Aa"), ("afternoon", "Pp"))
)
_CLOCK = re.compile(
    rf"(?:(?:(?P<am>{_MORNING})|(?P<pm>{_AFTERNOON})) ?)?(?<![\d+])(?P<hour>[012]?\d)"
    r"(?:[:.h時]| h )(?P<minute>[0-5]\d)(?:[:.分](?P<second>[0-5]\d))?(?!\d)分?"
    rf"(?: ?(?:(?P<late_am>{_MORNING})|(?P<late_pm>{_AFTERNOON}))(?!\w))?"
)

_MINUTES = re.compile(r"\d(?:[:.h時]| h )[0-5]\d")
_ZONE = re.compile(
    r"(?: ?\(?(?:(?:GMT|UTC)? ?[+-]\d\d?:?(?:\d\d)?|[A-Z]{2,3}T\b|(?:UTC|MES?Z)\b)\)?){0,2}"
)
_BUDDHIST_ERA = 543  # years by which Thai dates are ahead
_FURTHEST_CLOCK = 32  # characters between a day and its time
# Marks of writing direction, and fixed-width spaces
_SPACES = dict.fromkeys([0xA0, 0x200E, 0x200F, *range(0x202A, 0x2030), *range(0x2066, 0x206A)], " ")
_AMERICAN = re.compile(
    r"(?:(?P<first>\d\d?)/(?P<second>\d\d?)/|(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?:day|sday|nesday"
    r"|rsday|urday)?, )?(?P<month>[A-Z][a-z]{2,8}) (?P<day>\d\d?), )(?P<year>(?:19|20)\d\d)"
    r"(?: at)? (?P<hour>0?[1-9]|1[0-2]):(?P<minute>\d\d)(?::(?P<seconds>\d\d))? (?P<half>[AP])M",
    re.ASCII,
)


@lru_cache(maxsize=2_000)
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


def with_plain_spaces(text: str) -> str:
    """The text, just as long, with a space for each invisible mark."""
    return text if text.isascii() else text.translate(_SPACES)


def find_date(text: str) -> Range | None:
    """Where a day with its time and zone stands in a line, in any of the known languages."""
    if not _MINUTES.search(text):
        return None  # and much sooner than the rest would tell
    day = spelled[0] if (spelled := _spelled_day(text)) else _FIGURES.search(text)
    clock = day and _CLOCK.search(text, day.end())
    if not (day and clock) or clock.start() - day.end() > _FURTHEST_CLOCK:
        return None
    zone = _ZONE.match(text, clock.end())
    return day.start(), (zone or clock).end()


@cache
def _months() -> dict[str, int]:
    """Each month's number by its names, and by their starts where no earlier language has them."""
    names = [
        (name, number)
        for language in LANGUAGES.values()
        for number, month in enumerate(language.months.split(), 1)
        for name in month.split("/")
    ]
    starts = {name[:end]: n for name, n in reversed(names) for end in range(3, len(name))}
    return starts | dict(names)


def _spelled_day(text: str) -> tuple[re.Match[str], int] | None:
    """A day whose order is beyond doubt, and the number of its month."""
    for form in _SPELLED_DAYS:
        for day in re.finditer(form, text):
            name = day.groupdict().get("name")
            if (
                month := _months().get(name.lower().rstrip(".\u0970\u05f3"))
                if name
                else int(day["month"])
            ):
                return day, month
    return None


def _read_any(date: str, zone: tzinfo) -> tuple[datetime, ...]:
    text = " ".join(with_plain_spaces(date).split())
    with suppress(ValueError, ArithmeticError, KeyError):
        text = _SHORT_OFFSET.sub(lambda short: f"{short[1]:0>2}{short[2] or '00'}", text)
        if named := _NAMED_ZONE.search(text):
            zone = timezone(timedelta(hours=_HOURS[named[0]]))
        if offset := _OFFSET.search(text):
            shift = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
            zone, text = timezone(-shift if offset[1] == "-" else shift), text[: offset.start()]
        moments = _local_times(text)
        return tuple(dict.fromkeys(r for moment in moments for r in _plausible(moment, zone)))
    return ()


def _local_times(text: str) -> list[datetime]:
    from dateutil.parser import parse

    if spelled := _spelled_day(text):
        day, month = spelled
        year = int(day["year"]) - _BUDDHIST_ERA * day["year"].startswith("25")
        return [datetime(year, month, int(day["day"]), *_time_beside(day))]
    text = _SPACED.sub(r"\1", text)
    if figures := _FIGURES.search(text):
        text = "{} {}:{:02}:{:02}".format(figures[0], *_time_beside(figures))
    elif not _ENGLISH_MONTH.search(text):
        return []  # the parser would make up a month for the one that it doesn't know
    orders = [False]
    if (numbers := _DAY.search(text)) and max(int(numbers[1]), int(numbers[3])) <= 12:
        orders = [numbers[2] == ".", numbers[2] != "."]
    read = partial(parse, text, default=_NO_YEAR, fuzzy=True, ignoretz=True)
    return [read(dayfirst=is_day_first) for is_day_first in orders]


def _time_beside(day: re.Match[str]) -> tuple[int, int, int]:
    """The hour, minute and second after a day, or else before it. Midnight if there are none."""
    for text in (day.string[day.end() :], day.string[: day.start()]):
        if clock := _CLOCK.search(_SPACED.sub(r"\1", text)):
            hour = int(clock["hour"])
            if clock["pm"] or clock["late_pm"]:
                hour = hour % 12 + 12
            elif hour == 12 and (clock["am"] or clock["late_am"]):
                hour = 0
            return hour, int(clock["minute"]), int(clock["second"] or 0)
    return 0, 0, 0


def _plausible(moment: datetime, zone: tzinfo) -> tuple[datetime, ...]:
    if not 1971 <= moment.year <= 2200:
        return ()
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone),)


def date_of(document: Document) -> str:
    """When a message was sent or an article published, in a form that sorts and spreadsheets read.

    That is `2015-01-05 10:00:00`, in UTC, or the day alone. It is empty where the date is unknown,
    and where an article's, such as `03/04/2001`, has two readings.
    """
    stated = {re.sub(r"[\W_]", "", str(key).lower()): v for key, v in document.metadata.items()}
    written = next((str(stated[key]).strip() for key in _DATE_KEYS if stated.get(key)), "")
    written = written or (document.message and document.message.date) or ""
    try:
        readings: tuple[datetime, ...] = (datetime.fromisoformat(written),)
    except ValueError:
        readings = read_date(written)
    if not readings or (len(readings) > 1 and not document.message):
        return ""
    moment = readings[0]
    if moment.time() == time.min and ":" not in written:
        return moment.date().isoformat()
    with suppress(OverflowError):
        moment = moment.astimezone(UTC) if moment.tzinfo else moment
    return moment.replace(tzinfo=None).isoformat(" ", "seconds")
