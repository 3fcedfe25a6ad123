"""Stored mail in any common form, read as a stream of emails to decode."""

from corefer.mail.sources.raw import Raw, decode
from corefer.mail.sources.reading import find_emails

__all__ = ["Raw", "decode", "find_emails"]
