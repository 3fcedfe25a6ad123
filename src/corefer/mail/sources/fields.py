"""The header of a stored email: telling it from text, mending it, and decoding its values."""

# ruff: noqa: SIM905 (lists of words read best as text)

import re
from collections.abc import Iterable
from email.errors import HeaderParseError
from email.header import decode_header
from email.utils import quote

from corefer.text.decoding import decode_text

_BLANK_LINE = re.compile(rb"\n\r*\n")
_NAME = re.compile(r"([A-Za-z0-9][!-9;-~]*+)[ \t]*+:")
_WELL_FORMED = re.compile(rb"(?:[A-Za-z0-9][!-9;-~]*+:.*+\n(?:[ \t]++\S.*+\n)*+)++\r?\n")
_WORD = r"=\?[^?\s]++\?[bBqQ]\?[ ->@-~]*+\?="
_ENCODED_WORDS = re.compile(rf"{_WORD}(?:\s*+{_WORD}){{0,500}}+")
_QUOTED_OR_ENCODED = re.compile(rf'"(?:[^"\\]|\\.){{0,998}}+"|\([^()]*+\)|{_ENCODED_WORDS.pattern}')
_SPECIALS = re.compile(r'[()<>\[\]:;@\\,"]')
_ADDRESS_FIELDS = frozenset("from to cc bcc sender reply-to x-original-from".split())
_TRANSPORT = frozenset(
    "message-id received return-path delivered-to mime-version content-type "
    "content-transfer-encoding in-reply-to references x-from x-mailer x-mozilla-status".split()
)
_VISIBLE = frozenset("from to cc bcc date subject sender status organization importance".split())


def split_header(data: bytes) -> tuple[str, bytes]:
    """A header that the standard library reads to its end, and the body.

    Each character of the header stands for one byte. A line that is no field starts the body,
    unless fields that only mail programs write still follow it. It then comes from a value that
    was wrapped without indentation, and is indented.
    """
    if (whole := _WELL_FORMED.match(data)) and b"\r\r" not in whole[0]:
        return whole[0].decode("latin-1").rstrip("\r\n") + "\n", data[whole.end() :]
    if data.startswith((b"\n", b"\r\n")):
        return "", data[data.index(b"\n") + 1 :]
    blank = _BLANK_LINE.search(data)
    end, body = blank.span() if blank else (len(data), len(data))
    lines = data[:end].decode("latin-1").split("\n")
    mended: list[str] = []
    last_transport = _last_transport_line(lines)
    for number, line in enumerate(lines):
        if name := _NAME.match(line):
            mended.append(f"{name[1]}:{line[name.end() :]}\n")
        elif mended and (number < last_transport or (line[:1] in " \t" and line.strip())):
            mended.append(f" {line}\n")
        else:
            taken = lines[: number + line.isspace()]  # a blank line may hold spaces
            body = len(taken) + sum(map(len, taken))
            break
    return "".join(mended).replace("\r", ""), data[body:]


def _last_transport_line(lines: list[str]) -> int:
    for number in reversed(range(len(lines))):
        name = _NAME.match(lines[number].lower())
        if name and (name[1] in _TRANSPORT or name[1].startswith("x-")):
            return number
    return -1


def written_header(fields: Iterable[tuple[str, str]]) -> bytes:
    """The fields that have a value, each on one line in UTF-8, and the blank line after them."""
    lines = (f"{name}: {' '.join(value.split())}\n" for name, value in fields if value.strip())
    return f"{''.join(lines)}\n".encode(errors="replace")


def written_address(name: str, address: str) -> str:
    """A person as an address field names them. Either part may be empty."""
    name = name.strip()
    if len(name) > 1 and name[0] == name[-1] and name[0] in "'\"":
        name = name[1:-1]
    if not name or name.lower() == address.lower():
        return f"<{address}>" if address.startswith("/") else address
    if not address and "@" in name:
        return name
    name = f'"{quote(name)}"' if _SPECIALS.search(name) else name
    return f"{name} <{address}>" if address else name


def is_stored(data: bytes) -> bool:
    """Whether a mail program wrote this header. One copied from a screen is part of the text."""
    header = split_header(data)[0].lower()
    names = {name[1] for name in map(_NAME.match, header.split("\n")) if name}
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


def decode_value(name: str, value: str, charset: str = "") -> str:
    """Decode raw 8-bit text, for which the body's `charset` is a hint, and encoded words.

    A person's name that has a comma or the like only once it is decoded is put in quotes, so that
    a list of addresses keeps its structure.
    """
    if not value.isascii() or "\x1b" in value:
        value = decode_text(value.encode("latin-1"), charset)
    if "=?" not in value:
        return value
    if name.lower() in _ADDRESS_FIELDS and "@" in _ENCODED_WORDS.sub("", value):
        return _QUOTED_OR_ENCODED.sub(lambda found: _decode_phrase(found[0]), value)
    return decode_words(value)


def _decode_phrase(phrase: str) -> str:
    if phrase.startswith('"'):
        return _ENCODED_WORDS.sub(lambda words: quote(_decode_run(words)), phrase)
    text = decode_words(phrase)
    return f'"{quote(text)}"' if phrase.startswith("=") and _SPECIALS.search(text) else text


def decode_words(value: str) -> str:
    """Decode RFC 2047's encoded words. One that is damaged stays as it is."""
    return _ENCODED_WORDS.sub(_decode_run, value)


def _decode_run(words: re.Match[str]) -> str:
    try:
        pieces = decode_header(words[0])
    except HeaderParseError:
        return words[0]
    text = "".join(decode_text(data, (charset or "").partition("*")[0]) for data, charset in pieces)
    return " ".join(text.splitlines())
