"""From described documents to chains."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from corefer.crossdoc.clustering import confidences
from corefer.model.discourse import Floats, Ints
from corefer.resolvers.version1.articles.block import Block
from corefer.resolvers.version1.articles.clustering import decide
from corefer.resolvers.version1.articles.description import Article
from corefer.resolvers.version1.articles.joining import Table, across_blocks, by_name
from corefer.resolvers.version1.articles.stories import Rarity, blocks_of
from corefer.resolvers.version1.articles.weights import load_weights

_BY_NAME = 0.5  # the confidence in a mention that only its name links


class NewsLinker:
    """Some mentions follow another in their document. The rest are clustered in blocks."""

    def __init__(self, folder: Path) -> None:
        self._weights = load_weights(folder)
        self.projection = self._weights.projection

    def link(self, articles: Sequence[Article]) -> tuple[Ints, Floats]:
        """For each mention: its cluster, and if it is a root, the confidence in that."""
        documents = [article.described for article in articles]
        offsets = np.cumsum([0, *(len(article.roots) for article in articles)])
        table = Table(documents, offsets, Rarity(documents))
        roots = np.concatenate([x.roots + at for x, at in zip(articles, offsets, strict=False)])
        labels, sure = self._clusters(table, [np.unique(x.roots) for x in articles])
        return labels[roots], sure

    def _clusters(self, table: Table, rows: list[Ints]) -> tuple[Ints, Floats]:
        labels = np.arange(table.offsets[-1])
        origins = np.zeros_like(labels)
        sure, central = np.ones(len(labels), np.float32), np.zeros(len(labels), np.float32)
        blocks, families = blocks_of(table.described, rows, table.rarity)
        for origin, pieces in enumerate(blocks):
            mentions = np.concatenate([own + table.offsets[number] for number, own in pieces])
            block = Block(table.described, pieces, table.rarity)
            pairs, scores = self._weights.score(block)
            found = decide(block, pairs, scores, self._weights.levels)
            labels[mentions], origins[mentions] = mentions[found], origin
            sure[mentions] = confidences(found, pairs, scores)
            inside = scores * (found[pairs[0]] == found[pairs[1]])
            central[mentions] = sum(np.bincount(side, inside, block.size) for side in pairs)
        was_alone = np.bincount(labels)[labels] == 1
        family = np.repeat(families, np.diff(table.offsets))
        if len(blocks) > 1:
            labels = across_blocks(table, self._weights, labels, origins, family, central)
        labels = by_name(table, labels)
        sure[was_alone & (np.bincount(labels)[labels] > 1)] = _BY_NAME
        return labels, sure
