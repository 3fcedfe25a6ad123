"""An Outlook item as its MAPI properties, and the MIME email that it stands for.

`.msg` files and `.pst` stores hold the same properties. They are named here as in MS-OXPROPS.
"""

import base64
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from enum import IntEnum
from typing import Literal
from urllib.parse import quote

import msgspec

from corefer.mail.sources.alternatives import is_stub
from corefer.mail.sources.fields import split_header, written_address, written_header
from corefer.mail.sources.outlook import decompressed_rtf
from corefer.mail.sources.smime import unwrap_smime
from corefer.text.decoding import encoding_of
from corefer.text.limits import Limits, RefusedError


class Tag(IntEnum):
    MESSAGE_CLASS = 0x001A
    SUBJECT = 0x0037
    CLIENT_SUBMIT_TIME = 0x0039
    SENT_REPRESENTING_SEARCH_KEY = 0x003B
    SENT_REPRESENTING_NAME = 0x0042
    SENT_REPRESENTING_EMAIL_ADDRESS = 0x0065
    CONVERSATION_INDEX = 0x0071
    TRANSPORT_MESSAGE_HEADERS = 0x007D
    RECIPIENT_TYPE = 0x0C15
    SENDER_NAME = 0x0C1A
    SENDER_SEARCH_KEY = 0x0C1D
    SENDER_EMAIL_ADDRESS = 0x0C1F
    DISPLAY_BCC = 0x0E02
    DISPLAY_CC = 0x0E03
    DISPLAY_TO = 0x0E04
    MESSAGE_DELIVERY_TIME = 0x0E06
    BODY = 0x1000
    REPORT_TEXT = 0x1001
    RTF_COMPRESSED = 0x1009
    HTML = 0x1013
    INTERNET_MESSAGE_ID = 0x1035
    INTERNET_REFERENCES = 0x1039
    IN_REPLY_TO_ID = 0x1042
    DISPLAY_NAME = 0x3001
    EMAIL_ADDRESS = 0x3003
    SEARCH_KEY = 0x300B
    ATTACH_DATA = 0x3701
    ATTACH_FILENAME = 0x3704
    ATTACH_METHOD = 0x3705
    ATTACH_LONG_FILENAME = 0x3707
    ATTACH_MIME_TAG = 0x370E
    SMTP_ADDRESS = 0x39FE
    INTERNET_CODEPAGE = 0x3FDE
    MESSAGE_CODEPAGE = 0x3FFD
    SENDER_SMTP_ADDRESS = 0x5D01
    SENT_REPRESENTING_SMTP_ADDRESS = 0x5D02


TAGS = frozenset(map(int, Tag))
STRING8, UNICODE, BINARY = 0x001E, 0x001F, 0x0102
Properties = dict[int, tuple[int, bytes]]
"""The type and the stored bytes of each property. Numbers and times are little-endian."""


class Item(msgspec.Struct, array_like=True):
    """A message or an attachment. An attached message is its attachment's `embedded`."""

    properties: Properties
    recipients: list[Properties] = []
    attachments: list["Item"] = []
    embedded: "Item | None" = None


NoEmail = Literal["contact", "appointment", "other_item"]
_NO_EMAILS: dict[NoEmail, re.Pattern[bytes]] = {
    "contact": re.compile(rb"ipm\.(?:contact|distlist|abchperson)\b"),
    "appointment": re.compile(rb"ipm\.(?:appointment\b|ole\.class\.\{00061055)"),
    "other_item": re.compile(
        rb"ipm\.(?:task|stickynote|activity|configuration|microsoft|document|rule\w*"
        rb"|extendedrule|messagemanager|sharing\.(?:binding|index|configuration))\b|ipc\."
    ),
}
# Each person's name, address (which Exchange writes in X.500), SMTP address and search key.
_AUTHOR = (
    Tag.SENT_REPRESENTING_NAME,
    Tag.SENT_REPRESENTING_EMAIL_ADDRESS,
    Tag.SENT_REPRESENTING_SMTP_ADDRESS,
    Tag.SENT_REPRESENTING_SEARCH_KEY,
)
_SENDER = Tag.SENDER_NAME, Tag.SENDER_EMAIL_ADDRESS, Tag.SENDER_SMTP_ADDRESS, Tag.SENDER_SEARCH_KEY
_RECIPIENT = Tag.DISPLAY_NAME, Tag.EMAIL_ADDRESS, Tag.SMTP_ADDRESS, Tag.SEARCH_KEY
_ROLES = ((1, "To", Tag.DISPLAY_TO), (2, "Cc", Tag.DISPLAY_CC), (3, "Bcc", Tag.DISPLAY_BCC))
# Outlook stores text in the Windows code page of the script that it was sent in.
_WINDOWS_PAGES = {
    **dict.fromkeys((20932, 50220, 50221, 50222, 51932), 932),
    **dict.fromkeys((20936, 52936, 54936), 936),
    **dict.fromkeys((50225, 51949), 949),
    **dict.fromkeys((20866, 21866, 28595), 1251),
    28592: 1250,
    28597: 1253,
    28599: 1254,
    28598: 1255,
    38598: 1255,
    28596: 1256,
    28594: 1257,
    **dict.fromkeys((1200, 20127, 28591, 28605, 65000, 65001), 0),  # these tell no script
}
_FIELD = re.compile(r"^([^\s:]++):(.*+(?:\n[ \t].*+)*+)", re.MULTILINE)
_MIME_TYPE = re.compile(r"[\w.+-]++/[\w.+-]++", re.ASCII)
_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)


def no_email(properties: Properties) -> NoEmail | None:
    """What an item is, unless it is mail. Meeting requests and delivery reports are mail."""
    name = properties.get(Tag.MESSAGE_CLASS, (0, b""))[1].replace(b"\0", b"").lower()
    return next((kind for kind, pattern in _NO_EMAILS.items() if pattern.match(name)), None)


def number(properties: Properties, tag: Tag) -> int:
    return int.from_bytes(properties.get(tag, (0, b""))[1], "little")


def as_mime(item: Item, limits: Limits, depth: int = 0) -> bytes:
    """The email as an .eml file would hold it. `depth` counts the messages around it."""
    message = _Message(item)
    boundary = f"=_{depth}_outlook".encode()
    parts = (b"--%s\n%s\n" % (boundary, part) for part in message.parts(limits, depth))
    kind = f'multipart/mixed; charset=utf-8; boundary="{boundary.decode()}"'
    header = written_header([*message.fields(), ("Content-Type", kind)])
    return b"".join([header, *parts, b"--%s--\n" % boundary])


def _charset(codepage: int) -> str:
    from oxmsg.domain.encodings import encoding_from_codepage

    try:
        return encoding_from_codepage(codepage) if codepage else ""
    except Exception:  # the library's errors have no other base
        return ""


def _part(kind: str, data: bytes, name: str | None = None) -> bytes:
    fields = [("Content-Type", kind), ("Content-Transfer-Encoding", "base64")]
    if name is not None:
        fields.append(("Content-Disposition", f"attachment; filename*=utf-8''{quote(name, '')}"))
    return written_header(fields) + base64.encodebytes(data)


class _Message:
    def __init__(self, item: Item) -> None:
        self._item, self._properties = item, item.properties
        stated, sent = (
            _WINDOWS_PAGES.get(page := number(item.properties, tag), page)
            for tag in (Tag.MESSAGE_CODEPAGE, Tag.INTERNET_CODEPAGE)
        )
        everyone = [item.properties, *item.recipients, *(a.properties for a in item.attachments)]
        narrow = b"\n".join(
            data.rstrip(b"\0")[:10_000]
            for properties in everyone
            for tag, (kind, data) in properties.items()
            if kind == STRING8 and not data.isascii() and tag != Tag.HTML
        )
        # A name alone is too short to tell an encoding by, so all the texts are judged together.
        self._encoding = encoding_of(narrow, _charset(stated or sent))
        self._body_charset = _charset(sent if sent not in (0, 1252) else stated) or self._encoding

    def _text(self, tag: Tag, properties: Properties | None = None) -> str:
        kind, data = (self._properties if properties is None else properties).get(tag, (0, b""))
        encoding = "utf-16-le" if kind == UNICODE else self._encoding
        return data.decode(encoding, "replace").replace("\0", "")

    def fields(self) -> Iterator[tuple[str, str]]:
        """The header as it was received, and then what only the properties have."""
        received = self._text(Tag.TRANSPORT_MESSAGE_HEADERS).lstrip()
        received = re.sub(r"\AMicrosoft Mail Internet Headers.*\s*", "", received)
        header = split_header(f"{received}\n\n".encode())[0].encode("latin-1").decode()
        stated = {name.lower(): (name, value) for name, value in self._stated() if value.strip()}
        fields = [
            (name, value)
            for name, value in _FIELD.findall(header)
            if value.strip()
            and not name.lower().startswith(("content-", "x-ms-journal"))
            and not (name.lower() == "from" and "@" not in value and "from" in stated)
        ]
        names = {name.lower() for name, _ in fields}
        yield from fields
        yield from (field for name, field in stated.items() if name not in names)

    def _stated(self) -> Iterator[tuple[str, str]]:
        yield "Date", self._date()
        yield "From", self._person(_AUTHOR) or self._person(_SENDER)
        for role, name, display in _ROLES:
            people = [
                self._person(_RECIPIENT, recipient)
                for recipient in self._item.recipients
                if number(recipient, Tag.RECIPIENT_TYPE) & 0xF == role
            ]
            people = people or [written_address(n, "") for n in self._text(display).split(";")]
            yield name, ", ".join(filter(None, people))
        # In a store, two control characters before the subject give the length of its "RE: ".
        yield "Subject", re.sub(r"(?s)\A\x01.", "", self._text(Tag.SUBJECT))
        yield "Message-ID", self._text(Tag.INTERNET_MESSAGE_ID)
        yield "In-Reply-To", self._text(Tag.IN_REPLY_TO_ID)
        yield "References", self._text(Tag.INTERNET_REFERENCES)
        index = self._properties.get(Tag.CONVERSATION_INDEX, (0, b""))[1]
        yield "Thread-Index", base64.b64encode(index).decode()

    def _date(self) -> str:
        for tag in (Tag.CLIENT_SUBMIT_TIME, Tag.MESSAGE_DELIVERY_TIME):
            with suppress(OverflowError):
                moment = _EPOCH + timedelta(seconds=number(self._properties, tag) // 10**7)
                if 1970 < moment.year < 4500:  # Outlook's "none" is in 4501
                    return format_datetime(moment)
        return ""

    def _person(self, tags: Iterable[Tag], properties: Properties | None = None) -> str:
        """An Exchange address gives way to an SMTP one that the message has for the same person."""
        name, address, smtp = self._names(tags, properties)
        if not smtp:
            others = [self._names(_SENDER, None), self._names(_AUTHOR, None)]
            others += (self._names(_RECIPIENT, row) for row in self._item.recipients[:100])
            known = (s for _, a, s in others if s and address and a.lower() == address.lower())
            smtp = next(known, "")
        return written_address(name, smtp or address)

    def _names(self, tags: Iterable[Tag], properties: Properties | None) -> tuple[str, str, str]:
        name, address, smtp, key = (self._text(tag, properties).strip() for tag in tags)
        keyed = key[5:].lower() if key.upper().startswith("SMTP:") else ""
        shown = name.strip("'") if address.startswith("/") and " " not in name else ""
        internet = (a for a in (smtp, address, keyed, shown) if "@" in a and not a.startswith("/"))
        return name, address, next(internet, "")

    def parts(self, limits: Limits, depth: int) -> Iterator[bytes]:
        if signed := self._signed(limits):
            yield signed
            return
        yield from self._bodies(depth)
        for attachment in self._item.attachments:
            properties = attachment.properties
            if attachment.embedded and not no_email(attachment.embedded.properties):
                inner = as_mime(attachment.embedded, limits, depth + 1)
                yield b"Content-Type: message/rfc822\n\n" + inner
                continue
            tags = Tag.ATTACH_LONG_FILENAME, Tag.ATTACH_FILENAME, Tag.DISPLAY_NAME
            name = next(filter(None, (self._text(tag, properties).strip() for tag in tags)), "")
            data = properties.get(Tag.ATTACH_DATA, (0, b""))[1]
            kind = self._text(Tag.ATTACH_MIME_TAG, properties).lower()
            if not (data and _MIME_TYPE.fullmatch(kind)) or kind.startswith("multipart/"):
                kind = "application/octet-stream"
            yield _part(kind, data, name[:255])

    def _signed(self, limits: Limits) -> bytes:
        """Outlook keeps the whole MIME entity of a signed email as its only attachment."""
        if len(self._item.attachments) != 1:
            return b""
        properties = self._item.attachments[0].properties
        data = properties.get(Tag.ATTACH_DATA, (0, b""))[1]
        kind = self._text(Tag.ATTACH_MIME_TAG, properties).lower()
        is_smime = ".smime" in self._text(Tag.MESSAGE_CLASS).lower()
        if is_smime or kind.startswith("multipart/signed"):
            if "content-type:" in split_header(data[:8192])[0].lower():
                return data
            with suppress(RefusedError):  # Outlook may have stored the decrypted text beside it
                return unwrap_smime(data, "", limits)
        return b""

    def _bodies(self, depth: int) -> Iterator[bytes]:
        plain = self._text(Tag.BODY) or self._text(Tag.REPORT_TEXT)
        kind, data = self._properties.get(Tag.BODY, (0, b""))
        if kind == STRING8:
            data = data.rstrip(b"\0")
            encoding = encoding_of(data, "" if b"\x1b$" in data else self._body_charset)
            plain = data.decode(encoding, "replace")
        forms = [_part("text/plain; charset=utf-8", plain.encode())]
        kind, page = self._properties.get(Tag.HTML, (0, b""))
        if page:
            charset = _charset(number(self._properties, Tag.INTERNET_CODEPAGE))
            if kind == UNICODE:
                page, charset = self._text(Tag.HTML).encode(), "utf-8"
            forms.append(_part(f'text/html; charset="{charset}"', page.rstrip(b"\0")))
        boundary = b"=_%d_forms" % depth
        yield b"".join(
            [
                b'Content-Type: multipart/alternative; boundary="%s"\n\n' % boundary,
                *(b"--%s\n%s\n" % (boundary, form) for form in forms),
                b"--%s--\n" % boundary,
            ]
        )
        rtf = self._properties.get(Tag.RTF_COMPRESSED, (0, b""))[1]
        if rtf and not page and is_stub(plain):
            try:
                yield _part("text/rtf", decompressed_rtf(rtf))
            except RefusedError:
                if not plain.strip():
                    raise
