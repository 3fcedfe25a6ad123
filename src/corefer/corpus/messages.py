"""What a document knows about itself when it is an email."""

from dataclasses import dataclass
from typing import Literal

from corefer.corpus.frozen import freeze

Range = tuple[int, int]
"""Character offsets into a text: the start, and the end, which is not included."""

Role = Literal["from", "to", "cc", "bcc"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Participant:
    """A sender or recipient. `ranges` are the places where the header names them."""

    role: Role
    name: str | None = None
    address: str | None = None
    ranges: tuple[Range, ...] = ()

    def __post_init__(self) -> None:
        if type(self.ranges) is not tuple:  # a mailbox makes millions, so the call is saved
            freeze(self, "ranges")


@dataclass(frozen=True, slots=True, kw_only=True)
class Message:
    """The sections and header fields of one email. A part that is absent is None.

    Where a reply was written between quoted lines, two messages take turns. `gaps` are then the
    ranges within `body` that are the other's. `date` is as the header writes it. `speaker` is the
    short name that an email corpus gives to the author. `attachments` are file names.
    """

    header: Range | None = None
    body: Range | None = None
    footer: Range | None = None
    gaps: tuple[Range, ...] = ()
    sender: Participant | None = None
    recipients: tuple[Participant, ...] = ()
    date: str | None = None
    subject: str | None = None
    speaker: str | None = None
    attachments: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        freeze(self, "gaps", "recipients", "attachments")

    @property
    def body_parts(self) -> tuple[Range, ...]:
        """The body without its gaps."""
        if self.body is None:
            return ()
        edges = (self.body[0], *(edge for gap in self.gaps for edge in gap), self.body[1])
        return tuple(zip(edges[::2], edges[1::2], strict=True))

    @property
    def participants(self) -> tuple[Participant, ...]:
        """The sender, if known, then the recipients."""
        return (self.sender, *self.recipients) if self.sender else self.recipients
