"""Records and documents that wait on disk until they are wanted."""

import weakref
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar

from corefer.runner.folder import unwritable

_T = TypeVar("_T")

_IN_MEMORY = 4 << 20  # bytes


class Spool(Sequence[bytes]):
    """Records in a file, with 8 bytes of memory for each. All are added before any is read.

    Its file in `folder` has no name. So it outlasts the folder, but never the process.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._offsets = folder, array("q", [0])
        self._file = SpooledTemporaryFile(_IN_MEMORY, dir=str(folder))  # noqa: SIM115
        weakref.finalize(self, _discard, self._file)

    def append(self, record: bytes) -> None:
        try:
            self._offsets.append(self._offsets[-1] + self._file.write(record))
        except OSError as error:
            raise unwritable(self._folder, error.strerror) from None

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, index: Any) -> Any:
        number = range(len(self))[index]
        if isinstance(number, range):
            return Mapped(self.__getitem__, number)
        try:
            self._file.seek(start := self._offsets[number])
            return self._file.read(self._offsets[number + 1] - start)
        except OSError as error:  # what was still buffered is written now
            raise unwritable(self._folder, error.strerror) from None


class Mapped(Sequence[_T]):
    """A function's value for each key, computed whenever it is read and never kept."""

    def __init__(self, function: Callable[[Any], _T], keys: Sequence[Any]) -> None:
        self._function, self._keys = function, keys

    def __len__(self) -> int:
        return len(self._keys)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Mapped(self._function, self._keys[index])
        return self._function(self._keys[index])

    def __iter__(self) -> Iterator[_T]:
        return map(self._function, self._keys)


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # on a full disk, what is still buffered can't be written
        file.close()
