"""Cannot-link constraints: the chains that never end in one cluster, whatever joins the others.

Each function takes the rows of `Summary.chains` in a block, and gives [chains, chains].
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefer.crossdoc.arrays import differ
from corefer.crossdoc.name_matching import Marks, NameMatches
from corefer.crossdoc.summary import FEMALE, MALE, ORGANISATION, PERSON, PLACE, TIME
from corefer.crossdoc.terms import term_of
from corefer.model.traits import Mark, Owner, clashing, have_other_owners
from corefer.text.countries import country_named
from corefer.text.lexicon import MONTHS, WEEKDAYS
from corefer.text.names import Name, are_two_places

RankedNames = Sequence[Sequence[tuple[Name, int]]]
"""The `Summary.names` of each chain."""

_EXCLUSIVE = [
    list(map(term_of, words)) for words in (WEEKDAYS, MONTHS, map(str, range(1000, 2200)))
]


def different(chains: NDArray[Any], names: NameMatches, ranked_names: RankedNames) -> Marks:
    """For identity. An event is no entity, a "he" is no "she", and two names are two entities.

    Two people stay two if both go by one short name. Nor is a Monday a Friday, or one year another.
    """
    apart = chains["kind"][:, None] * chains["kind"] < 0
    apart |= chains["sex"][:, None] | chains["sex"] == MALE | FEMALE
    is_full = np.array([bool(r) and r[0][0].is_person and r[0][0].is_full for r in ranked_names])
    apart |= is_full[:, None] & is_full & ~names.compatible_main
    for terms in _EXCLUSIVE:
        rows = np.flatnonzero(np.isin(chains["lemma"], terms) & (chains["type"] == TIME))
        apart[np.ix_(rows, rows)] |= chains["lemma"][rows, None] != chains["lemma"][rows]
    return np.asarray(apart | names.namesakes | (names.both_named & ~names.compatible))


def disagreeing(
    chains: NDArray[Any], names: NameMatches, owners: Sequence[Sequence[Owner]]
) -> Marks:
    """For whole phrases that share no name: their number, type, country or owner differs.

    A team or a firm may be "the visitors" within one article, but is no plural of another.
    """
    marks = chains["marks"] | chains["sex"]
    refused = np.array(list(map(clashing, marks.tolist())), marks.dtype)
    is_named = names.both_named.diagonal() & np.isin(chains["type"], (ORGANISATION, PLACE))
    refused[is_named] |= int(Mark.PLURAL | Mark.COORDINATION)
    apart = refused[:, None] & marks > 0
    is_actor = np.isin(chains["type"], (PERSON, ORGANISATION)) | (marks & int(Mark.COUNTRY) > 0)
    apart |= differ(chains["country"] * is_actor)
    by_head: dict[str, dict[frozenset[Owner], list[int]]] = defaultdict(lambda: defaultdict(list))
    for row, named in enumerate(owners):
        for head in {owner.head for owner in named}:
            by_head[head][frozenset(named)].append(row)
    for alike in by_head.values():
        for some, others in combinations(alike, 2):
            if have_other_owners(some, others):
                apart[np.ix_(alike[some], alike[others])] = True
    return np.asarray((apart | apart.T) & ~names.compatible)


def wholes_and_parts(chains: NDArray[Any], ranked_names: RankedNames) -> Marks:
    """As "Leeds" and "East Leeds" or "Leeds Courier" are, and "Acme" and "Acme Marine Engines".

    Two such names may be one's if some chain in the block has both.
    """
    bearers, borne = defaultdict(list), set[tuple[Name, ...]]()
    for row, (ranked, type) in enumerate(zip(ranked_names, chains["type"].tolist(), strict=True)):
        if ranked and type in (ORGANISATION, PLACE):
            bearers[ranked[0][0]].append(row)
        borne.update(permutations((name for name, _ in ranked), 2))
    apart = np.zeros((len(chains), len(chains)), bool)
    for name, rows in bearers.items():
        for whole in _wholes(name, is_place=bool((chains["type"][rows] == PLACE).all())):
            if whole in bearers and (whole, name) not in borne:
                apart[np.ix_(rows, bearers[whole])] = True
        if (town := name._replace(parts=name.parts[:-1])) in bearers and (town, name) not in borne:
            types, of_town = chains["type"][rows, None], chains["type"][bearers[town]]
            apart[np.ix_(rows, bearers[town])] |= (types == ORGANISATION) & (of_town == PLACE)
    return apart | apart.T


def _wholes(name: Name, is_place: bool) -> Iterator[Name]:
    """What a name holds but is seldom shortened to. "The U.S. Congress" is "Congress"."""
    parts = name.parts
    yield from (name._replace(parts=parts[:size]) for size in range(1, len(parts) - 1))
    if len(parts) > 1:
        if not country_named(name._replace(parts=parts[:-1])):
            yield name._replace(parts=parts[-1:])
        if is_place and are_two_places(name, rest := name._replace(parts=parts[1:])):
            yield rest


def opposed(
    chains: NDArray[Any],
    names: NameMatches,
    ranked_names: RankedNames,
    rivals: Iterable[tuple[Name, Name]],
) -> Marks:
    """For loose concepts, which may hold many names, as a country does those of its officials.

    One never holds two countries, two people with one surname, two names that are `rivals`, or two
    groups that are named as "Democrats" and "Republicans" are.
    """
    country = chains["country"]
    is_person, is_organisation = chains["type"] == PERSON, chains["type"] == ORGANISATION
    apart = chains["kind"][:, None] * chains["kind"] < 0
    apart |= differ(country)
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
