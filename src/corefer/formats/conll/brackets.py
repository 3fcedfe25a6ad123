"""The bracket notation: `(7` opens a mention of chain 7, `7)` closes it, `(7)` does both."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from corefer.exceptions import InputError, line_of
from corefer.text.limits import current_limits

_EMPTY = frozenset(("-", "_", "*"))
_BRACKET = re.compile(r"\(([^()|]++)(\))?|([^()|]++)\)")
_CELL = re.compile(r"(?:\|?(?:\([^()|]++\)?|[^()|]++\)))++\|?")


class Bracketed(NamedTuple):
    """A mention's chain label, and its rows in the block."""

    label: str
    rows: range


def is_cell(text: str) -> bool:
    return text in _EMPTY or _CELL.fullmatch(text) is not None


def read_brackets(cells: Iterable[tuple[int, str]], file: str) -> list[Bracketed]:
    """The mentions of one column, given as (line, cell), in the order in which they open.

    As in the reference scorer, a cell's brackets all open before any closes, and a bracket
    closes the latest open mention of its chain.
    """
    found: list[Bracketed] = []
    open_: dict[str, list[tuple[int, int]]] = defaultdict(list)
    limits, depth = current_limits(), 0
    for row, (line, cell) in enumerate(cells):
        if cell in _EMPTY:
            continue
        if not is_cell(cell):
            raise _not_a_cell(cell, line_of(file, line))
        brackets = _BRACKET.findall(cell)
        for label, closed, _ in brackets:
            if label:
                if not closed:
                    open_[label].append((len(found), line))
                    depth += 1
                found.append(Bracketed(label, range(row, row + 1)))
        for label in filter(None, (bracket[2] for bracket in brackets)):
            if not open_[label]:
                raise InputError(
                    line_of(file, line),
                    f"`{label})` closes a mention that was never opened",
                    f"Add `({label}` on the mention's first token, or remove this bracket",
                )
            number = open_[label].pop()[0]
            found[number] = Bracketed(label, range(found[number].rows.start, row + 1))
            depth -= 1
        if depth > limits.nesting:
            raise limits.too_deep("mentions").at(line_of(file, line))
    if unclosed := [(line, label) for label, held in open_.items() for _, line in held]:
        line, label = min(unclosed)
        raise InputError(
            line_of(file, line),
            f"the bracket `({label}` is never closed",
            f"Add `{label})` on the mention's last token, before `#end document`",
        )
    return found


def _not_a_cell(cell: str, place: str) -> InputError:
    remedy = "Write `-` for no mention, or brackets such as `(7)`, `(7` and `7)`"
    if re.fullmatch(r"-\d+", cell):
        remedy = (
            f"A spreadsheet turns `({cell[1:]})` into `{cell}`:"
            " use the original file, or import the column as text"
        )
    elif re.search(r"[,;](?:[-_]|\(\S+|\S+\))[,;]*$", cell):
        remedy = "Save the file with tabs between the columns, not commas or semicolons"
    return InputError(place, f"`{cell[:60]}` is not a chain cell", remedy)


def write_brackets(mentions: Iterable[Bracketed], size: int) -> list[str]:
    """The cells of a column of `size` rows. Mentions with the same rows keep their order.

    No two mentions of one chain may cross, or touch in one row: the notation can't tell them apart.
    """
    opening: dict[int, list[str]] = defaultdict(list)
    closing: dict[int, list[str]] = defaultdict(list)
    for label, rows in sorted(mentions, key=lambda mention: (mention.rows[0], -mention.rows[-1])):
        opening[rows[0]].append(f"({label})" if len(rows) == 1 else f"({label}")
        if len(rows) > 1:
            closing[rows[-1]].insert(0, f"{label})")
    return ["|".join((*opening.get(n, ()), *closing.get(n, ()))) or "-" for n in range(size)]
