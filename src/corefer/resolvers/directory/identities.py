"""Who is who: the passes over a mailbox that find every card's party."""

import sqlite3
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Protocol, TypeVar

from corefer.resolvers.directory.cards import BLANK, IN_BODY, Card, Deck, lone_card
from corefer.resolvers.directory.company import Circles, Employers
from corefer.resolvers.directory.corrections import Corrections
from corefer.resolvers.directory.hands import Hand, Sketches, Strays, deal
from corefer.resolvers.directory.obeying import Orders
from corefer.resolvers.directory.organisations import Organisations, domain_owners
from corefer.resolvers.directory.parties import Joiner, Parties
from corefer.resolvers.directory.people import link_addresses, mark_namesakes
from corefer.resolvers.directory.sketches import Sketch
from corefer.resolvers.directory.unaddressed import Unaddressed, join_chained
from corefer.resolvers.directory.wordings import Usage, Wordings

_T = TypeVar("_T")


class Progress(Protocol):
    def __call__(self, label: str, items: Iterable[_T], *, total: int, unit: str) -> Iterable[_T]:
        """Pass the items on, and show how far they are."""


class Identities:
    """`unmatched` has a message for each correction that matches nobody."""

    def __init__(
        self,
        database: sqlite3.Connection,
        sketches: Sketches,
        deck: Deck,
        usage: Usage,
        corrections: Corrections | None,
        progress: Progress | None,
    ) -> None:
        self._sketches, self._deck, self._progress = sketches, deck, progress
        self._wordings = Wordings(usage, deck)
        self.parties = parties = Parties(database, deck.cards)
        self.employers = employers = Employers(deck)
        cards = chain(deck.cards, deck.blanks, self._blanks_of_bodies(usage))
        self._orders = (
            Orders(corrections, cards, parties) if corrections and corrections.entries else None
        )
        self.unmatched = self._orders.unmatched if self._orders else []
        _join_by_address(deck, parties)
        parties.joined.clear()  # nothing has been noted of them yet

        circles, organisations = Circles(database, parties), Organisations(parties)
        people, bodies = Strays(database, "stray_people"), Strays(database, "stray_organisations")
        for hand in self._hands("Finding people"):
            chained = list(hand.chained())
            for together in chained:
                join_chained(together, parties)
            self._note(hand, circles)
            for card in organisations.add(hand, chained):
                if parties[card].is_loose:
                    bodies.add(card)
            for card in hand.lone:
                if card.person and parties[card].is_loose:
                    people.add(card)

        link_addresses(deck, parties, employers, circles)
        self._unaddressed = Unaddressed(deck, parties, employers, circles)
        self._unaddressed.link_names(self._each(people))
        organisations.link(self._each(bodies))
        self.domains = domain_owners(deck, parties)

    def hands(self) -> Iterator[Hand]:
        """Every thread, once. While it is looked at, `parties` knows all of its cards."""
        for hand in self._hands("Linking threads", last_time=True):
            self._unaddressed.link_words(hand)
            yield hand

    def _hands(self, label: str, *, last_time: bool = False) -> Iterator[Hand]:
        stored: Iterable[tuple[int, int, Sketch]] = self._sketches.read(last_time=last_time)
        if self._progress:
            stored = self._progress(label, stored, total=self._sketches.count, unit="threads")
        for thread, first, sketch in stored:
            hand = deal(thread, first, sketch, self._deck, self._wordings)
            self.parties.visit(thread if last_time else None)
            if self._orders:
                for card in hand.lone:
                    self._orders.apply(card)
            yield hand

    def _each(self, strays: Strays) -> Iterator[Card]:
        for card in strays:
            self.parties.visit()
            if self._orders:
                self._orders.apply(card)
            yield card

    def _note(self, hand: Hand, circles: Circles) -> None:
        """What a thread's headers show of who knows whom, and of who differs from whom."""
        for card in dict.fromkeys(card for card in hand.seats if card.thread is None):
            card.threads += 1
            self.parties.threads.add(self.parties[card], hand.thread)
        circles.add(hand)
        for envelope in hand.sketch.envelopes:
            mark_namesakes(hand.seated(envelope), self.parties, self.employers)

    def _blanks_of_bodies(self, usage: Usage) -> Iterator[Card]:
        for number, (name, chains) in enumerate(usage, BLANK + IN_BODY):
            if type := self._wordings.type_of(name, chains):
                yield lone_card(number, type, name, None)


def _join_by_address(deck: Deck, parties: Parties) -> None:
    """Mail to a desk's bare address isn't to the one person who is known to answer from it."""
    joiner = Joiner(parties, certain=True)
    for card in deck.cards:
        for address in card.addresses:
            joiner.add((address.key, address.is_role and card.type), card)
