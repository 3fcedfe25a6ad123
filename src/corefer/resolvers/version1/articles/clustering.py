"""From the scores of pairs to clusters, with the rules that lower some scores."""

import numpy as np

from corefer.crossdoc.clustering import average_linkage
from corefer.model.discourse import Floats, Ints
from corefer.resolvers.version1.articles.block import Block
from corefer.resolvers.version1.articles.candidates import Pairs
from corefer.resolvers.version1.articles.description import LEMMA, SORT, TYPE, sorts_clash
from corefer.resolvers.version1.articles.names import FIRST, LAST, are_namesakes
from corefer.resolvers.version1.articles.words import term_of

_LEVEL = 0.05  # scores are scaled to this level, which is below any that is tuned
_NEVER = -1e6
_SHORT = 200  # words in all documents of a block
_PERSON = term_of("PER")


def decide(
    block: Block,
    pairs: Pairs,
    scores: Floats,
    levels: tuple[float, float],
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
    return average_linkage(block.size, pairs, scaled, [_LEVEL])[0]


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
