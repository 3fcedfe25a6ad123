"""The resolver for a model with no linker, whose network alone makes the chains."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from corefer.corpus import Chain, Document, Mention
from corefer.exceptions import warn
from corefer.model.folder import Model, require_extra
from corefer.resolvers.directory import link_threads
from corefer.resolvers.document_clusters import cluster_documents
from corefer.resolvers.naming import named
from corefer.resolvers.options import ModelOptions
from corefer.text.heads import with_rule_head


@dataclass(frozen=True)
class RankingResolver:
    """It reads a thread as one text, and likewise the articles on one story."""

    name: str
    model: Model
    options: ModelOptions

    def __post_init__(self) -> None:
        if self.model.manifest.version == 1:
            require_extra(f"resolver {self.name}", "torch", "transformers", "safetensors")

    @property
    def trained_on(self) -> tuple[str, ...]:
        return self.model.manifest.trained_on

    def model_for(self, is_mail: bool) -> Model:
        if is_mail != (self.model.manifest.domain == "mail"):
            what = "mail" if is_mail else "articles"
            warn(f"resolver {self.name}: it wasn't trained on {what}, so expect poor chains.")
        return self.model

    def resolve(
        self, documents: Sequence[Document], mentions: Sequence[Mention] | None = None
    ) -> list[Chain]:
        chains = []
        if articles := [document for document in documents if document.message is None]:
            self.model_for(is_mail=False)
            stories: Sequence[int] = range(len(articles))
            if self._network.settings.joins_articles:
                stories = cluster_documents([article.text for article in articles])
            chains += self._each(articles, stories, mentions)
        if messages := [document for document in documents if document.message is not None]:
            self.model_for(is_mail=True)
            within = self._each(messages, [(m.topic, m.subtopic) for m in messages], mentions)
            chains += link_threads(messages, within, self.options.corrections)
        return named(_numbered(chains), {document.id: document for document in documents})

    def resolve_thread(
        self, documents: Sequence[Document], mentions: Sequence[Mention] | None = None
    ) -> list[Chain]:
        """The chains within one thread. They depend on no other thread."""
        if self.model.manifest.version == 1:
            from corefer.resolvers.version1.ranking.decoding import chains_in as version_1_chains

            chains = version_1_chains(self._network, documents, mentions)
        else:
            from corefer.model.chains import chains_in

            chains = chains_in(self._network, documents, mentions)
        by_id = {document.id: document for document in documents}
        return [
            chain.with_mentions(with_rule_head(by_id[m.document], m) for m in chain.mentions)
            for chain in chains
        ]

    def _each(
        self, documents: list[Document], keys: Iterable[object], mentions: Sequence[Mention] | None
    ) -> list[Chain]:
        groups, given = defaultdict(list), defaultdict(list)
        for document, key in zip(documents, keys, strict=True):
            groups[key].append(document)
        for mention in mentions or ():
            given[mention.document].append(mention)
        chains = []
        for group in groups.values():
            own = None if mentions is None else [m for d in group for m in given[d.id]]
            chains += self.resolve_thread(group, own)
        return _numbered(chains)

    @property
    def _network(self) -> Any:
        if self.model.manifest.version == 1:
            from corefer.resolvers.version1.ranking.storing import load_ranker

            return load_ranker(self.model, self.options.threads)
        from corefer.model.session import open_session

        return open_session(self.model, self.options.threads)


def _numbered(chains: Iterable[Chain]) -> list[Chain]:
    return [replace(chain, label=str(number)) for number, chain in enumerate(chains)]
