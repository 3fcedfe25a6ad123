"""The command line: thin calls of the public functions."""

import gc
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typer import Typer

# In the order in which the help lists them.
_COMMANDS = (
    "evaluate",
    "resolve",
    "rewrite",
    "score",
    "errors",
    "profile",
    "agree",
    "threads",
    "train",
    "ablate",
    "convert",
    "data",
)


def load_app(commands: Iterable[str] = _COMMANDS) -> "Typer":
    from corefer.cli.root import app

    for command in commands:
        import_module(f"corefer.cli.{command}")
    return app


def main() -> None:
    # A corpus is many small objects with no cycles. At Python's default, looking for cycles
    # among them takes a third of a run.
    gc.set_threshold(200_000)
    named = [argument for argument in sys.argv[1:2] if argument in _COMMANDS]
    try:
        load_app(named or _COMMANDS)(prog_name="corefer")
    except KeyboardInterrupt:  # during the imports; after them, the command sees to it
        sys.exit(130)
    finally:
        gc.freeze()  # or Python would go through them all once more as it exits
