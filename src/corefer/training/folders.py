"""Making a model folder, whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corefer.exceptions import UsageError
from corefer.formats.output import unwritable


def check_new_folder(output: Path) -> None:
    """Find what would fail after the long work, before it."""
    if output.exists() and not (output.is_dir() and not any(output.iterdir())):
        raise UsageError(str(output), "it already exists", "Name a new folder, or remove this one")
    if not output.absolute().parent.is_dir():
        raise UsageError(str(output), "its folder doesn't exist", "Create the folder first")
    if not os.access(output.resolve().parent, os.W_OK):
        raise UsageError(str(output), "its folder can't be written to", "Name another place")


@contextmanager
def new_folder(output: Path, *, private: bool = False) -> Iterator[Path]:
    """Work under a temporary name, and rename it at the end. A `private` one is its owner's."""
    target = output.resolve()
    temporary = target.with_name(f".corefer-{secrets.token_hex(6)}.tmp")
    try:
        temporary.mkdir(0o700 if private else 0o777)
        yield temporary
        if target.is_dir():
            target.rmdir()
        temporary.rename(target)
    except OSError as error:
        raise unwritable(output, error) from None
    finally:
        shutil.rmtree(temporary, ignore_errors=True)
