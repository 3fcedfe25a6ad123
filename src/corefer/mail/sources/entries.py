"""The files in a folder or an archive, one at a time, each with the folders that lead to it.

Hidden files and a mail program's side files are among them only if `everything` is asked for.
"""

import os
import re
import tarfile
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from corefer.mail.sources.places import Folder
from corefer.mail.sources.side_files import set_aside
from corefer.mail.sources.streams import ChunkFile, Chunks
from corefer.text.limits import HARMLESS_BYTES, Limits, RefusedError
from corefer.text.written import RECORD, written_into
from corefer.text.zips import open_member

_NUMBERS = re.compile(r"([0-9]{1,30})")
_DOCUMENT_MARKS = ("[Content_Types].xml", "mimetype")
_RUN_FOLDER_MARK = "corefer-run.sqlite"  # the output, and so its run folder, may be in the input


@dataclass(frozen=True, slots=True)
class Entry:
    """`folders` lead to the file from the input on. `allowance` is the size it may expand to."""

    folders: tuple[Folder, ...]
    name: str
    open: Callable[[], IO[bytes]]
    allowance: float = 0
    on_disk: bool = False

    @property
    def path(self) -> str:
        return "/".join([*(folder.name for folder in self.folders), self.name])


def disk_entries(path: Path, limits: Limits, *, everything: bool = False) -> Iterator[Entry]:
    name = printable(path.name)
    if path.is_dir():
        return _walk(path, name, limits, everything)
    return iter([_disk_entry(path, (), name, limits)])


def printable(name: str) -> str:
    """A file name that can be written as UTF-8, whatever its bytes are."""
    return name if name.isascii() else os.fsencode(name).decode("utf-8", "replace")


@lru_cache(maxsize=1024)  # an archive's members share the keys of their folders
def _order(name: str) -> tuple[list[str], str]:
    """Numbers sort by value, so that `2.` comes before `10.`."""
    return [part.zfill(30) if part.isdigit() else part for part in _NUMBERS.split(name)], name


def _failing(error: Exception) -> Callable[[], IO[bytes]]:
    def fail() -> IO[bytes]:
        raise error

    return fail


def _disk_entry(path: Path, folders: tuple[Folder, ...], name: str, limits: Limits) -> Entry:
    try:
        size = path.stat().st_size
    except OSError as error:
        return Entry(folders, name, _failing(error))
    regular = size > 0 or path.is_file()
    if folders and not regular:
        return Entry(folders, name, _failing(RefusedError("it is a pipe, a socket or a device")))
    allowance = limits.allowance(size) if regular else float("inf")
    return Entry(folders, name, lambda: path.open("rb"), allowance, regular)


def _walk(root: Path, name: str, limits: Limits, everything: bool) -> Iterator[Entry]:
    seen: set[tuple[int, int]] = set()
    waiting: list[tuple[Path, tuple[Folder, ...], str]] = [(root, (), name)]
    outputs = written_into(root)
    while waiting:
        path, above, name = waiting.pop()
        try:
            status = path.stat()
            if status.st_ino and (status.st_dev, status.st_ino) in seen:
                continue
            seen.add((status.st_dev, status.st_ino))
            with os.scandir(path) as listing:
                children = {child.name: _is_folder(child) for child in listing}
        except OSError as error:
            yield Entry(above, name, _failing(error))
            continue
        if _RUN_FOLDER_MARK in children:
            continue
        folders = (*above, Folder.holding(name, children))
        inner = []
        for child in sorted(children, key=_order):
            if not children[child]:
                is_output = child == RECORD or (outputs and path / child in outputs)
                if not is_output and (everything or not set_aside(folders, child)):
                    yield _disk_entry(path / child, folders, printable(child), limits)
            elif everything or not child.startswith(".") or _has_maildir(path / child):
                inner.append((path / child, folders, printable(child)))
        waiting += reversed(inner)


def _is_folder(child: os.DirEntry[str]) -> bool:
    try:
        return child.is_dir()
    except OSError:
        return False


def _has_maildir(path: Path) -> bool:
    return any(os.path.isdir(path / name) for name in ("cur", "new"))  # noqa: PTH112 (never raises)


def _parts(name: str) -> tuple[str, ...]:
    return tuple(part for part in name.replace("\\", "/").split("/") if part not in ("", ".", ".."))


@contextmanager
def seekable(entry: Entry, chunks: Chunks, limits: Limits) -> Iterator[IO[bytes]]:
    """The file itself, or a temporary copy of one that is in an archive."""
    with entry.open() if entry.on_disk else SpooledTemporaryFile(limits.message_bytes) as stream:
        for chunk in () if entry.on_disk else chunks:
            stream.write(chunk)
        yield stream


def zip_entries(
    entry: Entry, chunks: Chunks, limits: Limits, *, everything: bool = False
) -> Iterator[Entry]:
    """The members in the order that the unpacked folder would have."""
    with ExitStack() as stack:
        stream = stack.enter_context(seekable(entry, chunks, limits))
        size = stream.seek(0, os.SEEK_END)
        archive = stack.enter_context(zipfile.ZipFile(stream))
        if any(mark in archive.NameToInfo for mark in _DOCUMENT_MARKS):
            raise RefusedError("it is an office document, not an email")
        share = min(entry.allowance, limits.allowance(size)) / size
        members = [(parts, m) for m in archive.infolist() if (parts := _parts(m.filename))]
        bombs = {
            m for _, m in members if m.file_size > max(HARMLESS_BYTES, share * m.compress_size)
        }
        if sum(m.file_size for _, m in members if m not in bombs) > share * size:
            raise limits.too_packed()
        children: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
        for parts, _ in members:
            for depth, part in enumerate(parts[: limits.nesting]):
                children[parts[:depth]].add(part)
        known = {
            path: Folder.holding(path[-1] if path else entry.name, names)
            for path, names in children.items()
        }
        members.sort(key=lambda pair: ([*map(_order, pair[0][:-1])], _order(pair[0][-1])))
        for parts, member in members:
            depths = range(min(len(parts), limits.nesting))
            folders = (*entry.folders, *(known[parts[:depth]] for depth in depths))
            is_file = not member.filename.endswith(("/", "\\"))
            if is_file and (everything or not set_aside(folders, parts[-1])):
                opener = partial(open_member, archive, member)
                refusal = _failing(limits.too_packed()) if member in bombs else None
                yield Entry(folders, parts[-1], refusal or opener, share * member.compress_size)


def tar_entries(
    entry: Entry, chunks: Chunks, limits: Limits, *, everything: bool = False
) -> Iterator[Entry]:
    """The members in stored order. Nothing is known of a folder but the path through it."""
    with tarfile.open(fileobj=ChunkFile(chunks), mode="r|", errors="replace") as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]
            parts = (entry.name, *_parts(member.name))
            folders = (*entry.folders, *map(Folder.on_path, parts, parts[1:]))
            if not member.isfile() or (not everything and set_aside(folders, parts[-1])):
                continue
            if member.issparse():
                yield Entry(folders, parts[-1], _failing(limits.too_packed()))
            elif stream := archive.extractfile(member):
                allowance = min(entry.allowance, member.size * limits.expansion)
                yield Entry(folders, parts[-1], partial(_same, stream), allowance)


def _same(stream: IO[bytes]) -> IO[bytes]:
    return stream
