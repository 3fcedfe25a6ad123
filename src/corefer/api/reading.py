"""From names to corpora, and from corpora to files."""

import os
from collections.abc import Iterable
from pathlib import Path

from corefer.corpus import Corpus, KindChoice, Split, select
from corefer.datasets import Folder, dataset_paths, is_dataset
from corefer.datasets.sources import Input as Input
from corefer.datasets.sources import load_source
from corefer.exceptions import UsageError
from corefer.formats import Format, OutputFormat, Side, write_path

Inputs = Input | Iterable[Input]


def read(
    source: Input,
    *,
    format: Format | None = None,
    split: Split | None = None,
    kind: KindChoice = "all",
    data_dir: Folder | None = None,
) -> Corpus:
    """Read an annotated corpus. Its format is detected from the content.

    Args:
        source: A corpus, or the name of a file, folder, zip archive or catalogue entry.
        format: The format of the input, where detection fails.
        split: Use only this split.
        kind: Use only events, or only entities.
        data_dir: Where the catalogue's corpora are looked for before they are downloaded.
    """
    return select(load_source(source, format, split, data_dir), split=split, kind=kind)


def read_for_split(
    source: Input, format: Format | None, split: Split | None, side: Side | None = None
) -> Corpus:
    """Of a catalogue's corpus, the split decides which files are read. Another is read whole.

    Of a file with both gold and predicted chains, `side` decides which are read.
    """
    split = split if is_dataset(source) else None
    return select(load_source(source, format, split, side=side), split=split)


def write(
    corpus: Corpus, path: str | os.PathLike[str], *, format: OutputFormat | None = None
) -> None:
    """Store a corpus, and warn of what the format loses.

    `read` gives the corpus back whole from corefer's JSON Lines.

    Args:
        corpus: The documents and chains to store.
        path: The file to write, or for Parquet a folder.
        format: By default the one that the suffix names, or else corefer's JSON Lines.
    """
    write_path(corpus, Path(path), format)


def paths_of(sources: Iterable[Input]) -> list[Path]:
    """The files and folders that inputs stand for."""
    named = [source for source in sources if not isinstance(source, Corpus)]
    return [p for s in named for p in (dataset_paths(str(s)) if is_dataset(s) else [Path(s)])]


def is_input(value: object) -> bool:
    return isinstance(value, str | os.PathLike | Corpus)


def as_list(inputs: Inputs) -> list[Input]:
    if isinstance(inputs, str | os.PathLike | Corpus) or not isinstance(inputs, Iterable):
        return [inputs]
    if listed := list(inputs):
        return listed
    raise UsageError("input", "the list is empty", "Name at least one corpus")
