"""What is never one chain, whatever the scores: two names, or phrases that don't agree.

The network judges two mentions at a time. These checks hold one whole chain against another.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from corefer.corpus import Kind
from corefer.model.anchors import Span
from corefer.model.discourse import Discourse
from corefer.model.settings import NAMED_TYPES
from corefer.model.spans import name_at, name_of
from corefer.model.traits import Mark, Traits, modifiers_of, sex_of, traits_of
from corefer.text.capitals import Capitals
from corefer.text.countries import country_named, may_name_one
from corefer.text.lexicon import COORDINATORS, PRONOUNS, word_set
from corefer.text.names import (
    Name,
    after_titles,
    are_namesakes,
    are_two_people,
    are_two_places,
)

Antecedents = Sequence[tuple[int, float]]
"""Earlier mentions, each with its probability."""

_SURE = 0.9  # the probability above which a mention's type is held against a link
_ESTABLISHED = 3  # uses of a bare surname; a headline and a caption may precede the full name
_NEAR = 6  # words
_ALSO_KNOWN_AS = word_set(
    """
    , : ( < " “ - – — aka alias also as became better born called formerly is known later named née
    nicknamed now or renamed was
    """
)
_ALIAS = word_set("( < aka alias as born called known name named née nicknamed pseudonym renamed")
_POSSESSIVES = word_set("my our your his her its their 's ’s ' ’")
_KINDS = {"event": Mark.EVENT, "entity": Mark.ENTITY, None: 0}


@dataclass(slots=True)
class _Chain:
    """`names` has the first mention with each. `aliases` are those that a text introduces as such.

    `surnames` has the first few mentions with a name of one word, and thrice one with a title.
    `is_wife` is for a chain with "Mrs.". `members` and `excluded` have only mentions that lie
    within another, or hold one.
    """

    traits: Traits
    names: dict[Name, int] = field(default_factory=dict)
    aliases: set[Name] = field(default_factory=set)
    surnames: list[int] = field(default_factory=list)
    is_wife: bool = False
    members: set[int] = field(default_factory=set)
    excluded: set[int] = field(default_factory=set)


class Constraints:
    """Mentions and chains are numbered alike, a chain by its first mention.

    `kinds` are the given ones. `types` are the network's guesses, each with its probability.
    """

    def __init__(
        self,
        discourse: Discourse,
        spans: Sequence[Span],
        kinds: Sequence[Kind | None],
        types: Sequence[tuple[str | None, float]],
    ) -> None:
        self._words, self._sentences, self._spans = discourse.words, discourse.sentences, spans
        self._types = [type for type, _ in types]
        self._names: list[Name | None] = []
        self._is_titled: list[bool] = []
        self._first_with: dict[str, int] = {}  # for the last word of each name, a mention
        capitals = Capitals(self._words)
        for number, (span, type) in enumerate(zip(spans, self._types, strict=True)):
            name = name_at(discourse, span, type, capitals)
            name = name if name and (type in NAMED_TYPES or country_named(name)) else None
            self._names.append(name)
            is_person = name and name.is_person
            self._is_titled.append(bool(is_person and after_titles(name_of(discourse, span, type))))
            if name:
                self._first_with.setdefault(name.parts[-1], number)
        sure = [type if share > _SURE else None for type, share in types]
        self._chains = []
        for number, traits in enumerate(traits_of(discourse, spans, sure, self._names)):
            marks = _KINDS[kinds[number]] | sex_of(discourse, spans[number], self._types[number])
            self._chains.append(chain := _Chain(traits.joined(Traits(int(marks)))))
            if name := self._names[number]:
                uses = _ESTABLISHED if self._is_titled[number] else 1
                chain.names[name], chain.surnames = number, [number] * uses * (len(name.parts) == 1)
                chain.is_wife = self._words[spans[number].first].rstrip(".") == "Mrs"
        for number in range(len(spans)):
            for inner in self._possessors_and_conjuncts(number):
                for one, other in ((number, inner), (inner, number)):
                    self._chains[one].members.add(one)
                    self._chains[one].excluded.add(other)

    def _possessors_and_conjuncts(self, number: int) -> list[int]:
        """Neither "his wife" nor "he and Ann" is he, and "May 5" is not May."""
        spans, words, outer = self._spans, self._words, self._spans[number]
        modifiers = modifiers_of(spans, number)
        if words[outer.anchor] in COORDINATORS:
            later = range(number + 1, min(number + 1 + outer.last - outer.anchor, len(spans)))
            last = [n for n in later if spans[n][1:] == (outer.anchor + 1, outer.last)]
            return [  # but "a nurse and a poet" may be the nurse
                inner
                for inner in modifiers + last
                if self._names[inner] or words[spans[inner].anchor].lower() in PRONOUNS
            ]
        return [
            inner
            for inner in modifiers
            if words[spans[inner].last].lower() in _POSSESSIVES
            or words[spans[inner].last + 1] in _POSSESSIVES
            or self._types[inner] == self._types[number] == "TIME"
        ]

    def allow(self, mention: int, chain: int, antecedents: Antecedents) -> bool:
        """Whether the chain that starts with `mention` may join that of its `antecedents`.

        A name that shares nothing with the chain's is an alias only if it is new, and its own
        sentence says so, as in "Ann Lee, known as Birdie".
        """
        later, earlier = self._chains[mention], self._chains[chain]
        if later.traits.contradict(earlier.traits) or later.excluded & earlier.members:
            return False
        if not (later.names and earlier.names):
            return True
        aliases = later.aliases | self._alias(mention, antecedents)
        pairs = [(one, other) for one in later.names for other in earlier.names]
        if any(are_namesakes(*pair) for pair in pairs) or self._is_relative(earlier, later):
            return False
        if all(one.is_person != other.is_person for one, other in pairs):
            return any(may_name_one(*pair) for pair in pairs)
        if aliases and all(any(may_name_one(n, alias) for alias in aliases) for n in later.names):
            return True
        for one, other in pairs:
            types = self._types[later.names[one]], self._types[earlier.names[other]]
            are_two = are_two_places if types == ("LOC", "LOC") else are_two_people
            if are_two(one, other) and one not in earlier.names:
                return False
        return any(may_name_one(*pair) for pair in pairs)

    def _is_relative(self, earlier: _Chain, later: _Chain) -> bool:
        """A full name after many uses of the bare surname, or after "President Lee", is another's.

        That is unless it has a title too. So is "Mrs. Lee", unless Lee is known to be a woman.
        """
        is_established = len(earlier.surnames) >= _ESTABLISHED
        if later.is_wife and is_established and not earlier.traits.marks & Mark.FEMALE:
            return True
        names = (*earlier.names.items(), *later.names.items())
        first = min((mention for name, mention in names if len(name.parts) > 1), default=None)
        if first is None or self._is_titled[first] or self._types[first] != "PER":
            return False
        return sum(use < first for use in earlier.surnames + later.surnames) >= _ESTABLISHED

    def _alias(self, mention: int, antecedents: Antecedents) -> set[Name]:
        """The mention's name, if it is new and an antecedent introduces it."""
        name = self._names[mention]
        if name is None or self._first_with[name.parts[-1]] < mention:
            return set()
        stated = (share for other, share in antecedents if self._introduces(other, mention, name))
        return {name} if sum(stated) > 0.5 else set()

    def _introduces(self, earlier: int, later: int, name: Name) -> bool:
        """Whether a phrase gives a second name. "The firm, Acme" only gives a first."""
        one, other = self._spans[earlier], self._spans[later]
        is_stated = not _ALIAS.isdisjoint(self._words[one.first : other.first])
        if self._words[one.anchor].lower() in PRONOUNS or not (is_stated or self._names[earlier]):
            return False
        between = self._words[one.last + 1 : min(other.first, one.last + _NEAR)]
        is_near = other.first - one.last <= _NEAR
        follows = is_near and _ALSO_KNOWN_AS.issuperset(map(str.lower, between))
        if not name.is_person:
            return follows
        is_stated &= bool(self._sentences[one.anchor] == self._sentences[other.anchor])
        return is_stated or (follows and other.first == other.last)

    def join(self, mention: int, chain: int, antecedents: Antecedents) -> None:
        """Add the chain that starts with `mention` to that of its `antecedents`."""
        later, earlier = self._chains[mention], self._chains[chain]
        earlier.traits = earlier.traits.joined(later.traits)
        if not earlier.names:
            earlier.aliases |= later.aliases | self._alias(mention, antecedents)
        for name, first in later.names.items():
            earlier.names[name] = min(first, earlier.names.get(name, first))
        earlier.surnames = sorted(earlier.surnames + later.surnames)[:_ESTABLISHED]
        earlier.is_wife |= later.is_wife
        earlier.members |= later.members
        earlier.excluded |= later.excluded
