"""Starting a run for a command that writes files."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path

from corefer.exceptions import UsageError
from corefer.formats.output import remove_leftovers
from corefer.runner import Run, open_run


@contextmanager
def run_writing(
    outputs: Sequence[Path], folder: Path | None, workers: int | None, cluster: str | None
) -> Iterator[Run]:
    """What can't be written is refused now, and not after hours of work."""
    for path in outputs:
        place = path if path.is_dir() else path.resolve().parent
        if not (path.is_char_device() or path.is_fifo() or os.access(place, os.W_OK | os.X_OK)):
            raise UsageError(str(path), "its folder is read-only", "Name a file in another folder")
    for one, other in combinations(outputs, 2):
        if one.resolve() == other.resolve():
            raise UsageError(str(one), "it is named for both outputs", "Give them two names")
    if folder and any(folder.resolve().is_relative_to(path.resolve()) for path in outputs):
        raise UsageError(
            str(folder), "it is named for an output too", "Give --run-dir another name"
        )
    with open_run(folder, workers=workers, cluster=cluster) as run:
        for path in outputs if folder else ():  # its lock shows that nobody is writing them
            remove_leftovers(path)
        yield run
