"""The rows of a CSV or TSV file, or the records of a JSON file, and which column has the text."""

import csv
import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from corefer.corpus import Range
from corefer.exceptions import InputError, UsageError, counted, line_of, listing
from corefer.text.decoding import SURROGATE
from corefer.text.lexicon import word_set
from corefer.text.limits import RefusedError, current_limits

_TEXT_NAMES = word_set(
    "text body content contents article story fulltext maintext rawtext plaintext bodytext"
    " articletext articlebody articlecontent newstext document"
)
_ID_NAMES = ("id", "docid", "documentid", "articleid", "uid", "uuid")
SEPARATORS = ",\t;|"
TITLE_ROWS = 10  # at most, above the header
JSON_KEY = re.compile(r'"([^"\\\n]{1,40})"\s*+:')
_NUMBER = re.compile(r"\d+")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


class Row(NamedTuple):
    """`range` is where the file has the row. `cells` is a reason instead if the row is broken."""

    place: str
    range: Range | None
    cells: dict[str, Any] | str | RefusedError


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def has_text_column(text: str, wanted: str | None = None, *, anywhere: bool = True) -> bool:
    """Whether this is CSV whose header names a text column.

    Unless it may stand `anywhere`, the header must be the first line and have tabs, as in the
    `.txt` that a spreadsheet saves. Any other line with the word "text" would pass for one.
    """
    if anywhere:
        return _named_header(text.split("\n", TITLE_ROWS)[:TITLE_ROWS], wanted) is not None
    first = text.partition("\n")[0]
    return "\t" in first.strip() and _named_header([first], wanted) is not None


def names_text_column(opening: str) -> bool:
    """Whether the start of a CSV or JSON file has a usual name for the text."""
    keys = map(plain_name, JSON_KEY.findall(opening))
    return has_text_column(opening) or not _TEXT_NAMES.isdisjoint(keys)


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:20_000]], delimiter=separator, skipinitialspace=True), [])


def _named_header(lines: list[str], wanted: str | None) -> tuple[int, str] | None:
    """The header's line and separator. A title such as "Article" yields to a wider line."""
    names = {plain_name(wanted)} if wanted else _TEXT_NAMES
    found = [
        (sum(map(bool, cells)), number, separator)
        for number, line in enumerate(lines)
        for separator in SEPARATORS
        if not names.isdisjoint(map(plain_name, cells := _cells(line, separator)))
    ]
    best = max(found, key=lambda header: (header[0] > 1, -header[1], header[0]), default=None)
    return best and best[1:]


def csv_rows(text: str, file: str, wanted: str | None) -> Iterator[Row]:
    lines = [f"{line}\n" for line in text.split("\n")]
    first = next((n for n, line in enumerate(lines) if line.strip() and line[:4] != "sep="), 0)
    widest = max(SEPARATORS, key=lines[first].count)
    number, separator = _named_header(lines[:TITLE_ROWS], wanted) or (first, widest)
    header = _distinct(_cells(lines[number], separator))
    if len(header) == 1 and file.lower().endswith((".tsv", ".tab")):
        separator = "\t"
    start = sum(map(len, lines[: number + 1]))
    number += 1
    while number < len(lines):
        cells, taken = _next_row(lines, number, separator, len(text))
        if taken > 1 and _are_rows(lines[number : number + taken], separator, len(header)):
            cells, taken = lines[number][:-1].split(separator), 1
        end = start + sum(map(len, lines[number : number + taken]))
        place, where = line_of(file, number + 1), (start, end - 1)
        if cells is None:
            yield Row(place, where, "a quotation mark isn't closed or isn't doubled")
        elif any(cell.strip() for cell in cells[len(header) :]):
            yield Row(place, where, f"it has {counted(len(cells), 'cell')}, not {len(header)}")
        elif any(cell.strip() for cell in cells) and _distinct(cells) != header:
            yield Row(place, where, dict(zip(header, cells + [""] * len(header), strict=False)))
        start, number = end, number + taken


def _are_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether lines that two quotation marks join are rows of their own, and the marks are text.

    Prose has no tabs within a line. It does have commas, so there a column of ids or dates decides.
    """
    rows = [line.split(separator) for line in lines if line.strip()]
    if width < 2 or len(rows) < 2 or len(rows[0]) < width:
        return False
    if separator == "\t":
        return all(len(row) > 1 and any(cell.strip() for cell in row[:-1]) for row in rows)
    if any(len(row) < width for row in rows):
        return False
    shapes = (
        {_NUMBER.sub("0", cell.strip()) for cell in column} for column in zip(*rows, strict=False)
    )
    return any(len(shape) == 1 and "0" in shape.pop() for shape in shapes)


def _distinct(names: Iterable[str]) -> list[str]:
    found: dict[str, None] = {}
    for number, name in enumerate(map(str.strip, names), 1):
        found[name if name and name not in found else f"{name or 'column'} {number}"] = None
    return list(found)


def _next_row(
    lines: list[str], first: int, separator: str, size: int
) -> tuple[list[str] | None, int]:
    """The cells of the row that starts at a line, and how many lines it takes."""
    rest = map(lines.__getitem__, range(first, len(lines)))
    usual_limit = csv.field_size_limit(min(size + 1, 2**31 - 1))
    try:
        for source in (rest, [lines[first].rstrip()]):  # blanks may follow the last quotation mark
            reader = csv.reader(source, delimiter=separator, strict=True, skipinitialspace=True)
            with suppress(csv.Error):
                return next(reader), reader.line_num
    finally:
        csv.field_size_limit(usual_limit)
    is_unquoted = separator == "\t"  # such files are often written with no quoting at all
    return lines[first][:-1].split("\t") if is_unquoted else None, 1


def json_rows(text: str, file: str, wanted: str | None) -> Iterator[Row]:
    """A list of records, one record, an object that holds the list, or a record on each line."""
    try:
        whole = _loads(text)
    except (ValueError, RecursionError, RefusedError) as error:
        lines = text.split("\n")
        opening = next(line.strip() for line in lines if line.strip())
        if opening == "{" or opening.startswith("["):
            if isinstance(error, RefusedError):
                raise
            raise InputError(
                line_of(file, getattr(error, "lineno", 1)),
                f"the JSON is broken ({getattr(error, 'msg', 'it is nested too deeply')})",
                "Correct it, after checking that the file wasn't cut short",
            ) from None
        yield from _json_lines(lines, file, wanted)
        return
    if isinstance(whole, dict) and not _candidates(whole, wanted, [whole]):
        lists = [v for v in whole.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        whole = lists[0] if len(lists) == 1 else whole
    for number, record in enumerate(whole if isinstance(whole, list) else [whole], 1):
        yield Row(f"{file}, record {number}", None, _record(record, wanted))


def _json_lines(lines: list[str], file: str, wanted: str | None) -> Iterator[Row]:
    start = 0
    for number, line in enumerate(lines, 1):
        if line.strip():
            cells: dict[str, Any] | str | RefusedError
            try:
                cells = _record(_loads(line), wanted)
            except (ValueError, RecursionError):
                cells = "the JSON is broken"
            except RefusedError as error:
                cells = error
            yield Row(line_of(file, number), (start, start + len(line)), cells)
        start += len(line) + 1


def _loads(text: str) -> Any:
    """Take NaN for null, and half an emoji, which can't be written as UTF-8, for U+FFFD."""
    current_limits().check_json(text)
    value = json.loads(text, parse_constant=lambda _: None, strict=False)
    if _ESCAPED_SURROGATE.search(text):
        return json.loads(SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
    return value


def _record(value: Any, wanted: str | None) -> dict[str, Any] | str:
    if isinstance(value, str):
        return {wanted or "text": value}
    return value if isinstance(value, dict) else "it is no JSON object"


def _candidates(
    columns: Collection[str], wanted: str | None, rows: list[dict[str, Any]]
) -> list[str]:
    if wanted and wanted in columns:
        return [wanted]
    names = {plain_name(wanted)} if wanted else _TEXT_NAMES
    found = [name for name in columns if plain_name(name) in names]
    found = [name for name in found if not all(isinstance(r.get(name), list) for r in rows)]
    prose = [name for name in found if any(" " in str(r.get(name) or "").strip() for r in rows)]
    return prose or found  # `article` may be the article's number


def text_column_of(rows: list[dict[str, Any]], file: str, wanted: str | None) -> str:
    """The name of the column that has the articles' text.

    Several likely columns are a `UsageError`: unlike a file with none, it can't be skipped.
    """
    columns = list(dict.fromkeys(name for row in rows for name in row))
    found = _candidates(columns, wanted, rows)
    if len(found) == 1:
        return found[0]
    remedy = f"Name one with --text-column: {listing((name[:40] for name in columns), 30)}"
    if found:
        raise UsageError(file, f"the text could be in {' or '.join(found)}", remedy)
    cause = f"it has no column {wanted!r}" if wanted else "no column has a usual name for the text"
    raise InputError(file, cause, remedy)


def id_column_of(rows: list[dict[str, Any]], text_column: str) -> str | None:
    columns = {plain_name(name): name for row in rows for name in row if name != text_column}
    return next((columns[name] for name in _ID_NAMES if name in columns), None)
