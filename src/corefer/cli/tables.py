"""The flag that chooses how a command writes its tables."""

from typing import Annotated

from typer import Option

from corefer.exceptions import UsageError
from corefer.report.tables import TableStyle

TableFlag = Annotated[TableStyle, Option("--table", help="How to write the tables.")]
PaperFlag = Annotated[
    bool,
    Option("--paper", help="One table with a row for each system, the best in bold, and tests."),
]


def check_one_output(table: TableStyle, json: bool, paper: bool = False) -> None:
    if json and (paper or table != "text"):
        other = "--paper" if paper else f"--table {table}"
        raise UsageError("--json", f"{other} was given too", "Leave one of them out")
