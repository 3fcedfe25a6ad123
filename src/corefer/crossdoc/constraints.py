"""Cannot-link constraints: the chains that never end in one cluster, whatever joins the others.

Each function takes the rows of `Summary.chains` in a block, and gives [chains, chains].
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefer.crossdoc.name_matching import Marks, NameMatches
from corefer.crossdoc.summary import FEMALE, MALE, TYPES
from corefer.crossdoc.terms import MONTHS, WEEKDAYS, term_of
from corefer.text.names import Name

_EXCLUSIVE = [
    list(map(term_of, words)) for words in (WEEKDAYS, MONTHS, map(str, range(1000, 2200)))
]


def different(chains: NDArray[Any], names: NameMatches) -> Marks:
    """For identity. An event is no entity, a "he" is no "she", and two names are two entities.

    Nor is a Monday a Friday, or one year another.
    """
    apart = chains["kind"][:, None] * chains["kind"] < 0
    apart |= chains["sex"][:, None] | chains["sex"] == MALE | FEMALE
    for terms in _EXCLUSIVE:
        rows = np.flatnonzero(
            np.isin(chains["lemma"], terms) & (chains["type"] == TYPES.index("TIME"))
        )
        apart[np.ix_(rows, rows)] |= chains["lemma"][rows, None] != chains["lemma"][rows]
    return np.asarray(apart | names.namesakes | (names.both_named & ~names.compatible))


def opposed(
    chains: NDArray[Any],
    names: NameMatches,
    ranked_names: Sequence[Sequence[tuple[Name, int]]],
    rivals: Iterable[tuple[Name, Name]],
) -> Marks:
    """For loose concepts, which may hold many names, as a country does those of its officials.

    One never holds two countries, two people with one surname, two names that are `rivals`, or two
    groups that are named as "Democrats" and "Republicans" are.
    """
    country = chains["country"]
    is_person, is_organisation = (chains["type"] == TYPES.index(type) for type in ("PER", "ORG"))
    apart = chains["kind"][:, None] * chains["kind"] < 0
    apart |= (country[:, None] != country) & (country[:, None] > 0) & (country > 0)
    apart |= names.namesakes & is_person[:, None] & is_person
    words = (ranked[0][0].parts if ranked else () for ranked in ranked_names)
    is_group = np.array([len(parts) == 1 and parts[0].endswith("s") for parts in words])
    is_group &= (chains["sex"] == 0) & (country == 0) & (is_person | is_organisation)
    apart |= is_group[:, None] & is_group & ~names.compatible
    bearers = defaultdict(list)
    for row, ranked in enumerate(ranked_names):
        if ranked:
            bearers[ranked[0][0]].append(row)
    for one, other in rivals:
        apart[np.ix_(bearers[one], bearers[other])] = True
    return np.asarray(apart | apart.T)
