"""Results go to standard output; progress, warnings and errors go to standard error."""

import io
import json
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import typer
from rich.console import Console, RenderableType
from rich.text import Text

from corefer.exceptions import CoreferError, CoreferWarning, RunError
from corefer.report.terminal import plain

_UNWRAPPED = 10_000  # columns; a file or a pipe gets whole lines


def _console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="replace")
    return Console(stderr=stderr, highlight=False, width=None if stream.isatty() else _UNWRAPPED)


def note(message: str, label: str = "note", style: str = "bold") -> None:
    """A live display puts what is written to `sys.stderr` above itself. A console bypasses that."""
    console = _console(stderr=True)
    with console.capture() as captured:
        console.print(Text.assemble((f"{label}: ", style), plain(message)), soft_wrap=True)
    print(captured.get(), end="", file=sys.stderr, flush=True)


@contextmanager
def working(activity: str, *, warns_at_once: bool = False) -> Iterator[None]:
    """Show progress on a terminal, each warning once, and a user's error with no traceback.

    Warnings come at the end, unless the work is so long that they would be too late.
    """
    console = _console(stderr=True)
    failure: CoreferError | KeyboardInterrupt | None = None
    told: set[str] = set()

    def tell(message: object, *place: object, **more: object) -> None:
        if (text := str(message)) not in told:
            told.add(text)
            note(text, "warning", "bold yellow")

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", CoreferWarning)
        if warns_at_once:
            warnings.showwarning = tell
        try:
            with _progress(console, activity):
                yield
        except (CoreferError, KeyboardInterrupt) as error:
            failure = error
    for warning in caught:
        tell(warning.message)
    if isinstance(failure, KeyboardInterrupt):
        note(" ".join(getattr(failure, "__notes__", ["by Ctrl-C."])), "stopped")
        raise typer.Exit(130)
    if failure:
        note(str(failure), "error", "bold red")
        raise typer.Exit(1 if isinstance(failure, RunError) else 2)


def _progress(console: Console, activity: str) -> AbstractContextManager[None]:
    if not (console.is_terminal and sys.stderr.isatty()):  # FORCE_COLOR makes only the first true
        return nullcontext()
    from corefer.cli.meters import showing_progress

    return showing_progress(console, activity)


def show(parts: Iterable[RenderableType]) -> None:
    console = _console()
    for part in parts:
        console.print(part, soft_wrap=isinstance(part, Text))


def show_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))
