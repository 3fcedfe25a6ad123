"""The one parser of names: words, titles, suffixes and legal forms, and how two names compare.

`parse_name` reads any name in running text, and `are_forms_of_one` says whether two may be one's.
`full_name` reads a person's given name and surname, and `FullName.fit` says how surely two are.
"""

import re
import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from corefer.text.lexicon import (
    COORDINATORS,
    DETERMINERS,
    MONTHS,
    NAME_PARTICLES,
    PRONOUN_LOOKALIKES,
    PRONOUNS,
    WEEKDAYS,
    is_common_word,
    word_set,
)
from corefer.text.nicknames import FULL_NAMES, are_one_name, clipped, is_given_name, may_be_one_name

HONORIFICS = word_set("mr mrs ms mx dr prof")
TITLES = HONORIFICS | word_set(
    """
    admiral adviser ambassador analyst archbishop attorney aunt bishop capt captain cardinal ceo cfo
    chair chairman chairwoman chancellor chief cio coach col colonel commander commissioner
    congressman congresswoman constable coo councillor councilman councilwoman cto dame deputy
    detective director doctor emperor empress executive father gen general gov governor hon
    inspector judge justice king lady leader lieutenant lord lt madam madame major manager mayor
    minister miss officer pastor pope premier president prince princess professor queen rabbi rep
    representative rev reverend secretary sen senator sergeant sgt sheriff sir sister speaker
    spokesman spokeswoman uncle vp
    """
)
"""What stands before a person's name and is no part of it."""
GENERATIONS = word_set("jr sr ii iii iv")
DEGREES = word_set("cbe cfa cfp cpa esq mba mbe md obe phd qc")
LEGAL_ABBREVIATIONS = word_set("ag bv co corp gmbh inc llc llp lp ltd nv plc pty sa")
LEGAL_FORMS = LEGAL_ABBREVIATIONS | word_set("company corporation incorporated limited")
PARTICLES = NAME_PARTICLES | word_set("den dos ten ter zu")
"""What may stand before a surname and belongs to it."""
FILLERS = word_set("the of for and")

_ALSO_NAMES = word_set("bishop coo hon justice king lord major pope prince")  # of the titles
_SUFFIXES = GENERATIONS | DEGREES | LEGAL_ABBREVIATIONS
_LAST_WORDS = GENERATIONS | DEGREES | {"junior"}  # that follow a person's name
_UNTELLING = NAME_PARTICLES | FILLERS | {"s"}
_UNTELLING_OF_FIRMS = _UNTELLING | LEGAL_FORMS | {"group"}
_MOST_WORDS = 5  # in a person's name
_NO_NAMES = PRONOUNS | DETERMINERS | word_set("there here one both all")
_WITHIN = NAME_PARTICLES | word_set("& - .")
_LINKS, _POSSESSIVES = word_set("of for"), word_set("'s ’s ' ’")
_PARTS_OF_PLACES = word_set(
    """
    central downtown east eastern inner lower north northeast northeastern northern northwest
    northwestern outer south southeast southeastern southern southwest southwestern upper west
    western
    """
)
_KINDS_OF_PLACES = word_set(
    """
    cape city commonwealth county fort gulf island isle kingdom lake mount mt port province republic
    river state territory town village
    """
)
_AMERICAN = {"tre": "ter", "ence": "ense", "isation": "ization"}  # but Labour isn't Labor
_SPELLED_OUT = {"ft": "fort", "mt": "mount", "st": "saint", "dept": "department"}
_INHABITANT = re.compile(r"(?:i?a?n|er|i|ite)s?|ese")  # the ending that makes one from a place
_PARTS = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_POSSESSIVE = re.compile(r" ?['’] ?s\b")
_APOSTROPHE = re.compile(r"(?<=\w) ?['’] ?(?=\w)")
_HYPHEN = re.compile(r"(?<=\w)(?: - |[?-])(?=\w)")  # or `?` for a letter that an archive lost
_DOTTED_DEGREE = re.compile(r"\bph ?\.? ?d\b|(?<=\w\w )m\.d\.$", re.IGNORECASE)
_DOMAIN_ENDING_OR_DOT = re.compile(r"\.(?:com|net|org)\b|(?<=\b\w)\.", re.IGNORECASE)


class Name(NamedTuple):
    """`parts` are in lower case. `generation` is such as "jr", and empty for a father."""

    parts: tuple[str, ...]
    generation: str
    is_person: bool

    @property
    def is_full(self) -> bool:
        """Whether it says more than one word does, as "Ann Lee" and "Lee Jr." do."""
        return len(self.parts) > 1 or self.generation == "jr"

    @property
    def initials(self) -> str:
        return "".join(part[0] for part in self.parts)


class Fit(IntEnum):
    """How far two full names can be one person's: by an initial, by a nickname, or outright."""

    NONE = 0
    INITIAL = 1
    VARIANT = 2
    SAME = 3


class FullName(NamedTuple):
    """A person's name in the words of `words_of`. `given` may be an initial."""

    given: str
    middle: tuple[str, ...]
    surname: str
    generation: str = ""

    @property
    def first_names(self) -> frozenset[str]:
        """The given and middle names, with their long and clipped forms."""
        return _first_names(self.given, *self.middle)

    def fit(self, other: "FullName") -> Fit:
        """How far this name and `other` can be one person's."""
        if self.surname != other.surname or len({self.generation, other.generation} - {""}) > 1:
            return Fit.NONE
        if self.given == other.given:
            is_whole = len(self.given) > 1 or bool(self.first_names & other.first_names)
            level = Fit.SAME if is_whole else Fit.INITIAL
        elif self._is_middle_name_of(other) or other._is_middle_name_of(self):
            return Fit.VARIANT
        elif are_one_name(self.given, other.given):
            level = Fit.VARIANT
        elif self.given == other.given[0] or other.given == self.given[0]:
            level = Fit.INITIAL
        else:
            return Fit.NONE
        agree = [a.startswith(b) or b.startswith(a) for a in self.middle for b in other.middle]
        return level if any(agree) or not agree else Fit.NONE

    def contradicts(self, other: "FullName") -> bool:
        """Whether `other` is a namesake, whom a middle name or a "Jr." tells apart."""
        return (self.given, self.surname) == (other.given, other.surname) and not self.fit(other)

    def answers_to(self, word: str) -> bool:
        """Whether one `word` in lower case can stand for this name."""
        return word == self.surname or word in self.first_names or are_one_name(word, self.given)

    def _is_middle_name_of(self, other: "FullName") -> bool:
        return len(self.given) > 1 and not self.middle and self.given in other.middle


@lru_cache(maxsize=1 << 14)
def _first_names(*words: str) -> frozenset[str]:
    whole = [word for word in words if len(word) > 1]
    return frozenset(whole).union(
        *(FULL_NAMES.get(word, ()) for word in whole), *map(clipped, whole)
    )


def fold(text: str) -> str:
    """A text in lower case, without accents, possessive endings and apostrophes within words."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))
    text = text.casefold()
    return _APOSTROPHE.sub("", _POSSESSIVE.sub("", text)) if "'" in text or "’" in text else text


@lru_cache(maxsize=1 << 14)
def words_of(text: str) -> tuple[str, ...]:
    """The words of a text, folded. "O'Hara" and "Lee-Roth" are one word each."""
    return tuple(_PARTS.findall(_HYPHEN.sub("", fold(text))))


def is_suffix(text: str, *, is_sure: bool = True) -> bool:
    """Whether a text is such as "Jr.", "Ph.D." or "Inc.".

    Args:
        text: What follows a name.
        is_sure: Leave out those that may be initials or a given name, as in "Lee, MD".
    """
    word = _DOTTED_DEGREE.sub("phd", text).lower().rstrip(". ")
    return word in _SUFFIXES and (not is_sure or len(word) > 2 or word in GENERATIONS)


def uninverted(name: str) -> str:
    """The name "Lee, Ann M., Jr." as "Ann M. Lee Jr.". One without a comma stays."""
    surname, *rest = (part.strip() for part in name.split(","))
    suffixes = [part for part in rest if is_suffix(part, is_sure=" " not in surname)]
    given = [part for part in rest if part not in suffixes]
    return " ".join(" ".join([*given, surname, *suffixes]).split())


def name_range(phrase: Sequence[str], head: int, is_person: bool) -> range:
    """The words of the name at a phrase's head. A phrase such as "Ida and Rolf Berg" has none.

    A person's name ends before "of". Another may hold it, an 's or a list, and may end in a number.
    "Eastern Norway" is a name of its own, with a capital or without.
    """
    if is_person and head > 1 and phrase[head - 1] == "-" and phrase[head].islower():
        head -= 2  # "Jae-in"
    word = phrase[head]
    if not word[:1].isupper() or (word.lower() in _NO_NAMES and word not in PRONOUN_LOOKALIKES):
        return range(0)
    start = stop = head
    before = set(_WITHIN | _LINKS if is_person else _WITHIN | _LINKS | _POSSESSIVES | {"on"})
    after = set(_WITHIN if is_person else before)
    for at in range(head - 1, -1, -1):
        if phrase[at][:1].isupper() or phrase[at] in (
            NAME_PARTICLES if is_person else _PARTS_OF_PLACES
        ):
            start = at
        elif phrase[at] == "and" and not is_person and at == start - 1:
            before.add(",")  # "the Mining, Forestry and Energy Union"
        elif phrase[at] not in before:
            break
    for at in range(head + 1, len(phrase)):
        if phrase[at - 1] == "on" and phrase[at].lower() in WEEKDAYS | MONTHS:
            break
        if (
            phrase[at][:1].isupper()
            or (not is_person and phrase[at].isdecimal() and at == stop + 1)
            or (is_person and at == stop + 2 and phrase[at - 1] == "-")
        ):
            stop = at
        elif (
            is_person
            and phrase[at] == ","
            and "".join(phrase[at + 1 : at + 2]).lower().rstrip(".") in GENERATIONS
        ):
            continue  # "Ann Lee, Jr."
        elif phrase[at] in _LINKS | {"on"} and phrase[at] in after:
            after.add("and")  # "the Office for Health and Safety"
        elif phrase[at] in COORDINATORS and phrase[at] not in after and at == stop + 1:
            return range(0)
        elif phrase[at] not in after:
            break
    return range(start, stop + 1)


def after_titles(words: Sequence[str]) -> int:
    """Where a person's own name starts, as in "Secretary of State Ann Lee"."""
    titled = [at for at, word in enumerate(words) if word.lower().rstrip(".") in TITLES]
    last = len(words) - 1 - (words[-1].lower().rstrip(".") in _LAST_WORDS)
    start = max((at + 1 for at in titled if at < last), default=0)
    start += 2 * (words[start] in ("of", "for")) + (words[start] in (".", "-"))
    return min(start, len(words))


def after_roles(words: Sequence[str]) -> int:
    """As `after_titles`, for running text, where "Scientist Ann Lee" has an unlisted role too."""
    start = after_titles(words)
    for at in range(start, len(words) - 1):
        if is_given_name(word := words[at].lower()):
            return at
        if not (is_common_word(word) or (word.isalpha() and len(word) > 1 and words[at].isupper())):
            break
    return start


@lru_cache(maxsize=1 << 14)
def parse_name(words: tuple[str, ...], is_person: bool) -> Name | None:
    """None for what is only a title, such as "President" or "Finance Minister"."""
    if is_person and words:
        words = words[after_roles(words) :]
    parts, generation = _PARTS.findall(fold(" ".join(words)).replace(".", "")), ""
    if is_person:
        parts, generation = _without_suffixes(parts)
    untelling = _UNTELLING if is_person else _UNTELLING_OF_FIRMS
    parts = [part for part in parts if part not in untelling]
    is_title = parts and parts[-1] in TITLES - {"king", "bishop", "hon"}
    if not parts or (
        is_person and is_title and (parts[0] in TITLES or not is_given_name(parts[0]))
    ):
        return None
    return Name(tuple(parts), "" if generation == "sr" else generation, is_person)


@lru_cache(maxsize=1 << 14)
def full_name(text: str) -> FullName | None:
    """The given name and surname in a text such as "Dr. Ann M. van Lee" or "Lee, Ann".

    None unless it has both. Whether the words are a person's at all is for the caller to judge.
    """
    words, generation = _without_suffixes(words_of(_DOTTED_DEGREE.sub("phd", uninverted(text))))
    if not words or (words[-1] in TITLES - _ALSO_NAMES and not is_given_name(words[0])):
        return None
    start = after_titles(words)
    if len(words) - start > 1 or words[start - 1] not in _ALSO_NAMES:  # but "Ann King Lee"
        words = words[start:]
    if not 2 <= len(words) <= _MOST_WORDS or len(words[-1]) < 2:
        return None
    surname = len(words) - 1
    while surname > 1 and words[surname - 1] in PARTICLES:
        surname -= 1
    return FullName(words[0], tuple(words[1:surname]), "".join(words[surname:]), generation)


def _without_suffixes(words: Sequence[str]) -> tuple[list[str], str]:
    """A person's folded words without degrees and generation, and that generation."""
    kept, generation = list(words), ""
    while len(kept) > 1 and kept[-1] in _LAST_WORDS:
        if (suffix := kept.pop()) not in DEGREES:
            generation = "jr" if suffix == "junior" else suffix
    return kept, generation


@lru_cache(maxsize=1 << 14)
def organisation_words(name: str) -> tuple[str, ...]:
    """The folded words of an organisation's name, without fillers, legal form and ".com"."""
    words = [word for word in words_of(_DOMAIN_ENDING_OR_DOT.sub("", name)) if word not in FILLERS]
    while len(words) > 1 and words[-1] in LEGAL_FORMS:
        words.pop()
    return tuple(words)


@lru_cache(maxsize=1 << 14)
def are_forms_of_one(a: Name, b: Name) -> bool:
    """Whether the shorter is the longer less some words, with a nickname, or as initials."""
    short, long = sorted((a, b), key=lambda name: len(name.parts))
    generations = {a.generation, b.generation}  # a numeral is often left out, and "Jr." seldom
    if short.is_full and len(generations if "jr" in generations else generations - {""}) > 1:
        return False
    if len(short.parts) == 1 and len(long.parts) > 1 and _abbreviates(short.parts[0], long):
        return True
    have_same_ends = may_be_one_name(a.parts[0], b.parts[0]) and a.parts[-1] == b.parts[-1]
    if a.is_person and b.is_person and have_same_ends:
        agree = [may_be_one_name(one, other) for one in a.parts[1:-1] for other in b.parts[1:-1]]
        return any(agree) or not agree
    if not (a.is_person or b.is_person) and len("".join(short.parts)) < 4:
        return set(short.parts) <= set(long.parts)  # the UN is not United Airlines
    if _is_group_of(a, b) or _is_group_of(b, a):
        return False
    others = [part for part in long.parts if len(part) > 1 or len(short.parts) > 1]  # no initials
    return all(any(_are_one_word(part, other) for other in others) for part in short.parts)


def _are_one_word(a: str, b: str) -> bool:
    """Also in a British and an American spelling, and as "Mt" and "Mount"."""
    return may_be_one_name(a, b) or _respelled(a) == _respelled(b)


@lru_cache(maxsize=1 << 14)
def _respelled(word: str) -> str:
    british = next((end for end in _AMERICAN if word.endswith(end) and len(word) > 5), "")
    return _SPELLED_OUT.get(word) or word.removesuffix(british) + _AMERICAN.get(british, "")


def _is_group_of(group: Name, name: Name) -> bool:
    """A name may be cut short, but the Lees are not Lee, and Londoners are not London."""
    word = group.parts[-1]
    if group.is_person and name.is_person and word == f"{name.parts[-1]}s":
        return True
    places = (part for part in name.parts if len(part) > 4 and word.startswith(part))
    return any(_INHABITANT.fullmatch(word, len(place)) for place in places)


def are_two_people(a: Name, b: Name) -> bool:
    """Two full names that are not one person's, even if both are shortened alike."""
    are_full = a.is_person and b.is_person and a.is_full and b.is_full
    return are_full and not are_forms_of_one(a, b)


def are_two_places(a: Name, b: Name) -> bool:
    """Whether a word before a place's name makes another place, as in "New York", "east Leeds".

    "Lake" and the like don't, and "the Territory" may be short for any.
    """
    short, (first, *rest) = sorted((a.parts, b.parts), key=len)
    is_another = first in _PARTS_OF_PLACES | {"new"} and short[-1] not in _KINDS_OF_PLACES
    is_another |= first not in _KINDS_OF_PLACES and not is_common_word(short[-1])
    return tuple(rest) == short and is_another


def are_namesakes(a: Name, b: Name) -> bool:
    """Two full names that end alike but are not one: Ann and Bo Lee, North and South Korea."""
    are_full = min(len(a.parts), len(b.parts)) > 1
    return are_full and a.parts[-1] == b.parts[-1] and not are_forms_of_one(a, b)


def _abbreviates(letters: str, name: Name) -> bool:
    """ "US" and "USA" both do "United States", but "UN" doesn't "United Nations Relief Agency"."""
    short, long = sorted((letters, name.initials), key=len)
    is_near = long[:-1] == short and not name.is_person and len(letters) > 2
    return len(letters) > 1 and (short == long or is_near)
