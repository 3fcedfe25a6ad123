"""Stored emails that are copies of one another, in any folder of any mailbox."""

import sqlite3

from corefer.mail.threads.buckets import Buckets
from corefer.mail.threads.copies import Copy, unpack
from corefer.mail.threads.fingerprints import key_of, share_within, shingles
from corefer.mail.threads.parsing import Parsed
from corefer.mail.threads.store import Linked, Store

_HOUR = 3600


class Duplicates:
    """Each email is looked up by its Message-ID and by a hash of its words."""

    def __init__(self, database: sqlite3.Connection, store: Store) -> None:
        self._seen = Buckets(database, "seen", "email")
        self._store = store

    def first_copy(self, email: Parsed) -> Linked | None:
        """The earlier email that this one repeats."""
        own = None
        for key in email.keys:
            for (number,) in self._seen.latest(key):
                own, earlier = own or unpack(email.copies[0].packed, -1), self._store.own(number)
                if key == email.id_key:
                    is_repeat = _is_resent(own, earlier.own)
                else:
                    is_elsewhere = email.envelope.place != earlier.envelope.place
                    is_repeat = _is_copied(own, earlier.own, is_elsewhere)
                if is_repeat:
                    return earlier
        return None

    def remember(self, number: int, email: Parsed) -> None:
        self._seen.add(email.keys, number)


def _is_resent(a: Copy, b: Copy) -> bool:
    """A list adds a footer to a message. Some programs give all their mail one Message-ID."""
    if a.moments != b.moments:
        return False
    short, long = sorted((a.fingerprint.words, b.fingerprint.words), key=len)
    return short == long or share_within(shingles(short), shingles(long)) >= 0.9


def _is_copied(a: Copy, b: Copy, is_elsewhere: bool) -> bool:
    """Exports give each copy a new Message-ID, and some shift its time by a zone."""
    if a.message.attachments and b.message.attachments not in ((), a.message.attachments):
        return False
    if not (_has_same_reader(a, b) and _is_same_sender(a, b)):
        return False
    if not (a.moments and b.moments):
        return a.message.date == b.message.date
    gap = abs(a.moments[0].timestamp() - b.moments[0].timestamp())
    return gap == 0 or (is_elsewhere and gap <= 14 * _HOUR and gap % _HOUR == 0)


def _is_same_sender(a: Copy, b: Copy) -> bool:
    if a.message.sender is None or b.message.sender is None:
        return a.message.sender is b.message.sender
    return not key_of(a.message.sender).isdisjoint(key_of(b.message.sender))


def _has_same_reader(a: Copy, b: Copy) -> bool:
    """Whether the first recipient of one is among the other's. A form letter's is not."""
    if not (a.message.recipients and b.message.recipients):
        return True
    first = key_of(a.message.recipients[0])
    return any(not first.isdisjoint(key_of(person)) for person in b.message.recipients)
