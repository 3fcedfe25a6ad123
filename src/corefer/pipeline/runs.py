"""Starting a run for a command that writes files."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path

from corefer.exceptions import UsageError
from corefer.formats.output import remove_leftovers
from corefer.runner import Run, open_run
from corefer.text.written import recording_outputs


def refuse_clashes(outputs: Sequence[Path]) -> None:
    for one, other in combinations(outputs, 2):
        if one.resolve() == other.resolve():
            raise UsageError(str(one), "it is named for both outputs", "Give them two names")


@contextmanager
def run_writing(
    inputs: Sequence[Path],
    outputs: Sequence[Path],
    folder: Path | None,
    workers: int | None,
    cluster: str | None,
) -> Iterator[Run]:
    """Names that clash are refused now, and not after hours of work."""
    refuse_clashes(outputs)
    if folder and any(folder.resolve().is_relative_to(path.resolve()) for path in outputs):
        raise UsageError(
            str(folder), "it is named for an output too", "Give --run-dir another name"
        )
    with open_run(folder, workers=workers, cluster=cluster) as run, recording_outputs(inputs):
        for path in outputs if folder else ():  # its lock shows that nobody is writing them
            remove_leftovers(path)
        yield run
