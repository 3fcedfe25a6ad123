"""One stored email to its decoded fields, its text and the names of its attachments."""

import mimetypes
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from functools import lru_cache
from typing import Literal, NamedTuple

from corefer.mail.sources.fields import Fields, decode_value, first, split_header
from corefer.mail.sources.transfer import undo_encoding, unflow
from corefer.text.decoding import decode_text, unify_newlines
from corefer.text.limits import Limits, RefusedError

_FORWARD = "---------- Forwarded message ----------"
_FORWARDED_FIELDS = ("From", "Date", "Subject", "To", "Cc")
_MESSAGES = ("message/rfc822", "message/global")
_SIGNATURES = ("pgp-signature", "pkcs7-signature", "pgp-encrypted")
_TYPE = re.compile(r"[\w.+-]++/[\w.+-]++")
_META_CHARSET = re.compile(rb"<meta[^<>]{0,200}?charset=[\"']?([\w-]+)", re.IGNORECASE)
_PAGE_START = re.compile(rb"\s*+<(?:!doctype\s++)?html[\s>]", re.IGNORECASE)
_MOST_COPIES = 8  # each level of parts holds a copy of those inside it
_LONGEST_PARAMETERS = 4096  # the standard library's time grows with the square of the length

_Role = Literal["first", "further", "repeat"]
"""Whether a part may be the first text, follows one, or says the same in another form."""


@dataclass(slots=True)
class Content:
    headers: tuple[tuple[str, str], ...] = ()
    body: str = ""
    attachments: list[str] = field(default_factory=list)


class _Part(NamedTuple):
    fields: Fields
    body: bytes
    type: str
    parameters: dict[str, str]

    def decoded(self) -> bytes:
        return undo_encoding(self.body, first(self.fields, "content-transfer-encoding"))


def decode_email(fields: Fields, body: bytes, limits: Limits, depth: int = 0) -> Content:
    part = _part(fields, body)
    content = _content(part, limits, depth)
    charset = part.parameters.get("charset", "")
    content.headers = tuple([(name, decode_value(value, charset)) for name, value in fields])
    return content


def html_text(data: bytes, charset: str, limits: Limits) -> str:
    from corefer.text.html import html_to_text

    if not charset and (meta := _META_CHARSET.search(data, 0, 4096)):
        charset = meta[1].decode()
    return html_to_text(unify_newlines(decode_text(data, charset)), limits)


def _part(fields: Fields, body: bytes, default: str = "text/plain") -> _Part:
    value = first(fields, "content-type")
    kind = _TYPE.match(value)
    parameters = _parameters(value[:_LONGEST_PARAMETERS])
    return _Part(fields, body, kind[0].lower() if kind else default, parameters)


@lru_cache(maxsize=256)
def _parameters(value: str) -> dict[str, str]:
    """The parameters of a field, with RFC 2231 undone. Only file names are decoded further."""
    message = Message()
    message["field"] = value
    try:
        pairs = message.get_params([], header="field")[1:]
    except (TypeError, ValueError):  # continuations that are numbered and not, or absurdly
        return {}
    parameters = {}
    for name, text in pairs:
        if isinstance(text, tuple):
            text = decode_text(text[2].strip('"').encode("latin-1", "replace"), text[0] or "")
        elif name.lower() in ("name", "filename"):
            text = decode_value(text)
        parameters[name.lower()] = text
    return parameters


def _content(part: _Part, limits: Limits, depth: int, role: _Role = "first") -> Content:
    if depth > limits.nesting:
        raise limits.too_deep("parts")
    if depth * len(part.body) > _MOST_COPIES * limits.message_bytes:
        raise RefusedError("a large part is nested too deep; remove its attachments")
    if part.type.startswith("multipart/"):
        return _multipart(part, limits, depth, role)
    disposition = first(part.fields, "content-disposition")[:_LONGEST_PARAMETERS]
    name = _parameters(disposition).get("filename") or part.parameters.get("name", "")
    if part.type in _MESSAGES:
        return _forwarded(decode_email(*split_header(part.decoded()), limits, depth + 1))
    attached = disposition.lower().startswith("attachment") or (name and role != "first")
    if part.type in ("text/plain", "text/html", "text/enriched") and not attached:
        return Content(body="" if role == "repeat" else _text(part, limits))
    if part.type.endswith(_SIGNATURES):
        return Content()
    return Content(attachments=[name or f"unnamed{_extension(part.type)}"])


@lru_cache(maxsize=256)
def _extension(kind: str) -> str:
    """From Python's own table, not the machine's, so that the name is the same everywhere."""
    return mimetypes.MimeTypes().guess_extension(kind) or ""


def _text(part: _Part, limits: Limits) -> str:
    data, charset = part.decoded(), part.parameters.get("charset", "")
    if part.type == "text/html":
        return html_text(data, charset, limits)
    if _is_whole_page(data):
        with suppress(RefusedError):  # it is still readable as what it claims to be
            return html_text(data, charset, limits)
    text = unify_newlines(decode_text(data, charset)).replace("\0", "")
    if part.parameters.get("format", "").lower() == "flowed":
        return unflow(text, part.parameters.get("delsp", "").lower() == "yes")
    return text


def _is_whole_page(data: bytes) -> bool:
    """Archives such as Enron's call every text plain, also that of mail sent as HTML only."""
    return _PAGE_START.match(data) is not None and data.rstrip().endswith(b">")


def _forwarded(inner: Content) -> Content:
    values = {name.lower(): value for name, value in reversed(inner.headers)}
    lines = [
        f"{name}: {values[name.lower()]}" for name in _FORWARDED_FIELDS if name.lower() in values
    ]
    return Content(
        body="\n".join([_FORWARD, *lines, "", inner.body]), attachments=inner.attachments
    )


def _multipart(part: _Part, limits: Limits, depth: int, role: _Role) -> Content:
    default = _MESSAGES[0] if part.type == "multipart/digest" else "text/plain"
    parts = [_part(*split_header(data), default) for data in _pieces(part)]
    if not parts:  # the boundary is missing or wrong, as where an archive flattened the mail
        return Content(body=_text(part, limits))
    alternative = part.type == "multipart/alternative"
    if alternative:
        parts.sort(key=lambda each: each.type != "text/plain")
    texts: list[str] = []
    attachments: list[str] = []
    for each in parts:
        if texts and role != "repeat":
            role = "repeat" if alternative else "further"
        content = _content(each, limits, depth + 1, role)
        attachments += content.attachments
        if content.body.strip() and role != "repeat":
            texts.append(content.body)
    ended = [text.removesuffix("\n") + "\n" for text in texts[:-1]]
    return Content(body="\n".join(ended + texts[-1:]), attachments=attachments)


def _pieces(part: _Part) -> Iterator[bytes]:
    """The parts between the boundaries. The last one may have been cut off."""
    boundary = part.parameters.get("boundary", "").rstrip()
    if not boundary:
        return
    body, mark = b"\n" + part.body + b"\n", b"\n--" + boundary.encode("latin-1", "replace")
    start, end = None, 0
    while (found := body.find(mark, end)) >= 0:
        end = body.index(b"\n", found + len(mark))
        rest = body[found + len(mark) : end].rstrip()
        if rest in (b"", b"--"):
            if start is not None:
                yield body[start:found].rstrip(b"\r")
            if rest:
                return
            start = end + 1
    if start is not None:
        yield body[start:-1]
