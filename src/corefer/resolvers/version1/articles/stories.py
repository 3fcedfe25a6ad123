"""Grouping documents by their words, into blocks that are small enough to link at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from corefer.crossdoc import blocking
from corefer.crossdoc.arrays import bags as bags
from corefer.model.discourse import Floats, Ints
from corefer.resolvers.version1.articles.description import ENTITY, EVENT, KIND, Described
from corefer.resolvers.version1.articles.words import CONTENT, NAME

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    Sparse = csr_array[np.float32, tuple[int, int]]

Piece = tuple[int, Ints]
"""The number of a document, and the rows of some of its mentions."""

_SINGLE_BLOCK, _BLOCK = 2000, 1000  # mentions that are compared at once, if that is all, and else
_NAME_WEIGHT = 2.0  # look-alike events share their words, and differ in their names
_UNSEEN = 30  # imagined other documents, so that the words of a single story still count as rare


class Rarity:
    """The inverse document frequency of terms, in the documents that are being linked."""

    def __init__(self, described: Sequence[Described]) -> None:
        own = [np.unique(document.terms) for document in described]
        self._terms, counts = np.unique(np.concatenate(own), return_counts=True)
        self._rarity = np.log((len(own) + _UNSEEN) / counts).astype(np.float32)
        self._rarity /= np.log(len(own) + _UNSEEN)

    def of(self, terms: Ints) -> Floats:
        """From 0 to 1."""
        return self._rarity[np.searchsorted(self._terms, terms)]


def document_bags(described: Sequence[Described], rarity: Rarity, flag: int = CONTENT) -> Sparse:
    kept = [(d.terms[d.flags & flag > 0], d.flags[d.flags & flag > 0]) for d in described]
    rows = np.repeat(np.arange(len(kept)), [len(terms) for terms, _ in kept])
    terms, flags = map(np.concatenate, zip(*kept, strict=True))
    weights = rarity.of(terms) * np.where(flags & NAME, _NAME_WEIGHT, 1).astype(np.float32)
    return bags(rows, terms, weights, len(kept))


def blocks_of(
    described: Sequence[Described], rows: Sequence[Ints], rarity: Rarity
) -> tuple[list[list[Piece]], list[int]]:
    """Blocks of the mentions in `rows`, and each document's family.

    Events and entities get blocks of their own, unless some mention has no kind. A family is a
    story that may be too large for one block.
    """
    kinds = [x.facts[own, KIND] for x, own in zip(described, rows, strict=True)]
    parts = [rows]
    if all(own.all() for own in kinds):
        parts = [
            [own[of == kind] for own, of in zip(rows, kinds, strict=True)]
            for kind in (EVENT, ENTITY)
        ]
    is_large = sum(map(len, rows)) > _SINGLE_BLOCK
    neighbours = blocking.neighbours_of(document_bags(described, rarity)) if is_large else []
    limits = _SINGLE_BLOCK, _BLOCK
    blocks = [block for part in parts for block in blocking.blocks_of(part, neighbours, limits)]
    return blocks, blocking.stories_of(len(rows), neighbours).tolist()
