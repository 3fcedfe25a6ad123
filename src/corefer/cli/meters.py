"""Progress on a terminal: a spinner for the command, and a bar for each step of a run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeRemainingColumn

from corefer.runner import reporting


@contextmanager
def showing_progress(console: Console, activity: str) -> Iterator[None]:
    progress = Progress(
        SpinnerColumn(),
        TextColumn("{task.description}", markup=False),
        BarColumn(20),
        TextColumn("{task.fields[figures]}", markup=False),
        TimeRemainingColumn(),
        TextColumn("{task.fields[left]}"),
        console=console,
        transient=True,
        refresh_per_second=4,
    )
    whole = progress.add_task(activity, total=None, figures="", left="")

    @contextmanager
    def meter(label: str, unit: str, total: int | None) -> Iterator[Callable[[int, int], None]]:
        left = "left" if total else ""
        task = progress.add_task(label.capitalize(), total=total or None, figures="", left=left)
        progress.update(whole, visible=False)
        start = shown = monotonic()
        done = completed = 0

        def advance(items: int, amount: int) -> None:
            nonlocal shown, done, completed
            done, completed = done + items, completed + amount
            if (now := monotonic()) - shown >= 0.1:
                shown = now
                figures = f"{done:,} {unit}, {done / (now - start):,.1f} a second"
                progress.update(task, completed=completed, figures=figures)

        try:
            yield advance
        finally:
            progress.remove_task(task)
            progress.update(whole, visible=len(progress.task_ids) == 1)

    with progress, reporting(meter):
        yield
