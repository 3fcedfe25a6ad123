"""From described documents to chains."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from corefer.corpus import Chain, Mention
from corefer.crossdoc.block import Block
from corefer.crossdoc.clustering import confidences, decide
from corefer.crossdoc.description import PRONOUN, Article
from corefer.crossdoc.joining import Table, across_blocks, by_name, by_short_name
from corefer.crossdoc.network import Floats, Ints
from corefer.crossdoc.stories import Rarity, blocks_of
from corefer.crossdoc.weights import load_weights

_NOBODY = ("nobody", "nothing")  # a detected one stays alone; a given one has no type
_BY_NAME = 0.5  # the confidence in a mention that only its name links


class NewsLinker:
    """Some mentions follow another in their document. The rest are clustered in blocks."""

    def __init__(self, folder: Path) -> None:
        self._weights = load_weights(folder)
        self.projection = self._weights.projection

    def link(self, described: Sequence[Article | None]) -> list[Chain]:
        articles = [article for article in described if article is not None]
        if not articles:
            return []
        documents = [article.described for article in articles]
        offsets = np.cumsum([0, *(len(article.roots) for article in articles)])
        table = Table(documents, offsets, Rarity(documents), bool(articles[0].is_settled))
        roots = np.concatenate([x.roots + at for x, at in zip(articles, offsets, strict=False)])
        labels, sure = self._clusters(table, list(map(_clustered, articles)), roots)
        follows = roots != np.arange(len(roots))
        sure[follows] = np.concatenate([article.sure for article in articles])[follows]
        chains: dict[object, list[Mention]] = {}
        mentions = (mention for document in documents for mention in document.mentions)
        for m, label, own in zip(mentions, labels[roots].tolist(), sure.tolist(), strict=True):
            is_nobody = m.type is not None and (m.lemma or "").lower() in _NOBODY
            chains.setdefault(m.span if is_nobody else label, []).append(_with_confidence(m, own))
        return [Chain(str(number), tuple(own)) for number, own in enumerate(chains.values())]

    def _clusters(self, table: Table, rows: list[Ints], roots: Ints) -> tuple[Ints, Floats]:
        labels = np.arange(table.offsets[-1])
        origins = np.zeros_like(labels)
        sure, central = np.ones(len(labels), np.float32), np.zeros(len(labels), np.float32)
        blocks, families = blocks_of(table.described, rows, table.rarity, table.is_settled)
        for origin, pieces in enumerate(blocks):
            mentions = np.concatenate([own + table.offsets[number] for number, own in pieces])
            (first, own), *others = pieces
            if (
                table.is_settled
                and not others
                and (table.described[first].eventness[own] < 0).all()
            ):
                continue  # the entities of one article
            block = Block(table.described, pieces, table.rarity)
            pairs, scores = self._weights.score(block, table.is_settled)
            found = decide(block, pairs, scores, self._weights.levels, table.is_settled)
            labels[mentions], origins[mentions] = mentions[found], origin
            sure[mentions] = confidences(found, pairs, scores)
            inside = scores * (found[pairs[0]] == found[pairs[1]])
            central[mentions] = sum(np.bincount(side, inside, block.size) for side in pairs)
        was_alone = np.bincount(labels)[labels] == 1
        family = np.repeat(families, np.diff(table.offsets))
        if len(blocks) > 1:
            labels = across_blocks(table, self._weights, labels, origins, family, central)
        labels = by_name(table, labels)
        if table.is_settled:
            labels = by_short_name(table, labels, roots, family)
        sure[was_alone & (np.bincount(labels)[labels] > 1)] = _BY_NAME
        return labels, sure


def _clustered(article: Article) -> Ints:
    """In a settled article, an "I" or "it" with no noun in its chain is nothing from elsewhere."""
    roots = np.unique(article.roots)
    return roots[article.described.facts[roots, PRONOUN] == 0] if article.is_settled else roots


def _with_confidence(m: Mention, sure: float) -> Mention:
    """A detected mention is right only if it is a mention at all."""
    confidence = round(min(sure, 1) * (1 if m.confidence is None else m.confidence), 3)
    return Mention(
        m.document,
        m.tokens,
        head=m.head,
        lemma=m.lemma,
        kind=m.kind,
        type=m.type,
        confidence=confidence,
    )
