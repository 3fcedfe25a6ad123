"""The text of bodies in Outlook's own formats: RTF, and the TNEF of `winmail.dat`."""

import re
import struct

from corefer.text.limits import RefusedError

_TNEF_SIGNATURE = b"\x78\x9f\x3e\x22"
_ATTRIBUTE = struct.Struct("<BII")  # level, id, length; then the value and two bytes of checksum
_BODY_ATTRIBUTE, _PROPERTIES_ATTRIBUTE = 0x0002800C, 0x00069003
# A MAPI property's type and id, that it has one value, and that value's length.
_PROPERTIES = {
    "text/html": re.compile(rb"\x02\x01\x13\x10\x01\0\0\0(.{4})", re.DOTALL),
    "text/rtf": re.compile(rb"\x02\x01\x09\x10\x01\0\0\0(.{4})", re.DOTALL),
    "text/plain": re.compile(rb"[\x1e\x1f]\0\0\x10\x01\0\0\0(.{4})", re.DOTALL),
}


def rtf_text(data: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    try:
        text = rtf_to_text(data.decode("cp1252", "replace"), errors="replace")
    except (ValueError, LookupError, TypeError, OverflowError):
        raise RefusedError("its RTF text is damaged; get a new copy") from None
    # RTF writes an emoji as two UTF-16 surrogates.
    return str(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def tnef_body(data: bytes) -> tuple[str, bytes]:
    """The MIME type and the bytes of the body in a `winmail.dat`. It may have none."""
    if not data.startswith(_TNEF_SIGNATURE):
        raise RefusedError("its text is in a damaged winmail.dat; get a new copy")
    position, values = len(_TNEF_SIGNATURE) + 2, {}
    while position + _ATTRIBUTE.size <= len(data):
        _, name, length = _ATTRIBUTE.unpack_from(data, position)
        position += _ATTRIBUTE.size + length + 2
        values[name] = data[position - length - 2 : position - 2]
    properties = values.get(_PROPERTIES_ATTRIBUTE, b"")
    for kind, tag in _PROPERTIES.items():
        if found := tag.search(properties):
            value = properties[found.end() :][: int.from_bytes(found[1], "little")]
            return kind, _decompressed(value) if kind == "text/rtf" else value
    return "text/plain", values.get(_BODY_ATTRIBUTE, b"")


def _decompressed(rtf: bytes) -> bytes:
    from compressed_rtf import decompress

    try:
        return bytes(decompress(rtf))
    except Exception:  # the library raises nothing more exact
        raise RefusedError("its text is in a damaged winmail.dat; get a new copy") from None
