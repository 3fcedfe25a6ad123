"""The files of an input, one at a time. One that can't be read doesn't stop the others."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from corefer.exceptions import InputError
from corefer.mail.sources import kinds, streams
from corefer.mail.sources.entries import Entry, disk_entries, tar_entries, zip_entries
from corefer.text.limits import RefusedError, current_limits

_DEEPEST_ARCHIVE = 4
_OFFICE = (".docx", ".docm", ".odt", ".xlsx", ".ods", ".pptx", ".epub")


@dataclass(frozen=True)
class Found:
    """A file that is no archive. `chunks` can be read once, and only until the next file is.

    `name` is its path from the input's own name on. Where there is a `problem`, it has no content.
    """

    name: PurePosixPath
    opening: bytes = b""
    chunks: streams.Chunks = iter(())  # noqa: RUF009 (always empty)
    problem: str | None = None

    @property
    def suffix(self) -> str:
        return self.name.suffix.lower()

    @property
    def is_sole(self) -> bool:
        """Whether the user named this very file."""
        return len(self.name.parts) == 1


def walk(path: Path) -> Iterator[Found]:
    """Archives are opened. Hidden files, and those that a browser saves with a page, stay out."""
    if not os.path.exists(path):  # noqa: PTH110 (never raises)
        raise InputError(str(path), "there is no such file or folder", "Check the path")
    absolute = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)
    page_folders = set()
    for entry in disk_entries(absolute, current_limits()):
        for found in _unpacked(entry):
            if found.suffix in (".html", ".htm"):
                page_folders.add(found.name.with_name(f"{found.name.stem}_files"))
            if page_folders.isdisjoint(found.name.parents):
                yield found


def _unpacked(
    entry: Entry, chunks: streams.Chunks | None = None, depth: int = 0
) -> Iterator[Found]:
    name = PurePosixPath(entry.path or "input")
    try:
        if depth > _DEEPEST_ARCHIVE:
            raise RefusedError(f"archives are nested more than {_DEEPEST_ARCHIVE} deep")
        opening, chunks = streams.peek(chunks or streams.chunks_of(entry.open()))
        if opening.startswith(streams.GZIP):
            inner = replace(entry, name=entry.name.removesuffix(".gz"), on_disk=False)
            yield from _unpacked(
                inner, streams.gunzip(chunks, entry.allowance, current_limits()), depth + 1
            )
        elif kinds.is_tar(opening) or (
            kinds.is_zip(opening) and name.suffix.lower() not in _OFFICE
        ):
            members = tar_entries if kinds.is_tar(opening) else zip_entries
            for member in members(entry, chunks, current_limits()):
                yield from _unpacked(member, depth=depth + 1)
        else:
            yield Found(name, opening, chunks)
    except streams.DAMAGE as error:
        yield Found(name, problem=streams.reason_for(error))
