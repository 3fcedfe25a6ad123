"""How spans are spelled, so that "Ramaswell, Priya" finds priya.ramaswell@larkfield.example.

A ranker that is fine-tuned on thousands of threads learns this. One with a few dozen doesn't.
"""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_BUCKETS = 512
_LETTERS = re.compile(r"[^\W_]+")
_LONGEST = 200  # characters


def spellings(texts: Sequence[str]) -> NDArray[np.float32]:
    """For each text, a 1 for each letter trigram that it has. An address's domain is left out."""
    marks = np.zeros((len(texts), _BUCKETS), np.float32)
    for row, text in enumerate(texts):
        marks[row, _trigrams(text[:_LONGEST])] = 1
    return marks


@lru_cache(50_000)
def _trigrams(text: str) -> list[int]:
    words = (f"<{word}>" for word in _LETTERS.findall(text.partition("@")[0].lower()))
    trigrams = (word[at : at + 3] for word in words for at in range(len(word) - 2))
    return [zlib.crc32(own.encode()) % _BUCKETS for own in trigrams]
