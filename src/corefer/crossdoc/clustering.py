"""From the scores of pairs to clusters, by average linkage."""

from collections.abc import Sequence

import numpy as np

from corefer.crossdoc.block import Block
from corefer.crossdoc.candidates import Pairs
from corefer.crossdoc.constraints import are_different
from corefer.crossdoc.description import LEMMA, SORT, TYPE, sorts_clash
from corefer.crossdoc.names import FIRST, LAST, are_namesakes
from corefer.crossdoc.network import Floats, Ints
from corefer.crossdoc.words import term_of

_LEVEL = 0.05  # scores are scaled to this level, which is below any that is tuned
_NEVER = -1e6
_SHORT = 200  # words in all documents of a block
_PERSON = term_of("PER")


def cluster(size: int, pairs: Pairs, scores: Floats, levels: Sequence[float]) -> list[Ints]:
    """For each level, labels from 0. Clusters join while their mean score is above the level.

    A pair that isn't listed scores 0.
    """
    from scipy.cluster.hierarchy import fcluster, linkage

    if size < 2:
        return [np.zeros(size, np.int64) for _ in levels]
    left, right = pairs
    distances = np.ones(size * (size - 1) // 2)
    distances[left * (2 * size - left - 3) // 2 + right - 1] = (1 - scores).clip(0)
    tree = linkage(distances, "average")
    return [fcluster(tree, 1 - level, "distance").astype(np.int64) - 1 for level in levels]


def decide(
    block: Block,
    pairs: Pairs,
    scores: Floats,
    levels: tuple[float, float],
    is_settled: bool = False,
) -> Ints:
    """Cluster at one level for events and another for entities. Namesakes never join."""
    left, right = pairs
    is_event = block.eventness[left] + block.eventness[right] > 0
    scaled = (scores * _LEVEL / np.where(is_event, *levels)).astype(np.float32)
    scaled *= _by_type(block, pairs) * np.where(is_event, _by_size(block, pairs), 1)
    one, other = block.names[left], block.names[right]
    sorts = block.facts[SORT]
    scaled[~is_event & (are_namesakes(one, other) | sorts_clash(sorts[left], sorts[right]))] = (
        _NEVER
    )
    if is_settled:
        different = are_different(block)
        pairs = np.append(left, different[0]), np.append(right, different[1])
        scaled = np.append(scaled, np.full(len(different[0]), _NEVER, np.float32))
    return cluster(block.size, pairs, scaled, [_LEVEL])[0]


def _by_type(block: Block, pairs: Pairs) -> Floats:
    """The networks never see types, which only detected mentions have. A clash lowers a score."""
    left, right = pairs
    types, lemmas = block.facts[[TYPE, LEMMA]]
    clash = (types[left] != types[right]) & (types[left] * types[right] > 0)
    is_person = (types[left] == _PERSON) | (types[right] == _PERSON)
    factors = np.where(clash, np.where(is_person, 0.1, 0.5), 1).astype(np.float32)
    first, last = block.names[:, FIRST], block.names[:, LAST]
    factors[is_person & (first[left] * first[right] > 0) & (last[left] != last[right])] = 0.2
    factors[lemmas[left] == lemmas[right]] = 1
    return factors


def _by_size(block: Block, pairs: Pairs) -> Floats:
    """Among a few short sentences, all verbs look alike and none has a rival. Ask more of them."""
    left, right = pairs
    least = np.where(block.document[left] == block.document[right], 0.3, 0.6)
    factors = least + (1 - least) * min(len(block.terms) / _SHORT, 1)
    return np.where(block.facts[LEMMA][left] == block.facts[LEMMA][right], 1, factors)


def confidences(labels: Ints, pairs: Pairs, scores: Floats) -> Floats:
    """A mention's best score within its cluster. If it is alone, the chance of no link at all."""
    inside = labels[pairs[0]] == labels[pairs[1]]
    within, best = np.zeros((2, len(labels)), np.float32)
    for side in pairs:
        np.maximum.at(within, side[inside], scores[inside])
        np.maximum.at(best, side, scores)
    return np.where(np.bincount(labels)[labels] > 1, within, 1 - best)
