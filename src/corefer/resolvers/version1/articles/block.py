"""The mentions that are compared with each other, as one table."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from corefer.crossdoc.arrays import cosines
from corefer.model.discourse import Floats, Ints
from corefer.resolvers.version1.articles import description as d
from corefer.resolvers.version1.articles.stories import Piece, Rarity, bags, document_bags

if TYPE_CHECKING:
    from corefer.resolvers.version1.articles.stories import Sparse

_ONE_STORY = 0.13


class Block:
    """Positions count through the words of all its documents, one after the other."""

    def __init__(
        self, described: Sequence[d.Described], pieces: Sequence[Piece], rarity: Rarity
    ) -> None:
        self.rarity = rarity
        self.documents = [described[number] for number, _ in pieces]
        own = [(described[number], rows) for number, rows in pieces]
        self.document = np.repeat(np.arange(len(own)), [len(rows) for _, rows in own])
        self.size = len(self.document)
        self.offsets = np.cumsum([0, *(len(document.terms) for document in self.documents)])
        self.terms = np.concatenate([document.terms for document in self.documents], dtype=np.int64)
        self.flags = np.concatenate([document.flags for document in self.documents])
        self.facts = np.concatenate([x.facts[rows] for x, rows in own], dtype=np.int64).T.copy()
        self.facts[: d.CLOSING + 1] += self.offsets[self.document]
        self.names = np.concatenate([x.names[rows] for x, rows in own])
        self.eventness = np.concatenate([x.eventness[rows] for x, rows in own])
        spelling = np.unpackbits(np.concatenate([x.spelling[rows] for x, rows in own]), 1)
        self.spelling = d.unit(spelling.astype(np.float32))
        views = np.concatenate([x.views[rows] for x, rows in own]).transpose(1, 0, 2)
        self.views = d.unit(views.astype(np.float32, order="C"))

    @cached_property
    def likeness(self) -> Floats:
        """Of each two documents, by their words."""
        return cosines(document_bags(self.documents, self.rarity))

    @cached_property
    def gists(self) -> Floats:
        """The likeness of each two documents, by their vectors."""
        gists = np.stack([document.gist for document in self.documents])
        return np.asarray(gists @ gists.T)

    @cached_property
    def kinship(self) -> Floats:
        """The likeness at which average linkage puts each two documents in one story."""
        from scipy.cluster.hierarchy import cophenet, linkage
        from scipy.spatial.distance import squareform

        if len(self.documents) < 2:
            return np.ones((1, 1), np.float32)
        tree = linkage(squareform((1 - self.likeness).clip(0), checks=False), "average")
        return np.asarray(1 - squareform(cophenet(tree)), np.float32)

    @cached_property
    def story(self) -> Ints:
        """For each mention, the first document of its story."""
        return np.asarray((self.kinship > _ONE_STORY).argmax(1)[self.document])

    def bag(self, starts: Ints, stops: Ints, flag: int, reach: float | None = None) -> Sparse:
        """The flagged words of a range for each mention.

        With `reach`, words outside the mention count alone, and less with their distance from it.
        """
        rows, at = d.spread(starts, stops)
        kept = self.flags[at] & flag > 0
        rows, at = rows[kept], at[kept]
        weights = self.rarity.of(self.terms[at])
        if reach is not None:
            gap = np.maximum(self.facts[d.START][rows] - at, at + 1 - self.facts[d.STOP][rows])
            weights *= (gap > 0) / (1 + np.abs(gap) / reach)
        return bags(rows[weights > 0], self.terms[at[weights > 0]], weights[weights > 0], self.size)
