"""Picking the pairs of mentions that are worth scoring, with a linear model of a few cosines."""

import numpy as np
from numpy.typing import NDArray

from corefer.model.discourse import Floats, Ints
from corefer.resolvers.version1.articles import description as d
from corefer.resolvers.version1.articles.block import Block

Pairs = tuple[Ints, Ints]
"""Rows of a block. In each pair the left one is the earlier."""

_VIEWS = [d.LOW_HEAD, d.TOP_SPAN]
_AT_ONCE = 256  # mentions
_SMALL = 600  # mentions; a smaller block may have as many pairs as one of this size


def may_link(block: Block, left: Ints, right: Ints) -> NDArray[np.bool_]:
    """An event never joins an entity."""
    return np.asarray(
        (left < right) & (block.facts[d.KIND][left] * block.facts[d.KIND][right] >= 0)
    )


def candidates(block: Block, sieve: Floats, breadth: int) -> Pairs:
    """The best pairs that score above 0, at most `breadth` for each mention of a large block.

    `sieve` has a weight for each feature, then the bias.
    """
    views, count = block.views[_VIEWS], len(_VIEWS)
    plain, weighted = np.hstack(tuple(views)), np.hstack(tuple(views * sieve[:count, None, None]))
    documents = np.tensordot(sieve[count:-1], _of_documents(block), 1) + sieve[-1]
    documents = documents[:, block.document]
    found = []
    for start in range(0, block.size, _AT_ONCE):
        scores = weighted[start : start + _AT_ONCE] @ plain[start:].T
        scores += documents[block.document[start : start + _AT_ONCE], start:]
        left, right = np.nonzero(scores > 0)
        kept = may_link(block, left + start, right + start)
        found.append((left[kept] + start, right[kept] + start, scores[left[kept], right[kept]]))
    left, right, scores = map(np.concatenate, zip(*found, strict=True))
    most = breadth * max(block.size, _SMALL)
    best = np.sort(np.argpartition(scores, -most)[-most:]) if len(scores) > most else slice(None)
    return left[best], right[best]


def _of_documents(block: Block) -> Floats:
    words = np.sqrt(np.stack((block.likeness, block.kinship)).clip(0, 0.5))
    return np.stack((*words, block.gists, np.eye(len(block.documents), dtype=np.float32)))
