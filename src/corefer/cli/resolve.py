"""`corefer resolve`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from corefer import api
from corefer.cli import options as flags
from corefer.cli.data import DataDirFlag
from corefer.cli.export_options import GraphFlag, TablesFlag
from corefer.cli.model_options import EncoderFlag, SchemeFlag
from corefer.cli.output import note, show, show_json, working
from corefer.cli.report_options import ReportFlag
from corefer.cli.root import app
from corefer.cli.run_options import ClusterFlag, RunDirFlag, WorkersFlag
from corefer.cli.standard_input import with_standard_input
from corefer.corpus import KindChoice, Level
from corefer.formats import OutputFormat
from corefer.pipeline.inputs import InputFormat, as_name
from corefer.report.resolutions import reuse_note, show_resolution
from corefer.resolvers import MentionSource

_INPUT = (
    "Articles, a mailbox or a corpus: a file, folder, zip archive or name. - is standard input."
)


@app.command()
def resolve(
    inputs: Annotated[list[str], Argument(metavar="INPUT", help=_INPUT)],
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="For the documents and chains. FILE.csv gets the mentions."),
    ] = None,
    format_out: Annotated[
        OutputFormat | None, Option(help="By default the suffix decides, as in `corefer convert`.")
    ] = None,
    tables: TablesFlag = None,
    graph: GraphFlag = None,
    directory: Annotated[
        Path | None, Option(help="For mail: write its people and organisations here, as CSV.")
    ] = None,
    corrections: Annotated[
        Path | None, Option(help="A file of chains to merge, split, rename, retype or drop.")
    ] = None,
    report: ReportFlag = None,
    review: Annotated[
        int | None,
        Option(metavar="N", help="For mail: also write the N least certain threads, to correct."),
    ] = None,
    resolver: Annotated[str, Option(metavar="NAME", help=flags.RESOLVERS)] = "default",
    scheme: SchemeFlag = None,
    encoder: EncoderFlag = None,
    scope: Annotated[
        Level | None, Option("--scope", "--level", help="What the resolver sees at once.")
    ] = None,
    mentions: Annotated[
        MentionSource | None, Option(help="By default gold for an annotated corpus.")
    ] = None,
    kind: Annotated[KindChoice, flags.KIND] = "all",
    split: flags.SplitFlag = None,
    heads: flags.HeadsFlag = "rules",
    format: Annotated[
        InputFormat | None, Option(help="The input's format, if detection fails.")
    ] = None,
    text_column: Annotated[
        str | None, Option(metavar="NAME", help="The column of a CSV or JSON file with the text.")
    ] = None,
    attachments: flags.AttachmentsFlag = False,
    workers: WorkersFlag = None,
    cluster: ClusterFlag = None,
    run_dir: RunDirFlag = None,
    data_dir: DataDirFlag = None,
    json: flags.JsonFlag = False,
) -> None:
    """Find who and what is mentioned in articles or mail, and link the mentions into chains.

    For mail, the first run downloads an encoder of 23 MB. The text stays on this machine, or
    the cluster that you name. If a run with -o is stopped, the same command goes on from there.
    """
    with working("Resolving", warns_at_once=True), with_standard_input(inputs) as names:
        result = api.resolve_to_disk(
            list(map(as_name, names)),
            resolver=resolver,
            scheme=scheme,
            encoder=encoder,
            corrections=corrections,
            scope=scope,
            mentions=mentions,
            kind=kind,
            split=split,
            heads=heads,
            format=format,
            text_column=text_column,
            attachments=attachments,
            output=output,
            format_out=format_out,
            tables=tables,
            graph=graph,
            directory=directory,
            report=report,
            review=review,
            workers=workers,
            cluster=cluster,
            run_dir=run_dir,
        )
    if json:
        show_json(result.to_dict())
    else:
        show(show_resolution(result))
    if reuse := reuse_note(result):
        note(reuse)
    if output is None and tables is None:
        note("the chains were not written; -o FILE keeps them.")
