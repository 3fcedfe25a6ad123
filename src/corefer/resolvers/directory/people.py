"""Which addresses are one person's: the rules, from the surest to the weakest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from functools import partial
from itertools import combinations

from corefer.resolvers.directory.addresses import Address, label_of, logins_of
from corefer.resolvers.directory.cards import Card, Deck
from corefer.resolvers.directory.company import Circles, Employers
from corefer.resolvers.directory.names import Fit, Name, is_given_name
from corefer.resolvers.directory.parties import Joiner, Parties, Party, take_sides
from corefer.resolvers.directory.vocabulary import COMMON_SURNAMES

_MOST_NAMESAKES = 30  # with more, a name is no evidence
_COMMON = 4  # given names with one surname
_BUSIER = 20  # times the threads of a namesake
_CUT = (7, 8)  # the lengths to which older systems cut a login


def link_addresses(deck: Deck, parties: Parties, employers: Employers, circles: Circles) -> None:
    """The cards that share an address must be joined already."""
    _mark_logins(deck, parties, employers)
    joiner = Joiner(parties, unless=_have_other_given_names)
    for card in (card for card in deck.cards if card.type == "PER"):
        for address in filter(partial(_is_login, card), card.addresses):
            if site := employers.at(address):
                joiner.add((site, address.local), card)
    for rule in (Rules.colleagues, Rules.nicknames, Rules.logins, Rules.elsewhere):
        rule(Rules(parties, employers, circles))


def _is_login(card: Card, address: Address) -> bool:
    """Whether the local part is its bearer's at all of an employer's hosts."""
    if address.kind == "notes" or address.is_role:
        return False
    if len(address.local) <= 3 or is_given_name(address.local):
        return False
    return address.kind == "exchange" or not card.person or address.abbreviates(card.person)


def _have_other_given_names(a: Party, b: Party) -> bool:
    """Two hosts of one employer may give `jlee` to Jane Lee and to John Lee."""
    pairs = [(ours, theirs) for ours in a.names for theirs in b.names]
    return (
        bool(pairs)
        and all(
            is_given_name(x.given) and is_given_name(y.given) and x.given[:3] != y.given[:3]
            for x, y in pairs
        )
        and not a.fit(b)
    )


def _mark_logins(deck: Deck, parties: Parties, employers: Employers) -> None:
    """An employer gives one Exchange alias to a person, and numbers the logins of namesakes."""
    for card in deck.cards:
        for address in card.addresses:
            if site := employers.at(address):
                found, stem = parties[card].found, address.local.rstrip("0123456789")
                take_sides(found, (site, stem), [address.local])
                if address.is_account:
                    take_sides(found, site, [address.local])


def mark_namesakes(seated: list[Card], parties: Parties, employers: Employers) -> None:
    """Nobody lists a colleague twice in one header, under two addresses of one kind."""
    by_surname: dict[str, list[Card]] = defaultdict(list)
    for card in seated:
        if card.name and card.person and card.addresses:
            by_surname[card.person.surname].append(card)
    for cards in (cards for cards in by_surname.values() if len(cards) > 1):
        similar: dict[Hashable, set[int]] = defaultdict(set)
        for card in cards:
            for address in card.addresses:
                if site := employers.at(address):
                    similar[address.kind, site].add(parties[card].number)
        for listed in (frozenset(listed) for listed in similar.values() if len(listed) > 1):
            for party in (parties[card] for card in cards):
                if party.number in listed:
                    take_sides(party.found, listed, [party.number])


class Rules:
    """An index of the people who have an address, as they stand before a rule runs."""

    def __init__(self, parties: Parties, employers: Employers, circles: Circles) -> None:
        circles.refresh()
        self.parties, self.employers, self.circles = parties, employers, circles
        self.threads = parties.threads
        self.addressed = [party for party in parties if party.addresses and party.is_person]
        self.index = _Index(self.addressed)
        names = {(name.given, name.surname) for party in self.addressed for name in party.names}
        self.bearers = Counter(surname for _, surname in names)

    def colleagues(self) -> None:
        """The same name at the same employer."""
        self._link(lambda a, b: a.fit(b) == Fit.SAME and self._work_together(a, b))

    def nicknames(self) -> None:
        """A nickname or an initial at the same employer, with a correspondent in common."""

        def likely(a: Party, b: Party) -> bool:
            both_spelled = _spelled_at(a) & _spelled_at(b)  # mike.lee@ and michael.lee@ are two
            is_close = self._work_together(a, b) and self.circles.shared(a, b) > 0
            return is_close and not both_spelled and (a.fit(b) > Fit.INITIAL or self._is_rare(a))

        self._link(likely)

    def logins(self) -> None:
        """An address without a full name, whose local part abbreviates one colleague's."""
        wanted = {a.login for party in self.addressed if not party.names for a in party.addresses}
        by_login = abbreviated(self.addressed, wanted)
        for party in self.addressed:
            if not party.names:
                found = {
                    other
                    for address in party.addresses
                    for other in by_login.get(address.login, ())
                    if self._work_together(party, other)
                }
                if len(found) == 1 and self.circles.shared(party, other := found.pop()):
                    self.parties.join(party, other)

    def elsewhere(self) -> None:
        """The same name at a private address, or at another employer."""

        def likely(a: Party, b: Party) -> bool:
            ours, theirs = self.employers.of(a), self.employers.of(b)
            if a.fit(b) < Fit.SAME:
                return False
            if {*map(label_of, ours)} & {*map(label_of, theirs)}:
                is_near = self.circles.shared(a, b) > 0 or self.threads.shared(a, b) > 0
                return is_near or self._is_rare(a) or any(n.middle for n in a.names & b.names)
            friends = self.circles.shared(a, b, hubs=False)
            if ours and theirs:
                return friends > 1 and self._is_rare(a) and not self.threads.shared(a, b)
            return self._is_rare(a) or friends > 1

        self._link(likely)

    def _link(
        self, likely: Callable[[Party, Party], bool], among: list[Party] | None = None
    ) -> None:
        """Join each party to those that are likely the same, where these agree with each other.

        Where they don't, as with Ann B. Lee and Ann M. Lee for Ann Lee, it takes the closest.
        """
        index = self.index if among is None else _Index(among)
        wishes: dict[Party, list[Party]] = {}
        for party in self.addressed if among is None else among:
            found = [p for p in index.candidates(party) if not party.differs_from(p)]
            found = [other for other in found if likely(party, other)]
            if any(a.differs_from(b) or not a.fit(b) for a, b in combinations(found, 2)):
                found = list(filter(None, [self._closest(party, found)]))
            if found:
                wishes[party] = found
        for party, found in wishes.items():
            for other in found:
                if party in wishes.get(other, ()):
                    self.parties.join(party, other)

    def _closest(self, party: Party, candidates: list[Party]) -> Party | None:
        """The candidate that clearly leads: in common threads, name, correspondents or size."""
        measures: list[Callable[[Party], int]] = [
            lambda other: self.threads.shared(party, other),
            lambda other: any(name.middle for name in party.names & other.names),
            lambda other: self.circles.shared(party, other, hubs=False),
            lambda other: self.circles.shared(party, other),
        ]
        for measure in measures:
            if len(candidates) > 1:
                scores = [measure(other) for other in candidates]
                pairs = zip(candidates, scores, strict=True)
                candidates = [other for other, score in pairs if 2 * score >= max(scores)]
        if len(candidates) > 1:
            most = max(map(self.threads.count, candidates))
            candidates = [p for p in candidates if _BUSIER * self.threads.count(p) > most]
        return candidates[0] if len(candidates) == 1 else None

    def _work_together(self, a: Party, b: Party) -> bool:
        return not self.employers.of(a).isdisjoint(self.employers.of(b))

    def _is_rare(self, party: Party) -> bool:
        surnames = {name.surname for name in party.names}
        return not any(s in COMMON_SURNAMES or self.bearers[s] >= _COMMON for s in surnames)


class _Index:
    """Finds the parties whose names fit one, without looking at any other."""

    def __init__(self, parties: Iterable[Party]) -> None:
        self._filed: dict[tuple[str, str], list[Party]] = defaultdict(list)
        for party in parties:
            for key in {
                (name.surname, calling)
                for name in party.names
                for calling in (*name.callings, name.given[0] + "." * (len(name.given) > 1))
            }:
                self._filed[key].append(party)

    def candidates(self, party: Party) -> set[Party]:
        found: set[Party] = set()
        for key in (key for name in party.names for key in self._keys(name)):
            if len(filed := self._filed.get(key, ())) > _MOST_NAMESAKES:
                return set()
            found.update(filed)
        return {other for other in found if other is not party and party.fit(other)}

    @staticmethod
    def _keys(name: Name) -> Iterator[tuple[str, str]]:
        """An initial is filed bare, and a whole name's initial with a dot."""
        yield from ((name.surname, calling) for calling in (*name.callings, name.given[0]))
        if len(name.given) == 1:
            yield name.surname, f"{name.given}."


def abbreviated(people: Iterable[Party], logins: Container[str]) -> dict[str, set[Party]]:
    """Whose name each of the logins could be made of."""
    found: dict[str, set[Party]] = defaultdict(set)
    for party in people:
        for login in (login for name in party.names for login in logins_of(name)):
            for length in (None, *_CUT):
                if login[:length] in logins:
                    found[login[:length]].add(party)
    return found


def _spelled_at(party: Party) -> set[str]:
    """The domains at which the party has an address with a whole given name."""
    spelled = ((a.site, a.spelled) for a in party.addresses if a.kind == "internet")
    return {site for site, name in spelled if name and len(name.given) > 1}
