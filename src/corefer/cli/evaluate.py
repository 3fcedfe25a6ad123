"""`corefer evaluate`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from corefer import api
from corefer.cli import options as flags
from corefer.cli.data import DataDirFlag
from corefer.cli.figure_options import FigureFormatFlag, FiguresFlag, figure_formats
from corefer.cli.model_options import EncoderFlag, SchemeFlag
from corefer.cli.output import note, show, show_json, working
from corefer.cli.report_options import ReportFlag
from corefer.cli.root import app
from corefer.cli.tables import PaperFlag, TableFlag, check_one_output
from corefer.corpus import KindChoice, Level
from corefer.evaluation import Suite
from corefer.exceptions import UsageError
from corefer.metrics import Aggregate, Singletons
from corefer.report.evaluations import evaluation_paper_table, evaluation_tables
from corefer.report.writing import show_tables


class _By(StrEnum):  # Typer takes no list of literals
    size = "size"
    diversity = "diversity"
    type = "type"


@app.command()
def evaluate(
    corpora: Annotated[list[str] | None, Argument(metavar="CORPUS", help=flags.INPUT)] = None,
    suite: Annotated[Suite | None, Option(help="Use the public corpora for a task.")] = None,
    resolver: Annotated[
        list[str] | None, Option(metavar="NAME", help=f"{flags.RESOLVERS} Repeat for several.")
    ] = None,
    scheme: SchemeFlag = None,
    encoder: EncoderFlag = None,
    predictions: Annotated[
        list[str] | None,
        Option(
            metavar="[NAME=]PATH",
            help="A system's chains: a file, or a folder with a file named after each corpus."
            " Repeat for several.",
        ),
    ] = None,
    trained_on: Annotated[
        list[str] | None,
        Option(metavar="NAME=CORPUS,...", help="What a system was trained on: paths, or names."),
    ] = None,
    by: Annotated[
        list[_By] | None,
        Option(
            metavar="<size|diversity|type>",
            help="Split the scores by chain size, phrasing diversity or mention type."
            " Repeat for several.",
        ),
    ] = None,
    level: Annotated[Level | None, flags.LEVEL] = None,
    scope: Annotated[
        Level | None, Option(help="What the resolver sees at once. By default the level.")
    ] = None,
    singletons: Annotated[Singletons | None, flags.SINGLETONS] = None,
    aggregate: Annotated[Aggregate | None, flags.AGGREGATE] = None,
    kind: Annotated[KindChoice | None, flags.KIND] = None,
    split: flags.SplitFlag = None,
    mentions: flags.MentionsFlag = "gold",
    match: flags.MatchFlag = "exact",
    shared_spans: flags.SharedSpansFlag = "first",
    phrases: flags.PhrasesFlag = "content",
    heads: flags.HeadsFlag = "rules",
    format: flags.FormatFlag = None,
    data_dir: DataDirFlag = None,
    summary: Annotated[
        bool | None,
        Option(
            "--summary/--details",
            help="One table of CoNLL F1 for all corpora (default for a suite), or one for each.",
        ),
    ] = None,
    report: ReportFlag = None,
    figures: FiguresFlag = None,
    figure_format: FigureFormatFlag = None,
    table: TableFlag = "text",
    paper: PaperFlag = False,
    json: flags.JsonFlag = False,
) -> None:
    """Profile corpora, run resolvers on them, score the results and sort their errors.

    Without a corpus or suite, this uses the bundled example, and without --resolver, the baselines
    that suit each corpus. A setting that isn't given is shown for each value that makes sense.
    """
    if not (corpora or suite):
        note("no corpus was named, so this is the bundled example: fiction, model-labelled.")
    with working("Evaluating"):
        check_one_output(table, json, paper)
        result = api.evaluate(
            corpora or None,
            suite=suite,
            resolver=resolver or (),
            scheme=scheme,
            encoder=encoder,
            predictions=_predictions(predictions or []),
            trained_on=_trained_on(trained_on or []),
            by=[slicing.value for slicing in by or ()],
            level=level,
            scope=scope,
            singletons=singletons,
            aggregate=aggregate,
            kind=kind,
            split=split,
            mentions=mentions,
            match=match,
            shared_spans=shared_spans,
            phrases=phrases,
            heads=heads,
            format=format,
            report=report,
            figures=figures,
            figure_format=figure_formats(figures, figure_format),
        )
    if json:
        show_json(result.to_dict())
    elif paper:
        show(show_tables([evaluation_paper_table(result)], table))
    else:
        show(show_tables(evaluation_tables(result, table, summary=summary), table))


def _predictions(given: list[str]) -> dict[str, str]:
    """Parse `NAME=PATH` or `PATH`. A path may hold `=` too, as in `lr=0.1/out.conll`."""
    named = {}
    for text in given:
        name, _, path = text.partition("=")
        if not (name and path) or Path(text).exists():
            name, path = Path(text).absolute().stem, text
        if name in named:
            raise UsageError("--predictions", f"two are called {name}", "Name each, as NAME=PATH")
        named[name] = str(Path(path).expanduser()) if path.startswith("~/") else path
    return named


def _trained_on(given: list[str]) -> dict[str, list[str]]:
    declared: dict[str, list[str]] = {}
    for text in given:
        name, _, corpora = text.partition("=")
        if not (name and corpora):
            raise UsageError("--trained-on", f"{text!r} lacks a part", "Write NAME=CORPUS")
        declared.setdefault(name, []).extend(corpus.strip() for corpus in corpora.split(","))
    return declared
