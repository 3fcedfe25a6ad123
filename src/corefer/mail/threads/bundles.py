"""A thread's emails as bytes that stand by themselves, and the documents that they give.

A bundle has no number of the run's, so other mail doesn't change it.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC
from functools import cached_property

import msgspec

from corefer.corpus import Document, Source
from corefer.mail.threads.assembling import Thread, assemble
from corefer.mail.threads.attachments import with_attachments
from corefer.mail.threads.copies import Copy, unpack
from corefer.mail.threads.identity import Original
from corefer.mail.threads.store import Label, Linked, Store
from corefer.text.ids import message_id, repeated

_OPENING = 12  # words that tell a quoted message, however much of it is quoted

# A name; each email's label and the places of its messages; each message's copy and its email.
_DECODER = msgspec.json.Decoder(
    tuple[str, list[tuple[Label, list[int]]], list[tuple[msgspec.Raw, int]]]
)


def bundle(name: str, emails: list[int], store: Store) -> bytes:
    place = {number: at for at, number in enumerate(emails)}
    places: dict[int, int] = {}
    labels = [
        (msgspec.Raw(label), [places.setdefault(copy, len(places)) for copy in copies])
        for label, copies in map(store.packed_email, emails)
    ]
    copies = [(msgspec.Raw(copy), place[email]) for copy, email in map(store.packed_copy, places)]
    return msgspec.json.encode((name, labels, copies))


@dataclass(frozen=True)
class Named:
    name: str
    emails: list[Linked]
    thread: Thread

    @classmethod
    def of(cls, bundled: bytes) -> "Named":
        name, labels, copies = _DECODER.decode(bundled)
        messages = [Original(unpack(*copy)) for copy in copies]
        emails = [
            Linked(label.source, label.envelope, [messages[at] for at in places])
            for label, places in labels
        ]
        return cls(name, emails, assemble(emails))

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(email.source for email in self.emails)

    @property
    def subjects(self) -> list[str]:
        """From the oldest message's on."""
        return list(filter(None, (copy.message.subject for copy in reversed(self.thread.messages))))

    @cached_property
    def ids(self) -> list[str]:
        """Each message's id. Of two that would have the same, the older has it."""
        uses: Counter[str] = Counter()
        ids = []
        for id in map(_id_of, reversed(self.thread.messages)):
            uses[id] += 1
            ids.append(repeated(id, uses[id]))
        return ids[::-1]

    def documents(self, *, chronological: bool) -> Iterator[Document]:
        """The messages, and then the attachments that were read."""
        copies = self.thread.messages[:: -1 if chronological else 1]
        return with_attachments(list(self._messages(chronological)), copies, self.emails)

    def _messages(self, chronological: bool) -> Iterator[Document]:
        messages = list(zip(self.ids, self.thread.messages, self.thread.moments, strict=True))
        for id, copy, moment in messages[:: -1 if chronological else 1]:
            email = self.emails[copy.email]
            metadata = {
                "date": moment.isoformat() if moment else None,
                "quoted": copy.is_quoted,
                "message_id": None if copy.is_quoted else email.envelope.id,
                "folders": None if copy.is_quoted else list(email.envelope.folders) or None,
            }
            yield Document(
                id,
                copy.text,
                topic=self.emails[0].envelope.mailbox,
                subtopic=self.name,
                message=copy.message,
                source=email.source,
                metadata={key: value for key, value in metadata.items() if value is not None},
            )


def _id_of(copy: Copy) -> str:
    """From what all copies of a message have. Exports give each copy its own Message-ID.

    A quoted message has the time that its header writes, since its zone is only a guess.
    """
    words, subject, sender = copy.fingerprint
    if copy.is_quoted:
        times = [moment.replace(tzinfo=None) for moment in copy.moments[:1]]
        opening = words.split(maxsplit=_OPENING)[:_OPENING]
        return message_id("quoted", *times, *sorted(sender), subject, *opening)
    times = [moment.astimezone(UTC) for moment in copy.moments[:1]]
    people = (person for person in copy.message.participants if person.role in ("from", "to"))
    names = {(person.address or person.name or "").lower() for person in people}
    return message_id("stored", *times, *sorted(names), subject, words)
