"""`corefer agree`."""

from typing import Annotated

from typer import Argument, Option

from corefer.analysis.agreement import AgreementMatch
from corefer.api import agreeing
from corefer.cli import options as flags
from corefer.cli.data import DataDirFlag
from corefer.cli.output import show, show_json, working
from corefer.cli.report_options import ReportFlag
from corefer.cli.root import app
from corefer.cli.tables import TableFlag, check_one_output
from corefer.corpus import KindChoice, Level
from corefer.report.agreement import show_agreement


@app.command()
def agree(
    annotations: Annotated[
        list[str], Argument(metavar="ANNOTATION", help=f"Two or more. {flags.INPUT}")
    ],
    level: Annotated[Level | None, Option(help="The unit within which links are judged.")] = None,
    match: Annotated[
        AgreementMatch, Option(help="When two mentions are the same, for judging links.")
    ] = "exact",
    kind: Annotated[KindChoice, flags.KIND] = "all",
    chains: Annotated[
        int, Option(min=0, metavar="N", help="How many groups of differing chains to show.")
    ] = 5,
    split: flags.SplitFlag = None,
    heads: flags.HeadsFlag = "rules",
    format: flags.FormatFlag = None,
    data_dir: DataDirFlag = None,
    report: ReportFlag = None,
    table: TableFlag = "text",
    json: flags.JsonFlag = False,
) -> None:
    """Show how far annotations of the same text agree, and their chains side by side."""
    with working("Comparing"):
        check_one_output(table, json)
        agreement = agreeing.agree(
            annotations,
            level=level,
            match=match,
            kind=kind,
            split=split,
            heads=heads,
            format=format,
            report=report,
        )
    if json:
        show_json(agreement.to_dict())
    else:
        show(show_agreement(agreement, chains, table))
