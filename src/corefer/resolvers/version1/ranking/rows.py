"""Tokens as the rows that an encoder reads.

A token is first cut at its punctuation. An address is then read alike whether the corpus makes it
one token or seven, so a model that learned from CEREC's tokens works on raw mail.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np
from tokenizers import Tokenizer

from corefer.resolvers.version1.ranking.passages import Ints, Passage, cuts

SHAPES = 5
_WORD = re.compile(r"\w+|\S")
_WORDS_OF_A_TOKEN, _PIECES_OF_A_WORD = 16, 8  # anything longer is data, and its start says enough


@dataclass(frozen=True)
class Rows:
    """Each row has a word, the ids of one or more of its pieces, and the token that it is from."""

    words: Sequence[str]
    ids: Sequence[Sequence[int]]
    tokens: Ints
    shapes: Ints
    segments: Sequence[slice]


class Vocabulary:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self._blank: list[int] = tokenizer.encode(".", add_special_tokens=False).ids
        self._ids_of = lru_cache(200_000)(self._encode)

    def _encode(self, word: str) -> list[int]:
        ids = self.tokenizer.encode(f" {word}", add_special_tokens=False).ids
        return ids[:_PIECES_OF_A_WORD] or self._blank

    def rows_of(self, passage: Passage, segment: int, *, by_piece: bool) -> Rows:
        """A row for each word, or for each piece. Segments end with a sentence if they can."""
        rows: list[tuple[str, Sequence[int], int]] = []
        for number, token in enumerate(passage.words):
            text = token[:200].encode(errors="replace").decode()
            for word in _WORD.findall(text)[:_WORDS_OF_A_TOKEN] or ["."]:
                ids = self._ids_of(word)
                rows += [(word, [id], number) for id in ids] if by_piece else [(word, ids, number)]
        words, pieces, tokens = zip(*rows, strict=True)
        firsts = [0, *accumulate(np.bincount(tokens).tolist())]
        edges = cuts([firsts[at] for at in passage.sentence_starts], len(rows), segment)
        return Rows(
            words,
            pieces,
            np.array(tokens, np.int64),
            np.fromiter(map(_shape, words), np.int64, len(words)),
            [slice(*pair) for pair in pairwise(edges)],
        )


def _shape(word: str) -> int:
    """The capitals, which an uncased encoder doesn't see."""
    if not word[0].isalpha():
        return int(word[0].isdigit())
    return 2 + word[0].isupper() + (len(word) > 1 and word.isupper())
