"""Small operations on dense and sparse arrays."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from corefer.model.discourse import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    Sparse = csr_array[np.float32, tuple[int, int]]

Columns = Iterator[NDArray[Any]]
"""Features, each with a value for every pair."""
Pairs = tuple[Ints, Ints]
"""Rows of a block. In each pair the left one is the earlier."""

_DENSE = 40  # products of a whole matrix that take the time of one on its own


def unit(vectors: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    return np.asarray(vectors / np.maximum(lengths, 1e-6)[..., None])


def spread(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """The number of the range, and the position, for every position in some ranges."""
    sizes = np.maximum(stops - starts, 0)
    rows = np.repeat(np.arange(len(sizes)), sizes)
    return rows, np.arange(len(rows)) + (starts - np.cumsum(sizes) + sizes)[rows]


def sparse(rows: Any, columns: Any, values: Any, shape: tuple[int, int]) -> Sparse:
    """Values in one cell are summed. `values` may be a single number."""
    from scipy.sparse import csr_array

    filled = np.broadcast_to(values, len(rows)).astype(np.float32)
    return csr_array((filled, (np.asarray(rows, np.int64), np.asarray(columns, np.int64))), shape)


def bags(rows: Ints, terms: Ints, weights: Floats, count: int) -> Sparse:
    """A row of unit length for each bag of terms. Repeats count by their square root."""
    distinct, columns = np.unique(terms, return_inverse=True)
    matrix = sparse(rows, columns, np.square(weights, dtype=np.float32), (count, len(distinct) + 1))
    totals: Floats = np.repeat(matrix.sum(1), np.diff(matrix.indptr))
    matrix.data = np.sqrt(matrix.data / np.maximum(totals, 1e-12))
    return matrix


def cosines(rows: Sparse) -> Floats:
    return np.asarray((rows @ rows.T).toarray())


def products(rows: Floats | Sparse, pairs: Pairs, others: Floats | Sparse | None = None) -> Floats:
    """The dot product of each pair's rows. With `others`, the right one is taken from those."""
    right: Any = rows if others is None else others
    if rows.shape[0] ** 2 < _DENSE * len(pairs[0]):
        every: Any = rows @ right.T
        return np.asarray((every if isinstance(every, np.ndarray) else every.toarray())[pairs])
    if isinstance(rows, np.ndarray):
        return np.asarray(np.einsum("ij,ij->i", rows[pairs[0]], right[pairs[1]]))
    return np.asarray((rows[pairs[0]] * right[pairs[1]]).sum(1))


def averager(labels: Ints) -> Sparse:
    """The matrix that takes the mean of the rows with each label. Labels count from 0."""
    sizes = np.bincount(labels)
    return sparse(labels, range(len(labels)), 1 / sizes[labels], (len(sizes), len(labels)))


def is_filled(rows: Sparse) -> NDArray[np.bool_]:
    return np.diff(rows.indptr) > 0


def stacked(columns: Columns) -> Floats:
    """[pairs, features]."""
    return np.array(list(columns), np.float32).T


def both_ways(one: NDArray[Any], other: NDArray[Any]) -> Columns:
    """A measure of each side of a pair, in a form that doesn't depend on their order."""
    yield np.minimum(one, other)
    yield np.maximum(one, other)


def differ(values: Ints) -> NDArray[np.bool_]:
    """[values, values]: whether both are known, which 0 is not, and unequal."""
    return np.asarray((values[:, None] != values) & (values[:, None] > 0) & (values > 0))
