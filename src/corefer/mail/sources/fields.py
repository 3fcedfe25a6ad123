"""The header of a stored email or of a MIME part: its fields, and where it ends."""

# ruff: noqa: SIM905 (lists of words read best as text)

import binascii
import re

from corefer.mail.sources.transfer import from_base64
from corefer.text.decoding import decode_text

Fields = list[tuple[str, str]]
"""Names and unfolded values. Each character stands for one byte until `decode_value`."""

_BLANK_LINE = re.compile(rb"\n\r*\n")
_NAME = re.compile(r"([A-Za-z0-9][!-9;-~]*+)[ \t]*+:")
_ENCODED_WORD = re.compile(r"=\?([^?\s]++)\?([bBqQ])\?([^?]*+)\?=")
_TRANSPORT = frozenset(
    "message-id received return-path delivered-to mime-version content-type "
    "content-transfer-encoding in-reply-to references x-from x-mailer x-mozilla-status".split()
)
_VISIBLE = frozenset("from to cc bcc date subject sender status organization importance".split())


def split_header(data: bytes) -> tuple[Fields, bytes]:
    """The fields and the body. A line that is no field starts the body, unless it is a stray one.

    A stray line comes from a value that was wrapped without indentation: fields that only mail
    programs write still follow it.
    """
    if data.startswith((b"\n", b"\r\n")):
        return [], data[data.index(b"\n") + 1 :]
    blank = _BLANK_LINE.search(data)
    end, body = blank.span() if blank else (len(data), len(data))
    lines = data[:end].decode("latin-1").split("\n")
    found: list[tuple[str, list[str]]] = []
    last_transport = None
    for number, line in enumerate(lines):
        if name := _NAME.match(line):
            found.append((name[1], [line[name.end() :].strip(" \t\r")]))
            continue
        if not found or not line.startswith((" ", "\t")) or line.isspace():
            if last_transport is None:
                last_transport = _last_transport_line(lines)
            if not found or number > last_transport:
                taken = lines[: number + line.isspace()]  # a blank line may hold spaces
                body = len(taken) + sum(map(len, taken))
                break
        found[-1][1].append(line.strip(" \t\r"))
    return [(name, " ".join(parts).strip(" ")) for name, parts in found], data[body:]


def _last_transport_line(lines: list[str]) -> int:
    for number in reversed(range(len(lines))):
        name = _NAME.match(lines[number].lower())
        if name and (name[1] in _TRANSPORT or name[1].startswith("x-")):
            return number
    return -1


def is_stored(data: bytes, fields: Fields) -> bool:
    """Whether a mail program wrote this header. One copied from a screen is part of the text."""
    names = {name.lower() for name, _ in fields}
    if "sent" in names:
        return "received" in names or {"message-id", "date"} <= names
    if names & _TRANSPORT:
        return "content-type" in names or len(names & (_TRANSPORT | _VISIBLE)) > 1
    if "from" not in names or len(names) < 2:
        return False
    blank = _BLANK_LINE.search(data)
    lines = data[: blank.start() if blank else None].decode("latin-1").rstrip().split("\n")
    return all(name in _VISIBLE or "-" in name for name in names) and all(
        line.startswith((" ", "\t")) or _NAME.match(line) for line in lines
    )


def first(fields: Fields, name: str) -> str:
    for key, value in fields:
        if key.lower() == name:
            return value
    return ""


def decode_value(value: str, charset: str = "") -> str:
    """Decode raw 8-bit text, for which the body's `charset` is a hint, and encoded words."""
    if not value.isascii() or "\x1b" in value:
        value = decode_text(value.encode("latin-1"), charset)
    return decode_words(value)


def decode_words(value: str) -> str:
    """Decode RFC 2047. Neighbouring words are joined first, as some split a character in two."""
    if "=?" not in value:
        return value
    pieces: list[str] = []
    pending, charset, position = bytearray(), "", 0
    for word in _ENCODED_WORD.finditer(value):
        between = value[position : word.start()]
        if position and not between.strip():
            between = ""
        declared = word[1].partition("*")[0].lower()
        if between or declared != charset:
            pieces += [decode_text(bytes(pending), charset), between]
            pending.clear()
        text = word[3].encode()
        pending += from_base64(text) if word[2] in "bB" else binascii.a2b_qp(text, header=True)
        charset, position = declared, word.end()
    pieces += [decode_text(bytes(pending), charset), value[position:]]
    return " ".join("".join(pieces).splitlines())
