"""What the first scores of all pairs in a block say about each pair."""

from collections.abc import Callable
from functools import partial
from itertools import chain

import numpy as np

from corefer.crossdoc.arrays import (
    Columns,
    Pairs,
    averager,
    both_ways,
    products,
    sparse,
    stacked,
    unit,
)
from corefer.crossdoc.block import Block
from corefer.crossdoc.clustering import average_linkage
from corefer.crossdoc.summary import View
from corefer.model.discourse import Floats, Ints

_THRESHOLDS = 0.6, 0.3  # at which the first scores are clustered
_HOPELESS = 0.03


def rescoring_features(
    block: Block, pairs: Pairs, features: Floats, first_scores: Floats
) -> tuple[Ints, Floats]:
    """The numbers of the pairs that are worth a second look, and all of their features."""
    return with_first_scores(
        block.article, pairs, features, first_scores, partial(_clusters, block)
    )


def with_first_scores(
    article: Ints,
    pairs: Pairs,
    features: Floats,
    first_scores: Floats,
    clusters: Callable[[Pairs, Floats], Columns],
) -> tuple[Ints, Floats]:
    """`rescoring_features` for any block, given the `article` of each of its rows.

    `clusters` gives the last columns, from the kept pairs and the square of all first scores.
    """
    scores = np.zeros((len(article), len(article)), np.float32)
    scores[pairs] = scores[pairs[::-1]] = first_scores
    kept = np.flatnonzero(first_scores > _HOPELESS)
    pairs = pairs[0][kept], pairs[1][kept]
    more = stacked(chain(_rivals(article, pairs, scores), clusters(pairs, scores)))
    return kept, np.vstack((features.T.take(kept, 1), more.T)).T


def _rivals(article: Ints, pairs: Pairs, scores: Floats) -> Columns:
    """Whether either chain has a better partner, and how well the two articles match."""
    (left, right), score = pairs, scores[pairs]
    yield score
    yield np.log(score + 1e-3)
    for measure in (scores.max(1), np.log1p(scores.sum(1).clip(0, 20))):
        yield from both_ways(measure[left], measure[right])
    starts = np.flatnonzero(np.diff(article, prepend=-1))
    best = np.maximum.reduceat(scores, starts, 1)  # [chains, articles]
    one, other = article[left], article[right]
    yield from both_ways(best[left, other] - score, best[right, one] - score)
    matched, sizes = np.add.reduceat(best, starts), np.bincount(article)
    rest = matched[one, other] - best[left, other], matched[other, one] - best[right, one]
    yield from both_ways(rest[0] / sizes[one], rest[1] / sizes[other])


def _clusters(block: Block, pairs: Pairs, scores: Floats) -> Columns:
    """How the clusters of the two chains compare."""
    left, right = pairs
    for labels in average_linkage(block.size, pairs, scores[pairs], _THRESHOLDS):
        sizes, members = np.bincount(labels).astype(np.float32), averager(labels)
        towards = members @ scores  # [clusters, chains]
        one, other = labels[left], labels[right]
        yield one == other
        yield (members @ towards.T)[one, other]
        yield from both_ways(towards[one, right], towards[other, left])
        yield from both_ways(*np.log(sizes.clip(1, 25))[[one, other]])
        in_articles = sparse(labels, block.article, 1, (len(sizes), len(block.terms)))
        views = (members @ block.views[view] for view in (View.CROSS, View.TOP_SPAN, View.NEARBY))
        for centres in map(unit, (*views, in_articles.sign().toarray())):
            yield products(centres, (one, other))
