"""The little of every summary that stays in memory while a collection of articles is linked."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from corefer.crossdoc.block import Block
from corefer.crossdoc.blocking import Idf, Neighbours, Part, article_bags, blocks_of, neighbours_of
from corefer.crossdoc.summary import CHAIN, ENTITY, EVENT, unpack
from corefer.model.discourse import Ints
from corefer.text.names import Name

_KEPT = np.dtype(
    [
        (name, CHAIN[name])
        for name in ("is_found", "is_event", "kind", "type", "sex", "size", "nouns")
    ]
)


class Collection:
    """Chains are numbered through all articles, and `offsets` has the first of each article.

    `chains` has a few fields of `Summary.chains`. `name` has each chain's main name, as a place in
    `names`, or -1.
    """

    def __init__(self, summaries: Sequence[bytes]) -> None:
        """`summaries` are packed, and may be on disk."""
        self._summaries = summaries
        self._places = []  # of the articles that have chains
        self._terms, chains, named = [], [], []
        numbers: dict[Name, int] = {}
        for place, packed in enumerate(summaries):
            if packed:
                summary = unpack(packed)
                self._places.append(place)
                self._terms.append(summary.terms.copy())
                chains.append(summary.chains[list(_KEPT.names or ())].astype(_KEPT))
                main = (
                    numbers.setdefault(r[0][0], len(numbers)) if r else -1 for r in summary.names
                )
                named.append(np.fromiter(main, np.int32))
        self.offsets = np.cumsum([0, *map(len, chains)])
        self.chains, self.name = (
            np.concatenate([np.zeros(0, _KEPT), *chains]),
            np.concatenate([np.zeros(0, np.int32), *named]),
        )
        self.names, self.idf = list(numbers), Idf(self._terms)
        self.article = np.repeat(np.arange(len(chains)), np.diff(self.offsets))

    @cached_property
    def neighbours(self) -> Neighbours:
        return neighbours_of(article_bags(self._terms, self.idf)) if len(self._terms) > 1 else []

    def sexes(self, labels: Ints) -> NDArray[np.int8]:
        """For each cluster in `labels`, the bits of every sex that one of its chains has."""
        sexes = np.zeros(len(labels), np.int8)
        np.bitwise_or.at(sexes, labels, self.chains["sex"])
        return sexes

    def blocks(self, chains: Ints, neighbours: Neighbours) -> Iterator[Ints]:
        """Some chains, in rising order, divided into blocks.

        Events and entities get blocks of their own, unless some chain has no kind.
        """
        kinds = self.chains["kind"][chains]
        for group in (
            [chains[kinds == kind] for kind in (EVENT, ENTITY)] if kinds.all() else [chains]
        ):
            rows = np.split(group, group.searchsorted(self.offsets[1:-1]))
            for parts in blocks_of(rows, neighbours):
                yield np.concatenate([numbers for _, numbers in parts])

    def block(self, chains: Ints, scheme: str, was_seen: bool = False) -> Block:
        """The table of some chains, which are in rising order."""
        articles, starts = np.unique(self.article[chains], return_index=True)
        parts: Iterator[Part] = zip(articles.tolist(), np.split(chains, starts[1:]), strict=True)
        return Block(
            [
                (unpack(self._summaries[self._places[n]]), rows - self.offsets[n])
                for n, rows in parts
            ],
            self.idf,
            scheme,
            was_seen,
        )
