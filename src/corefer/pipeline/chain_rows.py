"""What the tables and the graph say of each chain, and of each entry of the directory."""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from corefer.corpus import Kind
from corefer.directory import DirectoryEntry

_OF_AN_ENTRY = "name", "type", "sent", "received", "organisation", "addresses"


class ChainRow(NamedTuple):
    """A chain, or a sender or recipient whom no chain mentions. The dates are its mentions'."""

    id: str
    name: str | None
    type: str | None
    kind: Kind
    mentions: int
    documents: int
    first_date: str | None = None
    last_date: str | None = None
    sent: int | None = None
    received: int | None = None
    organisation: str | None = None
    addresses: str | None = None


class ChainRows:
    """The rows, in a database. An entry has the last word on what the chain with its id is."""

    def __init__(
        self,
        database: sqlite3.Connection,
        chains: Iterable[ChainRow],
        entries: Iterable[DirectoryEntry],
    ) -> None:
        self._execute = database.execute
        self._execute(f"CREATE TABLE chain_rows ({', '.join(ChainRow._fields)}, UNIQUE (id))")
        insert = f"INSERT INTO chain_rows VALUES ({', '.join('?' * len(ChainRow._fields))})"
        changes = ", ".join(f"{column} = excluded.{column}" for column in _OF_AN_ENTRY)
        for row in chains:
            self._execute(insert, row)
        for row in map(_row_of, entries):
            self._execute(f"{insert} ON CONFLICT (id) DO UPDATE SET {changes}", row)

    def __iter__(self) -> Iterator[ChainRow]:
        """Those with the most mentions first."""
        query = "SELECT * FROM chain_rows ORDER BY mentions DESC, rowid"
        return map(ChainRow._make, self._execute(query))

    def __getitem__(self, id: str) -> ChainRow:
        (row,) = self._execute("SELECT * FROM chain_rows WHERE id = ?", (id,))
        return ChainRow._make(row)


def _row_of(entry: DirectoryEntry) -> ChainRow:
    return ChainRow(entry.id, entry.name, entry.type, "entity", mentions=0, documents=0)._replace(
        sent=entry.sent,
        received=entry.received,
        organisation=entry.organisation,
        addresses="; ".join(entry.addresses) or None,
    )
