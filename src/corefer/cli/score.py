"""`corefer score`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from corefer.api import scoring
from corefer.cli import options as flags
from corefer.cli.data import DataDirFlag
from corefer.cli.output import show, show_json, working
from corefer.cli.root import app
from corefer.cli.tables import PaperFlag, TableFlag, check_one_output
from corefer.corpus import KindChoice, Level
from corefer.metrics import RESAMPLES, Aggregate, Scores, Significance, Singletons
from corefer.report.comparisons import score_table, significance_tables
from corefer.report.paper import paper_table
from corefer.report.writing import show_tables


@app.command()
def score(
    key: Annotated[str, Argument(metavar="KEY", help=f"The gold chains. {flags.INPUT}")],
    responses: Annotated[
        list[str],
        Argument(
            metavar="RESPONSE",
            help="The chains to score, as PATH or NAME=PATH. The first is the baseline.",
        ),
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
        Option(help="For the tests; 1000 by default. Give it to get intervals for one response."),
    ] = None,
    seed: Annotated[int, Option(help="Where the resampling starts.")] = 0,
    format: flags.FormatFlag = None,
    data_dir: DataDirFlag = None,
    table: TableFlag = "text",
    paper: PaperFlag = False,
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
        check_one_output(table, json, paper)
        named = dict(map(_named, responses))
        if len(responses) == 1 and resamples is None and not paper:
            result = scoring.score(key, _named(responses[0])[1], **settings)
            shown = [score_table(result, table)]
        else:
            resamples = RESAMPLES if resamples is None else resamples
            given = named if len(named) == len(responses) else [_named(r)[1] for r in responses]
            result = scoring.compare(key, given, resamples=resamples, seed=seed, **settings)
            shown = [paper_table({"": result})] if paper else significance_tables(result, table)
    show_json(result.to_dict()) if json else show(show_tables(shown, table))


def _named(text: str) -> tuple[str, str]:
    """A path may hold `=` too, as in `lr=0.1/out.conll`."""
    name, _, path = text.partition("=")
    is_named = name and path and not Path(text).exists()
    return (name, str(Path(path).expanduser())) if is_named else (text, text)
