"""The copies of messages that one stored email holds: its own, and those that it quotes."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo
from functools import partial

import msgspec

from corefer.corpus import Message, Participant, Range
from corefer.mail.dates import read_date
from corefer.mail.participants import moved
from corefer.mail.relayed import author_field
from corefer.mail.splitting import Part, is_banner, read_fields, read_stored, split_parts
from corefer.mail.splitting.lines import Line
from corefer.mail.stored import Email
from corefer.mail.threads.fingerprints import Fingerprint, fingerprint

_SHOWN = ("date", "from", "to", "cc", "bcc", "subject", "x-from", "x-to", "x-cc", "x-bcc")
_BLANK_LINES = re.compile(r"\n\n\n+")


@dataclass(eq=False, slots=True)
class Copy:
    """One message by itself: its text has no quote marks, and no line of another message.

    `moments` are the readings of its date. `writer` is the From field of the email in which it was
    found, and `email` that email's number.
    """

    text: str
    message: Message
    moments: tuple[datetime, ...]
    fingerprint: Fingerprint
    is_banner: bool
    is_quoted: bool = True
    writer: str = ""
    email: int = -1

    @property
    def header(self) -> str:
        return self.text[: self.message.header[1]] if self.message.header else ""

    @property
    def content(self) -> str:
        """All that follows the header."""
        return self.text[self.message.header[1] if self.message.header else 0 :].lstrip("\n")

    @property
    def footer(self) -> str:
        return self.text[self.message.footer[0] :] if self.message.footer else ""

    @property
    def body(self) -> str:
        return self.text[slice(*self.message.body)] if self.message.body else ""


# JSON, unlike MessagePack, keeps a date's zone.
_ENCODER, _DECODER = msgspec.json.Encoder(order="deterministic"), msgspec.json.Decoder(Copy)


def copies_in(email: Email) -> list[Copy]:
    """The email's own message, then those that it quotes, in the order written."""
    parts = split_parts(email.body, subject=email.header("subject"))
    top = parts[0] if parts and not (email.headers and parts[0].header) else None
    if email.headers:
        shown = [field for field in email.headers if field[0].lower() in _SHOWN]
        header, message = read_stored(filter(None, [*shown, author_field(email)]))
    else:
        header, message = _header(email.body, top)
    if email.attachments:
        message = replace(message, attachments=email.attachments)
    first = _copy(email.body, top, header, message, UTC)
    zone = (first.moments[0].tzinfo if first.moments else None) or UTC
    quoted = parts[top is not None :]
    copies = [first, *(_copy(email.body, p, *_header(email.body, p), zone) for p in quoted)]
    writer = email.header("from").lower()
    for copy in copies:
        copy.writer, copy.is_quoted = writer, copy is not first
    return copies


def pack(copy: Copy) -> bytes:
    return _ENCODER.encode(copy)


def unpack(packed: bytes | msgspec.Raw, email: int) -> Copy:
    copy = _DECODER.decode(packed)
    copy.email = email
    return copy


def copy_of(text: str, message: Message, zone: tzinfo = UTC) -> Copy:
    body = "\n".join(text[start:end] for start, end in message.body_parts)
    moments = read_date(message.date, zone)
    return Copy(text, message, moments, fingerprint(body, message), is_banner(text, message))


def _header(text: str, part: Part | None) -> tuple[str, Message]:
    if part is None or not part.header:
        return "", Message()
    if any(line.depth for line in part.header):
        header = _unquoted(text, part.header, max(line.depth for line in part.header))
        return header, read_fields(header)
    start, end = part.header[0].margin, part.header[-1].end
    return text[start:end], _shifted(part.message, -start)


def _shifted(message: Message, by: int) -> Message:
    shift = partial(moved, by=by)
    people = [
        Participant(role=p.role, name=p.name, address=p.address, ranges=tuple(map(shift, p.ranges)))
        for p in message.participants
    ]
    return Message(
        header=shift(message.header) if message.header else None,
        sender=people[0] if message.sender else None,
        recipients=tuple(people[message.sender is not None :]),
        date=message.date,
        subject=message.subject,
    )


def _copy(text: str, part: Part | None, header: str, message: Message, zone: tzinfo) -> Copy:
    body = _unquoted(text, part.body, part.depth) if part else ""
    footer = _unquoted(text, part.footer, part.depth) if part else ""
    return copy_of(*with_sections(header, body, footer, message), zone)


def with_sections(header: str, body: str, footer: str, message: Message) -> tuple[str, Message]:
    """A message's text from its sections, and their ranges in it."""
    text = header
    ranges: list[Range | None] = []
    for section in (body, footer):
        if section:
            text += "\n\n" * bool(text) + section
        ranges.append((len(text) - len(section), len(text)) if section else None)
    return text, replace(message, body=ranges[0], footer=ranges[1])


def _unquoted(text: str, lines: list[Line], depth: int) -> str:
    """The lines without their first `depth` quote marks. Indentation stays."""
    pieces = []
    above = lines[0].end if lines else 0
    for margin, start, end, marks, words in lines:
        if margin > above + 1 and text.count("\n", above, margin) > 1:
            pieces.append("")  # another message's lines stood here
        above = end
        if marks:
            indent = text[margin:start]
            words = "> " * (marks - depth) + indent[len(indent.rstrip(" \t")) + 1 :] + words
        elif start > margin and (indent := text[margin:start]).isspace():
            words = indent + words
        pieces.append(words if words.strip("> \t") else "")
    return _BLANK_LINES.sub("\n\n", "\n".join(pieces)).strip("\n")
