"""The files for a spreadsheet and for a network tool, which `resolve` and `convert` write."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from corefer.exceptions import UsageError
from corefer.formats import OutputFormat, corpus_kind, refuse_overwriting
from corefer.formats.output import CORPUS_SUFFIXES, refuse_suffix
from corefer.formats.overwriting import FileKind
from corefer.pipeline.graph import GRAPH, write_graph
from corefer.pipeline.result import Result
from corefer.pipeline.tables import MENTIONS_CSV, TABLE_KINDS, write_mentions, write_tables

AnyPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Exports:
    """Where each output goes, if it is wanted. The output is a `corpus`, or the `mentions`."""

    corpus: Path | None
    format: OutputFormat | None
    mentions: Path | None
    tables: Path | None
    graph: Path | None

    @classmethod
    def of(
        cls,
        output: AnyPath | None,
        format: OutputFormat | None,
        tables: AnyPath | None = None,
        graph: AnyPath | None = None,
    ) -> "Exports":
        """An `output` that ends in `.csv` is the table of mentions, unless it has a `format`."""
        for flag, value in (("--tables", tables), ("--graph", graph)):
            if value is not None and (not isinstance(value, str | os.PathLike) or value == ""):
                raise UsageError(flag, f"{value!r:.60} is no path", "Name where it should go")
        path, *others = (None if name is None else Path(name) for name in (output, tables, graph))
        if path and format is None and path.suffix.lower() == ".csv":
            return cls(None, None, path, *others)
        return cls(path, format, None, *others)

    @property
    def paths(self) -> list[Path]:
        tables = [self.tables / name for name in TABLE_KINDS] if self.tables else []
        return list(filter(None, (self.corpus, self.mentions, *tables, self.graph)))

    def check(self, inputs: Sequence[Path]) -> None:
        """Refuse, before any long work, what can't be written or would replace another's file."""
        if self.corpus and not self.format:
            refuse_suffix(self.corpus, (*CORPUS_SUFFIXES, ".csv"))
        if self.corpus:
            refuse_overwriting(self.corpus, inputs, corpus_kind(self.corpus, self.format))
        for path, kind in ((self.mentions, MENTIONS_CSV), (self.graph, GRAPH)):
            if path:
                refuse_overwriting(path, inputs, kind)
        if not self.tables:
            return
        if self.tables.resolve() in map(Path.resolve, self.paths):
            raise UsageError(
                str(self.tables), "it is named for both outputs", "Give them two names"
            )
        if self.tables.is_dir():
            for name, kind in TABLE_KINDS.items():
                refuse_overwriting(self.tables / name, inputs, kind)
        elif self.tables.exists() or self.tables.suffix.lower() in (".csv", ".xlsx"):
            raise UsageError(str(self.tables), "the tables need a folder", "Name a folder")
        else:
            refuse_overwriting(self.tables, inputs, FileKind("folder", lambda _: False))

    def write(self, result: Result, scratch: Callable[[str], sqlite3.Connection]) -> None:
        """All but the `corpus`. `scratch` makes an empty database."""
        if self.mentions:
            write_mentions(result, self.mentions)
        if self.tables:
            write_tables(result, self.tables)
        if self.graph:
            write_graph(result, self.graph, scratch("graph"))
