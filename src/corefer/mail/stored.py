"""An email as a mailbox stores it, decoded but not yet split into messages."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from corefer.corpus import Source

_MOZILLA_EXPUNGED = 0x0008


@dataclass(frozen=True, slots=True)
class Attachment:
    """An attached PDF, DOCX or RTF file, with its text or else the `problem` that it has."""

    name: str
    text: str = ""
    textless_pages: tuple[int, ...] = ()
    problem: str = ""


@dataclass(frozen=True, kw_only=True)
class Email:
    """`headers` are all fields in their stored order, decoded and unfolded; pasted text has none.

    `body` is plain text with `\\n` line ends. `mailbox` names its owner or archive, and `folders`
    is the path below that, or the mail's labels. `checksums` stand for what the text doesn't show:
    the content of attachments and the targets of links. `attachments` are the names of all, and
    `files` those that were opened, if that was asked for.
    """

    source: Source
    mailbox: str
    folders: tuple[str, ...] = ()
    headers: tuple[tuple[str, str], ...] = ()
    body: str = ""
    attachments: tuple[str, ...] = ()
    checksums: frozenset[int] = frozenset()
    files: tuple[Attachment, ...] = ()

    def header(self, name: str) -> str:
        """The first value of a field, whose name is given in lower case; empty if absent."""
        return self._firsts.get(name, "")

    @property
    def is_expunged(self) -> bool:
        """Whether Thunderbird has deleted or moved it, and left it in the file until compacting."""
        with suppress(ValueError):
            return bool(int(self.header("x-mozilla-status") or "0", 16) & _MOZILLA_EXPUNGED)
        return False

    @cached_property
    def _firsts(self) -> dict[str, str]:
        return {key.lower(): value for key, value in reversed(self.headers)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Unreadable:
    """A file or an entry that is no email, and why. The reason ends with the remedy, if any."""

    source: Source
    reason: str
    is_encrypted: bool = False
