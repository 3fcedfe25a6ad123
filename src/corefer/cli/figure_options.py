"""The flags of the commands that draw figures."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from corefer.exceptions import UsageError
from corefer.report.figures import FigureFormat


class _Format(StrEnum):  # Typer takes no list of literals
    svg = "svg"
    pdf = "pdf"
    png = "png"


FiguresFlag = Annotated[
    Path | None, Option("--figures", metavar="DIR", help="Write the figures to this folder.")
]
FigureFormatFlag = Annotated[
    list[_Format] | None,
    Option(
        "--figure-format",
        metavar="<svg|pdf|png>",
        case_sensitive=False,
        help="The figures' format, by default svg. Repeat for several.",
    ),
]


def figure_formats(figures: Path | None, formats: list[_Format] | None) -> list[FigureFormat]:
    if formats and figures is None:
        raise UsageError("--figure-format", "no folder is named for figures", "Add --figures DIR")
    return [choice.value for choice in formats or [_Format.svg]]
