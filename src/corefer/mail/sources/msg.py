"""Outlook's .msg files, as python-oxmsg opens them."""

import struct
from io import BytesIO
from typing import TYPE_CHECKING

from corefer.mail.sources.mapi import BINARY, STRING8, TAGS, UNICODE, Item, Properties, Tag
from corefer.text.limits import Limits, RefusedError
from corefer.text.office import COMPOUND_FILE

if TYPE_CHECKING:
    from oxmsg.storage import Storage

_PROPERTY_TABLE = "__properties_version1.0"
_VALUE = "__substg1.0_"  # a stream's name goes on with its property's id and type
_EMBEDDED = f"{_VALUE}3701000D"
_ROW = struct.Struct("<HH4x8s")  # of the table: type, id, flags, and a number or time
_SIZES = {0x0003: 4, 0x0040: 8}  # of those two types
_ROOT_HEADER, _EMBEDDED_HEADER, _OTHER_HEADER = 32, 24, 8  # bytes before the table's rows


def is_msg(opening: bytes, name: str) -> bool:
    """Old Office files start the same way, and have no such streams."""
    return opening.startswith(COMPOUND_FILE) and (
        name.lower().endswith(".msg") or _VALUE.encode("utf-16-le") in opening
    )


def read_msg(data: bytes, limits: Limits) -> Item:
    """The item in a compound file. If there is none, or it is damaged, it raises `RefusedError`."""
    from olefile import STGTY_STREAM, OleFileIO
    from oxmsg.storage import Storage

    try:
        with OleFileIO(BytesIO(data)) as ole:
            size = sum(e.size for e in ole.direntries if e and e.entry_type == STGTY_STREAM)
            if size > len(data):  # streams that share their sectors, or lack them
                raise EOFError
            root = Storage.from_ole(ole)
            if ole.parsing_issues and _size(root) < size:
                raise EOFError
    except Exception:  # on a damaged file, the library raises errors of every type
        raise RefusedError(
            "it is a damaged Outlook message (.msg) or Office document; get a new copy"
        ) from None
    item = _message(root, _ROOT_HEADER, limits, 0)
    if not item.properties.keys() & {Tag.MESSAGE_CLASS, Tag.SUBJECT, Tag.BODY}:
        raise RefusedError("it is an office document or a damaged .msg file, not an email")
    return item


def _size(storage: "Storage") -> int:
    return sum(len(s.bytes_) for s in storage.streams) + sum(map(_size, storage.storages))


def _message(storage: "Storage", header: int, limits: Limits, depth: int) -> Item:
    if depth > limits.nesting:
        raise limits.too_deep("attached messages")
    attachments = []
    for attached in sorted(storage.iter_attachment_storages(), key=lambda s: s.name):
        attachment = Item(_properties(attached, _OTHER_HEADER))
        for inner in attached.storages:  # an embedded Word or Excel object has no property table
            if inner.name == _EMBEDDED and any(s.name == _PROPERTY_TABLE for s in inner.streams):
                attachment.embedded = _message(inner, _EMBEDDED_HEADER, limits, depth + 1)
        attachments.append(attachment)
    recipients = sorted(storage.iter_recipient_storages(), key=lambda s: s.name)
    rows = [_properties(recipient, _OTHER_HEADER) for recipient in recipients]
    return Item(_properties(storage, header), rows, attachments)


def _properties(storage: "Storage", header: int) -> Properties:
    """The stored bytes: the library's own values fail on a code page that is wrongly stated."""
    streams = {stream.name.lower(): stream.bytes_ for stream in storage.streams}
    table = streams.get(_PROPERTY_TABLE, b"")[header:]
    rows = _ROW.iter_unpack(table[: len(table) - len(table) % _ROW.size])
    found = {
        tag: (kind, value[: _SIZES[kind]])
        for kind, tag, value in rows
        if tag in TAGS and kind in _SIZES
    }
    for tag in sorted(TAGS):
        for kind in (BINARY, STRING8, UNICODE):
            if value := streams.get(f"{_VALUE}{tag:04x}{kind:04x}"):
                found[tag] = kind, value
    return found
