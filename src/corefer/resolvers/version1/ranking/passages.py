"""A thread, or the articles on one story, as one run of tokens, in passages that fit in memory."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from corefer.corpus import Document, Mention
from corefer.mail.features import Section, in_time_order, token_features
from corefer.model.discourse import annotated_sentences
from corefer.resolvers.version1.ranking.settings import Settings

Ints = NDArray[np.int64]

PASSAGE = 2048  # tokens
SECTIONS: tuple[Section, ...] = get_args(Section)


@dataclass(frozen=True, eq=False)
class Passage:
    """The tokens from `start` on, each with its message (MI), section (SI) and speaker.

    `room` has, for each token, how long a mention that starts there may be.
    """

    start: int
    words: Sequence[str]
    sentence_starts: Sequence[int]
    messages: Ints
    sections: Ints
    speakers: Sequence[str]
    room: Ints

    def __len__(self) -> int:
        return len(self.words)


class Discourse:
    """Documents that are read as one text. Places in it count its tokens from 0."""

    def __init__(self, documents: Sequence[Document], settings: Settings) -> None:
        self.documents = in_time_order(documents) if settings.rev else list(documents)
        self._longest = settings.max_span
        self._starts = [0, *accumulate(len(d.require_tokens()) for d in self.documents)]
        self._start_of = dict(zip((d.id for d in self.documents), self._starts, strict=False))

    def span_of(self, mention: Mention) -> tuple[int, int]:
        """The places of a mention's first and last token."""
        start = self._start_of[mention.document]
        return start + mention.tokens[0], start + mention.tokens[-1]

    def tokens_at(self, first: int, last: int) -> tuple[Document, tuple[int, ...]]:
        number = bisect_right(self._starts, first) - 1
        start = self._starts[number]
        return self.documents[number], tuple(range(first - start, last - start + 1))

    def passages(self) -> Iterator[Passage]:
        """Every token is in one of them."""
        words = [word for document in self.documents for word in document.words]
        room = np.zeros(len(words), np.int64)
        sentence_starts = []
        for start, document in zip(self._starts, self.documents, strict=False):
            searched = annotated_sentences(document)
            for number, sentence in enumerate(document.require_tokens().sentences):
                sentence_starts.append(first := start + sentence.start)
                if number in searched:
                    room[first : first + len(sentence)] = np.arange(len(sentence), 0, -1)
        features = list(token_features(self.documents))
        for start, end in pairwise(cuts(sentence_starts, len(words), PASSAGE)):
            inner = slice(*(bisect_right(sentence_starts, at) for at in (start, end - 1)))
            left = np.arange(end - start, 0, -1).clip(max=self._longest)
            own = features[start:end]
            yield Passage(
                start,
                words[start:end],
                [0, *(at - start for at in sentence_starts[inner])],
                np.array([token.message - 1 for token in own]),
                np.array([SECTIONS.index(token.section) for token in own]),
                [token.speaker or f"#{token.message}" for token in own],
                np.minimum(room[start:end], left),
            )


def cuts(sentence_starts: Sequence[int], size: int, most: int) -> list[int]:
    """The edges of parts of at most `most` items. Only a longer sentence is cut within."""
    edges = [0]
    while size - edges[-1] > most:
        start = sentence_starts[bisect_right(sentence_starts, edges[-1] + most) - 1]
        edges.append(start if start > edges[-1] else edges[-1] + most)
    return [*edges, size] if size else []
