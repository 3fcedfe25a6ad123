"""A run folder: the results of finished shards, and room for a run's indexes.

It is a stored format. A change to its files or its table needs a new `VERSION`, and earlier
versions must go on being opened.
"""

import errno
import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from corefer.exceptions import CoreferError, InputError, RunError, UsageError
from corefer.runner.shards import Packed, unpack

VERSION = 1
RESULTS = "corefer-run.sqlite"
_SCRATCH = "scratch"
_CACHE_KIB = 16_000  # for each database; the system's file cache does the rest
_FULL = errno.ENOSPC, errno.EDQUOT

_Path = str | os.PathLike[str]


def run_folder_for(output: _Path | None, run_dir: _Path | None) -> Path | None:
    """By default it is beside the output. A device, such as standard output, has no folder."""
    if run_dir is not None:
        return Path(run_dir)
    if output is None or (path := Path(output)).is_char_device() or path.is_fifo():
        return None
    if path.is_symlink() and path.absolute().is_relative_to("/dev"):  # redirected to a file
        return None
    return Path(f"{path.absolute()}.run")


class RunFolder:
    """A result is found by a digest of all that it depends on, so none is ever out of date.

    SQLite's lock keeps a second run out, and the system lifts it however this one ends.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._used = bytearray()  # by row
        self._scratch: list[sqlite3.Connection] = []
        self._run_token = secrets.token_bytes(8)  # ends the keys of provisional results
        other = "Name another one with --run-dir"
        try:
            self._is_new = not path.exists()
            if not (self._is_new or (path / RESULTS).is_file() or _is_empty(path)):
                raise UsageError(str(path), "it exists, and is no run folder", other)
            path.mkdir(mode=0o700, exist_ok=True)
            if not (path / RESULTS).exists():
                (path / RESULTS).touch(mode=0o600)  # the user's own folder may be open to others
        except OSError as error:
            if error.errno in _FULL:
                raise unwritable(path, error.strerror) from None
            cause = f"the run folder can't be made ({error.strerror})"
            raise UsageError(str(path), cause, other) from None
        self._results = sqlite3.connect(path / RESULTS, timeout=0)
        try:
            self._prepare()
        except BaseException:
            self._results.close()
            raise
        shutil.rmtree(path / _SCRATCH, ignore_errors=True)

    def _prepare(self) -> None:
        self._results.execute("PRAGMA locking_mode = EXCLUSIVE")
        self._results.execute("BEGIN EXCLUSIVE")
        (version,) = self._results.execute("PRAGMA user_version").fetchone()
        self._results.commit()
        if version > VERSION:
            raise InputError(
                str(self.path),
                f"it has format version {version}, and this release reads up to {VERSION}",
                "Upgrade corefer, or name another folder with --run-dir",
            )
        self._results.executescript(f"""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL;
            PRAGMA secure_delete = ON;
            PRAGMA cache_size = -{_CACHE_KIB};
            CREATE TABLE IF NOT EXISTS results (
                row INTEGER PRIMARY KEY,
                key BLOB NOT NULL UNIQUE,
                stage TEXT NOT NULL,
                value BLOB NOT NULL
            );
            PRAGMA user_version = {VERSION};
        """)
        self._was_empty = self._has_nothing()

    def _has_nothing(self) -> bool:
        return self._results.execute("SELECT 1 FROM results").fetchone() is None

    def abandon(self) -> None:
        """Leave nothing behind, unless an earlier run has results here."""
        if self._was_empty:
            with self._results:
                self._results.execute("DELETE FROM results")

    def has(self, key: bytes) -> bool:
        query = "SELECT 1 FROM results WHERE key = ?"
        return self._results.execute(query, (key,)).fetchone() is not None

    def get(self, key: bytes) -> tuple[bytes, list[str]]:
        """A result, and its warnings."""
        find = partial(self._results.execute, "SELECT row, value FROM results WHERE key = ?")
        row, value = find((key,)).fetchone() or find((key + self._run_token,)).fetchone()
        self._used.extend(bytes(max(row + 1 - len(self._used), 0)))
        self._used[row] = 1
        try:
            return unpack(value)
        except ValueError as error:
            raise _damaged(self.path, error) from None

    def put(self, stage: str, results: Iterable[tuple[bytes, Packed]]) -> None:
        """Keep a shard's results, all or none."""
        with self._results:
            self._results.executemany(
                "INSERT OR IGNORE INTO results (key, stage, value) VALUES (?, ?, ?)",
                (
                    (key + self._run_token if is_provisional else key, stage, value)
                    for key, (value, is_provisional) in results
                ),
            )

    def forget_unused(self, stages: Iterable[str]) -> None:
        """Mail that was removed from the input must not live on here."""
        (last,) = self._results.execute("SELECT coalesce(max(row), 0) FROM results").fetchone()
        used = self._used.ljust(last + 1, b"\0")
        with self._results:
            self._results.executemany(
                "DELETE FROM results WHERE row = ? AND stage = ?",
                (
                    (row, stage)
                    for stage in stages
                    for row, is_used in enumerate(used)
                    if not is_used
                ),
            )

    def scratch(self, name: str) -> sqlite3.Connection:
        """An empty database that lasts for this run, and so needs no journal."""
        try:
            (self.path / _SCRATCH).mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise unwritable(self.path, error.strerror) from None
        connection = sqlite3.connect(self.path / _SCRATCH / f"{len(self._scratch)}-{name}.sqlite")
        self._scratch.append(connection)
        connection.executescript(
            f"PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-{_CACHE_KIB}"
        )
        return connection

    def close(self) -> None:
        for connection in self._scratch:
            connection.close()
        shutil.rmtree(self.path / _SCRATCH, ignore_errors=True)
        is_empty = False
        try:
            is_empty = self._has_nothing()
        except sqlite3.Error:
            pass  # the error that ended the run is the one to show
        finally:
            self._results.close()
        if is_empty:
            with suppress(OSError):  # the folder may hold more
                (self.path / RESULTS).unlink()
                if self._is_new:
                    self.path.rmdir()


def explained(path: Path, error: sqlite3.Error) -> CoreferError | None:
    """The user's error for a failure of the disk or the folder. None for a fault of ours."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return UsageError(
            str(path), "another run is using it", "Wait for that run, or give another --run-dir"
        )
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return _damaged(path, error)
    failures = sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN
    if code in (*failures, sqlite3.SQLITE_READONLY):
        return unwritable(path, str(error))
    return None


def unwritable(place: Path, reason: str | None) -> RunError:
    """SQLite sorts in the temporary folder, and doesn't tell which disk was full."""
    return RunError(
        str(place),
        f"it can't be written ({reason})",
        "Check the free space there and in the temporary folder, and run the command again",
    )


def _damaged(path: Path, error: Exception) -> CoreferError:
    return InputError(str(path), f"it is damaged ({error})", "Remove it, and run the command again")


def _is_empty(path: Path) -> bool:
    return path.is_dir() and not any(path.iterdir())
