"""Whom a name without an address means."""

from collections import defaultdict
from collections.abc import Iterable

from corefer.resolvers.directory.addresses import logins_of
from corefer.resolvers.directory.cards import Card, Deck
from corefer.resolvers.directory.company import Circles, Employers
from corefer.resolvers.directory.hands import Hand
from corefer.resolvers.directory.names import Fit, is_given_name, words_of
from corefer.resolvers.directory.parties import Joiner, Parties, Party
from corefer.resolvers.directory.people import Rules, abbreviated


def join_chained(cards: list[Card], parties: Parties) -> None:
    """A chain vouches for a name without an address, if it fits one addressed person there.

    It never joins two addresses: one wrong link would then merge two people in all threads.
    """
    people = list(dict.fromkeys(parties[card] for card in cards if card.type == "PER"))
    addressed = [party for party in people if party.addresses]
    for party in (party for party in people if party.names and not party.addresses):
        fitting = [other for other in addressed if _may_be(party, other)]
        if len(fitting) == 1:
            parties.join(party, fitting[0])


def _may_be(named: Party, addressed: Party) -> bool:
    if addressed.names:
        return named.fit(addressed) > Fit.NONE
    return any(a.abbreviates(name) for a in addressed.addresses for name in named.names)


class Unaddressed(Rules):
    """For when it is settled which addresses are one person's."""

    def __init__(
        self, deck: Deck, parties: Parties, employers: Employers, circles: Circles
    ) -> None:
        super().__init__(parties, employers, circles)
        words = {_word(blank) for blank in deck.blanks if not blank.person}
        self._by_login = abbreviated(self.addressed, words)
        self._nameless = {party for party in self.addressed if not party.names}
        self._by_local: dict[str, set[Party]] = defaultdict(set)
        for party in self.addressed:
            for address in party.addresses:
                for login in (address.login, address.login.rstrip("0123456789")):
                    if party in self._nameless or login in words:
                        self._by_local[login].add(party)

    def link_names(self, strays: Iterable[Card]) -> None:
        """A full name goes to the one person whom it fits, or to its equals in other threads."""
        merged = [p for p in self.parties if p.names and not p.addresses and p.is_person]
        joiner, unknown = Joiner(self.parties), dict[Party, None]()
        for batch in (merged, map(self.parties.__getitem__, strays)):
            for party in filter(self._is_unknown, batch):
                for card in [card for card in party.cards if card.person]:
                    joiner.add(card.person, card)
                unknown[self.parties.now(party)] = None
        self._link(self._are_one_unknown, list(dict.fromkeys(map(self.parties.now, unknown))))

    def link_words(self, hand: Hand) -> None:
        """One word in a header: a name of somebody in its thread, or a login."""
        for card in hand.lone:
            if card.headers and card.type == "PER" and not card.person:
                party = self.parties[card]
                if party.is_person and not (party.names or party.addresses):
                    self._link_word(party, _word(card), hand.seats)

    def _link_word(self, party: Party, word: str, near: list[Card]) -> None:
        found = {self.parties[c] for c in near if c.person and c.person.answers_to(word)}
        if not found and not is_given_name(word) and word not in self.bearers:
            owners = self._by_local.get(word) or self._by_login.get(word, set())
            found = {p for p in owners if not any(word in n.callings for n in p.names)}
            found = {p for p in found if self.circles.shared(party, p)}
        if len(found) == 1:
            self.parties.join(party, found.pop())

    def _is_unknown(self, party: Party) -> bool:
        """Attach it if possible. A name that several people bear is not unknown either."""
        found = self.index.candidates(party) or {
            other
            for name in party.names
            for login in logins_of(name)
            for other in self._by_local.get(login, ())
            if other in self._nameless and (not other.names or party.fit(other))
            if self.circles.shared(party, other)
        }
        return not self._attach(party, found) and sum(party.fit(p) == Fit.SAME for p in found) < 2

    def _attach(self, party: Party, candidates: set[Party]) -> bool:
        desks = {
            address.site
            for card in party.cards
            for address in card.shared
            if address.is_role and not address.is_relay
        }
        found = [other for other in candidates if not party.differs_from(other)]
        found = [other for other in found if not desks or desks & self.employers.of(other)]
        found = [other for other in found if party.fit(other) == Fit.SAME] or found
        if len(found) == 1 and self._is_likely(party, found[0]):
            return self.parties.join(party, found[0])
        present = [other for other in found if self.threads.shared(party, other)]
        best = self._closest(party, present or [p for p in found if self._is_likely(party, p)])
        return best is not None and self.parties.join(party, best)

    def _is_likely(self, party: Party, other: Party) -> bool:
        """The less a name tells, the more the correspondents must."""
        if not party.names.isdisjoint(other.names) or not other.names:
            return True
        fit, is_rare = party.fit(other), self._is_rare(party)
        if is_rare and fit > Fit.INITIAL:
            return True
        return self.circles.shared(party, other, hubs=is_rare or fit == Fit.SAME) > 0

    def _are_one_unknown(self, a: Party, b: Party) -> bool:
        """Of people whose address the mailbox never gives."""
        if a.fit(b) == Fit.SAME or (a.fit(b) > Fit.INITIAL and self._is_rare(a)):
            return True
        return self.threads.shared(a, b) > 0


def _word(card: Card) -> str:
    return "".join(words_of(card.name or ""))
