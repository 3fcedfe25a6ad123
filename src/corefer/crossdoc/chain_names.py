"""What the wordings of a chain say for certain: its names, its sex and its country."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from corefer.crossdoc.summary import FEMALE, MALE
from corefer.model.anchors import Span
from corefer.model.constraints import sex_of
from corefer.model.discourse import Discourse
from corefer.model.spans import name_of
from corefer.text.countries import canonical, countries_in, country_named
from corefer.text.lexicon import word_set
from corefer.text.names import Name, are_forms_of_one, parse_name

_NAMED = "PER", "ORG", "LOC"
_LISTING = word_set("and or nor versus vs vs. v. against")


def name_at(
    discourse: Discourse, span: Span, type: str | None, common: Collection[str]
) -> Name | None:
    """The name at a mention's head. All the names of one country give the same.

    One word that is `common`, or that opens a sentence and names no person, organisation or place,
    only has a capital.
    """
    words = name_of(discourse, span, type)
    if type == "TIME" or not (name := parse_name(words, type == "PER")):
        return None
    if country_named(name):
        return canonical(name)
    is_first = (
        not span.anchor or discourse.sentences[span.anchor - 1] < discourse.sentences[span.anchor]
    )
    is_plain = (is_first and type not in _NAMED) or words[0].lower() in common
    return None if len(words) == 1 and is_plain and not words[0].isupper() else name


def ranked_names(nouns: Sequence[Name | None], type: str | None) -> list[tuple[Name, int]]:
    """The names of a chain's nouns, with their counts. First comes the commonest one's full form.

    A thing that is mostly described has none: "the Iran Deal" of a headline only has capitals.
    """
    names = Counter(filter(None, nouns))
    if type not in _NAMED and 2 * names.total() < len(nouns):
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
    sexes = {sex_of(discourse, span, type) for span in spans} - {None}
    return 0 if len(sexes) != 1 else MALE if sexes == {"male"} else FEMALE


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
