"""Grouping articles by their words, into blocks whose chains are few enough to compare at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from corefer.crossdoc.arrays import bags
from corefer.crossdoc.terms import CONTENT, NAME
from corefer.model.discourse import Floats, Ints

if TYPE_CHECKING:
    from corefer.crossdoc.arrays import Sparse

Part = tuple[int, Ints]
"""The number of an article, and the rows of some of its chains."""
Neighbours = list[tuple[int, int, float]]
"""Pairs of articles with their similarity, the closest first."""

ONE_STORY = 0.1  # the similarity above which two articles may tell one story

_SINGLE_BLOCK, _BLOCK = 2200, 1800  # chains that are compared at once, if that is all, and else
_NAME_WEIGHT = 2.0  # look-alike events share their words, and differ in their names
_UNSEEN = 30  # imagined other articles, so that the words of a single story still count as rare
_NEIGHBOURS = 10
_KEY_TERMS, _KEY_ARTICLES = 40, 200  # the heaviest terms of an article, and articles of a term
_AT_ONCE = 256  # articles


class Idf:
    """The inverse document frequency of terms, from 0 to 1, in the articles that are linked."""

    def __init__(self, articles: Sequence[NDArray[Any]]) -> None:
        """`articles` has the `Summary.terms` of each."""
        terms = np.concatenate([[0], *(article["term"] for article in articles)], dtype=np.int32)
        self._terms, counts = np.unique(terms, return_counts=True)
        total = len(articles) + _UNSEEN
        self._idf = (np.log(total / counts) / np.log(total)).astype(np.float32)

    def __call__(self, terms: Ints) -> Floats:
        """A word with no content, such as a pronoun, counts for little."""
        at = self._terms.searchsorted(terms, "right") - 1
        return np.where(self._terms[at] == terms, self._idf[at], np.float32(0.1))


def article_bags(articles: Sequence[NDArray[Any]], idf: Idf, flag: int = CONTENT) -> Sparse:
    """A TF-IDF vector for each of some `Summary.terms`, over the words that have a flag."""
    kept = [article[article["flags"] & flag > 0] for article in articles]
    rows, terms = np.repeat(np.arange(len(kept)), list(map(len, kept))), np.concatenate(kept)
    weights = idf(terms["term"]) * np.sqrt(terms["count"], dtype=np.float32)
    weights[terms["flags"] & NAME > 0] *= _NAME_WEIGHT
    return bags(rows, terms["term"], weights, len(kept))


def neighbours_of(articles: Sparse) -> Neighbours:
    """Each article's few closest. Only heavy terms count, so the time is linear."""
    keys = _heaviest(articles, _KEY_TERMS)
    index = _heaviest(keys.T.tocsr(), _KEY_ARTICLES)
    found = []
    for start in range(0, keys.shape[0], _AT_ONCE):
        near = _heaviest(keys[start : start + _AT_ONCE] @ index, _NEIGHBOURS + 1).tocoo()
        found.append((near.row + start, near.col, near.data))
    one, other, similarity = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(-similarity, kind="stable")
    return list(zip(*(column[order].tolist() for column in (one, other, similarity)), strict=True))


def _heaviest(matrix: Sparse, count: int) -> Sparse:
    matrix = matrix.copy()
    for row in np.flatnonzero(np.diff(matrix.indptr) > count).tolist():
        values = matrix.data[matrix.indptr[row] : matrix.indptr[row + 1]]
        values[np.argpartition(values, -count)[:-count]] = 0
    matrix.eliminate_zeros()
    return matrix


def blocks_of(
    rows: Sequence[Ints], neighbours: Neighbours, limits: tuple[int, int] | None = None
) -> Iterator[list[Part]]:
    """Blocks of the chains in `rows`, which has some for each article.

    The closest articles join first. One that is too long for a block is cut. `limits` has the
    most rows of a block that holds them all, and of any other block.
    """
    from scipy.cluster.hierarchy import DisjointSet

    single, largest = limits or (_SINGLE_BLOCK, _BLOCK)
    sizes = list(map(len, rows))
    if sum(sizes) <= single:
        yield from filter(None, [[part for part in enumerate(rows) if len(part[1])]])
        return
    groups = DisjointSet(range(len(rows)))
    for one, other, _ in neighbours:
        size = sizes[groups[one]] + sizes[groups[other]]
        if size <= largest and groups.merge(one, other):
            sizes[groups[one]] = size
    for group in sorted(map(sorted, groups.subsets())):
        if (size := sizes[groups[group[0]]]) > largest:
            cuts = np.array_split(rows[group[0]], size // largest + 1)
            yield from ([(group[0], cut)] for cut in cuts)
        elif size:
            yield [(article, rows[article]) for article in group if len(rows[article])]


def stories_of(count: int, neighbours: Neighbours) -> Ints:
    """A number for each of `count` articles, the same for those that may tell one story."""
    from scipy.cluster.hierarchy import DisjointSet

    stories = DisjointSet(range(count))
    for one, other, similarity in neighbours:
        if similarity > ONE_STORY:
            stories.merge(one, other)
    return np.array([stories[article] for article in range(count)], np.int64)
