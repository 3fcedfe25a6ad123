"""Chains from a model with no linker, whose network reads several documents as one text."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from corefer.corpus import Chain, Document, Mention
from corefer.model.folder import Model
from corefer.resolvers.document_clusters import cluster_documents
from corefer.resolvers.options import ModelOptions
from corefer.text.heads import with_rule_heads


def stories_of(
    model: Model, options: ModelOptions, articles: Sequence[Document]
) -> list[list[Document]]:
    """The articles that are read as one text: those on one story, or else each alone."""
    labels: Sequence[int] = range(len(articles))
    if _network(model, options).settings.joins_articles:
        labels = cluster_documents([article.text for article in articles])
    stories = defaultdict(list)
    for article, label in zip(articles, labels, strict=True):
        stories[label].append(article)
    return list(stories.values())


def chains_in_text(
    model: Model,
    options: ModelOptions,
    documents: Sequence[Document],
    mentions: Sequence[Mention] | None,
) -> list[Chain]:
    """The chains in documents that are read one after another."""
    network = _network(model, options)
    if model.manifest.version == 1:
        from corefer.resolvers.version1.ranking.decoding import chains_in as version_1_chains

        chains = version_1_chains(network, documents, mentions)
    else:
        from corefer.model.chains import chains_in

        chains = chains_in(network, documents, mentions)
    by_id = {document.id: document for document in documents}
    return [with_rule_heads(chain, by_id) for chain in chains]


def _network(model: Model, options: ModelOptions) -> Any:
    if model.manifest.version == 1:
        from corefer.resolvers.version1.ranking.storing import load_ranker

        return load_ranker(model, options.threads)
    from corefer.model.session import open_session

    return open_session(model, options.threads)
