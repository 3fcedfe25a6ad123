"""The flag that asks a command for its HTML report."""

from pathlib import Path
from typing import Annotated

from typer import Option

ReportFlag = Annotated[
    Path | None,
    Option(metavar="FILE.html", help="Also write a page to explore, as one self-contained file."),
]
