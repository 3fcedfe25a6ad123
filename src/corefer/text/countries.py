"""The countries, by their names, their people and the places that stand for their governments.

`countries.txt` has a line for each, with those three in columns. A country is known by the number
of its line, from 1. Linkers are trained on what is found here.
"""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from corefer.text.names import Name, are_forms_of_one, parse_name

_WORDS = re.compile(r"[^\W_]+")
_LONGEST = 6  # words
_REGIONS = ("Central", "Latin", "New", "North", "Northern", "South")  # as in "South America"


@cache
def _rows() -> list[list[list[str]]]:
    lines = (files("corefer.text") / "countries.txt").read_text(encoding="utf-8").splitlines()
    return [[list(filter(str.strip, c.split(","))) for c in line.split("|")] for line in lines]


@cache
def _by_name() -> dict[Name | None, int]:
    return {
        parse_name(tuple(name.split()), is_person=False): country
        for country, (names, *_) in enumerate(_rows(), 1)
        for name in names
    }


@cache
def _by_words() -> dict[tuple[str, ...], int]:
    return {
        tuple(_WORDS.findall(wording)): country
        for country, (names, people, seats) in enumerate(_rows(), 1)
        for wording in (*names, *people, *(f"{word}s" for word in people), *seats)
    }


def country_named(name: Name) -> int:
    """The same number for "Britain" and "the U.K.", and 0 for what is no country."""
    return _by_name().get(name, 0)


def canonical(name: Name) -> Name:
    """A country's first name in the list, and any other name as it is."""
    if not (country := country_named(name)):
        return name
    return parse_name(tuple(_rows()[country - 1][0][0].split()), is_person=False) or name


def may_name_one(a: Name, b: Name) -> bool:
    """As `are_forms_of_one`, but a country's name only loses words, as in "the North".

    So "Bank of China" is not China, and "Sudan" is not South Sudan.
    """
    return are_forms_of_one(a, b) and all(
        not country_named(name) or name == other or set(other.parts) < set(name.parts)
        for name, other in ((a, b), (b, a))
    )


def countries_in(phrase: Sequence[str]) -> set[int]:
    """Those that a phrase points to, as "Moscow" and "Russian officials" do to Russia."""
    words, found, at = _WORDS.findall(" ".join(phrase).replace(".", "")), set(), 0
    while at < len(words):
        size = 1
        if words[at][0].isupper():
            runs = (tuple(words[at : at + count]) for count in range(_LONGEST, 0, -1))
            if run := next((run for run in runs if run in _by_words()), ()):
                found.add(_by_words()[run])
            size = len(run) or 1 + (words[at] in _REGIONS)
        at += size
    return found
