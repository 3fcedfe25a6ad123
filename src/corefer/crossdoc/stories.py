"""Grouping documents by their words, into blocks that are small enough to link at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from corefer.crossdoc.description import ENTITY, EVENT, KIND, Described
from corefer.crossdoc.network import Floats, Ints
from corefer.crossdoc.words import CONTENT, NAME

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    Sparse = csr_array[np.float32, tuple[int, int]]

Piece = tuple[int, Ints]
"""The number of a document, and the rows of some of its mentions."""

_SINGLE_BLOCK, _BLOCK = 2000, 1000  # mentions that are compared at once, if that is all, and else
_NAME_WEIGHT = 2.0  # look-alike events share their words, and differ in their names
_UNSEEN = 30  # imagined other documents, so that the words of a single story still count as rare
_NEIGHBOURS = 10
_FAMILY = 0.1  # the likeness above which two documents may tell one story
_KEY_TERMS, _KEY_DOCUMENTS = 40, 200  # the heaviest terms of a document, and documents of a term
_AT_ONCE = 256  # documents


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


def bags(rows: Ints, terms: Ints, weights: Floats, count: int) -> Sparse:
    """A row of unit length for each bag of terms. Repeats count by their square root."""
    from scipy.sparse import csr_array

    distinct, columns = np.unique(terms, return_inverse=True)
    squares = np.square(weights, dtype=np.float32)
    matrix: Sparse = csr_array((squares, (rows, columns)), shape=(count, len(distinct) + 1))
    totals: Floats = np.repeat(matrix.sum(1), np.diff(matrix.indptr))
    matrix.data = np.sqrt(matrix.data / np.maximum(totals, 1e-12))
    return matrix


def document_bags(described: Sequence[Described], rarity: Rarity, flag: int = CONTENT) -> Sparse:
    kept = [(d.terms[d.flags & flag > 0], d.flags[d.flags & flag > 0]) for d in described]
    rows = np.repeat(np.arange(len(kept)), [len(terms) for terms, _ in kept])
    terms, flags = map(np.concatenate, zip(*kept, strict=True))
    weights = rarity.of(terms) * np.where(flags & NAME, _NAME_WEIGHT, 1).astype(np.float32)
    return bags(rows, terms, weights, len(kept))


def blocks_of(
    described: Sequence[Described], rows: Sequence[Ints], rarity: Rarity, is_settled: bool = False
) -> tuple[list[list[Piece]], list[int]]:
    """Blocks of the mentions in `rows`, and each document's family.

    Events and entities get blocks of their own, unless some mention has no kind. A family is a
    story that may be too large for one block. Articles that are not settled have families only
    where they are so many.
    """
    from scipy.cluster.hierarchy import DisjointSet

    kinds = [x.facts[own, KIND] for x, own in zip(described, rows, strict=True)]
    parts = [rows]
    if all(own.all() for own in kinds):
        parts = [
            [own[of == kind] for own, of in zip(rows, kinds, strict=True)]
            for kind in (EVENT, ENTITY)
        ]
    is_large = sum(map(len, rows)) > _SINGLE_BLOCK
    neighbours = _neighbours(document_bags(described, rarity)) if is_large or is_settled else []
    families = DisjointSet(range(len(rows)))
    for one, other, likeness in neighbours:
        if likeness > _FAMILY:
            families.merge(one, other)
    blocks = [block for part in parts for block in _blocks(part, neighbours) if block]
    return blocks, [families[number] for number in range(len(rows))]


def _blocks(
    rows: Sequence[Ints], neighbours: list[tuple[int, int, float]]
) -> Iterator[list[Piece]]:
    """The closest documents join first. One that is too long for a block is cut."""
    from scipy.cluster.hierarchy import DisjointSet

    sizes = list(map(len, rows))
    if sum(sizes) <= _SINGLE_BLOCK:
        yield [(number, own) for number, own in enumerate(rows) if len(own)]
        return
    groups = DisjointSet(range(len(rows)))
    for one, other, _ in neighbours:
        size = sizes[groups[one]] + sizes[groups[other]]
        if size <= _BLOCK and groups.merge(one, other):
            sizes[groups[one]] = size
    for group in sorted(map(sorted, groups.subsets())):
        if (size := sizes[groups[group[0]]]) > _BLOCK:
            yield from (
                [(group[0], own)] for own in np.array_split(rows[group[0]], size // _BLOCK + 1)
            )
        else:
            yield [(number, rows[number]) for number in group if len(rows[number])]


def _neighbours(documents: Sparse) -> list[tuple[int, int, float]]:
    """Pairs of like documents, closest first. Only heavy terms count, so the time is linear."""
    keys = _heaviest(documents, _KEY_TERMS)
    index = _heaviest(keys.T.tocsr(), _KEY_DOCUMENTS)
    found = []
    for start in range(0, keys.shape[0], _AT_ONCE):
        near = _heaviest(keys[start : start + _AT_ONCE] @ index, _NEIGHBOURS + 1).tocoo()
        found.append((near.row + start, near.col, near.data))
    one, other, likeness = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(-likeness, kind="stable")
    return list(
        zip(one[order].tolist(), other[order].tolist(), likeness[order].tolist(), strict=True)
    )


def _heaviest(matrix: Sparse, count: int) -> Sparse:
    matrix = matrix.copy()
    for row in np.flatnonzero(np.diff(matrix.indptr) > count).tolist():
        values = matrix.data[matrix.indptr[row] : matrix.indptr[row + 1]]
        values[np.argpartition(values, -count)[:-count]] = 0
    matrix.eliminate_zeros()
    return matrix
