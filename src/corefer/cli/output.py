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
    _console(stderr=True).print(
        Text.assemble((f"{label}: ", style), plain(message)), soft_wrap=True
    )


@contextmanager
def working(activity: str) -> Iterator[None]:
    """Show progress on a terminal, each warning once, and a user's error with no traceback."""
    console = _console(stderr=True)
    failure: CoreferError | KeyboardInterrupt | None = None
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", CoreferWarning)
        try:
            with _progress(console, activity):
                yield
        except (CoreferError, KeyboardInterrupt) as error:
            failure = error
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        note(message, "warning", "bold yellow")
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
