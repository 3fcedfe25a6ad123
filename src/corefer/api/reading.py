"""From names to corpora, and from corpora to files."""

import os
from collections.abc import Iterable
from pathlib import Path

from corefer.corpus import Corpus, KindChoice, Split, select
from corefer.datasets import EXAMPLES, Folder, dataset_paths, is_dataset, load_dataset, load_example
from corefer.exceptions import InputError, UsageError
from corefer.formats import Format, OutputFormat, read_path, write_path

Input = str | os.PathLike[str] | Corpus
"""A corpus, or the name of a file, folder, zip archive, bundled example or catalogue entry."""

Inputs = Input | Iterable[Input]


def read(
    source: Input,
    *,
    format: Format | None = None,
    split: Split | None = None,
    kind: KindChoice = "all",
    data_dir: Folder | None = None,
) -> Corpus:
    """Read a corpus. Its format is detected from the content, unless `format` names it.

    A corpus of the catalogue is looked for in `data_dir`, and otherwise downloaded.
    """
    if isinstance(source, Corpus):
        corpus = source
    elif not isinstance(source, str | os.PathLike) or source == "":
        raise UsageError("input", f"{source!r:.60} is no path or corpus", "Name a file or folder")
    elif isinstance(source, str) and source in EXAMPLES and not Path(source).exists():
        corpus = load_example(source)
    elif isinstance(source, str) and is_dataset(source):
        corpus = load_dataset(source, split=split, format=format, data_dir=data_dir)
    else:
        corpus = read_path(Path(source), format)
    return select(corpus, split=split, kind=kind)


def read_for_split(source: Input, format: Format | None, split: Split | None) -> Corpus:
    """Of a catalogue's corpus, the split decides which files are read. Another is read whole."""
    return read(source, format=format, split=split if is_dataset(source) else None)


def require_chains(corpus: Corpus) -> None:
    if not corpus.chains:
        raise InputError(corpus.name, "it has no mentions", "Name a corpus that is annotated")


def write(
    corpus: Corpus, path: str | os.PathLike[str], *, format: OutputFormat | None = None
) -> None:
    """Store a corpus in the format that `format` or the suffix names, and warn of what it loses.

    The default is corefer's JSON Lines, from which `read` gives the corpus back whole.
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
