"""Telling the capitals of a name from those of a headline or of a sentence's start."""

from collections.abc import Sequence
from itertools import pairwise

from corefer.text.lexicon import STOP_WORDS, is_common_word
from corefer.text.names import TITLES
from corefer.text.nicknames import is_given_name

_NEAR = 2  # words
_LONG = 100  # words, among which a name is likely to stand within a sentence too


class Capitals:
    """How one text spells its words. `lower` has those that it writes in lower case somewhere."""

    def __init__(self, words: Sequence[str]) -> None:
        self.lower = set(filter(str.islower, words))
        self._is_long = len(words) >= _LONG
        self._surnames, self._in_prose = set(), set()
        for at, (before, word) in enumerate(pairwise(words), 1):
            if word[:1].isupper() and before[:1].isalpha():
                opening = before.lower().rstrip(".")
                if before[0].isupper() and (opening in TITLES or is_given_name(opening)):
                    self._surnames.add(word.lower())
                near = words[max(at - _NEAR, 0) : at + _NEAR + 1]
                if before == "the" or any(w.islower() and w not in STOP_WORDS for w in near):
                    self._in_prose.add(word.lower())

    def is_ordinary(self, word: str) -> bool:
        """Whether a word that may be a surname is only a common one, as in "Teen Found Safe"."""
        word = word.lower()
        if word in self._surnames or not is_common_word(word):
            return False
        is_unproven = self._is_long and word not in self._in_prose and not word.endswith("s")
        return word in self.lower or is_unproven
