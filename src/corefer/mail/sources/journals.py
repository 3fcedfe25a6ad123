"""Exchange's journal reports: a list of who got an email, with that email attached."""

import re

from corefer.mail.sources.parts import Part

_MARKS = ("x-ms-journal-report", "x-ms-exchange-organization-journal-report")
_ENVELOPE = re.compile(rb"\s*+Sender: .*+\n(?:[\w-]++:.*+\n){0,3}?Message-Id: ", re.IGNORECASE)
_RECIPIENT = re.compile(
    r'^(?:(?:To|Cc|Bcc|Recipient): *+|\s*+"[^"\n]*+" <smtp:)<?([^\s,<>]++)', re.I | re.MULTILINE
)


def journaled(root: Part) -> tuple[Part, Part] | None:
    """The envelope and the attached email, if this is a journal report."""
    if len(parts := root.children) != 2 or parts[0].get_content_type() != "text/plain":
        return None
    envelope, email = parts
    if email.get_content_type() not in ("message/rfc822", "application/octet-stream"):
        return None
    is_marked = any(mark in root for mark in _MARKS)
    is_marked |= root.field("content-identifier").lower().startswith("exjournal")
    return (envelope, email) if is_marked or _is_envelope(envelope.decoded()) else None


def _is_envelope(text: bytes) -> bool:
    return bool(_ENVELOPE.match(text)) and all(
        b": " in line for line in text.split(b"\n") if line.strip()
    )


def unnamed_recipients(envelope: str, header: str) -> list[str]:
    """The addresses that got the email although its own header doesn't name them."""
    named = set(re.split(r"[\s<>,;:\"]+", header.lower()))
    return [a for a in dict.fromkeys(_RECIPIENT.findall(envelope)) if a.lower() not in named]
