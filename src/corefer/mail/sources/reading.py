"""Any input to a stream of emails: each file is known by its content, and unpacked or cut up."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from corefer.corpus import Source
from corefer.exceptions import InputError
from corefer.mail.sources import kinds, mbox, msg, pst, streams, tables
from corefer.mail.sources.entries import Entry, disk_entries, seekable, tar_entries, zip_entries
from corefer.mail.sources.mapi import Item, no_email
from corefer.mail.sources.places import Folder, folders_above, place_within
from corefer.mail.sources.raw import Form, Raw, starts_with_header
from corefer.mail.sources.side_files import is_note, set_aside
from corefer.mail.sources.streams import DAMAGE, Chunks
from corefer.text.decoding import decode as decode_file
from corefer.text.limits import Limits, RefusedError
from corefer.text.office import COMPOUND_FILE

_DEEPEST_ARCHIVE = 4
_Items = Iterator[tuple[Source, Raw]]


def find_emails(path: Path, limits: Limits, *, only_count: bool = False) -> _Items:
    """Every email in a file, a folder or an archive, not yet decoded, always in the same order.

    Only a path that doesn't exist, or a zip given as the input that can't be opened, is an error.
    The files and Outlook items that are passed over are among them, so that they can be counted.
    To `only_count` the emails, their data may be left empty.
    """
    if not os.path.exists(path):  # noqa: PTH110 (never raises)
        raise InputError(str(path), "there is no such file or folder", "Check the path")
    absolute = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)
    reader = _Reader(str(path), folders_above(absolute), limits, only_count)
    entries = disk_entries(absolute, limits, everything=True)
    return (item for entry in entries for item in reader.read(entry))


@dataclass(frozen=True)
class _Reader:
    input: str
    above: tuple[Folder, ...]
    limits: Limits
    only_count: bool
    depth: int = 0

    def read(self, entry: Entry) -> _Items:
        """What is hidden, or named like a side file, is still read if it is stored mail."""
        aside = set_aside(entry.folders, entry.name) if entry.folders else None
        if entry.folders and is_note(entry.name):
            aside = aside or "side_file"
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
        if pst.is_store(opening):
            yield from self._store(entry, chunks)
        elif opening.startswith(COMPOUND_FILE):
            yield Source(file=entry.path), self._msg(entry, chunks)
        elif reason := kinds.foreign_kind(opening):
            raise RefusedError(reason)
        elif opening.startswith(streams.GZIP):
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
        if not stored and (layout := tables.layout_of(opening.decode("latin-1"), entry.name)):
            yield from self._table(entry, layout, decode_file(b"".join(chunks)))
        elif mbox.is_mbox(opening) or (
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

    def _msg(self, entry: Entry, chunks: Chunks) -> Raw:
        item = msg.read_msg(self._whole(chunks), self.limits)
        if kind := no_email(item.properties):
            return Raw("passed_over", kind.encode())
        return self._raw(entry, "outlook", msgspec.msgpack.encode(item))

    def _store(self, entry: Entry, chunks: Chunks) -> _Items:
        """An item is named like a file in an archive: by its folders and the store's id for it."""
        pst.require_libpff()  # before a large store is unpacked
        with seekable(entry, chunks, self.limits) as stream:
            for folders, id, found in pst.read_store(
                stream, self.limits, only_count=self.only_count
            ):
                source = Source(file="/".join([entry.path, *folders, *([str(id)] if id else [])]))
                if isinstance(found, Item):
                    place = place_within(entry.name, folders)
                    yield source, Raw("outlook", msgspec.msgpack.encode(found), place=place)
                elif isinstance(found, RefusedError):
                    yield source, Raw.refused(str(found))
                else:
                    yield source, Raw("passed_over", found.encode())

    def _table(self, entry: Entry, layout: tables.Layout, text: str) -> _Items:
        """A record in a JSON list has no range, and is named by its number."""
        try:
            for number, row in enumerate(tables.rows_of(text, layout, entry.path), 1):
                file = entry.path if row.range else f"{entry.path}/{number}"
                try:
                    data, folders = tables.as_email(row)
                    if len(data) > self.limits.message_bytes:
                        raise self.limits.too_large()
                    raw = Raw("stored", data, place=place_within(entry.name, folders))
                except RefusedError as error:
                    raw = Raw.refused(str(error))
                yield Source(file=file, range=row.range), raw
        except InputError as error:
            line = error.place.rpartition(", ")[2]
            raise RefusedError(f"{error.cause} in {line}; {error.remedy.lower()}") from None

    def _whole(self, chunks: Chunks) -> bytes:
        data = bytearray()
        for chunk in chunks:
            data += chunk
            if len(data) > self.limits.message_bytes:
                raise self.limits.too_large()
        return bytes(data)

    def _raw(self, entry: Entry, form: Form, data: bytes) -> Raw:
        return Raw(form, data, self.above, entry.folders, entry.name)
