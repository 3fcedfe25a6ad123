"""What the headers show of each address: whose it is, or that several share it."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Literal

from corefer.resolvers.directory.addresses import Address, label_of
from corefer.resolvers.directory.names import (
    Name,
    is_given_name,
    is_variant,
    organisation_words,
    person_name,
    words_of,
)
from corefer.resolvers.directory.vocabulary import COLLECTIVES

EntryType = Literal["PER", "ORG"]
_Use = tuple[str | None, tuple[Address, ...]]
"""A header's entry: the name as written, and its addresses."""

_MANAGER = re.compile(r"^owner-|-(?:owner|request|bounces)(?=@)")
_MAJORITY = 4  # times as often as all others together, whose names are then slips
_MOST_ALIASES = 10  # names of one person at one address


class Uses:
    def __init__(self, counts: Mapping[_Use, int]) -> None:
        self._given = {
            full.given
            for name, addresses in counts
            if (full := person_name(name or "")) and not any(a.is_role for a in addresses)
        }
        self._lists = {
            _MANAGER.sub("", a.key) for _, found in counts for a in found if _MANAGER.search(a.key)
        }
        self._private = {
            address.key
            for name, addresses in counts
            for address in addresses
            if (full := person_name(name or "")) and is_given_name(full.given)
            if full.surname in words_of(address.key.partition("@")[2])
        }
        self._types = {use: self._type(*use) for use in counts}
        self._people: dict[str, Counter[Name]] = defaultdict(Counter)
        self._bodies: dict[str, set[str]] = defaultdict(set)
        self._accounts: dict[str, set[str]] = defaultdict(set)
        for (name, addresses), count in counts.items():
            for address in addresses:
                self._accounts[address.key].update(a.local for a in addresses if a.is_account)
            for address in addresses if name else ():
                if self._types[name, addresses] == "ORG":
                    self._bodies[address.key].add("".join(organisation_words(name or "")))
                elif full := person_name(name or ""):
                    self._people[address.key][full] += count
        self._owned = {
            (name, address): self._owns(name, address, self._types[name, addresses])
            for name, addresses in counts
            for address in addresses
        }

    def type_of(self, name: str | None, addresses: tuple[Address, ...]) -> EntryType:
        return self._types[name, addresses]

    def owns(self, name: str | None, address: Address) -> bool:
        """Whether the address identifies whoever uses it under this name."""
        return self._owned[name, address]

    def _owns(self, name: str | None, address: Address, type: EntryType) -> bool:
        if name is None:
            return True
        if len(self._accounts[address.key]) > 1 and not address.is_account:
            return False  # an export made one address of two namesakes' accounts
        if address.is_relay and type == "PER":
            return False
        people, is_pooled = self._people[address.key], len(self._bodies[address.key]) > 1
        if type == "ORG":
            return not is_pooled and (address.is_role or not people)
        if not (full := person_name(name)):
            return not (is_pooled or address.is_role)
        if len(people) > _MOST_ALIASES:
            return _is_named_after(address, full)
        others = Counter(
            {other: n for other, n in people.items() if not _alike(full, other, address)}
        )
        if not (others or is_pooled):
            return True
        if address.is_role or any(_is_named_after(address, other) for other in others):
            return False
        leads = not is_pooled and people.total() > (_MAJORITY + 1) * others.total()
        return leads or _is_named_after(address, full)

    def _type(self, name: str | None, addresses: tuple[Address, ...]) -> EntryType:
        is_role = any(address.is_role or address.key in self._lists for address in addresses)
        if name is None:
            if any(address.key in self._private for address in addresses):
                return "PER"  # as with `info@` at a person's own domain
            return "ORG" if is_role or any(map(_is_collective, addresses)) else "PER"
        words, full = words_of(name), person_name(name)
        if (full or len(words) == 1) and is_given_name(full.given if full else words[0]):
            return "PER"
        labels = {label_of(a.site) for a in addresses if a.kind == "internet" and not a.is_free}
        is_personal = full and any(_is_short_for(address, full) for address in addresses)
        if "".join(organisation_words(name)) in labels and not is_personal:
            return "ORG"
        if full:
            is_relayed = any(a.is_relay for a in addresses) and full.given not in labels
            return "PER" if is_relayed or not is_role or full.given in self._given else "ORG"
        is_short = len(words) == 1 or (1 < len(words) <= 3 and len(words[-1]) == 1)
        is_plain = not re.search(r"\.\w\w|\d", name) and COLLECTIVES.isdisjoint(words)
        return "PER" if is_short and is_plain and not is_role else "ORG"


def _alike(a: Name, b: Name, address: Address) -> bool:
    """Whether one mailbox's owner may have both names: surnames change, and orders differ."""
    if a.fit(b) or (a.given, a.surname) == (b.surname, b.given):
        return True
    if a.surname == b.surname:
        is_close = a.given[:4] == b.given[:4] or bool(a.callings & b.callings)
        return is_close and not a.contradicts(b)
    return not address.is_role and (a.given == b.given or is_variant(a.given, b.given))


def _is_named_after(address: Address, name: Name) -> bool:
    spelled = address.spelled
    return bool(spelled and spelled.fit(name)) or address.abbreviates(name)


def _is_short_for(address: Address, name: Name) -> bool:
    """As at a person's own domain: `al@annlee.example`."""
    initial = name.given[0]
    return address.login in (initial + name.surname[0], initial + name.surname, "me", "mail")


def _is_collective(address: Address) -> bool:
    """As in `mill@mill.example` and `trading.floor@mill.example`."""
    parts = re.split(r"[\W\d_]+", address.local)
    is_eponym = address.login == label_of(address.site) and not is_given_name(address.login)
    return is_eponym or not COLLECTIVES.isdisjoint(part for part in parts if len(part) > 2)
