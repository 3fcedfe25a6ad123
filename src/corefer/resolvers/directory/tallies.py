"""Counting each party's messages and mentions, thread by thread, to make its entry."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from corefer.resolvers.directory.cards import Card
from corefer.resolvers.directory.entries import DirectoryEntry
from corefer.resolvers.directory.hands import Hand
from corefer.resolvers.directory.identities import Identities
from corefer.resolvers.directory.labels import addresses_of, name_forms, name_of
from corefer.resolvers.directory.names import is_generic, is_given_name, words_of
from corefer.resolvers.directory.parties import Party
from corefer.resolvers.directory.pieces import Piece
from corefer.resolvers.directory.vocabulary import COLLECTIVES


@dataclass(slots=True)
class _Tally:
    sent: int = 0
    received: int = 0
    mentions: int = 0
    threads: int = 0
    short_forms: Counter[str] | None = None


class Tallies:
    def __init__(self, identities: Identities) -> None:
        self._parties, self._employers = identities.parties, identities.employers
        self._owners = identities.domains
        self._names = {domain: name_of(owner) for domain, owner in self._owners.items()}
        self._domains: dict[Party, list[str]] = defaultdict(list)
        for domain, owner in self._owners.items():
            self._domains[owner].append(domain)
        self._of: dict[Party, _Tally] = defaultdict(_Tally)

    def addresses(self, party: Party) -> tuple[str, ...]:
        return (*self._domains.get(party, ()), *addresses_of(party))

    def add(self, hand: Hand, pieces: Iterable[Piece]) -> list[DirectoryEntry]:
        """The result has the entries of those who are in no other thread."""
        bearers = list(map(self._bearers, hand.seats))
        present = dict.fromkeys(party for parties in bearers for party in parties)
        tallies = self._of
        for envelope in hand.sketch.envelopes:
            for party in bearers[envelope.sender] if envelope.sender is not None else ():
                tallies[party].sent += 1
            for party in dict.fromkeys(p for reader in envelope.readers for p in bearers[reader]):
                tallies[party].received += 1
        for piece in pieces:
            if piece.party:
                present[piece.party] = None
                self._count_mentions(hand, piece, piece.party)
        for party in present:
            tallies[party].threads += 1
        return list(self._entries([party for party in present if party.is_loose]))

    def rest(self) -> Iterator[DirectoryEntry]:
        return self._entries(list(self._of))

    def _bearers(self, card: Card) -> tuple[Party, ...]:
        """Whose mail it is: the card's party, and the organisations at whose domains it writes."""
        sites = map(self._employers.at, card.addresses)
        owners = (self._owners[site] for site in sites if site in self._owners)
        return tuple(dict.fromkeys((self._parties[card], *owners)))

    def _count_mentions(self, hand: Hand, piece: Piece, party: Party) -> None:
        tally = self._of[party]
        tally.mentions += piece.size
        for card in (hand.clued[clue] for clue in piece.clues if clue is not None):
            if card and card.name and not card.person and self._parties[card] is not party:
                word = words_of(card.name)[-1]
                if any(name.answers_to(word) for name in party.names):
                    tally.short_forms = tally.short_forms or Counter()
                    tally.short_forms[card.name] += 1

    def _entries(self, parties: list[Party]) -> Iterator[DirectoryEntry]:
        for party in parties:
            tally, name = self._of.pop(party), name_of(party)
            if self._is_listed(party, name, tally):
                short_forms = tally.short_forms or Counter()
                forms = (*name_forms(party).most_common(), *short_forms.most_common())
                site = self._site(party) or ""
                yield DirectoryEntry(
                    name=name,
                    type="PER" if party.is_person else "ORG",
                    organisation=self._names.get(site, site) or None,
                    addresses=self.addresses(party),
                    name_forms=tuple(dict.fromkeys(form for form, _ in forms)),
                    sent=tally.sent,
                    received=tally.received,
                    mentions=tally.mentions,
                    threads=tally.threads,
                )

    def _is_listed(self, party: Party, name: str, tally: _Tally) -> bool:
        """Outside headers, one mention is enough only for what plainly is a name.

        `the Board` and `Legal` are somebody only within their thread.
        """
        if tally.sent or tally.received:
            return True
        words = words_of(name)
        if party.is_person:
            return tally.mentions > 1 or any(map(is_given_name, words))
        is_plain = len(words) > 1 and not COLLECTIVES.isdisjoint(words)
        return not is_generic(name) and (tally.mentions > 1 or is_plain or party in self._domains)

    def _site(self, party: Party) -> str | None:
        uses: Counter[str] = Counter()
        for card in party.cards:
            for address in card.addresses if card.type == "PER" else card.shared | card.addresses:
                if site := self._employers.at(address):
                    uses[site] += card.headers
        site = min(uses, key=lambda site: (-uses[site], site), default=None)
        return None if site and self._owners.get(site) is party else site
