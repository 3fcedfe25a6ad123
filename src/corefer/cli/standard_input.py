"""The input `-`."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from corefer.exceptions import InputError, UsageError

_DASH, _NAME = "-", "stdin"


@contextmanager
def with_standard_input(names: Sequence[str]) -> Iterator[list[str]]:
    """The names, with a private file in place of `-`, which is then read as any file is."""
    if _DASH not in names:
        yield list(names)
        return
    if names.count(_DASH) > 1:
        raise UsageError(_DASH, "standard input can be read only once", "Name it once")
    with TemporaryDirectory(prefix="corefer-") as folder:
        with (path := Path(folder, _NAME)).open("wb") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
        try:
            yield [str(path) if name == _DASH else name for name in names]
        except InputError as error:
            place = error.place.replace(str(path), "standard input")
            raise InputError(place, error.cause, error.remedy) from None
