"""The options of `resolve` and `convert` for tables and a graph."""

from pathlib import Path
from typing import Annotated

from typer import Option

TablesFlag = Annotated[
    Path | None,
    Option(metavar="DIR", help="Write chains.csv, documents.csv and mentions.csv in this folder."),
]
GraphFlag = Annotated[
    Path | None,
    Option(metavar="FILE.graphml", help="Write who writes to, speaks of or occurs with whom."),
]
