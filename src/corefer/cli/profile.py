"""`corefer profile`."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from corefer import api
from corefer.analysis import Breakdown
from corefer.cli import options as flags
from corefer.cli.data import DataDirFlag
from corefer.cli.figure_options import FigureFormatFlag, FiguresFlag, figure_formats
from corefer.cli.output import show, show_json, working
from corefer.cli.report_options import ReportFlag
from corefer.cli.root import app
from corefer.cli.tables import TableFlag, check_one_output
from corefer.corpus import KindChoice
from corefer.report.profiles import profile_tables
from corefer.report.writing import show_tables


class _By(StrEnum):  # Typer takes no list of literals
    subtopic = "subtopic"
    chain = "chain"


@app.command()
def profile(
    corpora: Annotated[list[str], Argument(metavar="CORPUS", help=flags.INPUT)],
    by: Annotated[
        list[_By] | None,
        Option(metavar="<subtopic|chain>", help="Add a breakdown. Repeat for both."),
    ] = None,
    phrases: flags.PhrasesFlag = "content",
    heads: flags.HeadsFlag = "rules",
    kind: Annotated[KindChoice, flags.KIND] = "all",
    split: flags.SplitFlag = None,
    format: flags.FormatFlag = None,
    data_dir: DataDirFlag = None,
    report: ReportFlag = None,
    figures: FiguresFlag = None,
    figure_format: FigureFormatFlag = None,
    table: TableFlag = "text",
    json: flags.JsonFlag = False,
) -> None:
    """Show the size, lexical diversity and ambiguity of corpora, side by side."""
    breakdowns: list[Breakdown] = [breakdown.value for breakdown in by or ()]
    with working("Profiling"):
        check_one_output(table, json)
        profiles = api.profiles(
            corpora,
            by=breakdowns,
            phrases=phrases,
            heads=heads,
            kind=kind,
            split=split,
            format=format,
            report=report,
            figures=figures,
            figure_format=figure_formats(figures, figure_format),
        )
        tables = list(profile_tables(profiles, table))
    if json:
        show_json({"corpora": [result.to_dict() for result in profiles]})
    else:
        show(show_tables(tables, table))
