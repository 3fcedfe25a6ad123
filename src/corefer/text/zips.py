"""Opening a zip's member so that no more is unpacked than is read."""

import bz2
import copy
import io
import lzma
import zlib
from typing import IO, Any
from zipfile import ZIP_BZIP2, ZIP_LZMA, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

_STEP = 1 << 16  # bytes
_UNKNOWN_SIZE = b"\xff" * 8


def open_member(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    """With bzip2 and LZMA, `zipfile` would unpack gigabytes in one step to return a few bytes."""
    if member.compress_type not in (ZIP_BZIP2, ZIP_LZMA):
        return archive.open(member)
    packed = copy.copy(member)
    packed.compress_type, packed.file_size = ZIP_STORED, member.compress_size
    del packed.CRC  # it is that of the unpacked bytes
    return io.BufferedReader(_Unpacking(archive.open(packed), member))


class _Unpacking(io.RawIOBase):
    def __init__(self, packed: IO[bytes], member: ZipInfo) -> None:
        self._packed, self._member = packed, member
        self._left, self._checksum = member.file_size, 0
        self._unpacker: bz2.BZ2Decompressor | lzma.LZMADecompressor = bz2.BZ2Decompressor()
        if member.compress_type == ZIP_LZMA:
            self._unpacker = lzma.LZMADecompressor(lzma.FORMAT_ALONE)
            header = packed.read(9)  # a version, a length, the settings and the window's size
            window = min(int.from_bytes(header[5:], "little"), max(member.file_size, _STEP))
            self._unpacker.decompress(header[4:5] + window.to_bytes(4, "little") + _UNKNOWN_SIZE)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, size = b"", min(len(buffer), self._left)
        while size and not data:
            more = self._packed.read(_STEP) if self._unpacker.needs_input else b""
            data = self._unpacker.decompress(more, size)
            if not (data or more) and self._unpacker.needs_input:
                raise EOFError
        self._left -= len(data)
        self._checksum = zlib.crc32(data, self._checksum)
        if not self._left and self._checksum != self._member.CRC:
            raise BadZipFile(f"Bad CRC-32 for file {self._member.filename!r}")
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._packed.close()
        super().close()
