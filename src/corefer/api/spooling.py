"""Records that wait on disk until they are wanted."""

import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from corefer.runner.folder import unwritable

_IN_MEMORY = 4 << 20  # bytes
_LENGTH = 8  # bytes before each record


class Spool:
    """Its file in `folder` has no name. So it outlasts the folder, but never the process."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._end = folder, 0
        self._file = SpooledTemporaryFile(_IN_MEMORY, dir=str(folder))  # noqa: SIM115
        weakref.finalize(self, _discard, self._file)

    def append(self, record: bytes) -> None:
        """All records are added before any is read."""
        with self._explained():
            self._end += self._file.write(len(record).to_bytes(_LENGTH) + record)

    def __iter__(self) -> Iterator[bytes]:
        at = 0
        while at < self._end:
            with self._explained():
                self._file.seek(at)
                record = self._file.read(int.from_bytes(self._file.read(_LENGTH)))
            at += _LENGTH + len(record)
            yield record

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise unwritable(self._folder, error.strerror) from None


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # on a full disk, what is still buffered can't be written
        file.close()
