"""The same-lemma baselines."""

from collections.abc import Sequence

from corefer.corpus import Chain, Document, Mention
from corefer.resolvers.document_clusters import cluster_documents
from corefer.resolvers.protocol import chains_by_key, require_mentions


class SameLemma:
    """Mentions with the same head lemma form a chain."""

    name = "lemma"

    def resolve(
        self, documents: Sequence[Document], mentions: Sequence[Mention] | None = None
    ) -> list[Chain]:
        given = require_mentions(self.name, mentions)
        return chains_by_key((_lemma(mention), mention) for mention in given)


class ClusteredLemma:
    """The same, within clusters of documents that have similar words."""

    name = "lemma-clustered"
    trained_on = ("ecbplus",)  # its two settings were tuned there
    tuned_on = "ecbplus.npz"

    def resolve(
        self, documents: Sequence[Document], mentions: Sequence[Mention] | None = None
    ) -> list[Chain]:
        given = require_mentions(self.name, mentions)
        clusters = cluster_documents([document.text for document in documents])
        cluster_of = {d.id: cluster for d, cluster in zip(documents, clusters, strict=True)}
        return chains_by_key(((cluster_of[m.document], _lemma(m)), m) for m in given)


def _lemma(mention: Mention) -> object:
    return mention.lemma or mention.span
