"""Streams of bytes in chunks, which need no seeking and keep what precedes any damage."""

import codecs
import io
import tarfile
import unicodedata
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from corefer.text.decoding import encoding_of
from corefer.text.files import READ_ERRORS
from corefer.text.limits import BombError, Limits, RefusedError

Chunks = Iterator[bytes]

CHUNK = 1 << 16
GZIP = b"\x1f\x8b"
DAMAGE = (RefusedError, tarfile.TarError, *READ_ERRORS)


def reason_for(error: BaseException) -> str:
    if isinstance(error, RefusedError):
        return str(error)
    cause = getattr(error, "strerror", None) or str(error) or "it ends too early"
    if "encrypted" in cause:
        return "it is encrypted; unpack the archive with its password"
    remedy = "check its permissions" if isinstance(error, PermissionError) else "get a new copy"
    return f"it can't be read ({cause}); {remedy}"


def chunks_of(stream: IO[bytes]) -> Chunks:
    with stream:
        while chunk := stream.read(CHUNK):
            yield chunk


def peek(chunks: Chunks) -> tuple[bytes, Chunks]:
    """The opening, and the whole stream. Damage after the first byte is raised when reached."""
    opening = b""
    try:
        for chunk in chunks:
            opening += chunk
            if len(opening) >= CHUNK:
                break
    except DAMAGE as error:
        if not opening:
            raise
        chunks = _raising(error)
    return opening, chain([opening], chunks)


def _raising(error: BaseException) -> Chunks:
    yield from ()
    raise error


def until_damage(chunks: Chunks, damage: list[BaseException]) -> Chunks:
    """End the stream at the first error, which is added to `damage`."""
    try:
        yield from chunks
    except BombError:
        raise
    except DAMAGE as error:
        damage.append(error)


def gunzip(chunks: Chunks, allowance: float, limits: Limits) -> Chunks:
    """Decompress every member: Pipermail appends one for each email."""
    member = zlib.decompressobj(wbits=31)
    for data in chunks:
        while data:
            if member.eof:
                data = data.lstrip(b"\0")
                if not data:
                    break
                member = zlib.decompressobj(wbits=31)
            text = member.decompress(data, CHUNK)
            allowance -= len(text)
            if allowance < 0:
                raise limits.too_packed()
            yield text
            data = member.unused_data if member.eof else member.unconsumed_tail
    if not member.eof:
        yield member.flush()
        raise RefusedError("the gzip file is cut off, and the rest is missing; get a new copy")


def as_mail_bytes(opening: bytes, chunks: Chunks) -> tuple[bytes, Chunks]:
    """Undo what an editor may have done: UTF-16, a byte order mark, lone carriage returns."""
    encoding = encoding_of(opening[:4096])
    is_wide = encoding.startswith(("utf-16", "utf-32"))
    if is_wide and _is_readable(opening[:4096].decode(encoding, "ignore")):
        texts = codecs.iterdecode(chunks, encoding, "replace")
        opening, chunks = peek(text.encode() for text in texts)
    if opening.startswith(codecs.BOM_UTF8):
        opening, chunks = peek(chain([next(chunks).removeprefix(codecs.BOM_UTF8)], chunks))
    if b"\r" in opening and b"\n" not in opening:
        opening, chunks = peek(chunk.replace(b"\r", b"\n") for chunk in chunks)
    return opening, chunks


def _is_readable(text: str) -> bool:
    """Whether this is text, and not binary data that happens to start like UTF-16."""
    odd = sum(unicodedata.category(char) in ("Cc", "Cn", "Co") for char in "".join(text.split()))
    return 50 * odd <= len(text)


class ChunkFile(io.RawIOBase):
    """Chunks as a file that can be read once."""

    def __init__(self, chunks: Chunks) -> None:
        self._chunks = filter(None, chunks)
        self._held = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        held = self._held or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(held))
        buffer[:size], self._held = held[:size], held[size:]
        return size
