"""A run's parsed emails, on disk. Emails and copies are numbered from 0, as they were read."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from corefer.corpus import Source
from corefer.mail.threads.buckets import digest
from corefer.mail.threads.copies import Copy, pack, unpack
from corefer.mail.threads.identity import Original
from corefer.mail.threads.parsing import GMAIL_THREAD, STORED, Envelope, Parsed, moment_of

_REMEMBERED = 8 << 20  # bytes of packed copies; each is compared with several others

# An email's copies run from `first_copy` to before `end_copy`. Only emails that are to be linked
# have rows in `links`, `replies` and `ranks`. A copy that isn't in `repeats` is its own original.
_TABLES = """
    CREATE TABLE emails (email INTEGER PRIMARY KEY, first_copy, end_copy, label);
    CREATE TABLE copies (copy INTEGER PRIMARY KEY, email, packed);
    CREATE TABLE ranks (copy INTEGER PRIMARY KEY, tier, fullness);
    CREATE TABLE repeats (email, original, copy, PRIMARY KEY (email, original)) WITHOUT ROWID;
    CREATE TABLE links (
        email INTEGER PRIMARY KEY, id INTEGER, subject INTEGER, moment REAL, has_references
    );
    CREATE TABLE replies (email INTEGER, id INTEGER);
"""


class Label(msgspec.Struct, array_like=True):
    source: Source
    envelope: Envelope


@dataclass(eq=False, slots=True)
class Linked:
    """A stored email, and the messages that it holds: its own, then those that it quotes."""

    source: Source
    envelope: Envelope
    messages: list[Original]

    @property
    def top(self) -> Copy:
        """The message that the email's sender wrote, as against those that it quotes."""
        return self.messages[0].copy


_LABEL = msgspec.json.Decoder(Label)


class Store:
    def __init__(self, database: sqlite3.Connection) -> None:
        database.executescript(_TABLES)
        self.database = database
        self.emails = self.copies_to_link = self._copies = 0
        self._remembered: dict[int, Copy] = {}
        self._remembered_bytes = 0

    def add(self, source: Source, email: Parsed, *, is_linked: bool) -> int:
        number, envelope = self.emails, email.envelope
        copies = list(enumerate(email.copies, self._copies))
        label = msgspec.json.encode(Label(source, envelope))
        execute, execute_many = self.database.execute, self.database.executemany
        execute(
            "INSERT INTO emails VALUES (?, ?, ?, ?)",
            (number, self._copies, self._copies + len(copies), label),
        )
        execute_many(
            "INSERT INTO copies VALUES (?, ?, ?)", [(n, number, bytes(c.packed)) for n, c in copies]
        )
        self.emails, self._copies = number + 1, self._copies + len(copies)
        if is_linked:
            self.copies_to_link += len(copies)
            execute_many(
                "INSERT INTO ranks VALUES (?, ?, ?)", [(n, c.tier, c.fullness) for n, c in copies]
            )
            self._add_replies(number, [*envelope.references, *envelope.conversations])
            is_threaded = any(id.startswith(GMAIL_THREAD) for id in envelope.conversations)
            is_threaded |= bool(envelope.references)
            execute(
                "INSERT INTO links VALUES (?, ?, ?, ?, ?)",
                (number, _key(envelope.id), _key(email.subject), email.moment, is_threaded),
            )
        return number

    def _add_replies(self, number: int, ids: list[str]) -> None:
        rows = [(number, digest(id)) for id in dict.fromkeys(ids)]
        self.database.executemany("INSERT INTO replies VALUES (?, ?)", rows)

    def add_to_envelope(self, number: int, other: Envelope) -> None:
        """Give an email the ties, checksums and attachments that only its duplicate has."""
        label = _LABEL.decode(self.packed_email(number)[0])
        envelope = label.envelope
        references = [id for id in other.references if id not in envelope.references]
        conversations = [id for id in other.conversations if id not in envelope.conversations]
        if references or conversations or len(other.checksums) > len(envelope.checksums):
            self._add_replies(number, references + conversations)
            envelope.references += references
            envelope.conversations += conversations
            envelope.checksums = max(envelope.checksums, other.checksums, key=len)
            envelope.files = max(envelope.files, other.files, key=len)
            change = "UPDATE emails SET label = ? WHERE email = ?"
            self.database.execute(change, (msgspec.json.encode(label), number))

    def replace_copy(self, email: int, place: int, copy: Copy) -> None:
        """Change one of an email's messages, before any copy has been identified."""
        number = self.packed_email(email)[1][place]
        self.database.execute("UPDATE copies SET packed = ? WHERE copy = ?", (pack(copy), number))
        self._remembered.pop(number, None)

    def by_precedence(self) -> Iterator[tuple[int, bool]]:
        """The copies to link, and whether each is a stored email's own."""
        query = "SELECT copy, tier = ? FROM ranks ORDER BY tier, fullness DESC, copy"
        return self.database.execute(query, (STORED,))

    def packed_copy(self, number: int) -> tuple[bytes, int]:
        """A copy, and the number of its email."""
        query = "SELECT packed, email FROM copies WHERE copy = ?"
        row: tuple[bytes, int] = self.database.execute(query, (number,)).fetchone()
        return row

    def copy(self, number: int) -> Copy:
        if (copy := self._remembered.get(number)) is None:
            packed, email = self.packed_copy(number)
            self._remembered_bytes += len(packed)
            if self._remembered_bytes > _REMEMBERED:
                self._remembered, self._remembered_bytes = {}, len(packed)
            copy = self._remembered[number] = unpack(packed, email)
        return copy

    def identify(self, number: int, original: int) -> None:
        """Note that a copy is of the message that another stands for."""
        copy = self.copy(number)
        self.database.execute(
            "INSERT INTO repeats VALUES (?, ?, ?)", (copy.email, original, number)
        )
        if not copy.is_quoted:
            known = self.copy(original)
            self.database.execute(
                "UPDATE links SET subject = ?, moment = ? WHERE email = ?",
                (_key(known.fingerprint.subject), moment_of(known), copy.email),
            )

    def holds(self, email: int, original: int) -> bool:
        """Whether a copy of this message was found in the email."""
        query = "SELECT 1 FROM repeats WHERE email = ? AND original = ?"
        return self.copy(original).email == email or bool(
            self.database.execute(query, (email, original)).fetchone()
        )

    def packed_email(self, number: int) -> tuple[bytes, list[int]]:
        """An email's `Label`, and the copies that stand for its messages."""
        execute = self.database.execute
        query = "SELECT label, first_copy, end_copy FROM emails WHERE email = ?"
        label, first, end = execute(query, (number,)).fetchone()
        repeats = dict(execute("SELECT copy, original FROM repeats WHERE email = ?", (number,)))
        return label, [repeats.get(copy, copy) for copy in range(first, end)]

    def linked(self, number: int, most: int | None = None) -> Linked:
        packed, copies = self.packed_email(number)
        label = _LABEL.decode(packed)
        return Linked(label.source, label.envelope, [Original(self.copy(n)) for n in copies[:most]])

    def without_quoted(self, number: int) -> Linked:
        """An email without the messages that it quotes."""
        return self.linked(number, 1)


def _key(text: str | None) -> int | None:
    return digest(text) if text else None
