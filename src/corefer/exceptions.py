"""The errors and warnings that users see."""

import inspect
import re
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import get_args

_PACKAGE = str(Path(__file__).parent)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class CoreferError(ValueError):
    """Something that the user can put right. The message gives place, cause and remedy."""

    def __init__(self, place: str, cause: str, remedy: str) -> None:
        super().__init__(place, cause, remedy)
        self.place = place
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return spelled_out(f"{self.place}: {self.cause}. {self.remedy}.")


class InputError(CoreferError):
    """A file or an object is broken, ambiguous or doesn't fit the other input."""


class UsageError(CoreferError):
    """An option has a value that can't work."""


class RunError(CoreferError):
    """A disk, a worker or a cluster failed. The input and the options may well be right."""


class CoreferWarning(UserWarning):
    """The result is valid, but may not mean what the user expects."""


def warn(message: str) -> None:
    """Issue a `CoreferWarning`, attributed to the first caller outside this package."""
    frame, depth = inspect.currentframe(), 1
    while frame is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        frame, depth = frame.f_back, depth + 1
    warnings.warn(spelled_out(message), CoreferWarning, stacklevel=depth)


def spelled_out(text: str) -> str:
    """Control characters as `\\x1b` and the like, so that users' text can't act on a terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def check_choice(option: str, value: object, choices: object) -> None:
    """Refuse a value that is neither None nor a member of the `Literal` type `choices`."""
    allowed = get_args(choices)
    if value is not None and value not in allowed:
        raise UsageError(option, f"{value!r} is not a choice", f"Use one of: {', '.join(allowed)}")


def line_of(file: str, number: int) -> str:
    """Name a place in a text file."""
    return f"{file}, line {number}"


def listing(names: Iterable[str], most: int = 5) -> str:
    """Join the first few names, and count the rest."""
    every = list(names)
    shown = ", ".join(every[:most])
    return shown if len(every) <= most else f"{shown} and {len(every) - most:,} more"


def counted(count: int, noun: str) -> str:
    """Write a count with its noun: "1 token", "2 tokens"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
