"""Importing the library `transformers`, which only the extra `train` installs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def quiet_transformers() -> Iterator[Any]:
    """The library, without its progress bars and its reports of unused heads."""
    import transformers

    logs: Any = transformers.logging
    level, has_bars = logs.get_verbosity(), logs.is_progress_bar_enabled()
    logs.set_verbosity_error()
    logs.disable_progress_bar()
    try:
        yield transformers
    finally:
        logs.set_verbosity(level)
        if has_bars:
            logs.enable_progress_bar()
