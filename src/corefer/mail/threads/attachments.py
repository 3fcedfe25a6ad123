"""A thread's attachments as documents of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from corefer.corpus import Document, Message, Source
from corefer.mail.stored import Attachment
from corefer.mail.threads.copies import Copy
from corefer.mail.threads.store import Linked


def with_attachments(
    messages: Sequence[Document], copies: Sequence[Copy], emails: Sequence[Linked]
) -> Iterator[Document]:
    """The messages, which were made from `copies`, and then each attached text once.

    A text goes with the earliest email that has it. A message's metadata says why a file gave none.
    """
    places = {copy.email: at for at, copy in enumerate(copies) if not copy.is_quoted}
    files: dict[int, list[Attachment]] = {}
    sources: dict[tuple[int, Attachment], Source] = {}
    for number, email in sorted(enumerate(emails), key=lambda pair: pair[1].top.moments[:1]):
        at = places.get(number, places.get(email.top.email, 0))
        files.setdefault(at, []).extend(email.envelope.files)
        sources |= {(at, file): email.source for file in email.envelope.files}
    for at, message in enumerate(messages):
        unread = {file.name: file.problem for file in files.get(at, ()) if file.problem}
        metadata = {**message.metadata, "attachments_not_read": unread}
        yield replace(message, metadata=metadata) if unread else message
    seen = {""}
    for at, attached in files.items():
        for number, file in enumerate(attached, 1):
            if file.text not in seen:
                seen.add(file.text)
                yield replace(_document(messages[at], number, file), source=sources[at, file])


def _document(message: Document, number: int, file: Attachment) -> Document:
    """Whoever sent a file need not have written it, so it has a date but no sender."""
    metadata = {
        "date": message.metadata.get("date"),
        "attachment": file.name,
        "attached_to": message.id,
        "pages_without_text": list(file.textless_pages),
    }
    date = message.message.date if message.message else None
    return replace(
        message,
        id=f"{message.id}/attachment-{number}",
        text=file.text,
        message=Message(body=(0, len(file.text)), date=date, subject=file.name),
        metadata={key: value for key, value in metadata.items() if value},
    )
