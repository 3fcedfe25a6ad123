"""Temporary run folders. They hold the text of mail, so none may outlast its run for long."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from corefer.exceptions import RunError
from corefer.runner.folder import RESULTS

_PREFIX = "corefer-temporary-run-"
_RUN = "run"


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """The path for a run folder that only its owner can open, and that is removed at the end."""
    try:
        folder = TemporaryDirectory(prefix=_PREFIX)
    except OSError as error:
        raise RunError(
            "the temporary folder",
            f"it can't be written ({error.strerror})",
            "Check its free space, or name another folder with --run-dir",
        ) from None
    with folder as name:
        yield Path(name, _RUN)


def remove_abandoned_folders() -> None:
    """Remove the temporary folders of this user's runs that were killed."""
    with suppress(OSError):
        for folder in Path(gettempdir()).glob(f"{_PREFIX}*"):
            if _is_abandoned(folder):
                shutil.rmtree(folder, ignore_errors=True)  # it follows no link


def _is_abandoned(folder: Path) -> bool:
    """A run locks its database before it writes to it, and the system unlocks it at its death."""
    database = folder / _RUN / RESULTS
    try:
        is_ours = not hasattr(os, "getuid") or folder.lstat().st_uid == os.getuid()
        if not is_ours or not database.stat().st_size:
            return False
        with closing(sqlite3.connect(f"{database.as_uri()}?mode=rw", timeout=0, uri=True)) as found:
            found.execute("BEGIN EXCLUSIVE")
    except (OSError, sqlite3.Error):
        return False
    return True
