"""Which cards are one organisation, and which mail domain is its own."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

from corefer.resolvers.directory.addresses import label_of
from corefer.resolvers.directory.cards import Card, Deck
from corefer.resolvers.directory.hands import Hand
from corefer.resolvers.directory.names import is_generic, organisation_words
from corefer.resolvers.directory.parties import Joiner, Parties, Party
from corefer.resolvers.directory.vocabulary import COLLECTIVES

_SHORTEST_ACRONYM = 3
_SIGNS = re.compile(r"\b\w\w? ?& ?\w\b|\w ?\+ ?\+")


class Organisations:
    """Equal names join. A short form joins the one long form with which threads use it.

    A name that only begins another is no evidence: Mill Energy may be a subsidiary of Mill, or a
    stranger.
    """

    def __init__(self, parties: Parties) -> None:
        self._parties = parties
        self._acronyms: dict[Hashable, tuple[Card, Card]] = {}

    def add(self, hand: Hand, chained: Iterable[list[Card]]) -> list[Card]:
        """Join what can't leave the thread. The result has its cards that may."""
        for together in chained:
            named = [card for card in together if _is_named(card)]
            acronyms = {_acronym(card): card for card in named if _acronym(card)}
            for card in named:
                if long := acronyms.get(_compact(card)):
                    self._acronyms.setdefault((_identity(card), _identity(long)), (card, long))
        firsts: dict[str, Card] = {}
        leaving = []
        for card in filter(_is_named, hand.lone):
            if _keys(card):
                leaving.append(card)
            elif (first := firsts.setdefault(_compact(card), card)) is not card:
                self._parties.join(self._parties[first], self._parties[card])
        return leaving

    def link(self, strays: Iterable[Card]) -> None:
        parties, joiner = self._parties, Joiner(self._parties)
        for card in heapq.merge(parties.cards(), strays, key=lambda card: card.number):
            for key in _keys(card) if _is_named(card) else ():
                joiner.add(key, card)
        long_forms: dict[Party, set[Party]] = defaultdict(set)
        for short, long in self._acronyms.values():
            parties.visit(short.thread if short.thread is not None else long.thread)
            long_forms[parties.keep(parties[short])].add(parties.keep(parties[long]))
        for party, found in long_forms.items():
            if len(found) == 1:
                parties.join(party, found.pop())


def _is_named(card: Card) -> bool:
    return card.type == "ORG" and bool(card.name)


def _keys(card: Card) -> list[Hashable]:
    """A name that any company has holds only at one site, and without a site in one thread."""
    if not is_generic(card.name or ""):
        return [(_compact(card), bool(_SIGNS.search(card.name or "")))]  # `MG&E` is not `MGE`
    sites = {address.site for address in (*card.addresses, *card.shared)}
    return [(_compact(card), site) for site in sorted(sites)]


def _identity(card: Card) -> Hashable:
    return card.number if is_generic(card.name or "") else card.name


def _compact(card: Card) -> str:
    return "".join(organisation_words(card.name or ""))


def _acronym(card: Card) -> str:
    words = organisation_words(card.name or "")
    return "".join(word[0] for word in words) if len(words) >= _SHORTEST_ACRONYM else ""


def domain_owners(deck: Deck, parties: Parties) -> dict[str, Party]:
    """The organisation that each mail domain is named after. Free-mail domains have none."""
    sites = Counter(
        address.site
        for card in (*deck.cards, *deck.blanks)
        for address in (*card.addresses, *card.shared)
        if address.kind == "internet" and not address.is_free
    )
    whole: dict[str, Counter[Party]] = defaultdict(Counter)
    shortened: dict[str, set[Party]] = defaultdict(set)
    for card in parties.cards():
        if card.type == "ORG" and card.name and not is_generic(card.name):
            whole[_compact(card)][parties[card]] += card.threads
            first, *rest = organisation_words(card.name)
            if not card.headers and COLLECTIVES.issuperset(rest):
                shortened[first].add(parties[card])
    owners = {}
    for site, _ in sites.most_common():
        if named := whole.get(label := label_of(site)):
            owners[site] = named.most_common(1)[0][0]
        elif len(shortened.get(label, ())) == 1:
            owners[site] = next(iter(shortened[label]))
    return owners
