"""Builders of stored mail."""

import io
import zipfile

from corefer.mail.sources import decode, find_emails
from corefer.mail.stored import Unreadable
from corefer.text.limits import current_limits

SEPARATOR = b"From ann@x.example Mon Jan  5 10:00:00 2015\n"


def read_emails(path, limits=None):
    limits = limits or current_limits()
    found = find_emails(path, limits)
    return (decode(raw, source, limits) for source, raw in found if raw.form != "passed_over")


def stored(body="Hello\n", **fields):
    """An email's bytes. `Content_Type="x"` becomes the field `Content-Type: x`."""
    fields = {"Message_ID": "<1@x.example>", "From": "ann@x.example", "Subject": "Plan", **fields}
    lines = [f"{name.replace('_', '-')}: ".encode() + _bytes(v) for name, v in fields.items()]
    return b"\n".join([*lines, b"", _bytes(body)])


def _bytes(text):
    return text if isinstance(text, bytes) else text.encode()


def mbox(*emails, separator=SEPARATOR):
    return b"".join(separator + email + b"\n" for email in emails)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def outcomes(path, *limits):
    """The body of each email, and `!` with the reason for each thing that is none."""
    return [
        f"!{item.reason}" if isinstance(item, Unreadable) else item.body
        for item in read_emails(path, *limits)
    ]
