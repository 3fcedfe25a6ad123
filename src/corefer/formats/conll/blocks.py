"""Splitting a CoNLL file into blocks and rows. What the columns mean is the dialect's matter."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from corefer.exceptions import InputError, line_of
from corefer.formats.conll.brackets import Bracketed, is_cell, read_brackets
from corefer.formats.conll.marks import read_mark
from corefer.formats.spreadsheets import unquoted
from corefer.text.files import File

_BEGIN = re.compile(r"[ \t]*#[ \t]*begin[ \t]+document\b(.*)", re.IGNORECASE)
_END = re.compile(r"[ \t]*#[ \t]*end[ \t]+document\b", re.IGNORECASE)
_PART = re.compile(r"part\s*(\d{1,9})", re.IGNORECASE)
# In "(a)| (b)" and "(D0 | (P1)" the spaces are inside a cell. In "| (a)" the bar is a token.
_SPACED_BAR = re.compile(
    r"(\([^\s()|]++\)?|(?<![^\s()|])[^\s()|]++\))[ \t]*+\|[ \t]*+(?=\([^\s()|]|[^\s()|]++\))"
)


class Row(NamedTuple):
    """One token's line. `fields` leaves out blank columns, so tabs and spaces read alike."""

    line: int
    fields: list[str]
    raw: str
    after_blank: bool


@dataclass
class Block:
    """What stands between `#begin document` and `#end document`, and the mark before it."""

    file: File
    line: int
    name: str
    part: int
    rows: list[Row] = field(default_factory=list)
    mark: dict[str, str] = field(default_factory=dict)

    @property
    def id(self) -> str:
        """The same for `(a); part 000`, `a; part 0` and `a`."""
        return f"{self.name}; part {self.part}" if self.part else self.name

    @cached_property
    def width(self) -> int:
        """How many columns most rows have."""
        widths = Counter(len(row.fields) for row in self.rows).most_common(1)
        return widths[0][0] if widths else 0

    def brackets(self, column: int = -1) -> list[Bracketed]:
        return read_brackets(((row.line, row.fields[column]) for row in self.rows), self.file.place)

    def error(self, row: Row, cause: str, remedy: str) -> InputError:
        return InputError(line_of(self.file.place, row.line), cause, remedy)


def has_blocks(opening: str) -> bool:
    return any(map(_BEGIN.match, unquoted(opening).split("\n")))


def sentences(
    rows: list[Row], word: Callable[[Row], str], number: Callable[[Row], object] | None = None
) -> list[list[str]]:
    """Group the words by a sentence number where the dialect has one, else by blank lines."""
    if number is not None:
        return [list(map(word, group)) for _, group in groupby(rows, number)]
    found: list[list[str]] = []
    for row in rows:
        if row.after_blank or not found:
            found.append([])
        found[-1].append(word(row))
    return found


def read_blocks(file: File) -> Iterator[Block]:
    block: Block | None = None
    seen: dict[str, int] = {}
    mark: dict[str, str] = {}
    blank = False
    for number, line in enumerate(unquoted(file.text()).split("\n"), 1):
        fields = _split(line)
        if not fields:
            blank = True
        elif fields[0][0] == "#" and (begin := _BEGIN.match(line)):
            if block is not None:
                raise _unfinished(block, f"the next one begins on line {number}")
            block = _begin(file, number, begin[1])
            block.mark, mark = mark, {}
            if (first := seen.setdefault(block.id, number)) != number:
                raise InputError(
                    line_of(file.place, number),
                    f"the document {block.id} already began on line {first}",
                    "Give each block its own name or part number",
                )
        elif block is None:
            if fields[0][0] != "#":
                raise InputError(
                    line_of(file.place, number),
                    "this line is outside any document",
                    "Put it between `#begin document NAME` and `#end document`, or remove it",
                )
            mark = read_mark(line) or mark
        elif fields[0][0] == "#" and _END.match(line):
            yield _tidied(block)
            block = None
        else:
            block.rows.append(Row(number, fields, line, blank))
            blank = False
    if block is not None:
        raise _unfinished(block, "the file ends")


def _split(line: str) -> list[str]:
    if "|" in line:
        line = _SPACED_BAR.sub(r"\1|", line)
    # Not str.split(): a no-break space can be a token.
    return [] if line.isspace() else list(filter(None, line.replace("\t", " ").split(" ")))


def _begin(file: File, number: int, title: str) -> Block:
    name, semicolon, rest = " ".join(title.split()).rpartition(";")
    part = _PART.fullmatch(rest.strip())
    if not part and rest:
        name += semicolon + rest
    name = name.strip()
    if name.startswith("(") and name.endswith(")"):
        name = name[1:-1].strip()
    return Block(
        file, number, name or file.name.name.partition(".")[0], int(part[1]) if part else 0
    )


def _unfinished(block: Block, instead: str) -> InputError:
    return InputError(
        line_of(block.file.place, block.line),
        f"the document {block.id} has no `#end document` before {instead}",
        "Add that line, after checking that the file wasn't cut short",
    )


def _tidied(block: Block) -> Block:
    """Drop comments, which the token `#` is not, and fill in chain cells left empty."""
    widths = {len(row.fields) for row in block.rows if is_cell(row.fields[-1])} or {0}
    least, full = min(widths), max(widths)
    has_tabs = any("\t" in row.raw.strip() for row in block.rows)
    rows = []
    for row in block.rows:
        if not is_cell(row.fields[-1]):
            is_row = "\t" in row.raw.strip() if has_tabs else len(row.fields) == full
            if row.fields[0][0] == "#" and not is_row:
                continue
            if row.raw.endswith("\t") and (least - 1 <= len(row.fields) < full or not full):
                row.fields.append("-")
        rows.append(row)
    block.rows = rows
    return block
