"""The names of people and organisations, and how well two of them agree."""

import re
import unicodedata
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from corefer.resolvers.directory.vocabulary import (
    COLLECTIVES,
    DEGREES,
    GENERATIONS,
    LEGAL_FORMS,
    PARTICLES,
    TITLES,
)
from corefer.text.lexicon import STOP_WORDS

if TYPE_CHECKING:
    from nicknames import NickNamer

REMEMBERED = 20_000  # results in each cache
_MOST_WORDS = 5
_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_JOINER = re.compile(r"(?<=\w)(?: ['’-] |['’?-])(?=\w)")  # `?` for a letter that was lost
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_AFFILIATION = re.compile(r"(?<=\S)- | [–|@] | - (?=[A-Z]{2}|\w+ \w|Home$|Work$)")
_POSSESSIVE = re.compile(r" ?['’]s?$")
_NO_PERSON = re.compile(r"[\d&!#:@/]|['’]s\b|\.(?:com|net|org)\b|\b(?:the|of|and|for)\b", re.I)
_FILLERS = frozenset({"the", "of", "and", "for"})


class Fit(IntEnum):
    """How far two names can be one person's."""

    NONE = 0
    INITIAL = 1
    VARIANT = 2
    SAME = 3


@dataclass(frozen=True, slots=True)
class Name:
    """A full name, in the words that `words_of` gives. `given` may be an initial."""

    given: str
    middle: tuple[str, ...]
    surname: str
    generation: str = ""

    @property
    def callings(self) -> frozenset[str]:
        """What the person may be called: a given or middle name, or what it is short for."""
        return _callings(self.given, *self.middle)

    def fit(self, other: "Name") -> Fit:
        if self.surname != other.surname or _differ(self.generation, other.generation):
            return Fit.NONE
        if self.given == other.given:
            is_whole = len(self.given) > 1 or bool(self.callings & other.callings)
            level = Fit.SAME if is_whole else Fit.INITIAL
        elif self._goes_by_middle(other) or other._goes_by_middle(self):
            return Fit.VARIANT
        elif is_variant(self.given, other.given):
            level = Fit.VARIANT
        elif self.given == other.given[0] or other.given == self.given[0]:
            level = Fit.INITIAL
        else:
            return Fit.NONE
        return Fit.NONE if self._middles_differ(other) else level

    def contradicts(self, other: "Name") -> bool:
        """Whether these are namesakes, whom a middle name or a `Jr.` tells apart."""
        return (self.given, self.surname) == (other.given, other.surname) and not self.fit(other)

    def answers_to(self, word: str) -> bool:
        """Whether one word can stand for the full name."""
        return word == self.surname or word in self.callings or is_variant(word, self.given)

    def _goes_by_middle(self, other: "Name") -> bool:
        return len(self.given) > 1 and not self.middle and self.given in other.middle

    def _middles_differ(self, other: "Name") -> bool:
        if not (self.middle and other.middle):
            return False
        return not any(
            a.startswith(b) or b.startswith(a) for a in self.middle for b in other.middle
        )


@lru_cache(maxsize=REMEMBERED)
def _callings(*words: str) -> frozenset[str]:
    whole = [word for word in words if len(word) > 1]
    return frozenset(whole).union(*map(formal_forms, whole))


def _differ(a: str, b: str) -> bool:
    return bool(a and b and a != b)


@lru_cache(maxsize=REMEMBERED)
def words_of(text: str) -> tuple[str, ...]:
    """Words in lower case and without accents. `O'Hara` and `Lee-Roth` are one word each."""
    letters = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))
    return tuple(_WORD.findall(_JOINER.sub("", letters).casefold()))


def tidy(wording: str) -> str:
    """A wording on one line, without an aside or a possessive ending."""
    composed = unicodedata.normalize("NFC", wording)
    spaced = " ".join(_ASIDE.sub(" ", composed).replace(">", " ").split())
    return re.sub(r" (?=[.,])", "", _POSSESSIVE.sub("", spaced)).strip(" ,;:(\"'*-")


def without_affiliation(name: str) -> str:
    """Ann Lee, of `Ann Lee - Sales Desk` and `Ann Lee | Mill`."""
    return _AFFILIATION.split(name, maxsplit=1)[0]


@lru_cache(maxsize=REMEMBERED)
def person_name(text: str) -> Name | None:
    """The full name that a text gives, if it reads as a person's."""
    own = _JOINER.sub("", without_affiliation(tidy(text)))
    if _NO_PERSON.search(own):
        return None
    last, comma, first = own.partition(",")
    words = [w for w in words_of(f"{first} {last}" if comma else own) if w not in DEGREES]
    generation = next((word for word in words if word in GENERATIONS), "")
    words = [word for word in words if word not in GENERATIONS]
    while words and words[0] in TITLES:
        del words[0]
    if not 2 <= len(words) <= _MOST_WORDS or len(words[-1]) < 2 or COLLECTIVES & set(words):
        return None
    start = len(words) - 1
    while start > 1 and words[start - 1] in PARTICLES:
        start -= 1
    return Name(words[0], tuple(words[1:start]), "".join(words[start:]), generation)


@cache
def _nicknames() -> "NickNamer":
    from nicknames import NickNamer

    return NickNamer()


@lru_cache(maxsize=REMEMBERED)
def formal_forms(given: str) -> frozenset[str]:
    """The names that this one is short for."""
    return frozenset(_nicknames().canonicals_of(given))


def is_variant(a: str, b: str) -> bool:
    """Whether one given name is short for the other."""
    return a in formal_forms(b) or b in formal_forms(a)


def is_given_name(word: str) -> bool:
    return bool(formal_forms(word) or _nicknames().nicknames_of(word))


def is_proper(wording: str) -> bool:
    """Whether running text writes this as a name."""
    words = [w for w in wording.split() if w.lower() not in _FILLERS and w not in PARTICLES]
    lettered = [word for word in words if any(map(str.isalpha, word))]
    return (
        bool(lettered)
        and not any(word.islower() and "." not in word for word in lettered)
        and (lettered[0].lower() not in STOP_WORDS or is_given_name(lettered[0].lower()))
    )


@lru_cache(maxsize=REMEMBERED)
def organisation_words(name: str) -> tuple[str, ...]:
    """An organisation's name without articles, its legal form and a domain's ending."""
    plain = re.sub(r"\.(?:com|net|org)\b|(?<=\b\w)\.", "", tidy(name), flags=re.IGNORECASE)
    words = [word for word in words_of(plain) if word not in _FILLERS]
    while len(words) > 1 and words[-1] in LEGAL_FORMS:
        words.pop()
    return tuple(words)


def is_generic(name: str) -> bool:
    """Whether any company could have a part of this name, as with `Customer Service`."""
    return all(word in COLLECTIVES or word in STOP_WORDS for word in organisation_words(name))
