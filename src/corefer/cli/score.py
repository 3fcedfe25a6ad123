"""`corefer score`."""

from typing import Annotated, Any

from typer import Argument, Option

from corefer.api import scoring
from corefer.cli import options as flags
from corefer.cli.data import DataDirFlag
from corefer.cli.output import show, show_json, working
from corefer.cli.root import app
from corefer.cli.tables import TableFlag, check_one_output
from corefer.corpus import KindChoice, Level
from corefer.metrics import Aggregate, Scores, Significance, Singletons
from corefer.report.comparisons import score_table, significance_tables
from corefer.report.writing import show_tables


@app.command()
def score(
    key: Annotated[str, Argument(metavar="KEY", help=f"The gold chains. {flags.INPUT}")],
    responses: Annotated[
        list[str],
        Argument(metavar="RESPONSE", help="The chains to score. The first is the baseline."),
    ],
    level: Annotated[Level | None, flags.LEVEL] = None,
    singletons: Annotated[Singletons, flags.SINGLETONS] = "keep",
    aggregate: Annotated[Aggregate, flags.AGGREGATE] = "micro",
    match: flags.MatchFlag = "exact",
    shared_spans: flags.SharedSpansFlag = "first",
    kind: Annotated[KindChoice, flags.KIND] = "all",
    split: flags.SplitFlag = None,
    allow_missing: flags.AllowMissingFlag = False,
    resamples: Annotated[
        int | None,
        Option(help="For intervals and tests; 1000 by default. Give it to get intervals for one."),
    ] = None,
    seed: Annotated[int, Option(help="Where the resampling starts.")] = 0,
    format: flags.FormatFlag = None,
    data_dir: DataDirFlag = None,
    table: TableFlag = "text",
    json: flags.JsonFlag = False,
) -> None:
    """Score a response against a key, or compare several with intervals and a paired test.

    The files may be in different formats. The default level is the one of the key's format.
    """
    settings: dict[str, Any] = {
        "level": level,
        "singletons": singletons,
        "aggregate": aggregate,
        "match": match,
        "shared_spans": shared_spans,
        "kind": kind,
        "split": split,
        "allow_missing": allow_missing,
        "format": format,
    }
    result: Scores | Significance
    with working("Scoring"):
        check_one_output(table, json)
        if len(responses) == 1 and resamples is None:
            result = scoring.score(key, responses[0], **settings)
            shown = [score_table(result, table)]
        else:
            resamples = scoring.RESAMPLES if resamples is None else resamples
            result = scoring.compare(key, responses, resamples=resamples, seed=seed, **settings)
            shown = significance_tables(result, table)
    show_json(result.to_dict()) if json else show(show_tables(shown, table))
