"""A text with names in place of its third-person pronouns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corefer.corpus import Document
from corefer.model.anchors import Span
from corefer.model.chains import Resolved, resolve
from corefer.model.discourse import discourse_of
from corefer.model.reading import read
from corefer.model.session import Session
from corefer.text.lexicon import (
    COORDINATORS,
    DETERMINERS,
    STOP_WORDS,
    THIRD_PERSON,
    THIRD_PLURAL,
    is_in_dictionary,
    word_set,
)
from corefer.text.naming import is_pronoun, name_from, name_in

CONFIDENT = 0.994  # chosen on GAP validation: among rival names the network is too sure of itself

_REPLACED = {pronoun for pronoun in THIRD_PERSON if not pronoun.endswith(("self", "selves"))}
_POSSESSIVES = word_set("his hers its their theirs")
_LONGEST = 8  # words of a description that is kept whole


class Replacement(NamedTuple):
    """The pronoun at a token, the words to put there, and the probability that they are right."""

    token: int
    words: str
    confidence: float


def rewritten(session: Session, document: Document) -> str:
    """The document must have tokens. Reflexives stay, since "Ida hurt Ida" says something else."""
    parts: list[str] = []
    tokens, done = document.require_tokens(), 0
    for token, words, confidence in replacements(session, document):
        if confidence >= CONFIDENT:
            parts += document.text[done : tokens.starts[token]], words
            done = tokens.ends[token]
    return "".join(parts) + document.text[done:]


def replacements(session: Session, document: Document) -> list[Replacement]:
    """For each pronoun whose chain has a name or a description, however unsure, in text order."""
    if not (discourse := discourse_of([document])):
        return []
    resolved = resolve(session, read(session, discourse), [document], session.settings.schemes[0])
    text = _Text(document, resolved)
    return sorted(found for chain in resolved.chains for found in text.replacements(chain))


class _Text:
    def __init__(self, document: Document, resolved: Resolved) -> None:
        self._document, self._resolved, self._words = document, resolved, document.words
        self._spans = [
            Span(m.tokens[span.anchor - span.first], m.tokens[0], m.tokens[-1])
            for m, span in zip(resolved.mentions, resolved.spans, strict=True)
        ]
        nouns = (span for span in self._spans if self._words[span.anchor] not in COORDINATORS)
        self._before_noun = {at for span in nouns for at in range(span.first, span.anchor)}
        self._opens_sentence = set(document.require_tokens().sentence_starts)
        self._known = set(self._words)

    def replacements(self, chain: Sequence[int]) -> Iterator[Replacement]:
        anchors = {number: self._words[self._spans[number].anchor] for number in chain}
        nouns = [number for number in chain if self._is_noun(number)]
        pronouns = [n for n in chain if anchors[n].lower() in _REPLACED and is_pronoun(anchors[n])]
        if not (nouns and pronouns):
            return
        is_plural = any(anchors[number].lower() in THIRD_PLURAL for number in pronouns)
        if names := {n: name for n in nouns if (name := self._name(n, is_plural))}:
            best = name_from(Counter(names.values()), is_event=False)
            parts = set(best.lower().split()) - STOP_WORDS
            named = [n for n, name in names.items() if parts & set(name.lower().split())]
        else:
            best = self._description(nouns[0])
            named = [n for n in nouns if anchors[n].lower() == anchors[nouns[0]].lower()]
        ties = self._ties(chain, set(named or nouns))
        for number in pronouns:
            token = self._spans[number].anchor
            yield Replacement(token, self._inflected(best, token, is_plural), ties[number])

    def _is_noun(self, number: int) -> bool:
        """An event that a verb or a clause names has no words that could stand in for "it"."""
        span = self._spans[number]
        has_determiner = self._words[span.first].lower() in DETERMINERS
        is_verbal = self._resolved.mentions[number].kind == "event" and not has_determiner
        return not is_pronoun(self._words[span.anchor]) and not is_verbal

    def _ties(self, chain: Sequence[int], named: set[int]) -> dict[int, float]:
        """For each mention, the probability that its antecedents lead to one that has the name."""
        links, first = self._resolved.links, min(named)
        ties = dict.fromkeys(chain, 0.0)
        for number in reversed([n for n in chain if n <= first]):  # those before the name
            ties[number] = 1.0 if number in named else min(ties[number], 1.0)
            for antecedent, share in links[number].antecedents:
                ties[antecedent] += share * ties[number]
        for number in (n for n in chain if n > first):
            followed = sum(share * ties[other] for other, share in links[number].antecedents)
            ties[number] = 1.0 if number in named else followed
        return ties

    def _name(self, number: int, is_plural: bool) -> str | None:
        anchor, first, last = self._spans[number]
        if self._words[anchor] in COORDINATORS:
            is_named = (
                self._words[last][:1].isupper() and self._words[first].lower() not in STOP_WORDS
            )
            return self._between(first, last) if is_named else None
        name = name_in(self._document, self._resolved.mentions[number])
        if name is None or (
            name == self._words[anchor] and self._is_common(number, anchor, is_plural)
        ):
            return None
        return (
            f"the{name[3:]}" if name.startswith("The ") and first in self._opens_sentence else name
        )

    def _is_common(self, number: int, token: int, is_plural: bool) -> bool:
        """Whether a word has its capital only from the start of its sentence."""
        word, type = self._words[token], self._resolved.mentions[number].type
        if token not in self._opens_sentence or not word.istitle():
            return False
        is_named_type = type in ("ORG", "LOC") or (type == "PER" and not is_plural)
        is_lower_elsewhere = word.lower() in self._known and type != "PER"
        return is_lower_elsewhere or (not is_named_type and is_in_dictionary(word.lower()))

    def _description(self, number: int) -> str:
        """What was "a book" is "the book" by now."""
        anchor, first, last = self._spans[number]
        is_whole = last - first < _LONGEST and self._words[anchor + 1 : anchor + 2] == ("of",)
        if not is_whole and self._words[anchor] not in COORDINATORS:
            last = anchor
        opening = self._words[first].lower()
        if first < last and opening in ("a", "an", "another"):
            return f"the {self._between(first + 1, last)}"
        text = self._between(first, last)
        is_common = self._is_common(number, first, is_plural=True)
        return text[0].lower() + text[1:] if is_common or opening in STOP_WORDS else text

    def _between(self, first: int, last: int) -> str:
        tokens = self._document.require_tokens()
        last -= last > first and self._words[last] in ("'s", "’s", "'", "’")
        return " ".join(self._document.text[tokens.starts[first] : tokens.ends[last]].split())

    def _inflected(self, name: str, token: int, is_plural: bool) -> str:
        """The word "her" is possessive where it precedes the anchor of a longer mention."""
        pronoun = self._words[token]
        if pronoun[0].isupper() and name.split()[0].islower():
            name = name[0].upper() + name[1:]
        is_her = pronoun.lower() == "her" and token in self._before_noun
        if pronoun.lower() in _POSSESSIVES or is_her:
            return name + ("'" if is_plural and name.endswith("s") else "'s")
        return name
