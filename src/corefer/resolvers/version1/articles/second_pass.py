"""What the first scores of all pairs in a block say about each pair."""

from functools import partial

import numpy as np

from corefer.crossdoc.arrays import Columns, averager, both_ways
from corefer.crossdoc.clustering import average_linkage
from corefer.crossdoc.rescoring import with_first_scores
from corefer.model.discourse import Floats, Ints
from corefer.resolvers.version1.articles import description as d
from corefer.resolvers.version1.articles.block import Block
from corefer.resolvers.version1.articles.candidates import Pairs

_LEVELS = 0.6, 0.3  # at which the first scores are clustered


def second_features(
    block: Block, pairs: Pairs, features: Floats, first: Floats
) -> tuple[Ints, Floats]:
    """The pairs that are worth a second look, and all of their features."""
    return with_first_scores(block.document, pairs, features, first, partial(_clusters, block))


def _clusters(block: Block, pairs: Pairs, scores: Floats) -> Columns:
    """How the clusters of the two mentions compare."""
    left, right = pairs
    for labels in average_linkage(block.size, pairs, scores[pairs], _LEVELS):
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
