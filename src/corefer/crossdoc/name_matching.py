"""How the names of each two chains in a block compare."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefer.crossdoc.arrays import cosines, differ, sparse
from corefer.text.countries import country_named, may_name_one
from corefer.text.names import Name, are_namesakes

Marks = NDArray[np.bool_]


class NameMatches(NamedTuple):
    """Each field is [chains, chains]. A chain's main name is the first that its summary lists."""

    both_named: Marks
    same_main: Marks
    compatible_main: Marks
    """The main names may be forms of one, as "Lee" and "Dr Ann Lee" are."""
    compatible: Marks
    """That holds, or some name of the one is a name of the other."""
    namesakes: Marks
    """The main names are two full names that end alike, or those of two countries."""


def match_names(names: Sequence[Sequence[tuple[Name, int]]]) -> NameMatches:
    """`names` has those of each chain. Only names in which some word starts alike are compared."""
    numbers: dict[Name, int] = {}
    borne = [
        (chain, numbers.setdefault(name, len(numbers) + 1))
        for chain, ranked in enumerate(names)
        for name, _ in ranked
    ]
    sharing = defaultdict(list)
    for name in numbers:
        for start in {part[:2] for part in (*name.parts, name.initials)}:
            sharing[start].append(name)
    are_one, are_two = np.zeros((2, len(numbers) + 1, len(numbers) + 1), bool)
    np.fill_diagonal(are_one[1:, 1:], True)
    for one, other in {pair for alike in sharing.values() for pair in combinations(alike, 2)}:
        cells = [numbers[one], numbers[other]], [numbers[other], numbers[one]]
        are_one[cells], are_two[cells] = may_name_one(one, other), are_namesakes(one, other)
    main = np.array([numbers[ranked[0][0]] if ranked else 0 for ranked in names])
    countries = np.array([0, *map(country_named, numbers)])
    are_two |= differ(countries)
    chains, numbered = np.reshape(borne, (-1, 2)).T
    bearers = sparse(chains, numbered, 1, (len(names), len(numbers) + 1))
    return NameMatches(
        both_named := (main[:, None] > 0) & (main > 0),
        both_named & (main[:, None] == main),
        compatible_main := are_one[main][:, main],
        compatible_main | (cosines(bearers) > 0),
        are_two[main][:, main],
    )
