"""`corefer convert`."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from corefer import api
from corefer.cli import options as flags
from corefer.cli.data import DataDirFlag
from corefer.cli.export_options import GraphFlag, TablesFlag
from corefer.cli.output import note, show, show_json, working
from corefer.cli.root import app
from corefer.corpus import KindChoice, Level
from corefer.exceptions import counted
from corefer.formats import OutputFormat
from corefer.report.terminal import plain

_OUTPUT = (
    "The file to write. For parquet, a folder that gets two files. FILE.csv gets the mentions."
)
_FORMAT_OUT = (
    "By default the suffix decides: .conll, .conllu, .cerec, .jsonlines, .json, .parquet."
    " Any other gives corefer's JSON Lines."
)
_LEVEL = "Cut chains at this level, and make each group a block. By default the corpus's own."


@app.command()
def convert(
    inputs: Annotated[list[str], Argument(metavar="INPUT", help=flags.INPUT)],
    output: Annotated[Path | None, Option("--output", "-o", help=_OUTPUT)] = None,
    format_out: Annotated[OutputFormat | None, Option(help=_FORMAT_OUT)] = None,
    tables: TablesFlag = None,
    graph: GraphFlag = None,
    level: Annotated[Level | None, Option(help=_LEVEL)] = None,
    kind: Annotated[KindChoice, flags.KIND] = "all",
    split: flags.SplitFlag = None,
    format: flags.FormatFlag = None,
    data_dir: DataDirFlag = None,
    json: flags.JsonFlag = False,
) -> None:
    """Write a corpus in another format, as tables or as a graph, and say what is lost."""
    with working("Converting"):
        done = api.convert(
            inputs,
            output,
            format_out=format_out,
            tables=tables,
            graph=graph,
            level=level,
            kind=kind,
            split=split,
            format=format,
        )
    if json:
        show_json(asdict(done))
        return
    sizes = (
        f"{counted(done.documents, 'document')}, {counted(done.mentions, 'mention')},"
        f" {counted(done.chains, 'chain')}"
    )
    summary = f"Wrote {done.output} as {done.format}, at {done.level} level: {sizes}."
    if others := [str(path) for path in (tables, graph) if path and str(path) != done.output]:
        summary += f" Also wrote {' and '.join(others)}."
    note(summary) if output and _is_standard_output(output) else show([plain(summary)])


def _is_standard_output(path: Path) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(1))
    except OSError:
        return False
