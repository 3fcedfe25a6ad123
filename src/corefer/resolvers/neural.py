"""The resolver with a trained model: a step for each article or thread, then a step across them.

Each is read alone. In int8 a word's vector depends a little on what is read with it, and this keeps
the result the same however the work is divided.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from corefer.corpus import Chain, Corpus, Document, Mention
from corefer.directory import link_threads
from corefer.exceptions import UsageError, warn
from corefer.model.folder import SHIPPED, Model, require_extra
from corefer.model.settings import Label
from corefer.resolvers import ranking
from corefer.resolvers.options import ModelOptions
from corefer.resolvers.protocol import Resolver
from corefer.text.heads import with_rule_heads
from corefer.text.naming import named

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True)
class NeuralResolver:
    """A model for articles, one for mail, or both."""

    name: str
    news: Model | None
    mail: Model | None
    options: ModelOptions

    def __post_init__(self) -> None:
        if any(map(runs_in_torch, self.models)):
            require_extra(f"resolver {self.name}", "torch", "transformers", "safetensors")

    @property
    def models(self) -> list[Model]:
        return list(dict.fromkeys(filter(None, (self.news, self.mail))))

    @property
    def trained_on(self) -> tuple[str, ...]:
        names = (name for model in self.models for name in model.manifest.trained_on)
        return tuple(dict.fromkeys(names))

    def model_for(self, is_mail: bool) -> Model:
        """A model with no linker reads any text, also of a kind that it wasn't trained on."""
        if model := self.mail if is_mail else self.news:
            return model
        (model,), cause = self.models, f"it wasn't trained on {'mail' if is_mail else 'articles'}"
        if model.has_linker:
            raise UsageError(f"resolver {self.name}", cause, "Use default")
        warn(f"resolver {self.name}: {cause}, so expect poor chains.")
        return model

    def resolve_article(
        self, document: Document, mentions: Sequence[Mention] | None
    ) -> tuple[list[Chain], bytes]:
        """The chains within one article, and a summary of them for `link`, with no id in it.

        A coordination has no head yet, so that its chain is not named after its first member.
        """
        model = self.model_for(is_mail=False)
        with _one_blas_thread():
            return _steps(model).resolve_article(model, self.options, document, mentions)

    def link(self, summaries: Sequence[bytes]) -> "tuple[NDArray[Any], NDArray[Any]]":
        """A label and a confidence for each chain within an article, through all articles in order.

        Chains with equal labels are one. The confidence multiplies that of the chain's mentions.
        `summaries` may be on disk, and can be read several times and in any order.
        """
        model = self.model_for(is_mail=False)
        with _one_blas_thread():
            return _steps(model).link(model, self.options, summaries)

    def resolve_thread(
        self, documents: Sequence[Document], mentions: Sequence[Mention] | None = None
    ) -> list[Chain]:
        """The chains within one thread. The directory links them across threads."""
        model = self.mail or self.model_for(is_mail=True)
        if not model.has_linker:
            return ranking.chains_in_text(model, self.options, documents, mentions)
        with _one_blas_thread():
            return _steps(model).resolve_thread(model, self.options, documents, mentions)

    def resolve(
        self, documents: Sequence[Document], mentions: Sequence[Mention] | None = None
    ) -> list[Chain]:
        """Both steps at once, in memory."""
        for is_mail in {document.message is not None for document in documents}:
            self.model_for(is_mail)
        chains = []
        if articles := [document for document in documents if not document.message]:
            chains += self._resolve_articles(articles, mentions)
        if messages := [document for document in documents if document.message]:
            threads = _with_their_mentions(_units_of(messages), mentions)
            within = [chain for thread in threads for chain in self.resolve_thread(*thread)]
            chains += link_threads(messages, within, self.options.corrections)
        numbered = (replace(chain, label=str(number)) for number, chain in enumerate(chains))
        return named(numbered, {document.id: document for document in documents})

    def _resolve_articles(
        self, articles: list[Document], mentions: Sequence[Mention] | None
    ) -> list[Chain]:
        model, options = self.model_for(is_mail=False), self.options
        if not model.has_linker:
            stories = _with_their_mentions(ranking.stories_of(model, options, articles), mentions)
            return [c for story in stories for c in ranking.chains_in_text(model, options, *story)]
        within, summaries = [], []
        for (article,), given in _with_their_mentions(_units_of(articles), mentions):
            chains, summary = self.resolve_article(article, given)
            within += chains
            summaries.append(summary)
        linked: dict[int, list[Mention]] = defaultdict(list)
        for chain, label, confidence in zip(within, *self.link(summaries), strict=True):
            linked[label] += (
                replace(mention, confidence=linked_confidence(mention.confidence, confidence))
                for mention in chain.mentions
            )
        for members in linked.values():
            if label := usual_label([(mention.kind, mention.type) for mention in members]):
                members[:] = (replace(mention, kind=label[0], type=label[1]) for mention in members)
        by_id = {article.id: article for article in articles}
        chains = named((Chain("", tuple(members)) for members in linked.values()), by_id)
        return [with_rule_heads(chain, by_id) for chain in chains]


def usual_label(labels: Sequence[Label]) -> Label | None:
    """The kind and type for all the mentions of a chain, if its articles disagree on the kind."""
    is_mixed = {"event", "entity"} <= {kind for kind, _ in labels}
    return Counter(labels).most_common(1)[0][0] if is_mixed else None


def linked_confidence(of_mention: float | None, of_link: float) -> float:
    """A mention is right if it is right within its article, and its chain is rightly linked."""
    return round((1 if of_mention is None else of_mention) * float(of_link), 3)


def runs_in_torch(model: Model) -> bool:
    return model.manifest.version == 1 and not model.has_linker


def default_resolver(options: ModelOptions) -> NeuralResolver:
    model = Model(SHIPPED)
    return NeuralResolver("default", model, model, options)


def suited_to(corpus: Corpus, resolver: Resolver) -> Resolver:
    """With no scheme named, a corpus that people annotated across documents gets `strict`."""
    if not isinstance(resolver, NeuralResolver) or not (resolver.news and resolver.mail):
        return resolver
    is_annotated = bool(corpus.chains) and "resolver" not in corpus.metadata
    if resolver.options.scheme or not is_annotated or corpus.level == "document":
        return resolver
    return replace(resolver, options=replace(resolver.options, scheme="strict"))


def _units_of(documents: Iterable[Document]) -> list[list[Document]]:
    """Each thread's messages, and each article alone."""
    units: dict[object, list[Document]] = defaultdict(list)
    for document in documents:
        thread = document.topic, document.subtopic
        units[thread if document.message else document.id].append(document)
    return list(units.values())


def _with_their_mentions(
    units: Iterable[list[Document]], mentions: Sequence[Mention] | None
) -> Iterator[tuple[list[Document], list[Mention] | None]]:
    given = defaultdict(list)
    for mention in mentions or ():
        given[mention.document].append(mention)
    for unit in units:
        yield unit, None if mentions is None else [m for d in unit for m in given[d.id]]


class _Steps(NamedTuple):
    resolve_article: Callable[..., tuple[list[Chain], bytes]]
    link: "Callable[..., tuple[NDArray[Any], NDArray[Any]]]"
    resolve_thread: Callable[..., list[Chain]]


def _steps(model: Model) -> _Steps:
    """Those of a model with a linker, by the version of its folder."""
    if model.manifest.version == 1:
        from corefer.resolvers.version1 import news_linking, reading

        return _Steps(news_linking.resolve_article, news_linking.link, reading.resolve_thread)
    from corefer.resolvers import articles
    from corefer.resolvers.mail.reading import resolve_thread

    return _Steps(articles.resolve_article, articles.link, resolve_thread)


def _one_blas_thread() -> Any:
    """Our matrices are small, and idle BLAS threads spin on the cores that the encoder needs."""
    return _thread_pools().limit(limits=1, user_api="blas")


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
