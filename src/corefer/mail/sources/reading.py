"""Any input to a stream of emails: each file is known by its content, and unpacked or cut up."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from corefer.corpus import Source
from corefer.exceptions import InputError
from corefer.mail.sources import kinds, mbox, streams
from corefer.mail.sources.entries import Entry, disk_entries, tar_entries, zip_entries
from corefer.mail.sources.places import Folder, folders_above
from corefer.mail.sources.raw import Form, Raw, decode, starts_with_header
from corefer.mail.sources.side_files import set_aside
from corefer.mail.sources.streams import DAMAGE, Chunks
from corefer.mail.stored import Email, Unreadable
from corefer.text.limits import Limits, RefusedError, current_limits

_DEEPEST_ARCHIVE = 4
_Items = Iterator[tuple[Source, Raw]]


def read_emails(path: Path, limits: Limits | None = None) -> Iterator[Email | Unreadable]:
    """Every email in a file, a folder or an archive, one at a time and always in the same order.

    Whatever can't be read as mail is an `Unreadable`, and the reading goes on. Only a path that
    doesn't exist, or a zip that is the input itself and can't be opened, raises `InputError`.
    """
    limits = limits or current_limits()
    found = find_emails(path, limits)
    return (decode(raw, source, limits) for source, raw in found if raw.form != "passed_over")


def find_emails(path: Path, limits: Limits) -> _Items:
    """As `read_emails`, but the work of decoding each is left to whoever gets it.

    The files that are passed over are among them, so that they can be counted.
    """
    if not os.path.exists(path):  # noqa: PTH110 (never raises)
        raise InputError(str(path), "there is no such file or folder", "Check the path")
    absolute = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)
    reader = _Reader(str(path), folders_above(absolute), limits)
    entries = disk_entries(absolute, limits, everything=True)
    return (item for entry in entries for item in reader.read(entry))


@dataclass(frozen=True)
class _Reader:
    input: str
    above: tuple[Folder, ...]
    limits: Limits
    depth: int = 0

    def read(self, entry: Entry) -> _Items:
        """What is hidden, or named like a side file, is still read if it is stored mail."""
        aside = set_aside(entry.folders, entry.name) if entry.folders else None
        passed_over = Raw("passed_over", b"hidden" if aside == "hidden" else b"side_file")
        if aside == "detached":
            yield Source(file=entry.path), passed_over
            return
        try:
            chunks = streams.chunks_of(entry.open())
            if aside:
                opening, chunks = streams.peek(chunks)
                if not (mbox.is_mbox(opening) or starts_with_header(opening)):
                    yield Source(file=entry.path), passed_over
                    return
            if aside == "undelivered":
                raise RefusedError("its delivery never finished; move it from tmp to new")
            yield from self._unpacked(entry, chunks)
        except InputError:
            raise
        except DAMAGE as error:
            yield Source(file=entry.path), Raw.refused(streams.reason_for(error))

    def _unpacked(self, entry: Entry, chunks: Chunks) -> _Items:
        opening, chunks = streams.peek(chunks)
        if reason := kinds.foreign_kind(opening):
            raise RefusedError(reason)
        if opening.startswith(streams.GZIP):
            chunks = streams.gunzip(chunks, entry.allowance, self.limits)
            yield from self._inner()._unpacked(replace(entry, on_disk=False), chunks)
        elif kinds.is_zip(opening):
            yield from self._zip(entry, chunks)
        elif kinds.is_tar(opening):
            inner = self._inner()
            for member in tar_entries(entry, chunks, self.limits, everything=True):
                yield from inner.read(member)
        else:
            yield from self._mail(entry, *streams.as_mail_bytes(opening, chunks))

    def _mail(self, entry: Entry, opening: bytes, chunks: Chunks) -> _Items:
        """What precedes any damage is read as if the file ended there."""
        damage: list[BaseException] = []
        chunks = streams.until_damage(chunks, damage)
        stored = starts_with_header(opening)
        if mbox.is_mbox(opening) or (
            (not stored or ".mbox" in entry.name) and mbox.is_headless_mbox(opening, entry.name)
        ):
            yield from self._mbox(entry, chunks)
        elif not stored and kinds.is_binary(opening):
            raise RefusedError("it is a binary file, not an email")
        else:
            data = self._whole(chunks)
            if damage and not data.strip():
                raise damage[0]
            yield Source(file=entry.path), self._raw(entry, "stored" if stored else "pasted", data)
        if damage:
            raise damage[0]

    def _inner(self) -> "_Reader":
        if self.depth >= _DEEPEST_ARCHIVE:
            raise RefusedError(f"archives are nested more than {_DEEPEST_ARCHIVE} deep; unpack it")
        return replace(self, depth=self.depth + 1)

    def _zip(self, entry: Entry, chunks: Chunks) -> _Items:
        inner = self._inner()
        try:
            for member in zip_entries(entry, chunks, self.limits, everything=True):
                yield from inner.read(member)
        except DAMAGE as error:
            if entry.folders or isinstance(error, RefusedError):
                raise
            cause, _, remedy = streams.reason_for(error).rpartition("; ")
            raise InputError(self.input, cause, remedy.capitalize()) from None

    def _mbox(self, entry: Entry, chunks: Chunks) -> _Items:
        file = entry.path
        for start, end, data in mbox.split_mbox(chunks, self.limits.message_bytes):
            source = Source(file=file, range=(start, end))
            if data is None:
                yield source, Raw.refused(str(self.limits.too_large()))
            else:
                yield source, self._raw(entry, "mbox", data)

    def _whole(self, chunks: Chunks) -> bytes:
        data = bytearray()
        for chunk in chunks:
            data += chunk
            if len(data) > self.limits.message_bytes:
                raise self.limits.too_large()
        return bytes(data)

    def _raw(self, entry: Entry, form: Form, data: bytes) -> Raw:
        return Raw(form, data, self.above, entry.folders, entry.name)
