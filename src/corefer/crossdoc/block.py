"""The chains of some articles that are compared with each other, as one table."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from corefer.crossdoc.arrays import Pairs, bags, cosines, differ, unit
from corefer.crossdoc.blocking import ONE_STORY, Idf, article_bags
from corefer.crossdoc.constraints import different, disagreeing, opposed, wholes_and_parts
from corefer.crossdoc.name_matching import Marks, NameMatches, match_names
from corefer.crossdoc.summary import Bag, Summary, View
from corefer.crossdoc.terms import term_of
from corefer.model.discourse import Floats, Ints

if TYPE_CHECKING:
    from corefer.crossdoc.arrays import Sparse

_ONE_STORY = 0.13
_TELLING = 40  # distinct content words


class Block:
    """`article`, each view and what is named as in `Summary` have a row for each chain.

    `was_seen` is for training: the network's own training texts have vectors that are too good.
    """

    def __init__(
        self, parts: Sequence[tuple[Summary, Ints]], idf: Idf, scheme: str, was_seen: bool
    ) -> None:
        """`parts` has the rows to take of each summary."""
        self.idf, self.scheme, self.was_seen = idf, scheme, was_seen
        self.terms = [summary.terms for summary, _ in parts]
        self.rivals = {pair for summary, _ in parts for pair in summary.rivals}
        self.article = np.repeat(np.arange(len(parts)), [len(rows) for _, rows in parts])
        self.size = len(self.article)
        self.names = [summary.names[row] for summary, rows in parts for row in rows.tolist()]
        self.owners = [summary.owners[row] for summary, rows in parts for row in rows.tolist()]
        self.chains = np.concatenate([summary.chains[rows] for summary, rows in parts])
        self.traits = np.concatenate([s.traits[rows] for s, rows in parts], dtype=np.float32)
        spellings = np.concatenate([summary.spellings[rows] for summary, rows in parts])
        self.spellings = unit(np.unpackbits(spellings, 1).astype(np.float32))
        views = np.concatenate([summary.views[rows] for summary, rows in parts]).transpose(1, 0, 2)
        self.views = unit(views.astype(np.float32, order="C"))  # [views, chains, axes]
        entries, start = [], 0
        for summary, rows in parts:
            row_here = np.full(len(summary.chains) + 1, -1)  # the last is for no antecedent
            row_here[rows] = here = np.arange(start, start := start + len(rows))
            self.chains["antecedent"][here] = row_here[self.chains["antecedent"][here]]
            entries.append(summary.entries[row_here[summary.entries["chain"]] >= 0])
            entries[-1]["chain"] = row_here[entries[-1]["chain"]]
        self.entries = np.concatenate(entries)

    def bag(self, bag: Bag) -> Sparse:
        """A TF-IDF vector of unit length for each chain."""
        found = self.entries[self.entries["bag"] == bag]
        weights = self.idf(found["term"]) * found["weight"]
        return bags(found["chain"], found["term"], weights, self.size)

    @cached_property
    def name_matches(self) -> NameMatches:
        return match_names(self.names)

    @cached_property
    def cannot_link(self) -> Marks:
        """[chains, chains]."""
        if self.scheme == "loose":
            return opposed(self.chains, self.name_matches, self.names, self.rivals)
        apart = different(self.chains, self.name_matches, self.names)
        if self.scheme == "full":
            apart |= disagreeing(self.chains, self.name_matches, self.owners)
            apart |= wholes_and_parts(self.chains, self.names)
        return apart

    @cached_property
    def shared_heads(self) -> Floats:
        """[chains, chains]: the cosine of their head words."""
        return cosines(self.bag(Bag.HEADS))

    @cached_property
    def similarity(self) -> Floats:
        """[articles, articles], by their words."""
        return cosines(article_bags(self.terms, self.idf))

    @cached_property
    def gists(self) -> Floats:
        """[articles, axes]: the mean vector of the sentences that have a chain."""
        starts = np.flatnonzero(np.diff(self.article, prepend=-1))
        return unit(np.add.reduceat(self.views[View.SENTENCE], starts))

    @cached_property
    def cophenetic(self) -> Floats:
        """[articles, articles]: the similarity at which average linkage puts them in one story."""
        from scipy.cluster.hierarchy import cophenet, linkage
        from scipy.spatial.distance import squareform

        if len(self.terms) < 2:
            return np.ones((1, 1), np.float32)
        tree = linkage(squareform((1 - self.similarity).clip(0), checks=False), "average")
        return np.asarray(1 - squareform(cophenet(tree)), np.float32)

    @cached_property
    def story(self) -> Ints:
        """For each chain, the first article of its story."""
        return np.asarray((self.cophenetic > _ONE_STORY).argmax(1)[self.article])

    def are_unrelated(self, pairs: Pairs) -> Marks:
        """Whether two chains' articles share hardly a word, though both are long enough to tell."""
        one, other = self.article[pairs[0]], self.article[pairs[1]]
        is_long = np.array(list(map(len, self.terms))) >= _TELLING
        is_apart = (self.story[pairs[0]] != self.story[pairs[1]]) & is_long[one] & is_long[other]
        return np.asarray(is_apart & (self.similarity[one, other] < ONE_STORY))

    def share_a_name(self, pairs: Pairs) -> Marks:
        """Whether the names of two chains may be one. A given name alone tells too little."""
        ends = (r[0][0].parts[-1] if r and r[0][0].is_person else "" for r in self.names)
        surnames = np.array([term_of(end) if end else 0 for end in ends])
        return np.asarray(self.name_matches.compatible[pairs] & ~differ(surnames)[pairs])
