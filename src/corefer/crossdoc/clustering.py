"""From the scores of pairs to clusters, by average linkage."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from corefer.crossdoc.arrays import Pairs
from corefer.model.discourse import Floats, Ints

_NEVER = 1e7  # a distance that no mean over a block brings down to 1


def average_linkage(
    size: int,
    pairs: Pairs,
    scores: Floats,
    thresholds: Sequence[float],
    cannot_link: NDArray[np.bool_] | None = None,
) -> list[Ints]:
    """For each threshold, labels from 0. Clusters join while their mean score is above it.

    A pair that isn't listed scores 0. `cannot_link` is [size, size].
    """
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    if size < 2:
        return [np.zeros(size, np.int64) for _ in thresholds]
    left, right = pairs
    distances = np.ones(size * (size - 1) // 2)
    distances[left * (2 * size - left - 3) // 2 + right - 1] = (1 - scores).clip(0)
    if cannot_link is not None:
        distances[squareform(cannot_link, checks=False)] = _NEVER
    tree = linkage(distances, "average")
    return [fcluster(tree, 1 - least, "distance").astype(np.int64) - 1 for least in thresholds]


def confidences(labels: Ints, pairs: Pairs, scores: Floats) -> Floats:
    """Each one's best score within its cluster. If it is alone, the probability of no link."""
    inside = labels[pairs[0]] == labels[pairs[1]]
    within, best = np.zeros((2, len(labels)), np.float32)
    for side in pairs:
        np.maximum.at(within, side[inside], scores[inside])
        np.maximum.at(best, side, scores)
    return np.where(np.bincount(labels)[labels] > 1, within, 1 - best)
