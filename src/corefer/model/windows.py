"""Cutting a discourse into the overlapping windows of word pieces that the encoder reads."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from corefer.model.discourse import Discourse, Ints
from corefer.model.settings import Settings
from corefer.text.lexicon import word_set

if TYPE_CHECKING:
    from tokenizers import Tokenizer

SHAPES = 5
LETTERS = 16  # of a word, for a network that reads its spelling

_PIECES_OF_A_WORD = 12  # a longer word is an address or data, and its start says enough
_PIECES_OF_A_URL = 5  # as far as the site's name
_CONTEXT = 8  # a window opens with up to this fraction of the text before it
_PLAIN = str.maketrans("‘’“”", "''\"\"")
_SPELLINGS = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")", "\\n": "\n"}
_CLINGS = re.compile(r"[,.;:!?)\]%]|n't|'(?:s|m|d|re|ve|ll)", re.IGNORECASE)
_OPENS = word_set("( [ $")
_CLOSES_SENTENCE = word_set(". ! ? \" ' ) ... …")


class Window(NamedTuple):
    """The words from the place `start` on. The first `context` of them belong to the window before.

    `inputs` has the arrays that a network's graph may ask for, by name.
    """

    start: int
    context: int
    inputs: dict[str, Ints]


class Vocabulary:
    """Words as the ids of their pieces, spaced as in print however a corpus spaces them."""

    def __init__(self, tokenizer: "Tokenizer") -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        edges: list[int] = tokenizer.encode("").ids
        self._opening, self._closing = edges[:-1], edges[-1:]
        tokenizer.encode_special_tokens = True  # "</s>" in a user's text is text
        self._blank: list[int] = tokenizer.encode(".", add_special_tokens=False).ids
        self._line_break: list[int] = tokenizer.encode("\n", add_special_tokens=False).ids
        self._ids_of = lru_cache(200_000)(self._encode)

    def _encode(self, word: str, is_spaced: bool) -> list[int]:
        text = word[:200].encode(errors="replace").decode()
        if is_spaced and not _CLINGS.fullmatch(text):
            text = f" {text}"
        ids = self.tokenizer.encode(text, add_special_tokens=False).ids
        return ids[: _PIECES_OF_A_URL if "://" in word else _PIECES_OF_A_WORD] or self._blank

    def windows_for(self, discourse: Discourse, settings: Settings) -> Iterator[Window]:
        """The windows as a network with these settings reads them."""
        if not settings.reads_apart:
            yield from self.windows(discourse, settings.segment)
            return
        starts = np.flatnonzero(np.diff(discourse.documents, prepend=-1)).tolist()
        for start, stop in pairwise((*starts, len(discourse))):
            alone = replace(discourse[start:stop], documents=np.zeros(stop - start, np.int64))
            for window in self.windows(alone, settings.segment):
                yield window._replace(start=start + window.start)

    def windows(self, discourse: Discourse, segment: int) -> Iterator[Window]:
        """Windows of about equal size and at most `segment` pieces. Each word belongs to one."""
        room = segment - len(self._opening) - len(self._closing)
        margin = room // _CONTEXT
        words = [_SPELLINGS.get(word) or word.translate(_PLAIN) for word in discourse.words]
        pieces = [
            self._ids_of(word, is_spaced and before not in _OPENS)[: room - margin - 1]
            for (before, word), is_spaced in zip(
                pairwise(("", *words)), discourse.is_spaced, strict=True
            )
        ]
        sizes = np.fromiter(map(len, pieces), np.int64, len(pieces))
        sentence_starts = np.flatnonzero(np.diff(discourse.sentences, prepend=-1))
        for start in sentence_starts[1:].tolist():  # a heading, a list's item or a header's line
            if words[start - 1] not in _CLOSES_SENTENCE:
                pieces[start - 1] = pieces[start - 1] + self._line_break[:1]
        offsets = np.cumsum([0, *map(len, pieces)])
        most = room if offsets[-1] <= room else room - margin
        for start, stop in pairwise(cuts(offsets, sentence_starts, most)):
            first = int(offsets.searchsorted(offsets[start] - margin))
            opening = sentence_starts[sentence_starts.searchsorted(first) :][:1]
            first = int(opening[0]) if len(opening) and opening[0] < start else first
            ids = chain(self._opening, *pieces[first:stop], self._closing)
            firsts = offsets[first:stop] - offsets[first] + len(self._opening)
            inputs = {
                "ids": np.fromiter(ids, np.int64),
                "first_pieces": firsts,
                "last_pieces": firsts + sizes[first:stop] - 1,
                "sentences": discourse.sentences[first:stop],
                "messages": discourse.documents[first:stop],
                "sections": discourse.sections[first:stop],
                "shapes": np.fromiter(map(_shape, words[first:stop]), np.int64),
                "letters": _letters(words[first:stop]),
            }
            yield Window(first, start - first, inputs)


def cuts(offsets: Ints, sentence_starts: Ints, most: int) -> list[int]:
    """The places at which to cut words into even parts of at most `most` units.

    `offsets` has the units before each word, and their sum. Only a sentence that is longer than a
    part is cut within.
    """
    edges, count = [0], len(offsets) - 1
    while (left := offsets[-1] - offsets[edges[-1]]) > most:
        done = offsets[edges[-1]]
        furthest = int(offsets.searchsorted(done + most, "right")) - 1
        fitting = sentence_starts[
            slice(*sentence_starts.searchsorted((edges[-1] + 1, furthest + 1)))
        ]
        even = done + left / np.ceil(left / most)
        nearest = fitting[np.abs(offsets[fitting] - even).argmin()] if len(fitting) else furthest
        edges.append(int(nearest))
    return [*edges, count] if count else []


def _shape(word: str) -> int:
    """The capitals, which an uncased encoder doesn't see."""
    if not word[:1].isalpha():
        return int(word[:1].isdigit())
    return 2 + word[0].isupper() + (len(word) > 1 and word.isupper())


def _letters(words: list[str]) -> Ints:
    spelled = np.array([word.encode(errors="replace") for word in words], f"S{LETTERS}")
    return spelled.view(np.uint8).reshape(-1, LETTERS).astype(np.int64)
