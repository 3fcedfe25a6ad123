"""Cutting documents into passages, which the network reads as one, and these into batches."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefer.corpus import Document
from corefer.model.discourse import annotated_sentences
from corefer.model.reading import Vectors
from corefer.resolvers.mail.headers import unread_tokens
from corefer.resolvers.version1.detection.features import (
    FLAGS,
    SLOTS,
    Features,
    features_of,
)

LONGEST_MENTION = 30  # words
_PASSAGE = 64  # words that sentences are joined up to
_WINDOW = 160  # words of a longer sentence that are read at once


class Passage(NamedTuple):
    """Words that follow each other, from the token `start` on.

    `room` has, for each word, how long a mention that starts there may be.
    """

    document: int
    start: int
    vectors: Vectors
    features: Features
    room: NDArray[np.int32]


class Batch(NamedTuple):
    """A row for each passage, padded at its end. `backward` is the order that reverses a row."""

    vectors: NDArray[np.float32]
    ids: NDArray[np.int32]
    flags: NDArray[np.bool_]
    room: NDArray[np.int32]
    backward: NDArray[np.int64]


def passages_of(number: int, document: Document, vectors: Vectors) -> Iterator[Passage]:
    features = features_of(document)
    room = np.zeros(len(vectors), np.int32)
    runs: list[range] = []
    for sentence in _searched(document):
        room[sentence.start : sentence.stop] = np.arange(len(sentence), 0, -1)
        if runs and runs[-1].stop == sentence.start and len(runs[-1]) + len(sentence) <= _PASSAGE:
            runs[-1] = range(runs[-1].start, sentence.stop)
        else:
            runs.append(sentence)
    for run in runs:
        for words, own in _windows(run):
            where = slice(words.start, words.stop)
            own_room = room[where].copy()
            own_room[: own.start - words.start] = own_room[own.stop - words.start :] = 0
            own_features = Features(features.ids[where], features.flags[where])
            yield Passage(number, words.start, vectors[where], own_features, own_room)


def _searched(document: Document) -> Iterator[range]:
    """The annotated sentences, less a footer and the lines that belong to another message."""
    tokens, skipped = document.require_tokens(), unread_tokens(document)
    sentences, skips = tokens.sentences, skipped.any()
    for sentence in map(sentences.__getitem__, sorted(annotated_sentences(document))):
        if not skips:
            yield sentence
            continue
        changes = np.diff(skipped[sentence.start : sentence.stop], prepend=True, append=True)
        edges = (np.flatnonzero(changes) + sentence.start).tolist()
        yield from map(range, edges[::2], edges[1::2])


def _windows(run: range) -> Iterator[tuple[range, range]]:
    """Words to read together, and those of them at which a mention may start."""
    if len(run) <= _WINDOW:
        yield run, run
        return
    step = _WINDOW - 2 * LONGEST_MENTION
    for at in range(0, len(run), step):
        yield run[max(at - LONGEST_MENTION, 0) : at + step + LONGEST_MENTION], run[at : at + step]


def in_batches(sizes: Sequence[int], order: Sequence[int], words: int) -> Iterator[list[int]]:
    """Cut an order of passages into batches of about so many words, padding included."""
    batch: list[int] = []
    longest = 0
    for at in order:
        if batch and (len(batch) + 1) * max(longest, sizes[at]) > words:
            yield batch
            batch, longest = [], 0
        batch.append(at)
        longest = max(longest, sizes[at])
    if batch:
        yield batch


def stack(passages: Sequence[Passage]) -> Batch:
    sizes = np.array([len(passage.room) for passage in passages])
    shape = len(passages), int(sizes.max())
    steps = np.arange(shape[1])
    batch = Batch(
        np.zeros((*shape, passages[0].vectors.shape[1]), np.float32),
        np.zeros((*shape, SLOTS), np.int32),
        np.zeros((*shape, FLAGS), bool),
        np.zeros(shape, np.int32),
        np.where(steps < sizes[:, None], sizes[:, None] - 1 - steps, steps),
    )
    for row, (passage, size) in enumerate(zip(passages, sizes.tolist(), strict=True)):
        batch.vectors[row, :size] = passage.vectors
        batch.ids[row, :size], batch.flags[row, :size] = passage.features
        batch.room[row, :size] = passage.room
    return batch
