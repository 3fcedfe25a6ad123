"""The readable name of a party, and its addresses in order."""

from collections import Counter

from corefer.resolvers.directory.cards import Card
from corefer.resolvers.directory.names import person_name, without_affiliation
from corefer.resolvers.directory.parties import Party


def name_from(card: Card) -> str | None:
    """The name that a card's address spells: Ann Lee for `ann.lee@mill.example`."""
    for address in card.addresses:
        if address.spelled and card.type == "PER":
            return address.as_words.title()
    return None


def name_forms(party: Party) -> Counter[str]:
    """How often headers, and in how many threads bodies, use each name."""
    forms: Counter[str] = Counter()
    for card in sorted(party.cards, key=lambda card: card.number):
        if card.name:
            forms[card.name] += card.headers or card.copies
    return forms


def name_of(party: Party) -> str:
    """The commonest full name, else what an address spells, else any name or address."""
    forms, is_person = name_forms(party), party.is_person

    def rank(form: str) -> tuple[bool, bool, bool, int, int]:
        full = person_name(form) if is_person else None
        is_cased = not (form.islower() or (is_person and form.isupper()))
        return bool(full), bool(full and len(full.given) > 1), is_cased, forms[form], len(form)

    best = max(forms, key=rank, default="")
    spelled = next(filter(None, map(name_from, party.cards)), None)
    if is_person and person_name(best) in party.names and " " in best:
        best = without_affiliation(best)
        return best.title() if best.islower() or best.isupper() else best
    return (spelled if is_person else None) or best or next(iter(addresses_of(party)), "")


def addresses_of(party: Party) -> tuple[str, ...]:
    """Internet addresses first, and the commonest first. A person has no shared ones."""
    uses: Counter[tuple[bool, str]] = Counter()
    spellings: dict[str, str] = {}
    is_person = party.is_person
    for card in sorted(party.cards, key=lambda card: -card.headers):
        for address, text in (
            card.addresses if is_person else card.shared | card.addresses
        ).items():
            is_internet = address.kind == "internet"
            uses[not is_internet, address.key] += card.headers
            spellings.setdefault(address.key, text.lower() if is_internet else text)
    return tuple(spellings[key] for _, key in sorted(uses, key=lambda k: (k[0], -uses[k], k[1])))
