"""The flags of the commands that work in shards."""

from pathlib import Path
from typing import Annotated

from typer import Option

WorkersFlag = Annotated[
    int | None, Option(metavar="N", help="How many cores to use. By default all.")
]
ClusterFlag = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="A Dask scheduler to work on, instead of this machine's cores."),
]
RunDirFlag = Annotated[
    Path | None,
    Option(metavar="DIR", help="Where finished work is kept for resuming. By default OUTPUT.run."),
]
