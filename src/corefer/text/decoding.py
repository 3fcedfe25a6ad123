"""Bytes to text, for files and mail alike. chardet chooses the encoding; this lists its choices."""

# ruff: noqa: SIM905 (lists of words read best as text)

import re
from functools import lru_cache

_UNICODE = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be".split()
# Among all its encodings, chardet takes some Western text for a rare DOS or Mac code page.
_COMMON = (
    "ascii cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp874 koi8-r"
    " cp932 euc-jp iso-2022-jp iso2022_jp_ext gb18030 big5 cp949"
).split()
# Programs declare the narrow charset, and write the vendor's superset of it.
_SUPERSETS = {
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "tis-620": "cp874",
    "iso2022_jp_2": "iso2022_jp_ext",
    "euc_kr": "cp949",
    "shift_jis_2004": "cp932",
}
_SEVEN_BIT = re.compile("utf-?7|hz", re.IGNORECASE)  # charsets that look like ASCII
SURROGATE = re.compile("[\ud800-\udfff]")


def decode(data: bytes, charset: str = "") -> str:
    """A file's text, with `\\n` at the end of every line and no byte order mark at its start."""
    return unify_newlines(decode_text(data, charset)).replace("\n\ufeff", "\n")


def decode_text(data: bytes, charset: str = "") -> str:
    """The text as it is. `charset` is the one that its source declares, rightly or wrongly."""
    encoding = encoding_of(data, charset)
    text = data.decode(encoding, "replace").lstrip("\ufeff")
    return SURROGATE.sub("\ufffd", text) if encoding == "utf-7" else text  # it can spell those


def encoding_of(data: bytes, charset: str = "") -> str:
    """Python's name for the encoding of a text, or of a stream that starts with these bytes."""
    if data.isascii() and not (b"\0" in data or b"\x1b" in data or _SEVEN_BIT.search(charset)):
        return "utf-8"  # there is nothing to choose, and asking would take half a millisecond
    import chardet

    choices = _choices(charset)
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=choices,
        no_match_encoding=choices[0],
        compat_names=False,
    )
    return found["encoding"] or choices[0]  # binary data has none


@lru_cache(maxsize=256)
def _choices(charset: str) -> list[str]:
    """The encodings that a text with this declaration may be in. The first is the likeliest."""
    from chardet.registry import lookup_encoding

    declared = lookup_encoding(charset.strip(" \t\"'"))
    if declared is None:
        return [*_UNICODE, *_COMMON, "mac-roman"]
    if declared in ("ascii", "utf-8"):  # programs declare these without looking
        return [*_UNICODE, *_COMMON]
    if _SEVEN_BIT.search(declared):
        return [declared]
    return [_SUPERSETS.get(declared, declared), *_UNICODE]


def unify_newlines(text: str) -> str:
    """End lines in `\\n`. A file converted to Windows twice has `\\r\\r\\n`."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
