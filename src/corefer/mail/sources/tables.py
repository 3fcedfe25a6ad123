"""Mail in the rows of a CSV or TSV file, or in the records of a JSON file."""

import ast
import csv
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from typing import Any, NamedTuple

from corefer.mail.sources.fields import written_address, written_header
from corefer.text.limits import RefusedError
from corefer.text.tables import (
    JSON_KEY,
    SEPARATORS,
    TITLE_ROWS,
    Row,
    csv_rows,
    json_rows,
    plain_name,
)

_ALIASES = {
    "From": "from sender sentby",
    "To": "to recipient recipients receiver receivers torecipients sentto",
    "Cc": "cc ccrecipients",
    "Bcc": "bcc bccrecipients",
    "Date": "date sent datesent sentdate sentdatetime datetimesent sentat senton senttime datetime"
    " timestamp received datereceived receiveddate receiveddatetime receivedat receivedtime time",
    "Subject": "subject subjectline title",
    "Message-ID": "messageid internetmessageid",
    "In-Reply-To": "inreplyto",
    "References": "references",
    "body": "body bodytext textbody bodyplain plaintext text content contents message bodyhtml"
    " htmlbody html",
    "folder": "folder",
}
_PEOPLE = ("From", "To", "Cc", "Bcc")
# Each name that a column may have, likeliest first, with the field and the part of it that it is.
_COLUMNS = {
    f"{prefix}{alias}{suffix}": (field, "name" if suffix.startswith("name") else "value")
    for prefix in ("", "email", "mail", "message")
    for field, aliases in _ALIASES.items()
    for alias in aliases.split()
    for suffix in (
        ("address", "addresses", "email", "emails", "emailaddress", "", "name", "names")
        if field in _PEOPLE
        else ("",)
    )
}
_RANKS = {name: rank for rank, name in enumerate(_COLUMNS)}
_JSON_START = re.compile(r'\s*+(?:\[\s*+)?(?=\{\s*+")')
_LIST_OF_RECORDS = re.compile(r"\[\s*+(?=\{)")
_CLOCK = re.compile(r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?")
_SURELY_MILLISECONDS = 10**11
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)


class Layout(NamedTuple):
    """`body` is the name of the column that has the text."""

    is_json: bool
    body: str


def layout_of(opening: str, name: str) -> Layout | None:
    """Whether a file is a table of mail: it has a sender, a body, and two of recipients, date and
    subject. Only in a `.csv` or `.tsv` file may lines stand above the header."""
    if start := _JSON_START.match(opening):
        return _layout(True, _first_records(opening, start.end()))
    is_named = name.lower().removesuffix(".gz").endswith((".csv", ".tsv", ".tab"))
    lines = opening.lstrip().split("\n", TITLE_ROWS)[: TITLE_ROWS if is_named else 1]
    headers = (
        next(csv.reader([line[:20_000].rstrip()], delimiter=separator, skipinitialspace=True), [])
        for line in lines
        for separator in (SEPARATORS if is_named else "\t,")
        if line.count(separator) >= 3 and "\r" not in line.rstrip()
    )
    return _layout(False, headers)


def _first_records(opening: str, start: int) -> Iterator[Iterable[str]]:
    """The keys of the first object, and of the first in a list that this may hold."""
    listed = _LIST_OF_RECORDS.search(opening, start)
    for position in (start, *([listed.end()] if listed else [])):
        try:
            yield json.JSONDecoder(strict=False).raw_decode(opening, position)[0]
        except (ValueError, RecursionError):
            if not _LIST_OF_RECORDS.search(opening, position):  # it is longer than the opening
                yield JSON_KEY.findall(opening, position)


def _layout(is_json: bool, headers: Iterable[Iterable[str]]) -> Layout | None:
    for header in headers:
        columns = {key: name for name, key in reversed(_known(header))}
        fields = {field for field, _ in columns}
        if {"From", "body"} <= fields and len(fields & {"To", "Date", "Subject"}) >= 2:
            return Layout(is_json, columns["body", "value"].strip())
    return None


def _known(names: Iterable[str]) -> list[tuple[str, tuple[str, str]]]:
    plain = {name: plain_name(name) for name in names}
    known = sorted((n for n in plain if plain[n] in _COLUMNS), key=lambda n: _RANKS[plain[n]])
    return [(name, _COLUMNS[plain[name]]) for name in known]


def rows_of(text: str, layout: Layout, file: str) -> Iterator[Row]:
    return (json_rows if layout.is_json else csv_rows)(text, file, layout.body)


def as_email(row: Row) -> tuple[bytes, tuple[str, ...]]:
    """The row as an .eml file would hold it, and its folders. A broken one is refused."""
    from corefer.text.html import looks_like_html

    if isinstance(row.cells, RefusedError):
        raise row.cells
    if isinstance(row.cells, str):
        raise RefusedError(f"{row.cells} ({row.place.rpartition(', ')[2]}); correct the row")
    cells = {name: v for name, v in row.cells.items() if v is not None and str(v).strip()}
    values = {key: cells[name] for name, key in reversed(_known(cells))}
    if not values:
        raise RefusedError("it has none of an email's fields; correct the row")
    body = values.pop(("body", "value"), "")
    if isinstance(body, dict):  # as Microsoft Graph writes it
        body = next((body[key] for key in ("content", "text", "plain", "html") if key in body), "")
    body = _joined(body, "\n")
    folders = re.split(r"[/\\]", _joined(values.pop(("folder", "value"), ""), "/"))
    clock = next((str(v).strip() for n, v in cells.items() if plain_name(n) == "time"), "")
    fields = [("Date", _date(values.pop(("Date", "value"), ""), clock))]
    for field in _PEOPLE:
        addresses, names = (values.pop((field, part), "") for part in ("value", "name"))
        fields.append((field, _people(addresses, names)))
    fields += [(field, _joined(value, " ")) for (field, _), value in values.items()]
    kind = "html" if looks_like_html(body) and "</" in body else "plain"
    header = written_header([*fields, ("Content-Type", f"text/{kind}; charset=utf-8")])
    return header + body.encode(errors="replace"), tuple(filter(None, folders))


def _joined(value: Any, separator: str) -> str:
    return separator.join(map(str, value)) if isinstance(value, list) else str(value)


def _date(value: Any, clock: str) -> str:
    """ISO dates with a zone, Unix times and spreadsheets' day numbers are written out anew."""
    written = str(value).strip()
    if re.fullmatch(r"\d{5}(?:[.,]\d+)?", written):
        seconds = float(written.replace(",", ".")) * 24 * 3600
        written = str(_SPREADSHEET_EPOCH + timedelta(seconds=round(seconds)))
        written = written.removesuffix(" 00:00:00")
    if ":" not in written and _CLOCK.fullmatch(clock):
        written = f"{written} {clock}"
    with suppress(ValueError, OverflowError, OSError):
        if re.fullmatch(r"\d{9,13}(?:\.\d+)?", written):
            seconds = float(written) / (1000 if float(written) > _SURELY_MILLISECONDS else 1)
            return format_datetime(datetime.fromtimestamp(seconds, UTC))
        if (moment := datetime.fromisoformat(written)).tzinfo:
            return format_datetime(moment)
    return written


def _people(addresses: Any, names: Any) -> str:
    """Outlook's export has names and addresses in two columns, each a list with semicolons."""
    listed, named = _entries(addresses), _entries(names)
    if len(listed) == len(named) and not any("<" in address for address in listed):
        return ", ".join(map(written_address, named, listed))
    return "; ".join(listed or named)


def _entries(value: Any) -> list[str]:
    if isinstance(value, str) and value.startswith(("['", '["', "[{", "[]")):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            value = ast.literal_eval(value)  # a list that a data frame saved in one cell
    if isinstance(value, list):
        return [entry for person in value for entry in _entries(person)]
    if isinstance(value, dict):
        person = value.get("emailAddress")
        person = person if isinstance(person, dict) else value
        address = person.get("address") or person.get("email") or person.get("emailAddress")
        return [written_address(str(person.get("name") or ""), str(address or ""))]
    return [entry.strip() for entry in str(value or "").split(";") if entry.strip()]
