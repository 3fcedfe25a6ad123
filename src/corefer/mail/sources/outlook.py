"""The text of bodies in Outlook's own formats: RTF, and the TNEF of `winmail.dat`."""

import re
import struct

from corefer.text.limits import RefusedError
from corefer.text.office import rtf_text

_TNEF_SIGNATURE = b"\x78\x9f\x3e\x22"
_ATTRIBUTE = struct.Struct("<BII")  # level, id, length; then the value and two bytes of checksum
_BODY_ATTRIBUTE, _PROPERTIES_ATTRIBUTE = 0x0002800C, 0x00069003
# A MAPI property's type and id, that it has one value, and that value's length.
_PROPERTIES = {
    "text/html": re.compile(rb"\x02\x01\x13\x10\x01\0\0\0(.{4})", re.DOTALL),
    "text/rtf": re.compile(rb"\x02\x01\x09\x10\x01\0\0\0(.{4})", re.DOTALL),
    "text/plain": re.compile(rb"[\x1e\x1f]\0\0\x10\x01\0\0\0(.{4})", re.DOTALL),
}
_ONLY_RTF = re.compile(rb"\\htmlrtf1?(?!\d).*?(?:\\htmlrtf0 ?|\Z)", re.DOTALL)
_GROUP_OR_FONT = re.compile(rb"\\[\\{}]|([{}]|\\f\d++)")
_HTML_TAG = re.compile(rb"\{\\\*\\htmltag\d*+ ?")


def rtf_body(data: bytes) -> tuple[str, bytes]:
    """The MIME type and the text, in UTF-8, of a body in RTF.

    Outlook wraps a body that was sent as HTML in RTF (MS-OXRTFEX). Only that HTML shows what is
    quoted, so it is unwrapped: its tags become text, and what stands in for them is dropped.
    """
    if b"\\fromhtml" not in data[:256]:
        return "text/plain", rtf_text(data).encode()
    data = _HTML_TAG.sub(b"{", _ONLY_RTF.sub(_groups_and_fonts, data))
    return "text/html", rtf_text(data).encode()


def _groups_and_fonts(span: re.Match[bytes]) -> bytes:
    """These stay, since a font decides the code page of the text after it."""
    marks = _GROUP_OR_FONT.findall(span[0])
    return b"{}" + b"".join(m + b" " if m.startswith(b"\\") else m for m in marks if m)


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
            return kind, decompressed_rtf(value) if kind == "text/rtf" else value
    return "text/plain", values.get(_BODY_ATTRIBUTE, b"")


def decompressed_rtf(rtf: bytes) -> bytes:
    from compressed_rtf import decompress

    try:
        return bytes(decompress(rtf))
    except Exception:  # the library raises nothing more exact
        raise RefusedError("its RTF text is damaged; get a new copy") from None
