"""What is never one chain, whatever the scores: two names, two sexes, an event and an entity.

The network judges two mentions at a time. These checks hold a mention against a whole chain.
"""

from collections import Counter
from collections.abc import Sequence

from corefer.corpus import Kind
from corefer.model.anchors import Span
from corefer.model.discourse import Discourse
from corefer.model.spans import name_of
from corefer.text.countries import canonical, country_named, may_name_one
from corefer.text.lexicon import FEMININE, MASCULINE, PRONOUNS, word_set
from corefer.text.names import Name, after_titles, are_namesakes, parse_name

_ESTABLISHED = 3  # uses of a bare surname; a headline and a caption may precede the full name
_NEAR = 6  # words
_ALSO_KNOWN_AS = word_set(
    """
    , : ( " “ - – — aka alias also as became better born called formerly is known later named née
    nicknamed now or renamed was
    """
)
_ALIAS = word_set("( aka alias as born called known name named née nicknamed pseudonym")
_NAMED_TYPES = ("PER", "ORG", "LOC")
_SEXES = dict.fromkeys(MASCULINE | word_set("mr sir"), "male") | dict.fromkeys(
    FEMININE | word_set("mrs ms miss"), "female"
)


def sex_of(discourse: Discourse, span: Span, type: str | None) -> str | None:
    """ "male" or "female", where a pronoun or a courtesy title says so."""
    words = name_of(discourse, span, type) if type == "PER" else ()
    return _SEXES.get((words or [discourse.words[span.anchor]])[0].lower().rstrip("."))


class Constraints:
    """Mentions and chains are numbered alike, a chain by its first mention.

    `kinds` are the given ones, and `types` the network's guesses.
    """

    def __init__(
        self,
        discourse: Discourse,
        spans: Sequence[Span],
        kinds: Sequence[Kind | None],
        types: Sequence[str | None],
    ) -> None:
        self._kinds = list(kinds)
        self._words, self._sentences, self._spans = discourse.words, discourse.sentences, spans
        self._is_titled: list[bool] = []
        self._sexes: list[str | None] = []
        self._names: list[set[Name]] = []
        self._last_words: set[str] = set()  # of the names so far
        self._surname_uses: Counter[int] = Counter()
        for span, type in zip(spans, types, strict=True):
            words = name_of(discourse, span, type) if type in _NAMED_TYPES else ()
            name = parse_name(words, type == "PER")
            self._is_titled.append(bool(name and name.is_person and after_titles(words)))
            self._names.append({canonical(name)} if name else set())
            self._sexes.append(sex_of(discourse, span, type))

    def allow(self, mention: int, chain: int, antecedents: Sequence[tuple[int, float]]) -> bool:
        """`antecedents` are the mention's in that chain, each with its probability.

        A name that shares nothing with the chain's is an alias only if it is new, and its own
        sentence says so, as in "Ann Lee, known as Birdie". A full name that comes after many uses
        of the bare surname, or after "President Lee", is a relative's unless it has a title too.
        """
        for traits in (self._kinds, self._sexes):
            if traits[mention] and traits[chain] and traits[mention] != traits[chain]:
                return False
        if not (self._names[mention] and (known := self._names[chain])):
            return True
        (name,) = self._names[mention]
        countries = {country_named(other) for other in (name, *known)} - {0}
        if len(countries) > 1 or any(are_namesakes(name, other) for other in known):
            return False
        is_late = self._surname_uses[chain] >= _ESTABLISHED and all(
            len(n.parts) == 1 for n in known
        )
        if is_late and name.is_person and len(name.parts) > 1 and not self._is_titled[mention]:
            return False
        if any(may_name_one(name, other) for other in known):
            return True
        if all(other.is_person != name.is_person for other in known):
            return False
        stated = (share for other, share in antecedents if self._introduces(other, mention, name))
        return name.parts[-1] not in self._last_words and sum(stated) > 0.5

    def _introduces(self, earlier: int, later: int, name: Name) -> bool:
        """Whether a noun phrase may have a later name as its apposition or its predicate."""
        one, other = self._spans[earlier], self._spans[later]
        if self._words[one.anchor].lower() in PRONOUNS:
            return False
        if name.is_person:
            is_stated = not _ALIAS.isdisjoint(self._words[one.first : other.first])
            is_near = self._sentences[one.anchor] == self._sentences[other.anchor]
            return bool(is_near and (is_stated or len(name.parts) == 1))
        between = self._words[one.last + 1 : min(other.first, one.last + _NEAR)]
        return other.first - one.last <= _NEAR and all(w.lower() in _ALSO_KNOWN_AS for w in between)

    def join(self, mention: int, chain: int) -> None:
        self._kinds[chain] = self._kinds[chain] or self._kinds[mention]
        self._sexes[chain] = self._sexes[chain] or self._sexes[mention]
        for name in self._names[mention]:
            self._last_words.add(name.parts[-1])
            if len(name.parts) == 1:
                self._surname_uses[chain] += _ESTABLISHED if self._is_titled[mention] else 1
        self._names[chain] |= self._names[mention]
