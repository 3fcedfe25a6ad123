"""The directory of a mailbox of any size: sketches go in, linked chains and entries come out."""

import heapq
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count, groupby
from operator import itemgetter

import msgspec

from corefer.corpus import Chain, Kind
from corefer.exceptions import warn
from corefer.resolvers.directory.cards import Deck
from corefer.resolvers.directory.corrections import Corrections
from corefer.resolvers.directory.entries import DirectoryEntry
from corefer.resolvers.directory.hands import Sketches, seat_counts
from corefer.resolvers.directory.identities import Identities, Progress
from corefer.resolvers.directory.labels import name_of
from corefer.resolvers.directory.parties import Party
from corefer.resolvers.directory.pieces import pieces_of
from corefer.resolvers.directory.sketches import Sketch, Use, unpack
from corefer.resolvers.directory.tables import Table
from corefer.resolvers.directory.tallies import Tallies
from corefer.resolvers.directory.uses import EntryType
from corefer.resolvers.directory.wordings import Usage

_LARGEST = 10  # chains of each kind that the store can name

_encode = msgspec.msgpack.encode
_title = msgspec.msgpack.Decoder(tuple[str, tuple[str, ...]]).decode
_entry = msgspec.msgpack.Decoder(DirectoryEntry).decode


@dataclass(slots=True)
class Counts:
    """A span in several chains counts once in `spans`, and in `mentions` once for each."""

    documents: int = 0
    mentions: int = 0
    spans: int = 0
    chains: int = 0


@dataclass(frozen=True, slots=True)
class LinkedChain:
    """`parts` has a JSON array of `Placed` for each thread. Read it before the next chain."""

    label: str
    name: str
    addresses: tuple[str, ...]
    parts: Iterator[bytes]

    def whole(self) -> Chain:
        mentions = tuple(placed.to_mention() for part in self.parts for placed in unpack(part))
        return Chain(self.label, mentions, name=self.name, addresses=self.addresses)


@dataclass(slots=True)
class _Growing:
    """A party's chain. `row` is its first piece's, and `name` serves if the party has none."""

    number: int
    row: int
    kind: Kind
    name: str
    size: int = 0


class DirectoryStore:
    """Give it an empty database, `add` each thread, `finish`, and then read from it.

    Memory holds a record for each distinct name and address, and none for a thread or a mention.
    """

    def __init__(
        self, database: sqlite3.Connection, corrections: Corrections | None = None
    ) -> None:
        self.counts = Counts()
        self._database, self._corrections = database, corrections
        self._sketches, self._usage = Sketches(database), Usage(database)
        self._met: dict[Use, tuple[int, int]] = {}
        self._largest: dict[Kind, list[tuple[int, int]]] = defaultdict(list)
        # A chain's first piece has its name and addresses as a title.
        self._pieces = Table(database, "pieces", "chain INTEGER, title, mentions", batch=1_000)
        columns = "type, threads, sent, mentions, name, entry"
        self._entries = Table(database, "entries", columns, batch=1_000)

    def add(self, sketch: Sketch) -> None:
        self.counts.documents += len(sketch.envelopes)
        self.counts.spans += sketch.spans
        counts = seat_counts(sketch)
        for position, use in enumerate(sketch.uses):
            first, count = self._met.get(use) or (self._sketches.numbered + position, 0)
            self._met[use] = first, count + counts[position]
        self._usage.add(sketch)
        self._sketches.add(sketch)

    def finish(self, progress: Progress | None = None, *, quiet: bool = False) -> None:
        """Link the threads. Unless `quiet`, a correction that matches nobody gets a warning."""
        deck, self._met = Deck(self._met), {}
        identities = Identities(
            self._database, self._sketches, deck, self._usage, self._corrections, progress
        )
        for message in () if quiet else identities.unmatched:
            warn(message)
        tallies = Tallies(identities)
        self._gather(identities, tallies)
        self._list(tallies.rest())
        self._pieces.run("CREATE INDEX pieces_by_chain ON @ (chain)")
        self._database.commit()

    def _gather(self, identities: Identities, tallies: Tallies) -> None:
        """Number the chains as they start. One that later threads may add to is named last."""
        growing: dict[Party, _Growing] = {}
        rows = count(1)
        for hand in identities.hands():
            pieces = pieces_of(hand, identities.parties)
            self._list(tallies.add(hand, pieces))
            for piece, row in zip(pieces, rows, strict=False):
                party, title = piece.party, None
                if party is None or party.is_loose:
                    number = self._next_chain()
                    title = _title_of(party, piece.part.name, piece.part.addresses, tallies)
                    self._rank(number, piece.kind, piece.size)
                else:
                    if party not in growing:
                        growing[party] = _Growing(
                            self._next_chain(), row, piece.kind, piece.part.name
                        )
                    number = growing[party].number
                    growing[party].size += piece.size
                self._pieces.add(number, title, piece.mentions)
                self.counts.mentions += piece.size
        for party, own in growing.items():
            title = _title_of(party, own.name, (), tallies)
            self._pieces.run("UPDATE @ SET title = ? WHERE rowid = ?", title, own.row)
            self._rank(own.number, own.kind, own.size)

    def _next_chain(self) -> int:
        self.counts.chains += 1
        return self.counts.chains - 1

    def _rank(self, number: int, kind: Kind, size: int) -> None:
        largest = self._largest[kind]
        (heapq.heappush if len(largest) < _LARGEST else heapq.heappushpop)(largest, (size, -number))

    def _list(self, entries: Iterable[DirectoryEntry]) -> None:
        for e in entries:
            self._entries.add(e.type, e.threads, e.sent, e.mentions, e.name, _encode(e))

    def chains(self) -> Iterator[LinkedChain]:
        """In the order of their first mentions, and numbered from 0."""
        return _linked(
            self._pieces.run("SELECT chain, title, mentions FROM @ ORDER BY chain, rowid")
        )

    def largest(self, kind: Kind) -> Iterator[LinkedChain]:
        """The chains of a kind with the most mentions, and of two equals the earlier first."""
        for _, negated in sorted(self._largest[kind], reverse=True):
            query = "SELECT chain, title, mentions FROM @ WHERE chain = ? ORDER BY rowid"
            yield from _linked(self._pieces.run(query, -negated))

    def entries(self, type: EntryType | None = None) -> Iterator[DirectoryEntry]:
        """People, then organisations, and in each those with the most threads first."""
        rows = self._entries.run(
            "SELECT entry FROM @ WHERE type = coalesce(?, type)"
            " ORDER BY type DESC, threads DESC, sent DESC, mentions DESC, name, rowid",
            type,
        )
        return (_entry(entry) for (entry,) in rows)


def _title_of(
    party: Party | None, name: str, addresses: tuple[str, ...], tallies: Tallies
) -> bytes:
    return _encode(
        (name_of(party) or name, tallies.addresses(party)) if party else (name, addresses)
    )


def _linked(rows: Iterable[tuple[int, bytes, bytes]]) -> Iterator[LinkedChain]:
    return (_chain(own) for _, own in groupby(rows, itemgetter(0)))


def _chain(rows: Iterator[tuple[int, bytes, bytes]]) -> LinkedChain:
    number, title, mentions = next(rows)
    return LinkedChain(str(number), *_title(title), chain([mentions], map(itemgetter(2), rows)))
