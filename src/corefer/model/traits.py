"""What a phrase shows of its referent besides a name: sex, number, type, country and owner."""

from collections.abc import Sequence
from enum import IntFlag, auto
from functools import cache
from typing import NamedTuple

from corefer.model.anchors import Span
from corefer.model.discourse import Discourse
from corefer.model.settings import NAMED_TYPES
from corefer.model.spans import name_of
from corefer.text import lexicon
from corefer.text.countries import countries_in, country_named, may_name_one
from corefer.text.lexicon import COORDINATORS, is_plural, lemma_of, word_set
from corefer.text.names import TITLES, Name, parse_name
from corefer.text.naming import is_pronoun
from corefer.text.nicknames import is_given_name


class Mark(IntFlag):
    """Each is set only where the wording shows it. "The crew" is neither one person nor plural."""

    MALE = auto()
    FEMALE = auto()
    EVENT = auto()
    ENTITY = auto()
    ONE_PERSON = auto()
    COUNTRY = auto()
    PLURAL = auto()
    COORDINATION = auto()
    """It joins names."""
    WE = auto()
    THEY = auto()
    NOT_HUMAN = auto()
    THING = auto()
    """It is no person, organisation or place."""


_CLASHES = (
    (Mark.MALE, Mark.FEMALE),
    (Mark.EVENT, Mark.ENTITY),
    (Mark.MALE | Mark.FEMALE, Mark.THEY | Mark.PLURAL | Mark.COORDINATION),
    (Mark.ONE_PERSON, Mark.PLURAL | Mark.COORDINATION | Mark.WE | Mark.NOT_HUMAN),
    (Mark.COUNTRY, Mark.ONE_PERSON | Mark.COORDINATION | Mark.THING),
)
_SEXES = dict.fromkeys(lexicon.MASCULINE | word_set("mr sir"), Mark.MALE) | dict.fromkeys(
    lexicon.FEMININE | word_set("mrs ms miss"), Mark.FEMALE
)
_OF_PRONOUNS = (
    dict.fromkeys(lexicon.FIRST_PLURAL, Mark.WE)
    | dict.fromkeys(lexicon.THIRD_PLURAL, Mark.THEY)
    | dict.fromkeys(lexicon.NEUTER, Mark.NOT_HUMAN)
)
_ONE_PERSON = lexicon.MASCULINE | lexicon.FEMININE | lexicon.FIRST_SINGULAR
_OFFICES = word_set(
    "chancellor emperor government king kingdom minister nation premier president queen regime"
)


@cache
def clashing(marks: int) -> int:
    """The marks that a phrase with these can't share a chain with."""
    found = 0
    for one, other in _CLASHES:
        found |= other * bool(marks & one) | one * bool(marks & other)
    return found


class Owner(NamedTuple):
    """The person or organisation that a description names, as in "the Lee campaign"."""

    head: str
    name: Name


class Traits(NamedTuple):
    """Those of a mention, or of all the mentions in a chain. `country` is 0 where none is named."""

    marks: int = 0
    country: int = 0
    owners: frozenset[Owner] = frozenset()

    def joined(self, other: "Traits") -> "Traits":
        country = self.country or other.country
        return Traits(self.marks | other.marks, country, self.owners | other.owners)

    def contradict(self, other: "Traits") -> bool:
        if clashing(self.marks) & other.marks or len({self.country, other.country} - {0}) > 1:
            return True
        return have_other_owners(self.owners, other.owners)


def have_other_owners(some: frozenset[Owner], others: frozenset[Owner]) -> bool:
    """As "the Lee campaign" and "Roy's campaign" have, but not "Lee's memo" and "the FBI memo"."""
    alike = [
        may_name_one(one.name, other.name)
        for one in some
        for other in others
        if (one.head, one.name.is_person) == (other.head, other.name.is_person)
    ]
    return bool(alike) and not any(alike)


def sex_of(discourse: Discourse, span: Span, type: str | None) -> int:
    """`Mark.MALE` or `Mark.FEMALE`, where a pronoun or a courtesy title says so, and else 0."""
    words = name_of(discourse, span, type) if type == "PER" else ()
    return int(_SEXES.get((words or [discourse.words[span.anchor]])[0].lower().rstrip("."), 0))


def traits_of(
    discourse: Discourse,
    spans: Sequence[Span],
    types: Sequence[str | None],
    names: Sequence[Name | None],
) -> list[Traits]:
    """The traits of each mention. The spans are in order, and a type is None where it is unsure."""
    found = []
    for number, (span, type, name) in enumerate(zip(spans, types, names, strict=True)):
        head = discourse.words[span.anchor]
        is_described = head.islower() and head not in COORDINATORS and not is_pronoun(head)
        owners = frozenset(
            Owner(lemma_of(head), owner)
            for inner in (modifiers_of(spans, number) if is_described else ())
            if (owner := names[inner]) and types[inner] in ("PER", "ORG")
        )
        marks = _marks(discourse, span, type, name)
        found.append(Traits(marks, _country(discourse, span, type, name), owners))
    return found


def modifiers_of(spans: Sequence[Span], number: int) -> list[int]:
    """The numbers of the mentions that lie within one, before its anchor."""
    outer, start = spans[number], number
    while start and spans[start - 1].anchor >= outer.first:
        start -= 1
    return [
        inner
        for inner in range(start, number)
        if spans[inner].first >= outer.first and spans[inner].last < outer.anchor
    ]


def _marks(discourse: Discourse, span: Span, type: str | None, name: Name | None) -> int:
    head = discourse.words[span.anchor]
    if is_pronoun(head):
        is_one = type == "PER" and head.lower() in _ONE_PERSON  # a ship may be a "she"
        return int(Mark.ONE_PERSON if is_one else _OF_PRONOUNS.get(head.lower(), 0))
    if head in COORDINATORS:  # of names, for "the host and producer" is one
        ends = discourse.words[span.anchor - 1], discourse.words[span.last]
        return Mark.COORDINATION * all(w[:1].isupper() and w.lower() not in TITLES for w in ends)
    if name and name.is_person:  # but not "Democrats", or "the French"
        may_be_group = head.endswith("s") or discourse.words[span.first].lower() == "the"
        is_one = any(map(is_given_name, name.parts[:-1])) or not may_be_group
        return Mark.ONE_PERSON * (type == "PER" and is_one)
    if name:
        return Mark.COUNTRY * bool(country_named(name))
    marks = Mark.PLURAL * is_plural(head)
    if head.islower() and type not in ("PER", None):
        marks |= Mark.NOT_HUMAN | Mark.THING * (type not in NAMED_TYPES)
    return int(marks)


def _country(discourse: Discourse, span: Span, type: str | None, name: Name | None) -> int:
    """The one that it names or belongs to. A thing may be "the Iran deal" and "the U.S. deal"."""
    if name and (named := country_named(name)):
        return named
    words, anchor = discourse.words, span.anchor
    is_surname = bool(name and name.is_person)  # as in "Ann Jordan"
    is_office = words[anchor].lower() in _OFFICES
    if not (is_office or type in ("PER", "ORG")) or words[anchor] in COORDINATORS:
        return 0
    found = countries_in(words[span.first : anchor + 1 - is_surname])
    if (is_office or is_surname) and anchor < span.last and words[anchor + 1] == "of":
        home = parse_name(tuple(words[anchor + 2 : span.last + 1]), is_person=False)
        if home and (country := country_named(home)):
            found.add(country)
    return found.pop() if len(found) == 1 else 0
