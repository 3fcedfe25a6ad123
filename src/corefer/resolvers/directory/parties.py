"""Parties: sets of cards that stand for one person or organisation, and what keeps two apart."""

import sqlite3
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field

from corefer.resolvers.directory.addresses import Address
from corefer.resolvers.directory.cards import Card
from corefer.resolvers.directory.names import Fit, Name
from corefer.resolvers.directory.tables import Sets, Table

Sides = dict[Hashable, frozenset[Hashable]]


@dataclass(eq=False, slots=True)
class Party:
    """Two parties are different people if they take different sides on any one question.

    `ordered` has the sides that the user gave, and `found` those that the mail shows. A party
    `is_loose` while it is one card of one thread, and is forgotten when that thread is left.
    """

    number: int
    cards: list[Card]
    names: set[Name]
    addresses: set[Address]
    size: int
    is_loose: bool
    ordered: Sides = field(default_factory=dict)
    found: Sides = field(default_factory=dict)

    def __hash__(self) -> int:
        return self.number

    @property
    def is_person(self) -> bool:
        weights = ((c.headers + c.copies) * (1 if c.type == "PER" else -1) for c in self.cards)
        return sum(weights) >= 0

    def fit(self, other: "Party") -> Fit:
        return max((a.fit(b) for a in self.names for b in other.names), default=Fit.NONE)

    def is_split_from(self, other: "Party") -> bool:
        return _opposed(self.ordered, other.ordered)

    def differs_from(self, other: "Party") -> bool:
        return self is not other and (
            self.is_split_from(other)
            or _opposed(self.found, other.found)
            or any(a.contradicts(b) for a in self.names for b in other.names)
        )


def take_sides(sides: Sides, question: Hashable, taken: Iterable[Hashable]) -> None:
    sides[question] = sides.get(question, frozenset()).union(taken)


def _opposed(a: Sides, b: Sides) -> bool:
    return bool(a and b) and any(a[q].isdisjoint(b[q]) for q in a.keys() & b.keys())


def _party(card: Card, *, is_loose: bool) -> Party:
    names = {card.person} if card.person else set()
    return Party(card.number, [card], names, {*card.addresses}, card.copies, is_loose)


class Parties:
    """Every card starts as a party of its own.

    Memory holds the parties that reach beyond a thread. When one takes in a loose card, a like
    card of its own counts it, and the database notes which. `joined` lists the numbers of the
    parties that became one, the lasting one first.
    """

    def __init__(self, database: sqlite3.Connection, cards: Iterable[Card]) -> None:
        self._of = {card.number: _party(card, is_loose=False) for card in cards}
        self._stored = Table(database, "homes", "thread, card, home", key="thread, card")
        self._homes: dict[int, int] = {}
        self._loose: dict[int, Party] = {}
        self.threads = Threads(database)
        self.joined: list[tuple[int, int]] = []

    def visit(self, thread: int | None = None) -> None:
        """Forget the loose parties. With a thread, recall where its cards have gone."""
        self._loose, self._homes = {}, {}
        if thread is not None:
            self._homes.update(
                self._stored.run("SELECT card, home FROM @ WHERE thread = ?", thread)
            )

    def __getitem__(self, card: Card) -> Party:
        number = self._homes.get(card.number, card.number)
        if party := self._of.get(number) or self._loose.get(number):
            return party
        party = self._loose[number] = _party(card, is_loose=True)
        return party

    def __iter__(self) -> Iterator[Party]:
        """All but the loose ones, in the order of their first cards."""
        return iter(dict.fromkeys(self._of[number] for number in sorted(self._of)))

    def cards(self) -> list[Card]:
        return sorted((card for party in self for card in party.cards), key=lambda c: c.number)

    def now(self, party: Party) -> Party:
        """What a party has become."""
        return self[party.cards[0]]

    def is_kept(self, card: Card) -> bool:
        return card.number in self._of or card.number in self._homes

    def keep(self, party: Party) -> Party:
        """Make a party last beyond its thread."""
        if party.is_loose:
            party.is_loose, self._of[party.number] = False, party
            self.threads.add(party, party.cards[0].thread)
        return party

    def join(self, a: Party, b: Party, *, certain: bool = False) -> bool:
        """Make two parties one, unless they differ. A `certain` link yields only to the user."""
        a, b = self.now(a), self.now(b)
        if a is b:
            return True
        if a.is_split_from(b) if certain else a.differs_from(b):
            return False
        if (not b.is_loose, bool(b.addresses), b.size) > (
            not a.is_loose,
            bool(a.addresses),
            a.size,
        ):
            a, b = b, a
        self.keep(a)
        a.size += b.size
        a.names |= b.names
        a.addresses |= b.addresses
        for ours, theirs in ((a.ordered, b.ordered), (a.found, b.found)):
            for question, sides in theirs.items():
                take_sides(ours, question, sides)
        if b.is_loose:
            self._take_in(a, b.cards[0])
        else:
            a.cards += b.cards
            self._of.update((card.number, a) for card in b.cards)
            self.threads.move(b, a)
            self.joined.append((a.number, b.number))
        return True

    def _take_in(self, party: Party, card: Card) -> None:
        self.threads.add(party, card.thread)
        for like in party.cards:
            if like.name == card.name and like.thread is not None and _are_alike(like, card):
                like.copies += card.copies
                like.threads += card.threads
                like.headers += card.headers
                self._homes[card.number] = like.number
                self._stored.add(card.thread, card.number, like.number)
                return
        party.cards.append(card)
        self._of[card.number] = party


def _are_alike(a: Card, b: Card) -> bool:
    return (a.type, not a.headers, a.shared.keys()) == (b.type, not b.headers, b.shared.keys())


class Joiner:
    """Joins the cards that have one key, as far as they don't differ, `unless` a test says no."""

    def __init__(
        self,
        parties: Parties,
        *,
        certain: bool = False,
        unless: Callable[[Party, Party], bool] = lambda a, b: False,
    ) -> None:
        self._parties, self._certain, self._unless = parties, certain, unless
        self._firsts: dict[Hashable, tuple[Party, ...]] = {}

    def add(self, key: Hashable, card: Card) -> None:
        party, firsts = self._parties[card], self._firsts.get(key, ())
        fitting = (p for p in map(self._parties.now, firsts) if not self._unless(p, party))
        if not any(self._parties.join(first, party, certain=self._certain) for first in fitting):
            self._firsts[key] = (*firsts, self._parties.keep(party))


class Threads:
    """The threads in which each party occurs."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._sets = Sets(database, "presence")
        self._sizes: dict[int, int] = {}
        self._is_used = False

    def add(self, party: Party, thread: int | None) -> None:
        if thread is not None:
            if party.number in self._sizes and not self._sets.has(party.number, thread):
                self._sizes[party.number] += 1
            self._sets.add(party.number, thread)
            self._is_used = True

    def move(self, party: Party, to: Party) -> None:
        if self._is_used:
            self._sets.move(party.number, to.number)
            self._sizes.pop(to.number, None)

    def count(self, party: Party) -> int:
        if party.number not in self._sizes:
            self._sizes[party.number] = self._sets.size(party.number)
        return self._sizes[party.number]

    def shared(self, a: Party, b: Party) -> int:
        """Of the two, only `a` may be loose."""
        if a.is_loose and (thread := a.cards[0].thread) is not None:
            return int(self._sets.has(b.number, thread))
        return sum(1 for _ in self._sets.common(a.number, b.number))

    def busier_than(self, count: float) -> set[int]:
        """The numbers of the parties with more threads."""
        found = self._sets.run("SELECT owner FROM @ GROUP BY owner HAVING count(*) > ?", count)
        return {owner for (owner,) in found}
