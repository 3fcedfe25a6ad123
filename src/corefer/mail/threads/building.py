"""From parsed emails to the bundles of their threads. It is the part that needs the whole input."""

import sqlite3
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from corefer.corpus import Source
from corefer.exceptions import warn
from corefer.mail.threads import groups
from corefer.mail.threads.bundles import bundle
from corefer.mail.threads.duplicates import Duplicates
from corefer.mail.threads.linking import link_by_headers, link_by_messages
from corefer.mail.threads.parsing import LeftOut, unpack_email
from corefer.mail.threads.results import DroppedThread, place_of
from corefer.mail.threads.store import Store


class Threader:
    """Add every email, go through `identify` and `link`, and then take the `bundles`."""

    def __init__(self, database: sqlite3.Connection, *, drop_duplicates: bool) -> None:
        self._database, self._drop_duplicates = database, drop_duplicates
        self._store = Store(database)
        self._duplicates = Duplicates(database, self._store)
        self._threads = groups.Groups(0)

    def add(self, source: Source, parsed: bytes) -> DroppedThread | None:
        """Take a result of `parse_email`. A duplicate that is kept is a thread of its own."""
        email = unpack_email(parsed)
        if isinstance(email, LeftOut):
            return _dropped(email, source)
        found = self._duplicates.first_copy(email)
        if found and self._drop_duplicates:
            number, first = found
            self._duplicates.merge(number, first, email)
            detail = f"a copy of {place_of(first.source)}"
            return _dropped(LeftOut("duplicate", detail, first.top.message.subject), source)
        number = self._store.add(source, email, is_linked=found is None)
        if found is None:
            self._duplicates.remember(number, email)
        return None

    @property
    def copies(self) -> int:
        """How many steps `identify` takes."""
        return self._store.copies_to_link

    def identify(self) -> Iterator[None]:
        self._threads = groups.Groups(self._store.emails)
        return link_by_messages(self._store, self._threads)

    def link(self) -> Iterator[None]:
        yield from link_by_headers(self._store, self._threads)
        if self._threads.refusals:
            warn(
                f"a thread would have had more than {groups.LARGEST:,} emails, and was cut. Its"
                " parts may quote the same message."
            )
        self._database.execute("CREATE TABLE members (email INTEGER PRIMARY KEY, is_repeat, first)")
        self._database.executemany(  # in a function that SQLite calls, Ctrl-C would be an error
            "INSERT INTO members VALUES (:n, :n NOT IN (SELECT email FROM links), :first)",
            ({"n": n, "first": self._threads.first(n)} for n in range(self._store.emails)),
        )

    def count_threads(self) -> int:
        query = "SELECT count(*) FROM members WHERE email = first"
        return int(self._database.execute(query).fetchone()[0])

    def bundles(self) -> Iterator[bytes]:
        """In the order of each thread's first email. Duplicates that were kept come last."""
        self._database.execute("CREATE TABLE names (name TEXT PRIMARY KEY, uses) WITHOUT ROWID")
        query = "SELECT first, email FROM members ORDER BY is_repeat, first, email"
        for first, members in groupby(self._database.execute(query), itemgetter(0)):
            name = self._new_name(self._store.linked(first, 0).source)
            yield bundle(name, [number for _, number in members], self._store)

    def _new_name(self, first: Source) -> str:
        """A thread is named after its first stored email, so the name holds when mail is added."""
        name = "_".join(place_of(first).replace(";", " ").split())
        use = "INSERT INTO names VALUES (?, 1) ON CONFLICT (name) DO UPDATE SET uses = uses + 1"
        while True:
            self._database.execute(use, (name,))
            query = "SELECT uses FROM names WHERE name = ?"
            if (uses := self._database.execute(query, (name,)).fetchone()[0]) == 1:
                return name
            name = f"{name}~{uses}"


def _dropped(why: LeftOut, source: Source) -> DroppedThread:
    return DroppedThread(
        reason=why.reason, detail=why.detail, subject=why.subject or None, emails=(source,)
    )
