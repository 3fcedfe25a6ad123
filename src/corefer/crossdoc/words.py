"""What the linker knows of a word without its context."""

import re
import zlib
from functools import lru_cache

from corefer.text.lexicon import (
    FIRST_PLURAL,
    FIRST_SINGULAR,
    SECOND_PERSON,
    STOP_WORDS,
    is_word,
    verb_lemma_of,
    word_set,
)

TERMS = 1 << 22
CONTENT, CAPITAL, NUMBER, DATE, YEAR, TITLE, NAME, QUOTE = (1 << bit for bit in range(8))
"""A word's flags. NAME depends on the document: the word is never in lower case there."""

PRONOUNS = (
    FIRST_SINGULAR,
    FIRST_PLURAL,
    SECOND_PERSON,
    word_set("he him his himself"),
    word_set("she her hers herself"),
    word_set("it its itself"),
    word_set("they them their theirs themselves"),
    word_set("who whom whose"),
    word_set("which that where"),
    word_set("this these those there"),
)
PRONOUN_CLASS = {word: number for number, own in enumerate(PRONOUNS, 1) for word in own}

MALE, FEMALE, CHILD, PARENT, THING, HUMAN = 1, 2, 4, 8, 16, 32
"""What a noun, title or pronoun says of its referent. Each two in this order exclude each other."""

_SORTS = {
    MALE: word_set(
        """
        boy boyfriend brother businessman dad father gentleman grandfather grandson gunman he him
        himself his husband king lord male man mr nephew prince sir son spokesman stepfather uncle
        """
    ),
    FEMALE: word_set(
        """
        actress aunt businesswoman daughter female girl girlfriend granddaughter grandmother her
        hers herself lady miss mom mother mrs ms niece princess queen she sister spokeswoman widow
        wife woman
        """
    ),
    CHILD: word_set("baby boy child children girl infant kid toddler"),
    PARENT: word_set("dad father grandfather grandmother mom mother parent parents stepfather"),
}
SORT = {
    word: HUMAN + sum(sort for sort, words in _SORTS.items() if word in words)
    for own in _SORTS.values()
    for word in own
} | dict.fromkeys(("it", "its", "itself"), THING)

_DATES = word_set(
    """
    monday tuesday wednesday thursday friday saturday sunday january february march april may june
    july august september october november december
    """
)
_SHORT_DATES = {name[:3]: name for name in _DATES if not name.endswith("day")} | {
    "sept": "september"
}
_TITLES = word_set(
    """
    actor actress adviser ambassador attorney bishop capt captain ceo chairman chairwoman chancellor
    chief coach col colonel commissioner congressman congresswoman councillor councilman dame deputy
    det detective director dr executive father former gen general gov governor judge justice king
    lady leader lieutenant lord lt maj manager mayor minister miss mr mrs ms officer pope premier
    president prime prince princess prof professor prosecutor queen rep representative rev secretary
    sen senator sergeant sgt sheriff sir speaker spokesman spokeswoman vice
    """
)
_COUNTS = {
    word: str(number)
    for words in (
        "one two three four five six seven eight nine ten eleven twelve",
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
    )
    for number, word in enumerate(words.split(), 1)
}
_DIGITS = re.compile(r"\d[\d,]*(?:[.:]\d+)?")
_LINE_BREAKS = ("\\n", "//n")  # as the unified format writes them


def term_of(text: str) -> int:
    """A number above 0 that stands for the text, the same in every process."""
    return zlib.crc32(text.encode(errors="replace")) % (TERMS - 1) + 1


@lru_cache(maxsize=1 << 17)
def facts_of(word: str) -> tuple[int, int]:
    """A word's term and flags. Inflections share a term, and so do "three" and "3rd"."""
    lower = word.lower().replace(".", "")
    if not is_word(word) or word in _LINE_BREAKS:
        return term_of(word), QUOTE * (word in ('"', "“", "”", "``", "''"))
    if digits := _DIGITS.match(word):
        number = digits[0].replace(",", "")
        is_year = len(digits[0]) == 4 and number.isdecimal() and number[0] in "12"
        return term_of(number), CONTENT | NUMBER | YEAR * is_year
    if lower in _COUNTS:
        return term_of(_COUNTS[lower]), CONTENT | NUMBER
    is_capital = word[0].isupper()
    if is_capital and (date := _SHORT_DATES.get(lower, lower)) in _DATES:
        return term_of(date), CONTENT | DATE
    if lower in STOP_WORDS and not (word.isupper() and len(word) > 1):
        return term_of(lower), 0
    flags = CONTENT | CAPITAL * is_capital | TITLE * (lower in _TITLES)
    return term_of(verb_lemma_of(lower) if len(lower) < 40 else lower), flags


@lru_cache(maxsize=1 << 16)
def spelling_of(word: str) -> bytes:
    """Which of 128 classes of letter triples a word has, a bit for each."""
    padded = f" {word[:40].lower()} "
    bits = sum({1 << term_of(padded[at : at + 3]) % 128 for at in range(len(padded) - 2)})
    return bits.to_bytes(16)
