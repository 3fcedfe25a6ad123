"""Outlook's stores, .pst and .ost, one item at a time, as libpff opens them."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import IO, Any, NamedTuple

from corefer.mail.sources.mapi import BINARY, TAGS, Item, NoEmail, Properties, Tag, no_email, number
from corefer.text.limits import Limits, RefusedError

_FOLDER, _MESSAGE = 0x02, 0x04  # the lowest five bits of an item's id; a search folder has 0x03
_TOP_FOLDER_TAG, _USUAL_TOP_FOLDER = 0x35E0, 0x8022
_BY_VALUE, _EMBEDDED_MESSAGE = 1, 5
_REPAIR = "get a new copy, or repair one with Outlook's scanpst.exe"
_DAMAGE = (OSError, MemoryError, SystemError, ValueError, AttributeError)  # what pypff raises


class Stored(NamedTuple):
    """An email, the kind of an item that is none, or why something can't be read.

    `id` is the store's own for the item. It is None where a whole folder or the store is meant.
    """

    folders: tuple[str, ...]
    id: int | None
    content: Item | NoEmail | RefusedError


def is_store(opening: bytes) -> bool:
    return opening.startswith(b"!BDN")


def require_libpff() -> Any:
    try:
        import pypff
    except ImportError:
        raise RefusedError(
            "it is an Outlook mailbox (.pst or .ost), which needs the extra `outlook`;"
            " install it with: pip install '.[outlook]' in a clone"
        ) from None
    return pypff


def read_store(stream: IO[bytes], limits: Limits, *, only_count: bool = False) -> Iterator[Stored]:
    """Every item in the store's folders, and then those that have lost theirs.

    Damage costs only the item or folder that it is in. To `only_count`, emails are left empty.
    """
    store, size = require_libpff().file(), stream.seek(0, os.SEEK_END)
    try:
        store.open_file_object(stream)
    except _DAMAGE as error:
        if "encryption" in str(error):
            raise RefusedError(
                "it is an encrypted Outlook mailbox; export an unprotected .pst from Outlook"
            ) from None
        raise RefusedError(f"it is a damaged Outlook mailbox (.pst or .ost); {_REPAIR}") from None
    try:
        if is_cut := size < (store.size or 0):
            cause = f"the mailbox is cut off after {size:,} of {store.size:,} bytes"
            yield Stored((), None, RefusedError(f"{cause}; {_REPAIR}"))
        for folders, item in _messages(store):
            if item is None:
                yield Stored(folders, None, RefusedError(f"a part of it is damaged; {_REPAIR}"))
            else:
                yield Stored(
                    folders, item.identifier, _Reader(limits, is_cut).read(item, only_count)
                )
    finally:
        store.close()


def _messages(store: Any) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each with its path below the top folder that Outlook shows. None stands for damage."""
    top = _USUAL_TOP_FOLDER
    with suppress(*_DAMAGE):
        entry = store.message_store.get_record_set(0).get_entry_by_type(_TOP_FOLDER_TAG)
        top = int.from_bytes(entry.data[-4:], "little")
    waiting: list[tuple[tuple[str, ...], Iterator[Any]]] = [
        ((), _listed(store, "orphan_item")),
        ((), _listed(store, "sub_item", "root_folder")),
    ]
    while waiting:
        folders, items = waiting[-1]
        for item in items:
            if item is None or item.identifier & 0x1F == _MESSAGE:
                yield folders, item
            elif item.identifier & 0x1F == _FOLDER:
                name = str(item.identifier)
                with suppress(*_DAMAGE):
                    name = item.name or name
                path = () if item.identifier == top else (*folders, name)
                waiting.append((path, _listed(item, "sub_item")))
                break
        else:
            waiting.pop()


def _listed(parent: Any, kind: str, within: str | None = None) -> Iterator[Any]:
    """One at a time, since pypff's own lists end at the first that is damaged."""
    try:
        parent = getattr(parent, within) if within else parent
        count = getattr(parent, f"number_of_{kind}s")
    except _DAMAGE:
        yield None
        return
    for index in range(count):
        try:
            yield getattr(parent, f"get_{kind}")(index)
        except _DAMAGE:
            yield None


def _properties(record_set: Any, tags: frozenset[int] | set[int] = TAGS) -> Properties:
    entries = (entry for entry in record_set.entries if entry.entry_type in tags)
    return {entry.entry_type: (entry.value_type, entry.data or b"") for entry in entries}


class _Reader:
    """It reads one message with all that is attached, and stops at the limit on its size."""

    def __init__(self, limits: Limits, is_cut: bool) -> None:
        self._limits, self._is_cut, self._size = limits, is_cut, 0

    def read(self, message: Any, only_count: bool) -> Item | NoEmail | RefusedError:
        try:
            if kind := no_email(_properties(message.get_record_set(0), {Tag.MESSAGE_CLASS})):
                return kind
            return Item({}) if only_count else self._message(message, 0)
        except RefusedError as error:
            return error
        except _DAMAGE:
            return RefusedError(f"the message is damaged; {_REPAIR}")

    def _has_lost_text(self, properties: Properties) -> bool:
        """libpff gives what it can't find as empty. Only a plain body is ever stored that way."""
        bodies = properties.keys() & {Tag.BODY, Tag.HTML, Tag.RTF_COMPRESSED}
        is_suspect = bool(bodies) and (self._is_cut or bodies != {Tag.BODY})
        return is_suspect and not any(properties[tag][1] for tag in bodies)

    def _add(self, size: int) -> None:
        self._size += size
        if self._size > self._limits.message_bytes:
            raise self._limits.too_large()

    def _message(self, message: Any, depth: int) -> Item:
        if depth > self._limits.nesting:
            raise self._limits.too_deep("attached messages")
        item = Item(_properties(message.get_record_set(0)))
        if self._has_lost_text(item.properties):
            raise ValueError
        self._add(sum(len(data) for _, data in item.properties.values()))
        with suppress(*_DAMAGE):  # the header or the display names then stand in for them
            item.recipients = list(map(_properties, message.recipients.record_sets))
        if hasattr(type(message), "get_attachment"):  # pypff has none for a class it doesn't know
            item.attachments = [self._attachment(a, depth) for a in _listed(message, "attachment")]
        return item

    def _attachment(self, attachment: Any, depth: int) -> Item:
        """One that is damaged is still listed, without its content."""
        item = Item({})
        self._add(1024)  # so that empty ones count too
        with suppress(*_DAMAGE):
            item.properties = _properties(attachment.get_record_set(0), TAGS - {Tag.ATTACH_DATA})
            method = number(item.properties, Tag.ATTACH_METHOD)
            if method == _EMBEDDED_MESSAGE:
                item.embedded = self._message(_embedded(attachment), depth + 1)
            elif method == _BY_VALUE and (size := attachment.size):
                self._add(size)
                item.properties[Tag.ATTACH_DATA] = BINARY, attachment.read_buffer(size)
        return item


def _embedded(attachment: Any) -> Any:
    """An attached message. pypff doesn't wrap libpff's function for it, so that is called directly.

    A pypff item holds three pointers, of which the first is libpff's item. Where a build differs,
    or doesn't export the functions, this raises one of `_DAMAGE`.
    """
    pypff, library = require_libpff(), _library()
    if type(attachment).__basicsize__ != object.__basicsize__ + 3 * ctypes.sizeof(ctypes.c_void_p):
        raise ValueError
    outer = ctypes.c_void_p.from_address(id(attachment) + object.__basicsize__)
    inner, wrap = ctypes.c_void_p(), library.pypff_item_new
    if library.libpff_attachment_get_item(outer, ctypes.byref(inner), None) != 1:
        raise ValueError
    wrap.restype = ctypes.py_object
    return wrap(ctypes.py_object(pypff.message), inner, ctypes.py_object(attachment))


@cache
def _library() -> ctypes.PyDLL:
    return ctypes.PyDLL(require_libpff().__file__)
