"""What the wordings of a chain say for certain: its names, its sex and its country."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from corefer.model.anchors import Span
from corefer.model.chains import Resolved
from corefer.model.discourse import Discourse
from corefer.model.settings import NAMED_TYPES
from corefer.model.spans import name_of
from corefer.model.traits import Mark, Traits, sex_of, traits_of
from corefer.text.countries import countries_in
from corefer.text.lexicon import word_set
from corefer.text.names import Name, are_forms_of_one
from corefer.text.naming import is_pronoun

_LISTING = word_set("and or nor versus vs vs. v. against")


def ranked_names(nouns: Sequence[Name | None], type: str | None) -> list[tuple[Name, int]]:
    """The names of a chain's nouns, with their counts. First comes the commonest one's full form.

    A thing that is mostly described has none: "the Iran Deal" of a headline only has capitals.
    """
    names = Counter(filter(None, nouns))
    if type not in NAMED_TYPES and 2 * names.total() < len(nouns):
        return []
    if len(names) < 2:
        return list(names.items())
    ((usual, count),) = names.most_common(1)

    def rank(name: Name) -> tuple[bool, bool, int]:
        is_typical = name.is_person or usual.parts == (name.initials,) or 4 * names[name] > count
        return are_forms_of_one(name, usual), len(name.parts) > 1 and is_typical, names[name]

    return [(name, names[name]) for name in sorted(names, key=rank, reverse=True)]


def sex_of_chain(discourse: Discourse, spans: Sequence[Span], type: str | None) -> int:
    """By its pronouns and courtesy titles. A ship or a country may be a "she" and an "it"."""
    if type not in ("PER", None):
        return 0
    sexes = {sex_of(discourse, span, type) for span in spans} - {0}
    return sexes.pop() if len(sexes) == 1 else 0


def traits_of_chains(
    discourse: Discourse, resolved: Resolved, types: Sequence[str | None], names: Mapping[int, Name]
) -> list[Traits]:
    """For each chain, all its owners, and the marks that most of its nouns have.

    `types` has that of each chain, and `names` those of the mentions that have one.
    """
    numbers = range(len(resolved.spans))
    type_of = {n: type for chain, type in zip(resolved.chains, types, strict=True) for n in chain}
    shown = traits_of(
        discourse, resolved.spans, list(map(type_of.get, numbers)), list(map(names.get, numbers))
    )
    found = []
    for chain in resolved.chains:
        nouns = [
            shown[n] for n in chain if not is_pronoun(discourse.words[resolved.spans[n].anchor])
        ]
        votes = Counter(mark for noun in nouns for mark in Mark(noun.marks))
        marks = sum(mark for mark, count in votes.items() if 2 * count > len(nouns))
        found.append(Traits(marks, 0, frozenset().union(*(noun.owners for noun in nouns))))
    return found


def country_of_chain(discourse: Discourse, nouns: Sequence[Span], type: str | None) -> int:
    """The one country that its wordings mostly point to up to their heads, or else 0."""
    votes: Counter[int] = Counter()
    for span in nouns:
        name = len(name_of(discourse, span, type)) if type == "PER" else 0
        is_surname = name > 1  # as in "Ann Jordan"
        phrase = discourse.words[span.first : span.anchor + 1 - is_surname]
        votes.update(found if len(found := countries_in(phrase)) == 1 else ())
    country, count = max(votes.items(), key=lambda vote: vote[1], default=(0, 0))
    return country if 3 * count > 2 * votes.total() else 0


def rivals_among(
    discourse: Discourse, named: Sequence[tuple[Span, Name]]
) -> Iterator[tuple[Name, Name]]:
    """Names that a conjunction sets side by side, which makes them two. `named` is in order."""
    for (one, name), (other, next_name) in pairwise(named):
        between = [word for word in discourse.words[one.last + 1 : other.first] if word != ","]
        if len(between) == 1 and between[0] in _LISTING and not are_forms_of_one(name, next_name):
            yield name, next_name
