"""Carrying out the user's corrections, before any rule runs."""

from collections import defaultdict
from collections.abc import Iterable

from corefer.exceptions import InputError, line_of
from corefer.resolvers.directory.cards import BLANK, Card
from corefer.resolvers.directory.corrections import Correction, Corrections, Who
from corefer.resolvers.directory.labels import name_from
from corefer.resolvers.directory.names import person_name, words_of
from corefer.resolvers.directory.parties import Parties, Party


class Orders:
    """Marks the splits and makes the merges. `unmatched` says which entries match nobody.

    Among the `cards`, blanks stand for those of single threads, which `apply` then deals with.
    """

    def __init__(self, corrections: Corrections, cards: Iterable[Card], parties: Parties) -> None:
        finder, self._parties = _Finder(cards, corrections), parties
        for entry in corrections.entries:
            if not entry.is_merge:
                _split(entry, finder, parties)
        for entry in corrections.entries:
            if entry.is_merge:
                _merge(entry, finder, parties, line_of(corrections.place, entry.line))
        named = [(entry, who) for entry in corrections.entries for who in entry.parties]
        self.unmatched = [
            f"{line_of(corrections.place, entry.line)}: {who.text} matches no name or address in"
            " this mail, and is passed over."
            for entry, who in named
            if not finder.cards(who)
        ]
        blanks = {card for _, who in named for card in finder.cards(who) if card.number >= BLANK}
        self._blanks: dict[object, list[tuple[Card, Party]]] = defaultdict(list)
        for blank in sorted(blanks, key=lambda blank: (-len(blank.shared), blank.number)):
            self._blanks[blank.type, blank.name].append((blank, parties[blank]))

    def apply(self, card: Card) -> None:
        """Give a card of one thread the sides and the party of its blank."""
        for blank, theirs in self._blanks.get((card.type, card.name), ()):
            if (
                blank.shared.keys() <= card.shared.keys()
                and (party := self._parties[card]).is_loose
            ):
                party.ordered = theirs.ordered | party.ordered
                if self._parties.is_kept(blank):
                    self._parties.join(self._parties[blank], party, certain=True)


def _split(entry: Correction, finder: "_Finder", parties: Parties) -> None:
    """A card that two sides match goes to the more exact one: an address outranks a name."""
    for who in sorted(entry.parties, key=lambda who: (not who.address, not who.name)):
        for card in finder.cards(who):
            party = parties[card]
            if who not in party.ordered.setdefault(entry.line, frozenset({who})) and not who.name:
                for address in [a for a in card.addresses if a.key == who.address]:
                    del card.addresses[address]  # a header paired it with the other side's
                    party.addresses.discard(address)


def _merge(entry: Correction, finder: "_Finder", parties: Parties, place: str) -> None:
    """A name gives way where a split has taken some of its bearers to another side."""
    matched = [finder.cards(who) for who in sorted(entry.parties, key=lambda who: not who.address)]
    found = [cards for cards in matched if cards]
    for cards in found:
        first = parties.keep(parties[found[0][0]])
        if not any([parties.join(first, parties[card], certain=True) for card in cards]):  # noqa: C419
            other = parties[cards[0]]
            line = min(map(str, parties.now(first).ordered.keys() & other.ordered.keys()), key=int)
            raise InputError(
                place,
                f"in this mail, it merges people whom line {line} splits",
                "Remove the split or the merge, or name each person by address",
            )


class _Finder:
    def __init__(self, cards: Iterable[Card], corrections: Corrections) -> None:
        self._by_name: dict[tuple[str, ...], list[Card]] = defaultdict(list)
        self._by_person: dict[object, list[Card]] = defaultdict(list)
        self._by_address: dict[str, list[Card]] = defaultdict(list)
        self._by_shared: dict[str, list[Card]] = defaultdict(list)
        named = [who for entry in corrections.entries for who in entry.parties]
        names, addresses = {who.name for who in named}, {who.address for who in named}
        people = {(p.given, p.surname) for name in names if (p := person_name(" ".join(name)))}
        for card in cards:
            if (name := words_of(card.name or name_from(card) or "")) in names:
                self._by_name[name].append(card)
            if card.person and (person := (card.person.given, card.person.surname)) in people:
                self._by_person[person].append(card)
            for found, own in ((self._by_address, card.addresses), (self._by_shared, card.shared)):
                for address in (address for address in own if address.key in addresses):
                    found[address.key].append(card)

    def cards(self, who: Who) -> list[Card]:
        """A name that nobody writes just so finds those who add a middle name or a title."""
        named = self._by_name[who.name] if who.name else []
        if not named and (full := person_name(" ".join(who.name))):
            similar = self._by_person[full.given, full.surname]
            named = [card for card in similar if card.person and card.person.fit(full)]
        if who.address is None:
            return named
        own, shared = self._by_address[who.address], self._by_shared[who.address]
        return [card for card in own + shared if card in named] if who.name else own or shared
