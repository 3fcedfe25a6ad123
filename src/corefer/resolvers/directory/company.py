"""Where people work, and who writes with whom."""

import sqlite3
from collections import Counter, defaultdict

from corefer.resolvers.directory.addresses import Address, label_of
from corefer.resolvers.directory.cards import Deck
from corefer.resolvers.directory.hands import Hand
from corefer.resolvers.directory.parties import Parties, Party
from corefer.resolvers.directory.tables import Sets

_HUB = 0.1  # of all threads; the mailbox's owner knows everybody, which says nothing
_FEW_THREADS = 3


class Employers:
    """The internet domain behind each address.

    An Exchange or Notes organisation belongs to the domain that has its name, or else to the one
    at which most of its people's names also occur.
    """

    def __init__(self, deck: Deck) -> None:
        domains: dict[tuple[str, str], set[str]] = defaultdict(set)
        uses: Counter[str] = Counter()
        inner: dict[str, set[tuple[str, str]]] = defaultdict(set)
        for card in deck.cards:
            name = (card.person.given, card.person.surname) if card.person else None
            for address in card.addresses:
                if address.kind != "internet":
                    inner[address.site].update([name] if name else [])
                elif not address.is_free:
                    uses[address.site] += card.headers
                    if name:
                        domains[name].add(address.site)
        by_label = {label_of(site): site for site, _ in reversed(uses.most_common())}
        main = dict(uses.most_common(1))
        self._homes: dict[str, str] = {}
        for site, names in inner.items():
            votes = Counter(domain for name in sorted(names) for domain in sorted(domains[name]))
            likeliest = (d for d, count in votes.most_common(1) if count > 1 or d in main)
            first_word = site.replace("_", " ").partition(" ")[0]
            named = by_label.get(label_of(site)) or by_label.get(label_of(first_word))
            self._homes[site] = named or next(likeliest, site)

    def at(self, address: Address) -> str | None:
        if address.kind != "internet":
            return self._homes.get(address.site, address.site)
        return None if address.is_free else address.site

    def of(self, party: Party) -> set[str]:
        return {site for address in party.addresses if (site := self.at(address))}


class Circles:
    """Each party's correspondents, as the parties were at the last `refresh`."""

    def __init__(self, database: sqlite3.Connection, parties: Parties) -> None:
        self._ties, self._parties = Sets(database, "ties"), parties
        self._threads = 0
        self._hubs: set[int] = set()

    def add(self, hand: Hand) -> None:
        self._threads += bool(hand.seats or hand.lone)
        numbers = [self._parties[card].number for card in hand.seats]
        ties = {
            (numbers[envelope.sender], numbers[reader])
            for envelope in hand.sketch.envelopes
            if envelope.sender is not None
            for reader in envelope.readers
        }
        self._ties.extend(ties | {(b, a) for a, b in ties})

    def refresh(self) -> None:
        for lasting, gone in self._parties.joined:
            self._ties.run(
                "UPDATE OR REPLACE @ SET member = ?1"
                " WHERE member = ?2 AND owner IN (SELECT member FROM @ WHERE owner = ?2)",
                lasting,
                gone,
            )
            self._ties.move(gone, lasting)
        self._parties.joined.clear()
        self._hubs = self._parties.threads.busier_than(max(_FEW_THREADS, _HUB * self._threads))

    def shared(self, a: Party, b: Party, *, hubs: bool = True) -> int:
        """How many correspondents two parties have in common."""
        both = self._ties.common(a.number, b.number)
        return sum(hubs or number not in self._hubs for number in both)
