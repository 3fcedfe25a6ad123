"""A document as the page's scripts read it."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from typing import Any

import msgspec

from corefer.corpus import CARRIED, Document, Message, Participant, Range
from corefer.mail.dates import read_date
from corefer.report.terminal import plain

Record = dict[str, Any]

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_PARAGRAPH_TOKEN = re.compile(r"(?<!\S)\\n(?: |$)", re.MULTILINE)  # NewsWCL50's end of a paragraph
_YEAR_OR_TIME = re.compile(r"\b(?:19|20)\d\d\b|\d ?: ?\d\d")
_UNTOLD = ("message_id", "quoted", "title", "headline", *CARRIED)
_EAST = timezone(timedelta(hours=1))  # a date that reads the same here names its own zone
_LONGEST_FIELD = 200
_LONGEST_TITLE = 140


def label(text: object) -> str:
    """A name on one line, with control characters spelled out as in the terminal."""
    return plain(str(text)).plain


def printable(document: Document, most: int | None = None) -> str:
    """Its first `most` characters, each in its place, with a sign for a control character."""

    def sign(found: re.Match[str]) -> str:
        code = ord(found[0])
        return " " if found[0].isspace() else chr(0x2400 + code) if code < 0x20 else "\ufffd"

    text = _UNPRINTABLE.sub(sign, document.text[:most])
    if document.message:  # where `\n` is part of some program
        return text
    return _PARAGRAPH_TOKEN.sub(lambda found: "\n".rjust(len(found[0])), text)


def encode(value: object) -> bytes:
    """JSON that no text can break out of, inside a script element."""
    return msgspec.json.encode(value).replace(b"<", rb"\u003c")


class Offsets:
    """Turns a document's positions into JavaScript's, where an emoji counts as two characters."""

    def __init__(self, document: Document) -> None:
        self._tokens = document.tokens
        self._wide = [found.start() for found in _ASTRAL.finditer(document.text)]

    def of_characters(self, offsets: Iterable[int]) -> list[int]:
        return [offset + bisect_left(self._wide, offset) for offset in offsets]

    def of_tokens(self, positions: tuple[int, ...]) -> list[int]:
        """A start and an end for each run of tokens without a gap."""
        assert self._tokens is not None
        edges: list[int] = []
        for before, position in zip((-2, *positions), positions, strict=False):
            if position == before + 1:
                edges[-1] = self._tokens.ends[position]
            else:
                edges += self._tokens.starts[position], self._tokens.ends[position]
        return self.of_characters(edges)


def document_record(document: Document) -> Record:
    offsets = Offsets(document)
    record = {
        "id": label(document.id),
        "title": title_of(document),
        "text": printable(document),
        "topic": label(document.topic or ""),
        "subtopic": label(document.subtopic or ""),
        "fields": dict(fields_of(document)),
        "annotated": [offsets.of_characters(part) for part in document.annotated or ()],
        "excerpt": document.is_excerpt,
        "mail": document.message and _mail(document, document.message, offsets),
    }
    return without_blanks(record) | {"text": record["text"]}


def without_blanks(record: Mapping[str, Any]) -> Record:
    return {key: value for key, value in record.items() if value}


def title_of(document: Document) -> str:
    """The subject, the stated title, or else the first line that says what the text is about."""
    stated = document.metadata.get("title") or document.metadata.get("headline")
    if document.message:
        stated = document.message.subject or "(no subject)"
    lines = filter(None, map(str.strip, printable(document, 2000).splitlines()))
    first = next((line for line in lines if not _is_preamble(line)), "")
    title = " ".join(str(stated or first or document.id).split())
    return label(title if len(title) <= _LONGEST_TITLE else f"{title[: _LONGEST_TITLE - 1]}…")


def _is_preamble(line: str) -> bool:
    """A web address, a dateline such as `PARIS —`, or little more than a date and a time."""
    if line.lower().startswith(("http", "www")) or line.endswith(("—", "–", " -", "--")):
        return True
    numbers, words = len(re.findall(r"\d+", line)), len(re.findall(r"[^\W\d_]{2,}", line))
    return bool(_YEAR_OR_TIME.search(line)) and numbers >= max(2, words - 2)


def fields_of(document: Document) -> Iterator[tuple[str, str]]:
    """The metadata that a reader can use, and by which wordings can be compared."""
    for key, value in document.metadata.items():
        text = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        is_told = key not in _UNTOLD and not (document.message and key == "date")
        if is_told and value is not None and 0 < len(text) <= _LONGEST_FIELD:
            yield label(key), label(text)
    if document.split:
        yield "split", document.split


def _mail(document: Document, message: Message, offsets: Offsets) -> Record:
    sender = _who(message.sender) if message.sender else [label(message.speaker or ""), ""]
    moment, is_quoted = _moment(document, message), document.metadata.get("quoted") is True
    subject = _subject_range(document, message)
    sections = {"header": message.header, "subject": subject, "footer": message.footer}
    return {"sender": sender} | without_blanks(
        {
            "recipients": list(map(_who, message.recipients)),
            "moment": moment and moment.replace(tzinfo=None).isoformat(" ", "minutes"),
            "date": not moment and label(message.date or ""),
            "time": moment and int(moment.timestamp()),
            "zoned": not is_quoted and read_date(message.date) == read_date(message.date, _EAST),
            "quoted": is_quoted,
            "attachments": list(map(label, message.attachments)),
            "body": [offsets.of_characters(part) for part in message.body_parts],
            **{name: offsets.of_characters(part or ()) for name, part in sections.items()},
        }
    )


def _subject_range(document: Document, message: Message) -> Range | None:
    """Where the header has the subject, which may be wrapped, or be a participant's name."""
    if not (message.header and (subject := "".join((message.subject or "").split()))):
        return None
    header = document.text[slice(*message.header)]
    places = [n for n, sign in enumerate(header, message.header[0]) if not sign.isspace()]
    taken = [where for person in message.participants for where in person.ranges]
    squeezed, found = "".join(header.split()), -1
    while (found := squeezed.find(subject, found + 1)) >= 0:
        start, end = places[found], places[found + len(subject) - 1] + 1
        is_value = found == 0 or not squeezed[found - 1].isalnum()
        if is_value and not any(left < end and start < right for left, right in taken):
            return start, end
    return None


def _who(person: Participant) -> list[str]:
    return [label(person.name or ""), label(person.address or "")]


def _moment(document: Document, message: Message) -> datetime | None:
    """A date that has two readings stays as it was written."""
    with suppress(ValueError):
        if (stated := datetime.fromisoformat(str(document.metadata.get("date")))).tzinfo:
            return stated
    readings = read_date(message.date)
    return readings[0] if len(readings) == 1 else None
