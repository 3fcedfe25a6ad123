"""The parts of a key that are resampled, and each response's counts without each of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from corefer.corpus import Level
from corefer.metrics.arrays import Ints, components, renumber, value_by_id
from corefer.metrics.comparison import Comparison
from corefer.metrics.measures import MEASURES, Counts, count
from corefer.metrics.overlap import tabulate
from corefer.metrics.settings import Settings
from corefer.metrics.side import Side

Unit = Level | Literal["linked-documents", "chain"]

FEWEST_UNITS = 6  # with fewer, no two-sided p is below 0.05
LARGEST_SHARE = 0.5

_MOST_BATCHES = 100
_MOST_BATCHES_OF_CHAINS = 10  # few enough for a batch to hold most of a topic that isn't named
_MENTIONS_AT_ONCE = 100_000


@dataclass(frozen=True)
class Units:
    """`count` units of one kind, which are left out in `batches` of neighbours.

    `largest` is the share of the key's mentions in the largest batch.
    """

    unit: Unit
    count: int
    batches: int
    largest: float


def jackknife_counts(
    comparisons: Sequence[Comparison], settings: Settings, random: np.random.Generator
) -> tuple[Units, list[Counts]]:
    """Divide a level's single group into units, and score what remains without each batch of them.

    The counts have an item for each response, with a row for each batch. A chain that crosses
    units stays one chain in what remains, so links between units count as they do in the score.
    """
    first = comparisons[0]
    for unit, of_document in _units_of_documents(first):
        batch_of, units = _batched(unit, of_document[first.document[first.key.span]], _MOST_BATCHES)
        if units.count >= FEWEST_UNITS and units.largest <= LARGEST_SHARE:
            # A unit without a mention of the key goes with the one before it.
            by_document = batch_of[np.minimum(of_document, len(batch_of) - 1)]
            batches = [by_document[comparison.document] for comparison in comparisons]
            break
    else:
        units, batches = _batches_of_chains(comparisons, random)
    pairs = zip(comparisons, batches, strict=True)
    return units, [_counts_without_batches(c, settings, batch, units.batches) for c, batch in pairs]


def _units_of_documents(comparison: Comparison) -> Iterator[tuple[Unit, Ints]]:
    """Ways to number the documents by unit, with the widest first."""
    yield "topic", comparison.groups["topic"]
    yield "subtopic", comparison.groups["subtopic"]
    documents, key = np.arange(len(comparison.groups["document"])), comparison.key
    sets = components(
        np.concatenate((documents, comparison.document[key.span])),
        np.concatenate((documents, len(documents) + key.chain)),
    )[: len(documents)]
    yield "document" if sets.max() + 1 == len(documents) else "linked-documents", sets


def _batched(unit: Unit, of_mention: Ints, most: int) -> tuple[Ints, Units]:
    """The batch of each unit, given the unit of each of the key's mentions."""
    rank = np.cumsum(np.bincount(of_mention) > 0) - 1
    total = int(rank[-1]) + 1
    batch_of = np.maximum(rank, 0) * min(total, most) // total
    sizes = np.bincount(batch_of[of_mention])
    return batch_of, Units(unit, total, len(sizes), float(sizes.max() / sizes.sum()))


def _batches_of_chains(
    comparisons: Sequence[Comparison], random: np.random.Generator
) -> tuple[Units, list[Ints]]:
    """The batch of each span of each comparison.

    Chains that are neighbours in the text share a batch, since their errors go together. A chain
    stands where a random mention of it does: by its first, the long chains would all come early.
    """
    key, place = comparisons[0].key, _places(comparisons[0])
    drawn = random.permutation(len(key.span))
    anchor = value_by_id(key.chain[drawn], place[key.span[drawn]], len(key.sizes))
    rank = np.argsort(np.argsort(anchor, kind="stable"))
    batch_of, units = _batched("chain", rank[key.chain], _MOST_BATCHES_OF_CHAINS)
    in_key = int(key.span.max()) + 1  # every comparison numbers the key's spans first, and alike
    of_key_span = value_by_id(key.span, batch_of[rank[key.chain]], in_key)
    batches = []
    for comparison in comparisons:
        # A span that the key lacks goes with its chain's first span of the key, if there is one.
        response, span = comparison.response, np.arange(len(comparison.start))
        identity = np.where(span < in_key, span, in_key + _places(comparison))
        leader = np.full(len(response.sizes), np.iinfo(np.int64).max)
        np.minimum.at(leader, response.chain, identity[response.span])
        of_chain = np.where(leader < in_key, of_key_span[leader % in_key], leader % units.batches)
        batch = value_by_id(response.span, of_chain[response.chain], len(span))
        batch[:in_key] = of_key_span
        batches.append(batch)
    return units, batches


def _places(comparison: Comparison) -> Ints:
    """Where each span is in the text. Plain mentions have only the order in which they came."""
    return comparison.start if comparison.matcher else np.arange(len(comparison.start))


def _counts_without_batches(
    comparison: Comparison, settings: Settings, batch: Ints, batches: int
) -> Counts:
    """The metrics' counts with each batch of spans left out in turn, a row for each batch."""
    *sides, origin = comparison.sides(settings)
    step, parts = max(1, _MENTIONS_AT_ONCE // len(origin)), []
    for start in range(0, batches, step):
        left_out = np.arange(start, min(start + step, batches))
        key, response = (_copies(side, batch[origin], left_out) for side in sides)
        if settings.singletons == "drop":
            key, response = key.without_singletons(), response.without_singletons()
        copy_of_span = np.repeat(np.arange(len(left_out)), len(origin))
        parts.append(count(tabulate(key, response, copy_of_span, len(left_out))))
    return {name: np.concatenate([part[name] for part in parts]) for name in MEASURES}


def _copies(side: Side, batch_of_span: Ints, left_out: Ints) -> Side:
    """A copy of the side for each batch that is left out, with spans and chains of its own."""
    copy, entry = np.nonzero(batch_of_span[side.span] != left_out[:, None])
    chain = renumber(copy * len(side.sizes) + side.chain[entry])[0]
    return Side(copy * len(batch_of_span) + side.span[entry], chain)
