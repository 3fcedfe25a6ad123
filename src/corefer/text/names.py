"""The names in running text: their parts without titles, and whether two can be one's."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from corefer.text.lexicon import (
    COORDINATORS,
    DETERMINERS,
    NAME_PARTICLES,
    PRONOUN_LOOKALIKES,
    PRONOUNS,
    word_set,
)
from corefer.text.nicknames import may_be_one_name

TITLES = word_set(
    """
    admiral adviser ambassador archbishop attorney aunt bishop capt captain cardinal ceo chair
    chairman chairwoman chancellor chief coach col colonel commander commissioner congressman
    congresswoman constable councillor councilman councilwoman dame deputy detective director doctor
    dr emperor empress executive father gen general gov governor inspector judge justice king lady
    leader lieutenant lord lt madam madame major manager mayor minister miss mr mrs ms officer
    pastor pope premier president prince princess prof professor queen rabbi rep representative rev
    reverend secretary sen senator sergeant sgt sheriff sir sister speaker spokesman spokeswoman
    uncle
    """
)
_GENERATIONS = {"jr": "jr", "junior": "jr", "ii": "ii", "iii": "iii", "iv": "iv", "sr": ""}
_UNTELLING = NAME_PARTICLES | word_set(
    "s the of for and co company corp corporation group inc limited llc ltd plc"
)
_NO_NAMES = PRONOUNS | DETERMINERS | word_set("there here one both all")
_WITHIN = NAME_PARTICLES | word_set("& - .")
_LINKS, _POSSESSIVES = word_set("of for"), word_set("'s ’s ' ’")
_PARTS = re.compile(r"[^\W_]+")


class Name(NamedTuple):
    """`parts` are in lower case. `generation` is such as "jr", and empty for a father."""

    parts: tuple[str, ...]
    generation: str
    is_person: bool

    @property
    def initials(self) -> str:
        return "".join(part[0] for part in self.parts)


def name_range(phrase: Sequence[str], head: int, is_person: bool) -> range:
    """The words of the name at a phrase's head. A phrase such as "Ida and Rolf Berg" has none.

    A person's name ends before "of". Another may hold it, or an 's, and may end in a number.
    """
    if is_person and head > 1 and phrase[head - 1] == "-" and phrase[head].islower():
        head -= 2  # "Jae-in"
    word = phrase[head]
    if not word[:1].isupper() or (word.lower() in _NO_NAMES and word not in PRONOUN_LOOKALIKES):
        return range(0)
    start = stop = head
    before = _WITHIN | _LINKS | (frozenset() if is_person else _POSSESSIVES)
    for at in range(head - 1, -1, -1):
        if phrase[at][:1].isupper():
            start = at
        elif phrase[at] not in before:
            break
    after = set(_WITHIN if is_person else before)
    for at in range(head + 1, len(phrase)):
        if (
            phrase[at][:1].isupper()
            or (not is_person and phrase[at].isdecimal() and at == stop + 1)
            or (is_person and at == stop + 2 and phrase[at - 1] == "-")
        ):
            stop = at
        elif phrase[at] in _LINKS and phrase[at] in after:
            after.add("and")  # "the Office for Health and Safety"
        elif phrase[at] in COORDINATORS and phrase[at] not in after and at == stop + 1:
            return range(0)
        elif phrase[at] not in after:
            break
    return range(start, stop + 1)


def after_titles(words: Sequence[str]) -> int:
    """Where a person's own name starts, as in "Secretary of State Ann Lee"."""
    titled = [at for at, word in enumerate(words) if word.lower().rstrip(".") in TITLES]
    last = len(words) - 1 - (words[-1].lower().rstrip(".") in _GENERATIONS)
    start = max((at + 1 for at in titled if at < last), default=0)
    start += 2 * (words[start] in ("of", "for")) + (words[start] in (".", "-"))
    return min(start, len(words))


@lru_cache(maxsize=1 << 14)
def parse_name(words: tuple[str, ...], is_person: bool) -> Name | None:
    """None for what is only a title, such as "President"."""
    if is_person and words:
        words = words[after_titles(words) :]
    parts = _PARTS.findall(" ".join(words).lower().replace(".", ""))
    generation = (
        _GENERATIONS[parts.pop()] if is_person and parts[1:] and parts[-1] in _GENERATIONS else ""
    )
    parts = [part for part in parts if part not in _UNTELLING]
    if not parts or (is_person and len(parts) == 1 and parts[0] in TITLES - {"king", "bishop"}):
        return None
    return Name(tuple(parts), generation, is_person)


@lru_cache(maxsize=1 << 14)
def are_forms_of_one(a: Name, b: Name) -> bool:
    """Whether the shorter is the longer less some words, with a nickname, or as initials."""
    short, long = sorted((a, b), key=lambda name: len(name.parts))
    if len(short.parts) > 1 and a.generation != b.generation:
        return False
    if len(short.parts) == 1 and len(long.parts) > 1 and _abbreviates(short.parts[0], long):
        return True
    have_same_ends = may_be_one_name(a.parts[0], b.parts[0]) and a.parts[-1] == b.parts[-1]
    if a.is_person and b.is_person and have_same_ends:
        return True
    others = [part for part in long.parts if len(part) > 1 or len(short.parts) > 1]  # no initials
    return all(any(may_be_one_name(part, other) for other in others) for part in short.parts)


def are_namesakes(a: Name, b: Name) -> bool:
    """Two full names that end alike but are not one: Ann and Bo Lee, North and South Korea."""
    are_full = min(len(a.parts), len(b.parts)) > 1
    return are_full and a.parts[-1] == b.parts[-1] and not are_forms_of_one(a, b)


def _abbreviates(letters: str, name: Name) -> bool:
    """ "US" and "USA" both do "United States"."""
    return len(letters) > 1 and may_be_one_name(letters, name.initials) and len(letters) < 7
