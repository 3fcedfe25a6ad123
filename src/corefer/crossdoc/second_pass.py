"""What the first scores of all pairs in a block say about each pair."""

import numpy as np

from corefer.crossdoc import description as d
from corefer.crossdoc.block import Block, averager
from corefer.crossdoc.candidates import Pairs
from corefer.crossdoc.clustering import cluster
from corefer.crossdoc.features import Columns, both_ways, stacked
from corefer.crossdoc.network import Floats, Ints

_LEVELS = 0.6, 0.3  # at which the first scores are clustered
_HOPELESS = 0.03


def second_features(
    block: Block, pairs: Pairs, features: Floats, first: Floats
) -> tuple[Ints, Floats]:
    """The pairs that are worth a second look, and all of their features."""
    scores = np.zeros((block.size, block.size), np.float32)
    scores[pairs] = scores[pairs[::-1]] = first
    kept = np.flatnonzero(first > _HOPELESS)
    own = pairs[0][kept], pairs[1][kept]
    more = stacked(column for part in (_rivals, _clusters) for column in part(block, own, scores))
    return kept, np.vstack((features.T.take(kept, 1), more.T)).T


def _rivals(block: Block, pairs: Pairs, scores: Floats) -> Columns:
    """Whether either mention has a better partner, and how well the two documents match."""
    left, right = pairs
    own = scores[pairs]
    yield own
    yield np.log(own + 1e-3)
    for measure in (scores.max(1), np.log1p(scores.sum(1).clip(0, 20))):
        yield from both_ways(measure[left], measure[right])
    starts = np.flatnonzero(np.diff(block.document, prepend=-1))
    best = np.maximum.reduceat(scores, starts, 1)
    one, other = block.document[left], block.document[right]
    yield from both_ways(best[left, other] - own, best[right, one] - own)
    matched = np.add.reduceat(best, starts)
    sizes = np.bincount(block.document)
    rest = matched[one, other] - best[left, other], matched[other, one] - best[right, one]
    yield from both_ways(rest[0] / sizes[one], rest[1] / sizes[other])


def _clusters(block: Block, pairs: Pairs, scores: Floats) -> Columns:
    """How the clusters of the two mentions compare."""
    left, right = pairs
    for labels in cluster(block.size, pairs, scores[pairs], _LEVELS):
        sizes = np.bincount(labels).astype(np.float32)
        members = averager(labels)
        towards = members @ scores
        one, other = labels[left], labels[right]
        cells = one * len(sizes) + other
        yield one == other
        yield (members @ towards.T).take(cells)
        yield from both_ways(towards[one, right], towards[other, left])
        yield from both_ways(*np.log(sizes.clip(1, 25))[[one, other]])
        for view in (d.TOP_SPAN, d.NEARBY):
            centres = d.unit(members @ block.views[view])
            yield (centres @ centres.T).take(cells)
        present = _presence(labels, block.document)
        yield (present @ present.T).take(cells)


def _presence(labels: Ints, documents: Ints) -> Floats:
    present = np.zeros((labels.max() + 1, documents.max() + 1), np.float32)
    present[labels, documents] = 1
    return d.unit(present)
