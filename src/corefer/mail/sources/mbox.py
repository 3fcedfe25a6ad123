"""An mbox as a stream of entries, and what mbox writers do to the text of an email."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

_DATED = (
    rb"From [^\n]{0,300}?(?:[A-Za-z]{3} {1,2}\d\d? \d\d?:\d\d(?::\d\d)?(?: [\w+-]{1,6}){0,2} \d{4}"
    rb"|(?:\d\d? [A-Za-z]{3} \d{4} |\d{4}-\d\d-\d\d[ T])\d\d?:\d\d(?::\d\d)?)"
    rb"(?: [\w+-]{1,6}| remote from \S{1,99})?"
)
_LINE_END = rb"[ \t\r]{0,9}\n"
_FIELD = rb">?[A-Za-z][!-9;-~]{0,99}:"
_UNDATED = rb"From (?:-|MAILER-DAEMON|nobody|[^\s@]{1,99}@\S{1,99})?"
_CUT_OFF = rb"From (?:- [A-Z]|[^\s@]{1,99}(?:@| at (?=\S{1,99}\.)))[^\n]{0,160}\Z"
_TWO_FIELDS = rb"(?:%s[^\n]*+\n(?:[ \t][^\n]*+\n)*+){2}" % _FIELD
_WHOLE = rb"%s%s(?:%s|[\w-]{0,99}\Z)|%s%s%s" % (
    _DATED,
    _LINE_END,
    _FIELD,
    _UNDATED,
    _LINE_END,
    _FIELD,
)
_SEPARATOR = re.compile(rb"%s|%s\r?\Z|%s" % (_WHOLE, _DATED, _CUT_OFF))
_FIRST_SEPARATOR = re.compile(
    rb"%s|From (?:[^\s:]{1,99} )?[^\n:]{0,99}\d:\d\d[^\n]{0,99}\n%s" % (_WHOLE, _TWO_FIELDS)
)
_LATER_SEPARATOR = re.compile(rb"\n%s%s%s" % (_DATED, _LINE_END, _TWO_FIELDS))
_LOOKAHEAD = 1024  # bytes; no separator with the field name after it is longer
_BLANK_LINE = re.compile(rb"\n\r?\n")
_CONTENT_LENGTH = re.compile(rb"\n[Cc]ontent-[Ll]ength: *([0-9]{1,12}) *\r?\n")
_PATCH = re.compile(rb"From [0-9a-f]{40} Mon Sep 17 00:00:00 2001")
_PIPERMAIL = re.compile(rb"From \S+ at \S+ ")
_ESCAPED = re.compile(rb"\n>(?=>*+From )")
_SCRUBBED = re.compile(
    r"^(?:-{14} next part -{14}\n)?An? [^\n]{1,60} was scrubbed\.\.\.\n"
    r"((?:(?:Name|Type|Size|Desc|From|Subject|Date) ?:[^\n]*+\n|[ \t][^\n]*+\n){0,12}+)"
    r"(?:URL|Url) ?:[^\n]*+\n?",
    re.MULTILINE,
)
_NOTE_NAME = re.compile(r"^Name: (?!not available)(.+)", re.MULTILINE)


class MboxEntry(NamedTuple):
    """`data` starts with the separator line, and is None if the entry is too large to hold."""

    start: int
    end: int
    data: bytes | None


def is_mbox(opening: bytes) -> bool:
    return bool(_FIRST_SEPARATOR.match(opening.lstrip()))


def is_headless_mbox(opening: bytes, name: str) -> bool:
    """Whether entries follow some other text, as in the second piece of a file that was cut."""
    needed = 1 if ".mbox" in name.lower() else 2
    return b"\nFrom " in opening and len(_LATER_SEPARATOR.findall(opening)) >= needed


def split_mbox(chunks: Iterable[bytes], largest: int) -> Iterator[MboxEntry]:
    """Cut at each `From ` line that has the form of a separator and is followed by a field.

    A `Content-Length` that ends at a separator, or at the end, overrules the lines before that.
    """
    held = bytearray()
    start = dropped = searched = 0
    begun = patches = False
    for chunk in chain(filter(None, chunks), [b""]):
        held += chunk
        if not begun:
            blank = len(held) - len(held.lstrip())
            start += blank
            del held[:blank]
            if chunk and len(held) < _LOOKAHEAD:
                continue
            begun, patches = True, bool(_PATCH.match(held))
        settled = len(held) - _LOOKAHEAD if chunk else len(held)
        while 0 <= (found := held.find(b"\nFrom ", searched)) < settled:
            searched = found + 1
            if _SEPARATOR.match(held, searched) and (patches or not _PATCH.match(held, searched)):
                end = 0 if dropped else _declared_end(held, searched)
                if searched < end <= largest:
                    if chunk and len(held) < end + _LOOKAHEAD:
                        searched = settled = found  # to be looked at again with more data
                        break
                    if _is_entry_end(held, end):
                        searched = end - 1
                        continue
                size = dropped + searched
                data = bytes(held[:searched]) if size <= largest else None
                yield MboxEntry(start, start + size, data)
                del held[:searched]
                start, settled = start + size, settled - searched
                dropped = searched = 0
        searched = max(searched, settled)
        if dropped + searched > largest:
            del held[:searched]
            dropped, searched = dropped + searched, 0
    if size := dropped + len(held):
        yield MboxEntry(start, start + size, bytes(held) if size <= largest else None)


def _declared_end(held: bytearray, before: int) -> int:
    """Where the first entry ends by its `Content-Length`. 0 if it has none."""
    blank = _BLANK_LINE.search(held, 0, before)
    length = _CONTENT_LENGTH.search(held, 0, blank.start() + 1) if blank else None
    return blank.end() + int(length[1]) if blank and length else 0


def _is_entry_end(held: bytearray, end: int) -> bool:
    following = held[end : end + _LOOKAHEAD].lstrip(b"\r\n")
    if not following:
        return end <= len(held) + 1  # some writers count the blank line after the entry
    return bool(_SEPARATOR.match(following)) and b"\n" in held[end - 1 : end + 2]


def unwrap(entry: bytes) -> bytes:
    """The email in an entry, without the separator, the escapes and the closing blank line."""
    separator, _, data = entry.partition(b"\n")
    if not separator.startswith(b"From "):
        separator, data = b"", entry
    if data.startswith(b">From "):
        data = data.partition(b"\n")[2]
    if b">From " in data:
        if _PIPERMAIL.match(separator) or separator.startswith(b"From - "):
            data = data.replace(b"\n>From ", b"\nFrom ")  # these escape no quoted line: mboxo
        else:
            data = _ESCAPED.sub(b"\n", data)
    if data.endswith(b"\n\r\n"):
        return data[:-2]
    return data[:-1] if data.endswith(b"\n\n") else data


def without_scrub_notes(body: str) -> tuple[str, list[str]]:
    """Take out the notes that Pipermail leaves for attachments, and give the files' names."""
    if " was scrubbed..." not in body:
        return body, []
    names = []
    for note in _SCRUBBED.finditer(body):
        if "-signature" not in note[1] and "An HTML attachment" not in note[0]:
            name = _NOTE_NAME.search(note[1])
            names.append(name[1].strip() if name else "unnamed")
    return _SCRUBBED.sub("", body), names
