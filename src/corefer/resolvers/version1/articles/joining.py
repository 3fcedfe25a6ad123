"""Joining clusters that were made apart: those of a story too large for a block, and by name."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from corefer.model.discourse import Floats, Ints
from corefer.resolvers.version1.articles import description as d
from corefer.resolvers.version1.articles.block import Block
from corefer.resolvers.version1.articles.clustering import decide
from corefer.resolvers.version1.articles.names import FIRST, LAST, SEVERAL, WHOLE
from corefer.resolvers.version1.articles.stories import Rarity
from corefer.resolvers.version1.articles.weights import Weights

_AT_ONCE = 400  # delegates; nearly all of their pairs are candidates
_ROUNDS = 3


@dataclass(frozen=True)
class Table:
    """All mentions, numbered through the documents. `offsets` has each document's first."""

    described: Sequence[d.Described]
    offsets: Ints
    rarity: Rarity

    def column(self, field: str, column: int) -> Ints:
        return np.concatenate(
            [getattr(x, field)[:, column] for x in self.described], dtype=np.int64
        )

    def documents_of(self, mentions: Ints) -> Ints:
        return np.searchsorted(self.offsets, mentions, "right") - 1

    def block(self, mentions: Ints) -> Block:
        """The mentions must be in rising order."""
        numbers, starts = np.unique(self.documents_of(mentions), return_index=True)
        parts = zip(numbers.tolist(), np.split(mentions, starts[1:]), strict=True)
        pieces = [(number, own - self.offsets[number]) for number, own in parts]
        return Block(self.described, pieces, self.rarity)


def across_blocks(
    table: Table, weights: Weights, labels: Ints, origins: Ints, families: Ints, central: Floats
) -> Ints:
    """Clusters send a delegate each, and those of one family and lemma are linked as mentions.

    Each mention has a cluster in `labels`, a block in `origins`, a family, and a measure of how
    central it is. A cluster of one mention sends nobody.
    """
    is_named = table.column("names", FIRST) > 0
    lemmas = table.column("facts", d.LEMMA)
    order = np.lexsort((-central, ~is_named, labels))
    _, firsts, sizes = np.unique(labels[order], return_index=True, return_counts=True)
    delegates = order[firsts[sizes > 1]]
    keys = (3 * families + table.column("facts", d.KIND)) * (lemmas.max() + 1) + lemmas
    origins = origins.copy()
    for _ in range(_ROUNDS):
        own = np.unique(np.stack((keys[delegates], origins[delegates])), axis=1)[0]
        delegates = delegates[np.isin(keys[delegates], own[1:][own[1:] == own[:-1]])]
        delegates = delegates[np.argsort(keys[delegates], kind="stable")]
        target, leaders = np.arange(labels.max() + 1), [delegates[:0]]
        for number, start in enumerate(range(0, len(delegates), _AT_ONCE)):
            mentions = np.sort(delegates[start : start + _AT_ONCE])
            block = table.block(mentions)
            pairs, scores = weights.score(block)
            left, right = mentions[pairs[0]], mentions[pairs[1]]
            scores *= (origins[left] != origins[right]) & (keys[left] == keys[right])
            found = decide(block, pairs, scores, weights.levels)
            order = np.lexsort((~is_named[mentions], found))
            leaders.append(mentions[order[np.unique(found[order], return_index=True)[1]]])
            target[labels[mentions]] = labels[leaders[-1][found]]
            origins[mentions] = number
        labels, delegates = target[labels], np.concatenate(leaders)
    return labels


def by_name(table: Table, labels: Ints) -> Ints:
    """Clusters of entities join if their commonest full name is the same, whatever their story."""
    full: dict[int, Counter[int]] = defaultdict(Counter)
    short: dict[int, Counter[int]] = defaultdict(Counter)
    for mention, name, is_full in _names(table):
        (full if is_full else short)[int(labels[mention])][name] += 1
    sizes = np.bincount(labels[table.column("names", LAST) > 0], minlength=labels.max() + 1)
    target, first = np.arange(len(sizes)), dict[int, int]()
    for label in sorted(full.keys() | short.keys()):
        ((name, count),) = (full[label] + short[label]).most_common(1)
        if name not in full[label] and 2 * count < sizes[label]:
            continue
        target[label] = first.setdefault(name, label)
    return np.asarray(target[labels])


def _names(table: Table) -> Iterator[tuple[int, int, bool]]:
    """Names that mean the same anywhere. One word is enough for a place or an organisation."""
    for offset, x in zip(table.offsets.tolist(), table.described, strict=False):
        for row in np.flatnonzero((x.names[:, LAST] > 0) & (x.eventness < 0)).tolist():
            type, name = x.mentions[row].type, x.names[row]
            if name[FIRST]:
                if name[SEVERAL] and type != "TIME":
                    yield offset + row, int(name[WHOLE]), True
            elif type == "LOC" or (type == "ORG" and not x.facts[row, d.ARTICLE]):
                yield offset + row, int(name[WHOLE]), False
