"""What the terminal reports share: a plain table, and text that can't act on the terminal."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from corefer.exceptions import spelled_out


def plain(text: str, style: str = "") -> Text:
    """Users' text, with no markup read into it and with control characters spelled out."""
    return Text(spelled_out(text), style)


def table(labels: Sequence[str], figures: Iterable[str]) -> Table:
    """An empty table: columns of text on the left, then columns of figures."""
    result = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    for label in labels:
        result.add_column(plain(label), overflow="fold")
    for figure in figures:
        heading = Text("\n").join(map(plain, figure.split("\n")))
        result.add_column(heading, justify="right", overflow="fold")
    return result


def number(value: float | None, digits: int = 0) -> str:
    return "–" if value is None else f"{value:,.{digits}f}"
