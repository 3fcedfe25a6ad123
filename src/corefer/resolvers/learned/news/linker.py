"""From described documents to chains."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from corefer.corpus import Chain, Document, Mention
from corefer.resolvers.learned.encoder import Vectors
from corefer.resolvers.learned.news.block import Block
from corefer.resolvers.learned.news.clustering import confidences, decide
from corefer.resolvers.learned.news.description import Article, describe
from corefer.resolvers.learned.news.joining import Table, across_blocks, by_name
from corefer.resolvers.learned.news.network import Floats, Ints
from corefer.resolvers.learned.news.pronouns import antecedents
from corefer.resolvers.learned.news.stories import Rarity, blocks_of
from corefer.resolvers.learned.news.weights import load_weights

_NOBODY = ("nobody", "nothing")  # a detected one stays alone; a given one has no type
_BY_NAME = 0.5  # the confidence in a mention that only its name links


class NewsLinker:
    """Pronouns join their antecedents. Other mentions are clustered in blocks of like documents."""

    def __init__(self, folder: Path) -> None:
        self._weights = load_weights(folder)

    def describe(
        self, document: Document, vectors: Vectors, mentions: Sequence[Mention]
    ) -> Article | None:
        if not mentions:
            return None
        described = describe(document, vectors, mentions, self._weights.projection)
        return Article(described, *antecedents(described, self._weights.pronouns))

    def link(self, described: Sequence[Article | None]) -> list[Chain]:
        articles = [article for article in described if article is not None]
        if not articles:
            return []
        documents = [article.described for article in articles]
        offsets = np.cumsum([0, *(len(article.roots) for article in articles)])
        table = Table(documents, offsets, Rarity(documents))
        labels, sure = self._clusters(table, [np.unique(article.roots) for article in articles])
        roots = np.concatenate([x.roots + at for x, at in zip(articles, offsets, strict=False)])
        is_pronoun = roots != np.arange(len(roots))
        sure[is_pronoun] = np.concatenate([article.sure for article in articles])[is_pronoun]
        chains: dict[object, list[Mention]] = {}
        mentions = (mention for document in documents for mention in document.mentions)
        for m, label, own in zip(mentions, labels[roots].tolist(), sure.tolist(), strict=True):
            is_nobody = m.type is not None and (m.lemma or "").lower() in _NOBODY
            chains.setdefault(m.span if is_nobody else label, []).append(_with_confidence(m, own))
        return [Chain(str(number), tuple(own)) for number, own in enumerate(chains.values())]

    def _clusters(self, table: Table, rows: list[Ints]) -> tuple[Ints, Floats]:
        labels = np.arange(table.offsets[-1])
        origins = np.zeros_like(labels)
        sure, central = np.zeros((2, len(labels)), np.float32)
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
        if len(blocks) > 1:
            family = np.repeat(families, np.diff(table.offsets))
            labels = across_blocks(table, self._weights, labels, origins, family, central)
        labels = by_name(table, labels)
        sure[was_alone & (np.bincount(labels)[labels] > 1)] = _BY_NAME
        return labels, sure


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
