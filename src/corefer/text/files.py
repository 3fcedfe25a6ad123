"""The files behind an input: one file, a folder or a zip archive."""

import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO

from corefer.exceptions import InputError
from corefer.text.decoding import decode
from corefer.text.limits import current_limits
from corefer.text.written import written_into
from corefer.text.zips import open_member

_OPENING = 1 << 16  # bytes that detection looks at
_RUN_FILE = "corefer-run.sqlite"  # marks the folder of an unfinished or earlier run
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
READ_ERRORS = (
    OSError,
    EOFError,
    RuntimeError,  # an encrypted member, or an unknown kind of compression
    ValueError,  # a member's name or position
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
)


@dataclass(frozen=True)
class File:
    """`place` names the file in messages. `name` is its path from the input's own name on."""

    place: str
    name: PurePosixPath
    open: Callable[[], IO[bytes]]
    in_archive: bool = False

    @cached_property
    def opening(self) -> str:
        """The start of the text."""
        return decode(self._read(_OPENING))

    def is_zip(self) -> bool:
        return self._read(4) in _ZIP

    def text(self) -> str:
        return decode(self.content())

    def content(self) -> bytes:
        return self._read(-1)

    def _read(self, size: int) -> bytes:
        with _reporting(self.place), self.open() as stream:
            if size < 0 and self.in_archive:  # read at once, it would outgrow its stated size
                return b"".join(iter(partial(stream.read, _OPENING), b""))
            return stream.read(size)


@contextmanager
def _reporting(place: object) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except READ_ERRORS as error:
        reason = getattr(error, "strerror", None) or str(error) or "it ends too early"
        raise InputError(
            str(place), f"it can't be read ({reason})", "Check its permissions, or get a new copy"
        ) from None


@contextmanager
def open_files(path: Path) -> Iterator[list[File]]:
    """Every file of an input, in name order. Archives are opened, and hidden files left out."""
    with ExitStack() as archives:
        with _reporting(path):
            if not path.exists():
                raise InputError(str(path), "there is no such file or folder", "Check the path")
            outputs = written_into(path)
            paths = [p for p in _walk(path, set()) if p not in outputs] if path.is_dir() else [path]
        root = PurePosixPath(Path(os.path.abspath(path)).name)  # noqa: PTH100 (keeps a link's name)
        files = []
        for file_path in paths:
            file = local_file(file_path, root / file_path.relative_to(path).as_posix())
            if file.is_zip():
                files += _members(file, archives)
            else:
                files.append(file)
        yield files


def local_file(path: Path, name: PurePosixPath) -> File:
    if path.is_file():
        return File(str(path), name, lambda: path.open("rb"))
    with _reporting(path):  # a pipe can be read only once
        return File(str(path), name, partial(BytesIO, path.read_bytes()))


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    seen.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        if _is_hidden(path.name):
            continue
        if path.is_file():
            yield path
        elif (path / _RUN_FILE).exists():
            continue
        elif path.is_dir() and path.resolve() not in seen:
            yield from _walk(path, seen)
        elif not path.exists():  # left out silently, a document would be missing from the corpus
            raise InputError(
                str(path), "it is a link to nothing", "Restore its target, or remove it"
            )


def _members(file: File, archives: ExitStack) -> list[File]:
    with _reporting(file.place):
        stream = archives.enter_context(file.open())
        packed = stream.seek(0, os.SEEK_END)  # members may overlap, so their sizes can't be added
        archive = archives.enter_context(zipfile.ZipFile(stream))
    members = archive.infolist()
    limits = current_limits()
    if sum(member.file_size for member in members) > limits.allowance(packed):
        raise limits.too_packed().at(file.place)
    named = ((PurePosixPath(m.filename.replace("\\", "/").lstrip("/")), m) for m in members)
    return [
        File(f"{file.place}/{name}", file.name / name, partial(open_member, archive, member), True)
        for name, member in sorted(named, key=lambda pair: pair[0].parts)
        if not member.filename.endswith(("/", "\\")) and not any(map(_is_hidden, name.parts))
    ]
