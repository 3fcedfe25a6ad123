"""The sparse table of overlaps between key and response chains. Every metric follows from it."""

from dataclasses import dataclass

import numpy as np

from corefer.metrics.arrays import (
    Floats,
    Ints,
    Mask,
    is_lowest,
    number_pairs,
    total_by,
    value_by_id,
)
from corefer.metrics.side import Side


@dataclass(frozen=True)
class Overlaps:
    """One cell for each key chain and response chain that have a mention in common.

    The three counts of a cell are equal unless the key repeats a span, which only the
    `reference` setting lets it do. A span of the key is in at most one response chain.
    """

    key: Side
    response: Side
    groups: int
    group_of_span: Ints
    key_group: Ints
    """The group of each key chain."""
    response_group: Ints
    row: Ints
    """The key chain of each cell."""
    column: Ints
    """The response chain of each cell."""
    spans: Floats
    """The distinct spans in each cell."""
    entries: Floats
    """The same, with a span counted as often as the key chain repeats it."""
    owned: Floats
    """The spans for which this is the last key chain that holds them."""
    matched: Side
    """The key's entries whose span is in the response, with their cells in place of chains."""

    def over_cells(self, values: Floats | Mask) -> Floats:
        """Sum a value of each cell, by group."""
        return total_by(self.key_group[self.row], values, self.groups)

    def over_key(self, values: Ints | Floats | None = None) -> Floats:
        """Sum a value of each key chain, or count the chains, by group."""
        return total_by(self.key_group, values, self.groups)

    def over_response(self, values: Ints | Floats | None = None) -> Floats:
        """Sum a value of each response chain, or count the chains, by group."""
        return total_by(self.response_group, values, self.groups)

    def distinct_spans(self, side: Side) -> Floats:
        """Count the different spans of a side, by group."""
        spans = np.unique(side.span) if side.repeats else side.span
        return total_by(self.group_of_span[spans], None, self.groups)


def tabulate(key: Side, response: Side, group_of_span: Ints, groups: int) -> Overlaps:
    """Build the table for two sides whose chains each lie within one group."""
    response_chain = np.full(len(group_of_span), -1)
    response_chain[response.span] = response.chain
    found = response_chain[key.span] >= 0
    span, row = key.span[found], key.chain[found]
    column = response_chain[span]
    cell, cells = number_pairs(row, column)
    spans = entries = owned = total_by(cell, None, cells)
    if key.repeats:
        spans = total_by(cell, is_lowest(number_pairs(span, row)[0], row), cells)
        owned = total_by(cell, is_lowest(span, -row), cells)
    return Overlaps(
        key=key,
        response=response,
        groups=groups,
        group_of_span=group_of_span,
        key_group=value_by_id(key.chain, group_of_span[key.span], len(key.sizes)),
        response_group=value_by_id(
            response.chain, group_of_span[response.span], len(response.sizes)
        ),
        row=value_by_id(cell, row, cells),
        column=value_by_id(cell, column, cells),
        spans=spans,
        entries=entries,
        owned=owned,
        matched=Side(span, cell),
    )
