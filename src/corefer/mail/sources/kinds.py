"""Files that are no mail, or archives that must be unpacked first, known by their first bytes."""

import re

from corefer.text.office import COMPOUND_FILE

_UNPACK = "unpack it and name the folder"
_KNOWN = (
    (COMPOUND_FILE, "it is an office document, not an email"),
    (b"%PDF-", "it is a PDF file, not an email"),
    (b"{\\rtf", "it is an RTF document, not an email"),
    (b"7z\xbc\xaf\x27\x1c", f"it is a 7z archive; {_UNPACK}"),
    (b"Rar!\x1a\x07", f"it is a RAR archive; {_UNPACK}"),
    (b"\xfd7zXZ\0", f"it is an xz archive; {_UNPACK}"),
    (b"\x28\xb5\x2f\xfd", f"it is a Zstandard archive; {_UNPACK}"),
)
_BZIP2 = re.compile(rb"BZh[1-9]1AY&SY")
_TEXT = bytes([9, 10, 11, 12, 13, 26, 27, *range(32, 256)])


def is_zip(opening: bytes) -> bool:
    return opening.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_tar(opening: bytes) -> bool:
    return opening[257:263] in (b"ustar\0", b"ustar ") and b"\0" in opening[:257]


def foreign_kind(opening: bytes) -> str | None:
    """Why a file of a known kind can't be read, and what to do about it."""
    if _BZIP2.match(opening):
        return f"it is a bzip2 archive; {_UNPACK}"
    return next((reason for magic, reason in _KNOWN if opening.startswith(magic)), None)


def is_binary(opening: bytes) -> bool:
    """A stray control character doesn't make a text binary. Random bytes have one in ten."""
    controls = len(opening.translate(None, _TEXT))
    return 50 * controls > len(opening) or opening.startswith(
        (b"\xff\xfe", b"\xff\xd8\xff", b"\xff\xff")
    )
