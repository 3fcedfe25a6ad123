"""Which entities of different articles may be one, where each article's own chains are settled."""

import numpy as np
from numpy.typing import NDArray

from corefer.crossdoc.block import Block
from corefer.crossdoc.description import LEMMA, SORT, sorts_clash
from corefer.crossdoc.names import FIRST, INITIALS, INNER, LAST, are_namesakes
from corefer.crossdoc.network import Ints

Marks = NDArray[np.bool_]


def are_comparable(block: Block, left: Ints, right: Ints) -> Marks:
    """Any two events are. Entities must be in two articles, and share their noun or a name.

    The pair scorer learned from the few phrases that take part in an event. Among all the phrases
    of a text, it would join things that are only alike.
    """
    lemmas, one, other = block.facts[LEMMA], block.names[left], block.names[right]
    is_worded_alike = (lemmas[left] == lemmas[right]) | _share_a_name(one, other)
    is_apart = block.document[left] != block.document[right]
    return np.asarray((block.eventness[left] > 0) | (is_apart & is_worded_alike))


def are_different(block: Block) -> tuple[Ints, Ints]:
    """The pairs of entities with two different names, of a "he" and a "she", or of one article.

    An article's chains may join only by their names.
    """
    entities = np.flatnonzero(block.eventness < 0)
    left, right = (entities[side] for side in np.triu_indices(len(entities), 1))
    is_named, sorts = block.names[:, LAST] > 0, block.facts[SORT]
    are_named = is_named[left] & is_named[right]
    differ = sorts_clash(sorts[left], sorts[right])
    differ |= ~are_named & (block.document[left] == block.document[right])
    one, other = block.names[left[are_named]], block.names[right[are_named]]
    are_full = (one[:, FIRST] > 0) & (other[:, FIRST] > 0)
    end_apart = are_full & (one[:, LAST] != other[:, LAST])
    differ[are_named] |= end_apart | ~_share_a_name(one, other) | are_namesakes(one, other)
    return left[differ], right[differ]


def _share_a_name(one: Ints, other: Ints) -> Marks:
    """Whether either name's last word is in the other, or spells its initials."""
    shared = np.zeros(len(one), bool)
    for ours, theirs in ((one, other), (other, one)):
        for column in (LAST, FIRST, INNER, INITIALS):
            shared |= (ours[:, LAST] == theirs[:, column]) & (ours[:, LAST] > 0)
    return shared
