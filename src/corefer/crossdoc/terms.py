"""What the linker knows of a word without its context. Linkers are trained on this."""

import re
import zlib
from functools import lru_cache

from corefer.text.lexicon import MONTHS, STOP_WORDS, WEEKDAYS, is_word, verb_lemma_of

TERMS = 1 << 22
CONTENT, CAPITAL, NUMBER, DATE, YEAR, QUOTE, NAME = (1 << bit for bit in range(7))
"""A word's flags. NAME depends on the article: the word is never in lower case there."""

_DATES = WEEKDAYS | MONTHS
_SHORT_DATES = {name[:3]: name for name in MONTHS} | {"sept": "september"}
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
def term_and_flags(word: str) -> tuple[int, int]:
    """Inflections share a term, and so do "three" and "3rd"."""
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
    return term_of(
        verb_lemma_of(lower) if len(lower) < 40 else lower
    ), CONTENT | CAPITAL * is_capital


@lru_cache(maxsize=1 << 16)
def spelling_of(word: str) -> bytes:
    """Which of 128 classes of letter triples a word has, a bit for each."""
    padded = f" {word[:40].lower()} "
    bits = sum({1 << term_of(padded[at : at + 3]) % 128 for at in range(len(padded) - 2)})
    return bits.to_bytes(16)
