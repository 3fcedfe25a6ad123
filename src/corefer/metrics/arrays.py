"""The array types of the scorer, and the grouping steps that its modules share."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


def renumber(values: Ints) -> tuple[Ints, int]:
    """Number the distinct values from 0, in rising order, and count them."""
    if len(values) == 0:
        return values, 0
    if values.min() >= 0 and values.max() < 4 * len(values):  # a look-up table beats a sort
        numbers = np.cumsum(np.bincount(values) > 0) - 1
        return numbers[values], int(numbers[-1]) + 1
    distinct, numbers = np.unique(values, return_inverse=True)
    return numbers, len(distinct)


def number_pairs(first: Ints, second: Ints) -> tuple[Ints, int]:
    """Number the distinct (first, second) pairs from 0, in rising order, and count them."""
    return renumber(first * (second.max(initial=0) + 1) + second)


def value_by_id(ids: Ints, values: Ints, count: int) -> Ints:
    """For ids that always come with the same value: that value, by id."""
    result = np.zeros(count, dtype=np.int64)
    result[ids] = values
    return result


def total_by(ids: Ints, values: Ints | Floats | Mask | None, count: int) -> Floats:
    """The sum of the values for each id. Without values, how often each id occurs."""
    return np.bincount(ids, weights=values, minlength=count).astype(np.float64, copy=False)


def is_lowest(ids: Ints, rank: Ints) -> Mask:
    """Mark one entry for each id: the one of lowest rank, and the earliest of equals."""
    order = np.lexsort((rank, ids))
    marked = np.zeros(len(ids), dtype=np.bool_)
    marked[order] = np.diff(ids[order], prepend=-1) != 0
    return marked


def components(row: Ints, column: Ints) -> Ints:
    """Number the cells of a sparse table so that those joined by rows and columns are alike."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    (row, rows), (column, columns) = renumber(row), renumber(column)
    graph = coo_array((np.ones(len(row)), (row, rows + column)), shape=(rows + columns,) * 2)
    labels: Ints = connected_components(graph, directed=False)[1].astype(np.int64)
    return labels[row]
