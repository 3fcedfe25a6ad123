"""Temporary run folders. They hold the text of mail, so none may outlast its run for long.

Beside each is an empty database, which its run keeps locked, and which the system unlocks at the
run's death. It has no journal, so testing the lock adds no file to a folder that is being removed.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from corefer.exceptions import RunError

_PREFIX = "corefer-temporary-run-"
_RUN, _LOCK = "run", "lock.sqlite"
_TAKE_LOCK = "PRAGMA journal_mode = OFF; PRAGMA locking_mode = EXCLUSIVE; PRAGMA user_version = 1"


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """The path for a run folder that only its owner can open, and that is removed at the end."""
    with ExitStack() as stack:
        try:
            folder = Path(stack.enter_context(TemporaryDirectory(prefix=_PREFIX)))
            stack.enter_context(closing(sqlite3.connect(folder / _LOCK))).executescript(_TAKE_LOCK)
        except (OSError, sqlite3.Error) as error:
            raise RunError(
                "the temporary folder",
                f"it can't be written ({getattr(error, 'strerror', error)})",
                "Check its free space, or name another folder with --run-dir",
            ) from None
        yield folder / _RUN


def remove_abandoned_folders() -> None:
    """Remove the temporary folders of this user's runs that were killed."""
    with suppress(OSError):
        for folder in Path(gettempdir()).glob(f"{_PREFIX}*"):
            if _is_abandoned(folder):
                shutil.rmtree(folder, ignore_errors=True)  # it follows no link


def _is_abandoned(folder: Path) -> bool:
    """A lock that is still empty belongs to a run that is starting."""
    lock = folder / _LOCK
    try:
        is_ours = not hasattr(os, "getuid") or folder.lstat().st_uid == os.getuid()
        if not is_ours or not lock.stat().st_size:
            return False
        with closing(sqlite3.connect(f"{lock.as_uri()}?mode=ro", timeout=0, uri=True)) as found:
            found.execute("PRAGMA user_version")
    except (OSError, sqlite3.Error):
        return False
    return True
