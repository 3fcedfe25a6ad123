"""A stored email as the standard library's tree of MIME parts, within the limits on nesting."""

import re
from contextlib import suppress
from email import policy
from email.errors import MessageError
from email.feedparser import FeedParser
from email.message import Message
from functools import cached_property, lru_cache, partial
from typing import Any

from corefer.mail.sources.fields import decode_value, split_header
from corefer.mail.sources.transfer import undo_encoding
from corefer.text.decoding import decode_text
from corefer.text.limits import Limits, RefusedError

_TYPE = re.compile(r"(?:\([^()]*+\)\s*+)?([\w.+-]++/[\w.+-]++)")
_FILE_NAMES = ("name", "filename")
_LONGEST_PARAMETERS = 4096  # the parser's time grows with the square of the length
_MOST_PASSES = 8  # over the largest email; the parser looks at a line once for each level above it
# The parser takes a microsecond for each line, so it gets a number in place of a block of Base64.
_BASE64_BLOCK = re.compile(rb"\n\r?\n(?=(?:[A-Za-z0-9+/]{60,76}+\r?\n){8})")
_PLACEHOLDER = "\u241a"  # it stands around that number, and for no byte


class Part(Message):
    """A MIME part, `depth` levels deep in an email of `size` bytes.

    In its fields and payload, each character stands for one byte. `blocks` are the stretches
    of the email that the parser was spared.
    """

    def __init__(
        self, limits: Limits, size: int, depth: int, blocks: list[bytes], **options: Any
    ) -> None:
        super().__init__(**options)
        self.limits, self._size, self.depth = limits, size, depth
        self._blocks = blocks

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        _check_depth(payload.depth, self._size, self.limits)
        super().attach(payload)

    @cached_property
    def fields(self) -> list[tuple[str, str]]:
        """Names and unfolded values, in their stored order."""
        return [(name, _unfolded(value)) for name, value in self.raw_items()]

    @cached_property
    def _firsts(self) -> dict[str, str]:
        return {name.lower(): value for name, value in reversed(self.fields)}

    def field(self, name: str) -> str:
        """The first value of a field, whose name is given in lower case; empty if absent."""
        return self._firsts.get(name, "")

    def get_content_type(self) -> str:
        """Unlike the library's, it allows for a comment or a missing semicolon."""
        return (
            _media_type(self.field("content-type")[:_LONGEST_PARAMETERS]) or self.get_default_type()
        )

    def get_content_maintype(self) -> str:
        """An attached email is left as a payload, since it may be encoded or need mending."""
        kind = super().get_content_maintype()
        return "application" if kind == "message" else kind

    def get_boundary(self, failobj: Any = None) -> Any:
        return self.parameter("boundary").rstrip() or failobj

    def parameter(self, name: str, field: str = "content-type") -> str:
        return _parameters(self.field(field)[:_LONGEST_PARAMETERS]).get(name, "")

    @property
    def file_name(self) -> str:
        return self.parameter("filename", "content-disposition") or self.parameter("name")

    @property
    def is_attachment(self) -> bool:
        return self.field("content-disposition").lower().startswith("attachment")

    @property
    def children(self) -> list["Part"]:
        payload = self.get_payload()
        return [p for p in payload if isinstance(p, Part)] if isinstance(payload, list) else []

    def encoded(self, most: int | None = None) -> bytes:
        """The payload as it was sent, or its first bytes."""
        payload = self.get_payload()
        return self._with_blocks(payload if isinstance(payload, str) else "")[:most]

    def decoded(self, most: int | None = None) -> bytes:
        """The payload without its transfer encoding."""
        encoding = self.field("content-transfer-encoding")
        if "uue" in encoding.lower():
            message = Message()
            message["content-transfer-encoding"] = encoding
            message.set_payload(self.encoded().decode("latin-1"))
            data = message.get_payload(decode=True)
            return data if isinstance(data, bytes) else b""
        return undo_encoding(self.encoded(most), encoding)

    @property
    def text_before_parts(self) -> bytes:
        return self._with_blocks(self.preamble or "")

    def _with_blocks(self, text: str) -> bytes:
        pieces = enumerate(text.split(_PLACEHOLDER))
        return b"".join(self._blocks[int(p)] if n % 2 else p.encode("latin-1") for n, p in pieces)


def parse(data: bytes, limits: Limits, depth: int = 0) -> Part:
    """Parse an email. `depth` is the number of parts around it, if it is attached to another."""
    _check_depth(depth, len(data), limits)
    header, body = split_header(data)
    blocks: list[bytes] = []
    parser = FeedParser(partial(Part, limits, len(data), depth, blocks))
    if "multipart/" in header.lower():
        parser.feed(f"{header}\n{_without_blocks(body, blocks)}")
    else:
        blocks.append(body)
        parser.feed(f"{header}\n{_PLACEHOLDER}0{_PLACEHOLDER}")
    return parser.close()


def _check_depth(depth: int, size: int, limits: Limits) -> None:
    if depth > limits.nesting:
        raise limits.too_deep("parts")
    if depth * size > _MOST_PASSES * limits.message_bytes:
        raise RefusedError("a large part is nested too deep; remove its attachments")


def _without_blocks(body: bytes, blocks: list[bytes]) -> str:
    """Move the blocks of Base64 to `blocks`. Any line that starts with `--` ends one."""
    pieces: list[str] = []
    position = 0
    while block := _BASE64_BLOCK.search(body, position):
        end = body.find(b"\n--", block.end())
        end = len(body) if end < 0 else end - 1
        pieces += (body[position : block.end()].decode("latin-1"), str(len(blocks)))
        blocks.append(body[block.end() : end])
        position = end
    text = _PLACEHOLDER.join((*pieces, body[position:].decode("latin-1")))
    return text.replace("\r\r\n", "\n")  # the file was converted to Windows twice


@lru_cache(maxsize=256)
def _media_type(value: str) -> str:
    return kind[1].lower() if (kind := _TYPE.match(value)) else ""


def _unfolded(value: str) -> str:
    if "\n" not in value and "\r" not in value:
        return value.strip(" \t")
    lines = value.replace("\r", "").split("\n")
    return " ".join([line.strip(" \t") for line in lines]).strip(" ")


@lru_cache(maxsize=256)
def _parameters(value: str) -> dict[str, str]:
    """The parameters of a field, with RFC 2231 undone. Only file names are decoded further.

    The library's older parser reads what is malformed, such as `name=plan (1).pdf`. Only its newer
    one knows comments.
    """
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
        elif name.lower() in _FILE_NAMES:
            text = decode_value(name, text)
        parameters[name.lower()] = text
    if "(" in value:
        with suppress(MessageError, ValueError, LookupError, AttributeError, RecursionError):
            for name, text in policy.default.header_factory("content-type", value).params.items():
                if name not in _FILE_NAMES or parameters.get(name, '"').startswith('"'):
                    parameters[name] = text
    return parameters
