"""The step across articles: from their summaries to a label for each of their chains."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corefer.crossdoc.arrays import Pairs
from corefer.crossdoc.block import Block
from corefer.crossdoc.blocking import ONE_STORY
from corefer.crossdoc.by_name import join_by_name
from corefer.crossdoc.clustering import average_linkage, confidences
from corefer.crossdoc.collection import Collection
from corefer.crossdoc.pair_scorer import PairScorer
from corefer.model.discourse import Floats, Ints

_ROUNDS = 4  # in which clusters of different blocks meet; each joins about ten times as many
_REPRESENTED = 0.6  # of a score, where one chain speaks for its cluster and no name backs it
_SHORT = 80  # content words in a block; below that, thresholds rise towards the next two
_IN_SHORT_TEXTS = 0.45, 0.75  # for chains that share a head or a name, and for others
_BY_NAME = 0.9  # the confidence in a chain that only its name links
_SCALE = 0.05  # scores are scaled to this threshold, which is below any that is tuned


class Linking(NamedTuple):
    """For each chain of each article, in order: its cluster, and the confidence in that."""

    labels: Ints
    confidences: Floats


def link_articles(scorer: PairScorer, summaries: Sequence[bytes], scheme: str) -> Linking:
    """Time grows linearly with the articles, and only one block's summaries are held at once."""
    collection = Collection(summaries)
    labels = np.arange(len(collection.chains))
    linking = Linking(labels, np.ones(len(labels), np.float32))
    if not len(labels):
        return linking
    blocks = _link_blocks(scorer, collection, scheme, linking)
    were_alone = np.bincount(labels)[labels] == 1
    _link_across_blocks(scorer, collection, scheme, labels, blocks)
    labels[:] = join_by_name(collection, labels)
    linking.confidences[were_alone & (np.bincount(labels)[labels] > 1)] = _BY_NAME
    return linking


def linkable(collection: Collection) -> Ints:
    """An "I" or an "it" that was found with no noun in its chain is nothing from elsewhere."""
    return np.flatnonzero((collection.chains["nouns"] > 0) | ~collection.chains["is_found"])


def _link_blocks(scorer: PairScorer, collection: Collection, scheme: str, linking: Linking) -> Ints:
    """Fill in `linking`. The result has the number of each chain's block."""
    blocks = np.zeros(len(collection.chains), np.int64)  # 0 is for those that aren't linkable
    for number, chains in enumerate(
        collection.blocks(linkable(collection), collection.neighbours), 1
    ):
        blocks[chains] = number
        if scheme == "full" and np.ptp(collection.article[chains]) == 0:
            chains = chains[collection.chains["is_event"][chains]]
        if len(chains) < 2:
            continue
        block = collection.block(chains, scheme)
        pairs, scores = scorer(block)
        found = cluster(block, pairs, scores, scorer.thresholds)
        linking.labels[chains] = chains[found]
        linking.confidences[chains] = confidences(found, pairs, scores)
    return blocks


def _link_across_blocks(
    scorer: PairScorer, collection: Collection, scheme: str, labels: Ints, blocks: Ints
) -> None:
    """Rejoin stories that were too large for a block. `labels` and `blocks` are updated.

    A cluster with several chains or nouns is represented by one chain, and these are linked again.
    So are all the chains of an article that was left alone in its block.
    """
    close = [pair for pair in collection.neighbours if pair[2] > ONE_STORY]
    name_lengths = np.array([min(len(name.parts), 2) for name in collection.names] + [0])
    for _ in range(_ROUNDS):
        best = np.lexsort((-collection.chains["nouns"], -name_lengths[collection.name], labels))
        _, firsts, sizes = np.unique(labels[best], return_index=True, return_counts=True)
        in_blocks = np.unique(blocks * len(labels) + collection.article) // len(labels)
        is_unmet = (np.bincount(in_blocks)[blocks] == 1) & (collection.chains["nouns"] > 0)
        may_stand = is_unmet | (collection.chains["nouns"] > 1)
        delegates = best[firsts[(sizes > 1) | may_stand[best[firsts]]]]
        sexes = collection.sexes(labels)
        joined, renumbered = np.arange(len(labels)), np.arange(blocks.max() + 1)
        for chains in collection.blocks(np.sort(delegates), close):
            if (origins := blocks[chains]).min() == origins.max():
                continue
            block = collection.block(chains, scheme)
            block.chains["sex"] = sexes[labels[chains]]
            pairs, scores = scorer(block)
            scores *= origins[pairs[0]] != origins[pairs[1]]
            is_one_story = block.story[pairs[0]] == block.story[pairs[1]]
            scores *= is_one_story * np.where(block.name_matches.compatible[pairs], 1, _REPRESENTED)
            found = cluster(block, pairs, scores, scorer.thresholds)
            leaders = chains[np.unique(found, return_index=True)[1]]
            joined[labels[chains]] = labels[leaders[found]]
            renumbered[origins] = origins.min()
        if (joined[labels] == labels).all():
            return
        labels[:], blocks[:] = joined[labels], renumbered[blocks]


def cluster(block: Block, pairs: Pairs, scores: Floats, thresholds: Floats) -> Ints:
    """Labels from 0, at the thresholds of `PairScorer`.

    In a few short sentences, any two verbs look alike and none has a rival, so more is asked.
    In `full`, the network has settled an article's entities, so only another article joins two.
    """
    is_event = block.chains["is_event"]
    for_entities, for_events = thresholds[int(block.chains["is_found"][0])]
    least = np.where(is_event[pairs[0]] & is_event[pairs[1]], for_events, for_entities)
    is_backed = (block.shared_heads[pairs] > 0) | block.name_matches.compatible[pairs]
    shortness = max(1 - sum(map(len, block.terms)) / _SHORT, 0)
    least += shortness * (np.where(is_backed, *_IN_SHORT_TEXTS) - least)
    scaled = (scores * _SCALE / least).astype(np.float32)
    (labels,) = average_linkage(block.size, pairs, scaled, [_SCALE], block.cannot_link)
    if block.scheme != "full":
        return labels
    articles = np.bincount(np.unique(np.stack((labels, block.article)), axis=1)[0])
    is_split = (articles[labels] == 1) & ~is_event
    return np.unique(np.where(is_split, -1 - np.arange(block.size), labels), return_inverse=True)[1]
