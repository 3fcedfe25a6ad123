"""`corefer errors`."""

from typing import Annotated

from typer import Argument, Option

from corefer.analysis.errors import EXAMPLES
from corefer.api import diagnosing
from corefer.cli import options as flags
from corefer.cli.data import DataDirFlag
from corefer.cli.output import show, show_json, working
from corefer.cli.report_options import ReportFlag
from corefer.cli.root import app
from corefer.cli.tables import TableFlag, check_one_output
from corefer.corpus import KindChoice, Level
from corefer.metrics import Aggregate, Singletons
from corefer.report.errors import show_errors


@app.command()
def errors(
    key: Annotated[str, Argument(metavar="KEY", help=f"The gold chains. {flags.INPUT}")],
    responses: Annotated[
        list[str], Argument(metavar="RESPONSE", help="The chains to look for errors in.")
    ],
    examples: Annotated[
        int, Option(min=0, metavar="N", help="How many examples to show of each class.")
    ] = EXAMPLES,
    level: Annotated[Level | None, flags.LEVEL] = None,
    singletons: Annotated[Singletons, flags.SINGLETONS] = "keep",
    aggregate: Annotated[Aggregate, flags.AGGREGATE] = "micro",
    match: flags.MatchFlag = "exact",
    shared_spans: flags.SharedSpansFlag = "first",
    kind: Annotated[KindChoice, flags.KIND] = "all",
    split: flags.SplitFlag = None,
    allow_missing: flags.AllowMissingFlag = False,
    format: flags.FormatFlag = None,
    data_dir: DataDirFlag = None,
    report: ReportFlag = None,
    table: TableFlag = "text",
    json: flags.JsonFlag = False,
) -> None:
    """Show where responses go wrong, and what fixing each class of error would gain.

    The files pair up, and the settings work, as in `corefer score`.
    """
    with working("Looking for errors"):
        check_one_output(table, json)
        analysis = diagnosing.errors(
            key,
            responses,
            level=level,
            singletons=singletons,
            aggregate=aggregate,
            match=match,
            shared_spans=shared_spans,
            kind=kind,
            split=split,
            allow_missing=allow_missing,
            format=format,
            report=report,
        )
    if json:
        show_json(analysis.to_dict(examples=examples))
    else:
        show(show_errors(analysis, table, examples=examples))
