"""Who is who in a thread's headers. Rules decide this, and nothing learned joins two people."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product

from scipy.cluster.hierarchy import DisjointSet

from corefer.corpus import Participant
from corefer.resolvers.mail.forms import (
    Form,
    form_of,
    is_login_of,
    keys_of,
    name_one_person,
    name_two_people,
)

_INTERNET = re.compile(r"[^@/\s]+@[^@/\s]+\.[^@/\s]+")
_CROWD = 12  # a key that more people have tells nothing


@dataclass
class Person:
    names: dict[Form, None] = field(default_factory=dict)
    logins: dict[Form, None] = field(default_factory=dict)
    """The forms of `addresses`."""
    addresses: set[str] = field(default_factory=set)
    """Internet addresses only: one person has many spellings of the others."""
    lists: set[tuple[int, str]] = field(default_factory=set)
    """The header fields that name them, by message and role."""

    @property
    def forms(self) -> list[Form]:
        return [*self.names, *self.logins]

    @property
    def domain(self) -> str:
        return next((form.domain for form in self.logins if form.domain), "")

    def take(self, other: "Person") -> None:
        self.names |= other.names
        self.logins |= other.logins
        self.addresses |= other.addresses
        self.lists |= other.lists


def identify(headers: Sequence[Sequence[Participant]]) -> tuple[list[Person], list[list[int]]]:
    """The people, and for each participant of each header their number."""
    entries: dict[tuple[str | None, str | None], int] = {}
    people: list[Person] = []
    for message, header in enumerate(headers):
        for who in header:
            number = entries.setdefault((who.name, who.address), len(people))
            if number == len(people):
                people.append(_person(who))
            people[number].lists.add((message, who.role))
    joined = _Joined(people)
    first: dict[str, int] = {}
    for (_, address), number in entries.items():
        if address:
            joined.join(first.setdefault(address.lower(), number), number)
    for fit in (_same_name, _same_spelling, _short_form, _login, _first_name):
        for a, b in joined.sole_fits(fit):
            joined.join(a, b)
    roots = {root: n for n, root in enumerate(dict.fromkeys(map(joined.root, entries.values())))}
    return [people[root] for root in roots], [
        [roots[joined.root(entries[who.name, who.address])] for who in header] for header in headers
    ]


def _person(who: Participant) -> Person:
    person = Person()
    if who.name:
        person.names[form_of(who.name)] = None
    if who.address and _INTERNET.fullmatch(who.address):
        person.addresses.add(who.address.lower())
        person.logins[form_of(who.address)] = None
    elif who.address and not who.name:
        person.names[form_of(who.address.rpartition("=")[2])] = None
    return person


class _Joined:
    """Header entries, by number, as they are joined. A set's `Person` is at its root."""

    def __init__(self, people: list[Person]) -> None:
        self.people = people
        self._sets = DisjointSet(range(len(people)))
        self._firsts = list(range(len(people)))

    def root(self, number: int) -> int:
        """The first entry of the same person."""
        return self._firsts[self._sets[number]]

    def differ(self, a: int, b: int) -> bool:
        pairs = product(self.people[a].names, self.people[b].names)
        return any(name_two_people(x, y) for x, y in pairs)

    def join(self, a: int, b: int) -> None:
        """Two people with one address, as a list's or a gateway's, stay two."""
        a, b = sorted((self.root(a), self.root(b)))
        if a != b and not self.differ(a, b):
            self._sets.merge(a, b)
            self._firsts[self._sets[a]] = a
            self.people[a].take(self.people[b])

    def sole_fits(self, fit: Callable[[Person, Person], bool]) -> list[tuple[int, int]]:
        """The pairs that fit, where neither also fits someone who is surely a third person."""
        holders = defaultdict(list)
        for number in dict.fromkeys(map(self.root, range(len(self.people)))):
            for key in {key for form in self.people[number].forms for key in _keys(form)}:
                holders[key].append(number)
        pairs = {
            pair
            for sharing in holders.values()
            if len(sharing) <= _CROWD
            for pair in combinations(sharing, 2)
        }
        partners = defaultdict(list)
        for a, b in sorted(pairs):
            x, y = self.people[a], self.people[b]
            if (fit(x, y) or fit(y, x)) and not self.differ(a, b):
                partners[a].append(b)
                partners[b].append(a)
        clear = {
            number
            for number, others in partners.items()
            if all(b in partners[a] for a, b in combinations(others, 2))
        }
        return [(a, b) for a in sorted(clear) for b in partners[a] if b in clear]


def _keys(form: Form) -> set[str]:
    letters = "".join(filter(str.isalpha, form.words))
    return {key for key in keys_of(form) if len(key) > 3} | {letters, *form.names}


def _could_be_one(a: Person, b: Person) -> bool:
    """For weak evidence: they have no two addresses, and no field lists both."""
    return not (a.addresses and b.addresses) and a.lists.isdisjoint(b.lists)


def _same_name(a: Person, b: Person) -> bool:
    return any(
        x.words == y.words and (len(x.names) > 1 or not (a.addresses and b.addresses))
        for x, y in product(a.names, b.names)
    )


def _same_spelling(a: Person, b: Person) -> bool:
    if a.addresses and b.addresses and not (a.names or b.names or a.domain == b.domain != ""):
        return False
    return any(
        len(x.names) > 1
        and ("".join(x.words) == "".join(y.words) or sorted(x.names) == sorted(y.names))
        and not name_two_people(x, y)
        for x, y in product(a.forms, b.forms)
    )


def _short_form(a: Person, b: Person) -> bool:
    return _could_be_one(a, b) and any(name_one_person(x, y) for x, y in product(a.forms, b.forms))


def _login(a: Person, b: Person) -> bool:
    if a.names and not any(len(name.names) < 2 for name in a.names):
        return False
    are_halves = not (a.names or b.addresses)  # `To` has the address, and `X-To` the name
    return (are_halves or _could_be_one(a, b)) and any(
        is_login_of(x, y) for x, y in product(a.forms, b.names)
    )


def _first_name(a: Person, b: Person) -> bool:
    """An entry that is a bare word, as `Ann` in "Ann wrote:", and a login that is the same."""
    if a.addresses or not a.lists.isdisjoint(b.lists):
        return False
    return all(len(x.words) == 1 for x in a.names) and any(
        x.words == y.words for x, y in product(a.names, b.logins)
    )
