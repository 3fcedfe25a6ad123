"""Undoing what was done to a text for transport: transfer encodings and `format=flowed`.

`email.message.Message.get_payload` loses text where an encoding is damaged: it garbles a list's
footer below Base64, stops at padding in the middle, and reads `==` in quoted-printable as `=`.
"""

import binascii
import re

_NOT_BASE64 = re.compile(rb"[^A-Za-z0-9+/=]+")
_BASE64_LINES = re.compile(rb"(?:[ \t]*+[A-Za-z0-9+/=]*+[ \t\r]*+(?:\n|\Z))*+")
_PADDED_BREAK = re.compile(rb"=[ \t\r]++\n")
_STRAY_EQUALS = re.compile(rb"=(?![0-9A-Fa-f]{2}|\n|\Z)")
_SIGNATURE = "-- "


def undo_encoding(body: bytes, encoding: str) -> bytes:
    encoding = encoding.lower()
    if "quoted-printable" in encoding:
        return binascii.a2b_qp(_STRAY_EQUALS.sub(b"=3D", _PADDED_BREAK.sub(b"=\n", body)))
    if "base64" in encoding:  # a list may have added a footer in plain text
        lines = _BASE64_LINES.match(body)
        end = lines.end() if lines else 0
        return _from_base64(body[:end]) + body[end:]
    return body


def _from_base64(data: bytes) -> bytes:
    """Decode as much as there is: padding may be missing or in the middle, and the end cut off."""
    runs = _NOT_BASE64.sub(b"", data).split(b"=")
    return b"".join(
        binascii.a2b_base64((run[:-1] if len(run) % 4 == 1 else run) + b"==") for run in runs if run
    )


def unflow(text: str, delete_space: bool) -> str:
    """Join the lines that RFC 3676 wrapped: they end in a space, and have the same quote depth."""
    paragraphs: list[tuple[int, list[str]]] = []
    flowing = False
    for line in text.removesuffix("\n").split("\n"):
        content = line.lstrip("> ") if line.startswith(">") else line
        marks = line[: len(line) - len(content)].rstrip()
        depth, content = marks.count(">"), line[len(marks) :].removeprefix(" ")
        if not flowing or depth != paragraphs[-1][0] or content == _SIGNATURE or not content:
            paragraphs.append((depth, []))
        flowing = content.endswith(" ") and content != _SIGNATURE
        paragraphs[-1][1].append(content[:-1] if flowing and delete_space else content)
    lines = ((depth, "".join(pieces)) for depth, pieces in paragraphs)
    joined = "\n".join(
        ">" * depth + (" " if depth and line else "") + line for depth, line in lines
    )
    return joined + "\n" * text.endswith("\n")
