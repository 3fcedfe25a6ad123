"""Joining clusters that were made apart: those of a story too large for a block, and by name."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from corefer.crossdoc import description as d
from corefer.crossdoc.block import Block
from corefer.crossdoc.clustering import decide
from corefer.crossdoc.names import FIRST, LAST, SEVERAL, WHOLE
from corefer.crossdoc.network import Floats, Ints
from corefer.crossdoc.stories import Rarity
from corefer.crossdoc.weights import Weights

_AT_ONCE = 400  # delegates; nearly all of their pairs are candidates
_ROUNDS = 3
_USUAL = 4  # times the mentions of all other bearers of a name


@dataclass(frozen=True)
class Table:
    """All mentions, numbered through the documents. `offsets` has each document's first."""

    described: Sequence[d.Described]
    offsets: Ints
    rarity: Rarity
    is_settled: bool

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
            pairs, scores = weights.score(block, table.is_settled)
            left, right = mentions[pairs[0]], mentions[pairs[1]]
            scores *= (origins[left] != origins[right]) & (keys[left] == keys[right])
            found = decide(block, pairs, scores, weights.levels, table.is_settled)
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


def by_short_name(table: Table, labels: Ints, roots: Ints, families: Ints) -> Ints:
    """A person with one name joins the one that a story mostly means by it.

    `labels` are the clusters of the `roots`, and `families` those of the mentions.
    """
    names = np.concatenate([x.names for x in table.described]).tolist()
    is_person = [mention.type == "PER" for x in table.described for mention in x.mentions]
    sizes, sorts = np.bincount(labels[roots], minlength=len(labels)), table.column("facts", d.SORT)
    bearers: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    short = {}
    for root in np.unique(roots).tolist():
        name, label, family = names[root], int(labels[root]), int(families[root])
        if is_person[root] and name[FIRST]:
            for part in (name[FIRST], name[LAST]):
                bearers[family, part][label] = root
        elif is_person[root] and name[LAST]:
            short[label] = root, (family, name[LAST])
    target, stories = np.arange(len(labels)), np.bincount(families[table.offsets[:-1]])
    full = {label for found in bearers.values() for label in found}
    for label, (root, key) in short.items():
        fitting = (
            n for n, other in bearers[key].items() if not d.sorts_clash(*sorts[[root, other]])
        )
        *others, best = sorted(fitting, key=sizes.__getitem__) or [label]
        if (
            label not in full
            and stories[key[0]] > 1
            and sizes[best] >= _USUAL * sizes[others].sum()
        ):
            target[label] = best
    return np.asarray(target[labels])
