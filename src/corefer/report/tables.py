"""A table that is built once, and then written for the terminal, Markdown, LaTeX or CSV."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import groupby
from typing import Literal

from corefer.report.terminal import number

TableStyle = Literal["text", "markdown", "latex", "csv"]


@dataclass(frozen=True, slots=True)
class Figure:
    """A number, or None for one that is unknown. CSV gets it unrounded and without its `mark`."""

    value: float | None
    digits: int = 0
    mark: str = ""
    is_bold: bool = False

    @classmethod
    def percent(cls, fraction: float | None, digits: int = 1, mark: str = "") -> "Figure":
        return cls(None if fraction is None else 100 * fraction, digits, mark)

    def __str__(self) -> str:
        return self.mark + number(self.value, self.digits)


@dataclass(frozen=True, slots=True)
class Signed(Figure):
    """A score, with what a page shows on a click: whose it is, its figures and its signature."""

    about: str = ""
    figures: str = ""
    signature: str = ""


@dataclass(frozen=True, slots=True)
class Section:
    """A heading for the rows that follow."""

    title: str


Cell = str | Figure
"""A string is plain text: no writer reads markup into it."""


@dataclass(frozen=True)
class Table:
    """The first `labels` columns are set left, and the others right.

    `groups` has a second heading for each column, and equal neighbours share theirs.
    """

    headings: Sequence[str]
    rows: Sequence[Sequence[Cell] | Section]
    _: KW_ONLY
    labels: int = 1
    groups: Sequence[str] = ()
    title: str = ""
    notes: Sequence[str] = ()

    @classmethod
    def from_records(cls, records: Iterable[Mapping[str, object]]) -> "Table":
        """A column for each key. This is the shape for CSV, in which scores stay fractions."""
        listed = list(records)
        keys = list(dict.fromkeys(key for record in listed for key in record))
        return cls(keys, [[_cell(record.get(key)) for key in keys] for record in listed], labels=0)

    @property
    def spans(self) -> list[tuple[str, range]]:
        """Each group's heading and columns."""
        spans, start = [], 0
        for group, same in groupby(self.groups):
            spans.append((group, range(start, start := start + len(list(same)))))
        return spans

    @property
    def full_headings(self) -> list[str]:
        """For formats that have one row of headings."""
        pairs = zip(self.groups or [""] * len(self.headings), self.headings, strict=True)
        return [": ".join(filter(None, pair)) for pair in pairs]


def _cell(value: object) -> Cell:
    if value is None or (isinstance(value, int | float) and not isinstance(value, bool)):
        return Figure(value, 4 if isinstance(value, float) else 0)
    return str(value).lower() if isinstance(value, bool) else str(value)
