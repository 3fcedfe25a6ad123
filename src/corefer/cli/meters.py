"""Progress on a terminal: a spinner for the command, and a bar for each step of a run."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

from corefer.runner import reporting

_BAR = 12  # columns; the longest line then fits into 80
_RECENT = 30  # seconds


class Pace:
    """A step's figures. They go by recent work, since a resumed run starts with a leap."""

    def __init__(self, unit: str, total: int | None, start: float) -> None:
        self._unit, self._total = unit, total
        self._seen = deque([(start, 0, 0)])

    def figures(self, now: float, items: int, amount: int) -> str:
        seen = self._seen
        while len(seen) > 1 and now - seen[1][0] >= _RECENT:
            seen.popleft()
        then, items_then, amount_then = seen[0]
        seen.append((now, items, amount))
        rate = (items - items_then) / (now - then)
        text = f"{items:,} {self._unit}, {rate:,.{int(rate < 100)}f}/s"
        if self._total and amount > amount_then:
            left = max(self._total - amount, 0) * (now - then) / (amount - amount_then)
            text += f", {timedelta(seconds=round(left))} left"
        return text


@contextmanager
def showing_progress(console: Console, activity: str) -> Iterator[None]:
    # The hub's own bar would print a new line above ours at each of its steps.
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    progress = Progress(
        SpinnerColumn(),
        TextColumn("{task.description}", markup=False),
        BarColumn(_BAR),
        TextColumn("{task.fields[figures]}", markup=False),
        console=console,
        transient=True,
        refresh_per_second=4,
    )
    whole = progress.add_task(activity, total=None, figures="")

    @contextmanager
    def meter(label: str, unit: str, total: int | None) -> Iterator[Callable[[int, int], None]]:
        progress.update(whole, visible=False)
        task = progress.add_task(label, total=total or None, figures="")
        pace = Pace(unit, total, shown := monotonic())
        done = completed = 0

        def advance(items: int, amount: int) -> None:
            nonlocal shown, done, completed
            done, completed = done + items, completed + amount
            if (now := monotonic()) - shown >= 0.1:
                shown = now
                figures = pace.figures(now, done, completed)
                progress.update(task, completed=completed, figures=figures)

        try:
            yield advance
        finally:
            progress.remove_task(task)
            progress.update(whole, visible=len(progress.task_ids) == 1)

    with progress, reporting(meter):
        yield
