"""The lines of a corrections file as cells, whether it was typed or saved from a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from corefer.text.names import words_of

ACTION = re.compile(r"\W*(merge|split|rename|type|drop)\b\"?[\s:,;]*(.*)", re.IGNORECASE)

_COMMENT = re.compile(r"(?:^|\s)#(?!\d).*")
_REMARKS = re.compile(r"(?:remark|note|comment|reason|explanation)s?|why|description")
_ACTIONS = re.compile(r"(?:action|correction|command|operation|fix|verb|change)s?")
# Where people type a space after a comma, a spreadsheet writes none.
_DELIMITER = re.compile(r'(?:"(?:[^"]|"")*"|\w+)([,;\t])(?! )|[^"\t]*(\t)|[^",]*(,)(?! )')


class Row(NamedTuple):
    """A line's number and its cells, without comments and the columns that are headed as remarks.

    If it `is_headed` so, no remark is left. `is_quoted` tells of its first cell.
    """

    number: int
    cells: list[str]
    delimiter: str
    is_quoted: bool
    is_headed: bool


class _Heading(NamedTuple):
    """`action` and `remarks` are the numbers of columns."""

    delimiter: str
    action: int | None
    remarks: set[int]


def rows_of(lines: Sequence[str]) -> Iterator[Row]:
    """Each row that has more than a comment or the columns' headings."""
    heading: _Heading | None = None
    at, is_first = 0, True
    while at < len(lines):
        number, line = at + 1, lines[at].strip(" \r")
        found = _DELIMITER.match(line)
        delimiter = heading.delimiter if heading else found[found.lastindex or 0] if found else ""
        cells, size = _cells(lines, at, delimiter)
        at += size
        if not any(map(str.isalnum, _COMMENT.sub("", " ".join(cells)))) or line[:4] == "sep=":
            continue
        if is_first:
            is_first, heading = False, _heading(line)
            if heading:
                continue
        if heading:
            places = sorted((n != heading.action, n) for n in range(len(cells)))
            cells = [cells[n] for _, n in places if n not in heading.remarks]
        kept = []
        for cell in cells:
            kept.append(_COMMENT.sub("", cell.replace("\n", " ")).strip())
            if _COMMENT.search(cell):
                break
        if kept := list(filter(None, kept)):
            is_headed = bool(heading and heading.remarks)
            yield Row(number, kept, delimiter, line.startswith('"'), is_headed)


def _heading(line: str) -> _Heading | None:
    """A first line is the columns' headings if it has one for actions or remarks."""
    delimiter = max(",;\t", key=line.count)
    words = ["".join(words_of(cell)[-1:]) for cell in line.split(delimiter)]
    remarks = {n for n, word in enumerate(words) if words[1:] and _REMARKS.fullmatch(word)}
    action = next((n for n, word in enumerate(words) if _ACTIONS.fullmatch(word)), None)
    is_correction = ACTION.match(line) and not (remarks and words[0] == "type")
    if is_correction or (action is None and not remarks):
        return None
    return _Heading(delimiter, action, remarks)


def _cells(lines: Sequence[str], at: int, delimiter: str) -> tuple[list[str], int]:
    """The cells of the row that starts at a line, and how many lines it has."""
    line = lines[at].strip()
    if delimiter or line.startswith('"'):
        rest = (f"{line.strip(' ')}\n" for line in islice(lines, at, None))
        reader = csv.reader(rest, delimiter=delimiter or ",", skipinitialspace=True, strict=True)
        try:
            return next(reader), reader.line_num
        except csv.Error:
            pass
    return [line], 1
