"""Stored emails that a reader would call one email, in any folder of any mailbox.

They say the same, to the same people, in the same second. Where there is doubt, both are kept.
"""

import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import replace

from corefer.corpus import Message, Participant
from corefer.mail.participants import name_words
from corefer.mail.splitting import read_stored
from corefer.mail.splitting.vocabulary import TAG
from corefer.mail.threads.buckets import Buckets
from corefer.mail.threads.copies import Copy, copy_of, unpack, with_sections
from corefer.mail.threads.fingerprints import GATEWAY_WARNING, exact
from corefer.mail.threads.parsing import Envelope, Parsed
from corefer.mail.threads.store import Linked, Store

_Pairs = list[tuple[Copy, Copy]]


class Duplicates:
    """Each email is looked up by its Message-ID and by a hash of its text."""

    def __init__(self, database: sqlite3.Connection, store: Store) -> None:
        self._seen = Buckets(database, "seen", "email")
        self._store = store

    def first_copy(self, email: Parsed) -> tuple[int, Linked] | None:
        """The earlier email that this one repeats, and its number."""
        copies: list[Copy] = []
        for number in dict.fromkeys(n for key in email.keys for (n,) in self._seen.latest(key)):
            copies = copies or [unpack(copy.packed, -1) for copy in email.copies]
            earlier = self._store.linked(number)
            if len(copies) == len(earlier.messages):
                pairs = [(a.copy, b) for a, b in zip(earlier.messages, copies, strict=True)]
                if _is_one_email(pairs, earlier.envelope, email.envelope):
                    return number, earlier
        return None

    def remember(self, number: int, email: Parsed) -> None:
        self._seen.add(email.keys, number)

    def merge(self, number: int, earlier: Linked, email: Parsed) -> None:
        """Give the earlier email what only this copy has, such as a Bcc or an attachment."""
        for place, (kept, ranked) in enumerate(zip(earlier.messages, email.copies, strict=True)):
            if merged := _merged(kept.copy, unpack(ranked.packed, -1)):
                self._store.replace_copy(number, place, merged)
        self._store.add_to_envelope(number, email.envelope)


def _is_one_email(pairs: _Pairs, first: Envelope, second: Envelope) -> bool:
    """Exports give each copy a new Message-ID, and some programs give all their mail the same."""
    a, b = pairs[0]
    has_same_id = first.id is not None and first.id == second.id
    if a.moments != b.moments:
        return False
    if not a.moments and (first.id != second.id or a.message.date != b.message.date):
        return False
    if not (has_same_id or _is_part(first.references, second.references)):
        return False
    return (
        _is_part(first.checksums, second.checksums)
        and _is_part(a.message.attachments, b.message.attachments)
        and _has_same_people(a.message, b.message, has_same_id)
        and _subject(a, has_same_id) == _subject(b, has_same_id)
        and all(exact(x.header) == exact(y.header) for x, y in pairs[1:])
        and all(_says_the_same(x, y, has_same_id) for x, y in pairs)
    )


def _is_part(a: Iterable[object], b: Iterable[object]) -> bool:
    """Whether one has all that the other has."""
    return set(a) <= set(b) or set(b) <= set(a)


def _subject(copy: Copy, has_same_id: bool) -> str:
    subject = copy.message.subject or ""
    return exact(TAG.sub("", subject) if has_same_id else subject)


def _says_the_same(a: Copy, b: Copy, has_same_id: bool) -> bool:
    """On the way to one reader, a list or a gateway may have added a footer or a warning."""
    if a.content == b.content or exact(a.content) == exact(b.content):
        return True
    short, long = sorted((a, b), key=lambda copy: len(copy.content))
    bodies = {exact(GATEWAY_WARNING.sub("", f"\n{c.body}")).removesuffix(" --") for c in (a, b)}
    return has_same_id and len(bodies) == 1 and exact(short.content) in exact(long.content)


def _has_same_people(a: Message, b: Message, has_same_id: bool) -> bool:
    """Only the sender's copy has the Bcc, and a blind reader's may have their own."""
    if not _is_part(*(name_words((m.sender and m.sender.name) or "") for m in (a, b))):
        return False  # a ticket system writes for many people from one address
    for role in ("from", "to", "cc", "bcc"):
        ours, theirs = ([p for p in m.participants if p.role == role] for m in (a, b))
        if role == "bcc" and (has_same_id or not (ours and theirs)):
            continue
        if not (_are_among(ours, theirs) and _are_among(theirs, ours)):
            return False
    return True


def _are_among(people: Sequence[Participant], others: Sequence[Participant]) -> bool:
    """A name counts only where one of the two has no address, as in mail from readpst."""
    addresses, names = {p.address for p in others}, {p.name for p in others}
    unaddressed = {p.name for p in others if not p.address}
    return all(
        p.address in addresses or p.name in unaddressed if p.address else p.name in names
        for p in people
    )


def _merged(kept: Copy, other: Copy) -> Copy | None:
    """The two as one, or None if the other has nothing more."""
    header, message = kept.header, kept.message
    if not kept.is_quoted and header != other.header:
        header, message = read_stored(_merged_fields(header, other.header))
    attachments = max(kept.message.attachments, other.message.attachments, key=len)
    fuller = kept
    if kept.content != other.content and len(exact(other.content)) > len(exact(kept.content)):
        fuller = other
    if (header, attachments, fuller) == (kept.header, kept.message.attachments, kept):
        return None
    message = replace(message, attachments=attachments)
    merged = copy_of(*with_sections(header, fuller.body, fuller.footer, message))
    return replace(merged, moments=kept.moments, is_quoted=kept.is_quoted, writer=kept.writer)


def _merged_fields(kept: str, other: str) -> list[tuple[str, str]]:
    """The fields of two stored headers. Of two spellings of the same people, the longer stays."""
    fields = [(label, value) for label, _, value in (f.partition(": ") for f in kept.split("\n"))]
    for label, _, value in (line.partition(": ") for line in other.split("\n")):
        places = [n for n, field in enumerate(fields) if field[0].lower() == label.lower()]
        if label.lower() == "bcc" or len(places) != 1:
            if not any(value in fields[place][1] for place in places):
                fields.append((label, value))
        elif label.lower() not in ("date", "subject") and len(value) > len(fields[places[0]][1]):
            fields[places[0]] = label, value
    return fields
