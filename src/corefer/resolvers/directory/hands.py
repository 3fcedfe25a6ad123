"""Hands: the cards of one thread, made from its stored sketch whenever a pass needs them."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from corefer.resolvers.directory.cards import (
    BLANK,
    IN_BODY,
    Card,
    Deck,
    lone_card,
    read_addresses,
)
from corefer.resolvers.directory.sketches import Envelope, Sketch
from corefer.resolvers.directory.tables import Table
from corefer.resolvers.directory.wordings import Wordings

_decode = msgspec.msgpack.Decoder(Sketch).decode


@dataclass(frozen=True, slots=True)
class Hand:
    """`seats` has a card for each of the sketch's uses, and `clued` also for its wordings.

    `lone` are the cards that belong to this thread alone.
    """

    thread: int
    sketch: Sketch
    seats: list[Card]
    clued: list[Card | None]
    lone: list[Card]

    def seated(self, envelope: Envelope) -> list[Card]:
        return [self.seats[seat] for seat in envelope.seats]

    def chained(self) -> Iterator[list[Card]]:
        """The distinct cards of each chain that has several."""
        for part in self.sketch.parts:
            if len(part.clues) > 1:
                found = (self.clued[clue] for clue in part.clues if clue is not None)
                if len(cards := list(dict.fromkeys(filter(None, found)))) > 1:
                    yield cards


def seat_counts(sketch: Sketch) -> Counter[int]:
    return Counter(seat for envelope in sketch.envelopes for seat in envelope.seats)


class Sketches:
    """The threads so far. `numbered` is the first number that no card of theirs can have."""

    def __init__(self, database: sqlite3.Connection) -> None:
        columns = "thread INTEGER PRIMARY KEY, first INTEGER, sketch BLOB"
        self._table = Table(database, "sketches", columns, batch=1)
        self.count = self.numbered = 0

    def add(self, sketch: Sketch) -> None:
        stored = msgspec.structs.replace(sketch, votes={}, cases={})
        self._table.add(self.count, self.numbered, msgspec.msgpack.encode(stored))
        self.count += 1
        self.numbered += len(sketch.uses) + len(sketch.wordings)

    def read(self, *, last_time: bool = False) -> Iterator[tuple[int, int, Sketch]]:
        """Each thread's number, its first card's, and its sketch. The last pass frees the room."""
        for thread in range(self.count):
            found = self._table.run("SELECT first, sketch FROM @ WHERE thread = ?", thread)
            ((first, stored),) = found
            if last_time:
                self._table.run("DELETE FROM @ WHERE thread = ?", thread)
            yield thread, first, _decode(stored)


def deal(thread: int, first: int, sketch: Sketch, deck: Deck, wordings: Wordings) -> Hand:
    lone: dict[object, Card] = {}
    seats, counts = [], seat_counts(sketch)
    for position, use in enumerate(sketch.uses):
        if (card := deck.of[use]).number >= BLANK:
            blank, key = card, (card.type, card.name)
            if key not in lone:
                lone[key] = lone_card(first + position, *key, thread)
            card = lone[key]
            card.shared |= blank.shared
            card.headers += counts[position]
        seats.append(card)
    clued: list[Card | None] = [*seats]
    for number, wording in enumerate(sketch.wordings, IN_BODY + first):
        name = deck.unmangled.get(wording.name, wording.name)
        type = wordings.type_of(name, wording.type)
        if type and (type, name) not in lone:
            lone[type, name] = lone_card(number, type, name, thread)
        clued.append(lone.get((type, name)))
    return Hand(thread, sketch, seats, clued, list(lone.values()))


class Strays:
    """Cards of one thread, put aside until the rule for them runs."""

    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        columns = "number INTEGER, thread INTEGER, type, name, headers, shared"
        self._table = Table(database, name, columns, key="number")

    def add(self, card: Card) -> None:
        shared = "\n".join(" ".join(text.split()) for text in card.shared.values())
        self._table.add(card.number, card.thread, card.type, card.name, card.headers, shared)

    def __iter__(self) -> Iterator[Card]:
        rows = self._table.run("SELECT * FROM @ ORDER BY number")
        for number, thread, type, name, headers, shared in rows:
            card = lone_card(number, type, name, thread)
            card.headers = headers
            if shared:
                card.shared = read_addresses(shared.split("\n"))
            yield card
