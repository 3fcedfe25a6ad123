"""The weight of the best one-to-one matching in a sparse table, which is what CEAF needs.

A general solver takes time quadratic in the number of chains. Two exact reductions, repeated
while they help, leave it nothing or next to nothing of a real system's table.
"""

from dataclasses import dataclass

import numpy as np

from corefer.metrics.arrays import Floats, Ints, Mask, components, renumber, total_by, value_by_id

_NEGLIGIBLE = 1e-13
_WORTH_ANOTHER_ROUND = 0.99
_BATCH_ROWS = 1000


@dataclass(frozen=True)
class _Edges:
    row: Ints
    column: Ints
    weight: Floats
    group: Ints

    def where(self, wanted: Mask | Ints) -> "_Edges":
        wanted = np.flatnonzero(wanted) if wanted.dtype == np.bool_ else wanted
        return _Edges(
            self.row[wanted], self.column[wanted], self.weight[wanted], self.group[wanted]
        )

    def transposed(self) -> "_Edges":
        return _Edges(self.column, self.row, self.weight, self.group)


def best_matching(row: Ints, column: Ints, weight: Floats, group: Ints, groups: int) -> Floats:
    """The greatest sum of weights that uses no row or column twice, for each group.

    The arguments describe the cells. Weights are positive, and no row or column spans groups.
    """
    total = np.zeros(groups)
    edges = _Edges(row, column, weight, group)
    while before := len(edges.weight):
        edges = _take_dominant(edges, total)
        edges = _fold_leaves(edges, total)
        edges = _fold_leaves(edges.transposed(), total)
        if len(edges.weight) > _WORTH_ANOTHER_ROUND * before:
            _solve(edges, total)
            break
    return total


def _heaviest_by_line(line: Ints, weight: Floats, lines: int) -> Floats:
    best = np.zeros(lines)
    np.maximum.at(best, line, weight)
    return best


def _leaders(line: Ints, weight: Floats) -> tuple[Mask, Floats]:
    """Mark one heaviest edge in each line, and give every edge the weight of the runner-up."""
    lines = int(line.max()) + 1
    heaviest = np.flatnonzero(weight == _heaviest_by_line(line, weight, lines)[line])
    leads = value_by_id(line[heaviest], heaviest, lines)[line] == np.arange(len(line))
    return leads, _heaviest_by_line(line, np.where(leads, 0, weight), lines)[line]


def _take_dominant(edges: _Edges, total: Floats) -> _Edges:
    """Take each edge that outweighs its best rivals in row and column together.

    Swapping it into any matching displaces at most those two, so a best matching has it.
    """
    leads_row, row_rival = _leaders(edges.row, edges.weight)
    leads_column, column_rival = _leaders(edges.column, edges.weight)
    taken = edges.where(leads_row & leads_column & (edges.weight >= row_rival + column_rival))
    total += total_by(taken.group, taken.weight, len(total))
    used = np.isin(edges.row, taken.row, kind="table")
    used |= np.isin(edges.column, taken.column, kind="table")
    return edges.where(~used)


def _fold_leaves(edges: _Edges, total: Floats) -> _Edges:
    """Remove each row that has a single edge.

    That row can always take its column if nothing else does. So the weight is counted as won,
    and any other edge of the column is worth only what it has on top of it.
    """
    leaves = edges.where(np.bincount(edges.row)[edges.row] == 1)
    columns = int(edges.column.max(initial=0)) + 1
    won = _heaviest_by_line(leaves.column, leaves.weight, columns)
    total += total_by(value_by_id(leaves.column, leaves.group, columns), won, len(total))
    rest = _Edges(edges.row, edges.column, edges.weight - won[edges.column], edges.group)
    return rest.where(rest.weight > _NEGLIGIBLE)


def _solve(edges: _Edges, total: Floats) -> None:
    """Hand what is left to SciPy, in batches of whole connected components."""
    component = components(edges.row, edges.column)
    rows = np.bincount(component[np.unique(edges.row, return_index=True)[1]])
    batch = (np.cumsum(rows) // _BATCH_ROWS)[component]
    order = np.argsort(batch, kind="stable")
    for members in np.split(order, np.flatnonzero(np.diff(batch[order])) + 1):
        taken = _match(edges.where(members))
        total += total_by(taken.group, taken.weight, len(total))


def _match(edges: _Edges) -> _Edges:
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    (row, rows), (column, columns) = renumber(edges.row), renumber(edges.column)
    # The solver must match every row, so each gets a spare column that wins nothing.
    spare, ceiling = np.arange(rows), edges.weight.max() + 1
    cost = np.concatenate((ceiling - edges.weight, np.full(rows, ceiling)))
    cells = np.concatenate(((row, column), (spare, columns + spare)), axis=1).astype(np.int32)
    table = csr_array((cost, (cells[0], cells[1])), shape=(rows, columns + rows))
    chosen = min_weight_full_bipartite_matching(table)[1]
    return edges.where(chosen[row] == column)
