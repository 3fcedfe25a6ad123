"""From whatever names a corpus to the corpus."""

import os
from pathlib import Path

from corefer.corpus import Corpus, Split
from corefer.datasets.copies import Folder
from corefer.datasets.examples import EXAMPLES, load_example
from corefer.datasets.loading import is_dataset, load_dataset
from corefer.exceptions import UsageError
from corefer.formats import Format, Side, read_path

Input = str | os.PathLike[str] | Corpus
"""A corpus, or the name of a file, folder, zip archive, bundled example or catalogue entry."""


def load_source(
    source: Input,
    format: Format | None,
    split: Split | None,
    data_dir: Folder | None = None,
    *,
    side: Side | None = None,
) -> Corpus:
    """Of a catalogue's corpus, the split decides which files are read. Another is read whole."""
    if isinstance(source, Corpus):
        return source
    if not isinstance(source, str | os.PathLike) or source == "":
        raise UsageError("input", f"{source!r:.60} is no path or corpus", "Name a file or folder")
    if isinstance(source, str) and source in EXAMPLES and not Path(source).exists():
        return load_example(source)
    if isinstance(source, str) and is_dataset(source):
        return load_dataset(source, split=split, format=format, data_dir=data_dir)
    return read_path(Path(source), format, side)
