"""CEREC's rows as editors and spreadsheets leave them, and the slips of correcting by hand."""

import re
from collections.abc import Iterator

from corefer.exceptions import InputError, counted, line_of, warn
from corefer.formats.conll.blocks import Block, Row
from corefer.formats.conll.brackets import is_cell
from corefer.formats.conll.threads import TYPES

MESSAGE, SECTION, SPEAKER, TYPE, MENTION, CHAINS = range(1, 7)
HEADER, FOOTER = "1", "3"
BLANK = ("-", "_")

_ZERO = ("0", "-0")
_NEGATIVE = re.compile(r"-\d+|0")
_TYPE_REMEDY = "In that column write `-`, or P, O, L or D in the mention's brackets: `(P`, `P)`"


def columns_of(row: Row) -> list[str]:
    """Two tabs part the columns, or one, and show where a column is blank."""
    if len(row.fields) == 7 and not row.raw.endswith("\t"):
        return row.fields
    separator = "\t\t" if row.raw.lstrip().partition("\t")[2].startswith("\t") else "\t"
    cells = row.raw.split(separator)
    if len(cells) < 7 or any(map(_has_bracket, cells[7:])):
        return row.fields
    return [
        cells[0].strip(" \t"),
        *("".join(cell.split(" ")).strip() or "-" for cell in cells[1:7]),
    ]


def _has_bracket(cell: str) -> bool:
    return ("(" in cell or ")" in cell) and is_cell(cell.strip())


def fits(columns: list[str]) -> bool:
    return _misfit(columns) is None


def is_mention_cell(cell: str) -> bool:
    return cell in _ZERO or is_cell(cell)


def _misfit(columns: list[str]) -> str | None:
    if len(columns) != 7:
        return f"it has {len(columns)}"
    if not (columns[MESSAGE].isdecimal() or columns[MESSAGE] in BLANK):
        return f"`{columns[MESSAGE][:60]}` is no message number"
    if columns[SECTION] not in (HEADER, "2", FOOTER, *BLANK):
        return f"`{columns[SECTION][:60]}` is no section"
    return None


def tidy(blocks: list[Block]) -> None:
    """Give every row its seven fields, or say which one lacks them."""
    for block in blocks:
        block.rows = [row._replace(fields=columns_of(row)) for row in block.rows]
        for row in block.rows:
            if misfit := _misfit(row.fields):
                raise block.error(
                    row,
                    f"this row doesn't fit CEREC's seven columns: {misfit}",
                    "Write token, message number, section (1 to 3), speaker, type, mention and"
                    " chains, with tabs between them",
                )
    damaged = (b.file for b in blocks if any(row.fields[MENTION] in _ZERO for row in b.rows))
    for place in dict.fromkeys(file.place for file in damaged):
        _restore([row for b in blocks if b.file.place == place for row in b.rows], place)


def _restore(rows: list[Row], place: str) -> None:
    """A spreadsheet reads `(7)` as minus seven. A `0` for the mention column's `(0)` shows it."""
    for row in rows:
        for column in (MENTION, CHAINS):
            if _NEGATIVE.fullmatch(row.fields[column]):
                row.fields[column] = f"({row.fields[column].lstrip('-')})"
    warn(
        f"{place}: a spreadsheet has turned cells such as `(7)` into `-7`, and they were read as"
        " brackets. It may have changed numbers and dates among the tokens too. To keep those,"
        " import all columns as text."
    )


def message_starts(block: Block) -> list[int] | None:
    """The rows at which a later message begins. A row without a number goes on with the last."""
    starts: list[int] = []
    numbers: list[str] = []
    for at, row in enumerate(block.rows):
        if (number := row.fields[MESSAGE]) in (*BLANK, *numbers[-1:]):
            continue
        if block.mark and number in numbers:
            raise block.error(
                row,
                f"message {number} goes on after message {numbers[-1]}",
                "Give the rows of one message one number",
            )
        starts.append(at)
        numbers.append(number)
    return starts[1:] if starts else None


def types_in(block: Block) -> dict[range, str | None]:
    """The type of each span. Unless we wrote it, a column without a bracket may hold anything."""
    if not (block.mark or any(_has_bracket(row.fields[TYPE]) for row in block.rows)):
        return {}
    for row in block.rows:
        if not is_cell(cell := row.fields[TYPE]):
            raise block.error(row, f"`{cell[:60]}` is not a cell of the type column", _TYPE_REMEDY)
    try:
        found = block.brackets(TYPE)
    except InputError as error:
        raise InputError(error.place, f"in the type column, {error.cause}", error.remedy) from None
    for label, rows in found if block.mark else ():
        if label[0].upper() not in TYPES:
            raise block.error(block.rows[rows[0]], f"`{label[:60]}` is no type", _TYPE_REMEDY)
    return {rows: TYPES.get(label[0].upper()) for label, rows in reversed(found)}


def unchained(block: Block, types: dict[range, str | None]) -> Iterator[str]:
    """Where the type or the mention column marks a span that the last column doesn't have.

    CEREC's own files have a few of them, and neither marks nor types, so they aren't checked.
    """
    if not (block.mark or types):
        return
    spans = {mention.rows for mention in block.brackets()}
    firsts, lasts = ({rows[end] for rows in spans} for end in (0, -1))
    stray = {rows[0] for rows in types.keys() - spans}
    for at, row in enumerate(block.rows):
        cell = row.fields[MENTION]
        if at in stray or ("(" in cell and at not in firsts) or (")" in cell and at not in lasts):
            yield line_of(block.file.place, row.line)


def warn_of_unchained(places: list[str]) -> None:
    if places:
        more = (
            f" The same holds for {counted(len(places) - 1, 'later line')}." if places[1:] else ""
        )
        warn(
            f"{places[0]}: the type or mention column marks a span that is in no chain, so it was"
            f" left out. Bracket the same tokens in the last column, or clear these cells.{more}"
        )
