"""Each metric as counts that can be summed over groups.

They follow the CoNLL-2012 reference scorer 8.01, and Moosavi and Strube (2016) for LEA.
"""

from collections.abc import Callable

import numpy as np

from corefer.metrics.arrays import Floats, Ints, total_by, value_by_id
from corefer.metrics.assignment import best_matching
from corefer.metrics.overlap import Overlaps
from corefer.metrics.side import Side

Fractions = tuple[Floats, Floats, Floats, Floats]
"""The numerator and denominator of recall, then of precision, each by group."""

Counts = dict[str, Floats]
"""For each measure, an array with a row of those four numbers for each group."""


def count(table: Overlaps) -> Counts:
    return {name: np.column_stack(measure(table)) for name, measure in MEASURES.items()}


def pairs(size: Ints | Floats) -> Floats:
    return np.asarray(size * (size - 1) / 2, dtype=np.float64)


def _mentions(t: Overlaps) -> Fractions:
    found = t.over_cells(t.owned)
    return found, t.distinct_spans(t.key), found, t.distinct_spans(t.response)


def _muc(t: Overlaps) -> Fractions:
    links = t.over_cells(np.maximum(t.owned - 1, 0))
    return links, t.over_key(t.key.sizes - 1), links, t.over_response(t.response.sizes - 1)


def _per_mention(t: Overlaps, recalled: Floats, precise: Floats) -> Fractions:
    return recalled, t.over_key(t.key.sizes), precise, t.over_response(t.response.sizes)


def _bcub(t: Overlaps) -> Fractions:
    common = t.owned * t.spans
    return _per_mention(
        t,
        t.over_cells(common / t.key.sizes[t.row]),
        t.over_cells(common / t.response.sizes[t.column]),
    )


def _aligned(t: Overlaps, similarity: Floats) -> Floats:
    return best_matching(t.row, t.column, similarity, t.key_group[t.row], t.groups)


def _ceafm(t: Overlaps) -> Fractions:
    best = _aligned(t, t.entries)
    return _per_mention(t, best, best)


def _ceafe(t: Overlaps) -> Fractions:
    best = _aligned(t, 2 * t.entries / (t.key.sizes[t.row] + t.response.sizes[t.column]))
    return best, t.over_key(), best, t.over_response()


def _lea(t: Overlaps) -> Fractions:
    key_size, response_size = t.key.sizes[t.row], t.response.sizes[t.column]
    self_link = (key_size == 1) & (response_size == 1)

    def resolved(common: Floats, size: Ints) -> Floats:
        links = np.where(self_link, common, pairs(common))
        return t.over_cells(size * links / np.maximum(pairs(size), 1))

    return _per_mention(t, resolved(t.entries, key_size), resolved(t.owned, response_size))


# BLANC counts sets of links. Where a span repeats, a pair of spans is linked if any chain holds
# both, and is also a non-link if two different chains hold one each. The reference scorer counts
# a span with its own repeat as such a pair too.


def _links(t: Overlaps, side: Side, *, with_itself: bool = True) -> Floats:
    """Count the pairs of spans that some chain of a side holds together, by group."""
    if not side.repeats:
        group = value_by_id(side.chain, t.group_of_span[side.span], len(side.sizes))
        return total_by(group, pairs(side.sizes), t.groups)
    from scipy.sparse import csr_array

    # Spans with the same set of chains are alike, so only those sets are compared.
    apart = side.with_shared_spans_apart()
    kinds, weight = len(apart.sizes), apart.sizes.astype(np.float64)
    kind = value_by_id(apart.span, apart.chain, len(t.group_of_span))[side.span]
    holds = csr_array((np.ones(len(kind)), (kind, side.chain)))
    partners = np.asarray((holds @ holds.T).sign() @ weight) - 1
    group = value_by_id(kind, t.group_of_span[side.span], kinds)
    links = total_by(group, weight * partners / 2, t.groups)
    if with_itself:
        entries, times = np.unique((side.span, side.chain), axis=1, return_counts=True)
        links += total_by(t.group_of_span[np.unique(entries[0, times > 1])], None, t.groups)
    return links


def _unshared(side: Side) -> Side:
    """The spans that lie in one chain only, once each. Chains keep their numbers."""
    if not side.repeats:
        return side
    span, chain = np.unique((side.span, side.chain), axis=1)
    alone = np.bincount(span)[span] == 1
    return Side(span[alone], chain[alone])


def _non_links(t: Overlaps, side: Side) -> Floats:
    spans, unshared = t.distinct_spans(side), _unshared(side)
    return pairs(spans) - _links(t, unshared) + spans - t.distinct_spans(unshared)


def _blanc_coreference(t: Overlaps) -> Fractions:
    common = _links(t, t.matched, with_itself=False)
    return common, _links(t, t.key), common, _links(t, t.response)


def _blanc_non_coreference(t: Overlaps) -> Fractions:
    # All pairs of matched spans, less those that either side holds in one and the same chain.
    in_cell = total_by(_unshared(t.matched).chain, None, len(t.row))
    common = (
        pairs(t.over_cells(t.owned))
        - t.over_key(pairs(total_by(t.row, in_cell, len(t.key.sizes))))
        - t.over_response(pairs(total_by(t.column, t.owned, len(t.response.sizes))))
        + t.over_cells(pairs(in_cell))
    )
    return common, _non_links(t, t.key), common, _non_links(t, t.response)


MEASURES: dict[str, Callable[[Overlaps], Fractions]] = {
    "mentions": _mentions,
    "muc": _muc,
    "bcub": _bcub,
    "ceafm": _ceafm,
    "ceafe": _ceafe,
    "blanc_coreference": _blanc_coreference,
    "blanc_non_coreference": _blanc_non_coreference,
    "lea": _lea,
}
