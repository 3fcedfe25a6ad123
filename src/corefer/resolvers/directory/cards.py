"""Cards: the distinct ways in which headers and bodies name somebody."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from corefer.mail.participants import unwrap_address
from corefer.resolvers.directory.addresses import Address, read_address
from corefer.resolvers.directory.names import Name, person_name
from corefer.resolvers.directory.sketches import Use
from corefer.resolvers.directory.uses import EntryType, Uses

IN_BODY = 1 << 48
"""Cards are numbered as they first occur, those of bodies from here on."""
BLANK = 2 * IN_BODY


@dataclass(eq=False, slots=True)
class Card:
    """A name with addresses, wherever they stand together, or a name alone in one `thread`.

    `addresses` maps those that identify its bearer to their spellings. `shared` are the others.
    `person` is the full name, as written or as an address spells it. A card without addresses
    stands for `copies` like it, once their party is known. A blank is a pattern for such cards.
    """

    number: int
    type: EntryType
    name: str | None
    person: Name | None
    addresses: dict[Address, str]
    shared: dict[Address, str]
    thread: int | None = None
    headers: int = 0
    threads: int = 0
    copies: int = 1

    def __hash__(self) -> int:
        return self.number  # so that sets of cards have one order in every run


def lone_card(number: int, type: EntryType, name: str | None, thread: int | None) -> Card:
    """A name in one thread, or without a thread its blank."""
    person, count = person_name(name or "") if type == "PER" else None, int(thread is not None)
    return Card(number, type, name, person, {}, {}, thread, threads=count, copies=count)


def read_addresses(spellings: Iterable[str]) -> dict[Address, str]:
    return {address: unwrap_address(text) for text in spellings if (address := read_address(text))}


class Deck:
    """The cards that have addresses, and the blanks of the header entries that have none."""

    def __init__(self, met: Mapping[Use, tuple[int, int]]) -> None:
        """`met` has each distinct entry's first position in the mailbox, and its count."""
        self.cards: list[Card] = []
        self.blanks: list[Card] = []
        self.of: dict[Use, Card] = {}
        self.unmangled = whole = _unmangled({use.name for use in met if use.name})
        read = {u: (u.name and whole.get(u.name, u.name), read_addresses(u.addresses)) for u in met}
        counts: Counter[tuple[str | None, tuple[Address, ...]]] = Counter()
        for use, (name, addresses) in read.items():
            counts[name, tuple(addresses)] += met[use][1]
        uses, known = Uses(counts), dict[object, Card]()
        for use, (name, addresses) in read.items():
            own = {a: text for a, text in addresses.items() if uses.owns(name, a)}
            type = uses.type_of(name, tuple(addresses))
            key = type, name, bool(own), frozenset(own or addresses)
            if key not in known:
                known[key] = self._new(met[use][0], type, name, own)
            card = self.of[use] = known[key]
            card.shared |= {a: text for a, text in addresses.items() if a not in own}
            card.headers += met[use][1] if own else 0

    def _new(self, number: int, type: EntryType, name: str | None, own: dict[Address, str]) -> Card:
        if not own:
            self.blanks.append(lone_card(BLANK + number, type, name, None))
            return self.blanks[-1]
        person = _fullest(name, own) if type == "PER" else None
        self.cards.append(Card(number, type, name, person, own, {}))
        return self.cards[-1]


def _unmangled(names: set[str]) -> dict[str, str]:
    """Archives that keep only ASCII write `Zo? Lee` for Zoë Lee."""
    return {
        name.encode("ascii", "replace").decode(): name
        for name in sorted(names)
        if not name.isascii()
    }


def _fullest(name: str | None, addresses: dict[Address, str]) -> Name | None:
    """The written name, unless an address spells out its initial."""
    written = person_name(name or "")
    if written and (len(written.given) > 1 or written.middle):
        return written
    spelled = (address.spelled for address in addresses)
    return next((full for full in spelled if full and (not written or full.fit(written))), written)
