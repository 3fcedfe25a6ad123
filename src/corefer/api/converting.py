"""`corefer.convert`."""

import os
from pathlib import Path

from corefer.api.reading import Inputs, as_list, paths_of, read
from corefer.corpus import KindChoice, Level, Split, merge, select
from corefer.datasets import Folder, using_data_dir
from corefer.exceptions import warn
from corefer.formats import (
    Conversion,
    Format,
    OutputFormat,
    corpus_kind,
    refuse_overwriting,
    write_path,
)
from corefer.formats.unread import unread_in


def convert(
    inputs: Inputs,
    output: str | os.PathLike[str],
    *,
    format_out: OutputFormat | None = None,
    level: Level | None = None,
    kind: KindChoice = "all",
    split: Split | None = None,
    format: Format | None = None,
    data_dir: Folder | None = None,
) -> Conversion:
    """Write one or more corpora as one, in the format that `format_out` or the suffix names.

    Chains are cut at `level`, by default the corpus's own. What the format can't hold is
    reported in warnings, and counted in the result.
    """
    sources = as_list(inputs)
    with using_data_dir(data_dir):
        paths = paths_of(sources)
        refuse_overwriting(Path(output), paths, corpus_kind(Path(output), format_out))
        parts = [read(source, format=format, split=split) for source in sources]
    corpus = select(merge(parts, " + ".join(part.name for part in parts)), kind=kind)
    unread = dict.fromkeys(name for path in paths for name in unread_in(path))
    done = write_path(corpus, Path(output), format_out, level)
    if unread:
        warn(f"{output}: corefer doesn't read these, so they were left out: {', '.join(unread)}.")
    return done
