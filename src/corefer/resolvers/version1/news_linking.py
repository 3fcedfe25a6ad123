"""The two steps for articles, for a model whose linker clusters mentions and not whole chains.

Such a linker scores only each root: the mention that others in its article follow. Followers keep
their own confidence, so they are a second chain of the article, which gets the label of its root.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefer.corpus import Chain, Document, Mention
from corefer.model.folder import LINKER, Model
from corefer.resolvers.options import ModelOptions
from corefer.resolvers.version1.articles import Article, NewsLinker
from corefer.resolvers.version1.articles.packing import pack, unpack
from corefer.resolvers.version1.reading import read_article

_NOBODY = ("nobody", "nothing")  # a detected one stays alone; a given one has no type


def resolve_article(
    model: Model,
    options: ModelOptions,
    document: Document,
    given: Sequence[Mention] | None,
) -> tuple[list[Chain], bytes]:
    """The chains within an article, and its summary."""
    article = read_article(model, options, _linker(model).projection, document, given)
    if article is None:
        return [], pack(None)
    mentions = [
        mention if root == row else _times(mention, float(article.sure[row]))
        for row, (mention, root) in enumerate(
            zip(article.described.mentions, article.roots, strict=True)
        )
    ]
    chains = [
        Chain(str(number), tuple(mentions[row] for row in rows))
        for number, rows in enumerate(_rows_of_chains(article))
    ]
    return chains, pack(article)


def link(
    model: Model, options: ModelOptions, summaries: Sequence[bytes]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """A label and a confidence for each chain that `resolve_article` gave, in order."""
    articles = [article for article in map(unpack, summaries) if article is not None]
    if not articles:
        return np.zeros(0, np.int64), np.zeros(0, np.float32)
    labels, confidences = _linker(model).link(articles)
    firsts, offset = [], 0
    for article in articles:
        for first, *_ in _rows_of_chains(article):
            firsts.append(at := offset + first)
            if _is_nobody(article.described.mentions[first]):
                labels[at] = -1 - at
            if article.roots[first] != first:
                confidences[at] = 1
        offset += len(article.roots)
    return labels[firsts], confidences[firsts].clip(max=1)


def _rows_of_chains(article: Article) -> list[list[int]]:
    chains: dict[object, list[int]] = defaultdict(list)
    for row, root in enumerate(article.roots.tolist()):
        is_alone = row == root or _is_nobody(article.described.mentions[row])
        chains[row if is_alone else ("follows", root)].append(row)
    return list(chains.values())


def _is_nobody(mention: Mention) -> bool:
    return mention.type is not None and (mention.lemma or "").lower() in _NOBODY


def _times(mention: Mention, confidence: float) -> Mention:
    before = 1 if mention.confidence is None else mention.confidence
    return replace(mention, confidence=before * min(confidence, 1))


@lru_cache(maxsize=2)
def _linker(model: Model) -> NewsLinker:
    return NewsLinker(model.folder / LINKER)
