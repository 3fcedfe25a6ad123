"""The resolver that reads each article or thread with a model, and then links with its linker.

Each is read alone. In int8 a word's vector depends a little on what is read with it, and this keeps
the result the same however the work is divided.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from corefer.corpus import Chain, Corpus, Document, Mention
from corefer.exceptions import UsageError
from corefer.model.folder import LINKER, SHIPPED, Model
from corefer.resolvers import version1
from corefer.resolvers.directory import link_threads
from corefer.resolvers.naming import named
from corefer.resolvers.options import ModelOptions
from corefer.resolvers.protocol import Resolver

if TYPE_CHECKING:
    from corefer.crossdoc import Article, NewsLinker
    from corefer.resolvers.mail import MailLinker


@dataclass(frozen=True)
class LinkingResolver:
    """A model for articles, one for mail, or both."""

    name: str
    news: Model | None
    mail: Model | None
    options: ModelOptions

    @property
    def trained_on(self) -> tuple[str, ...]:
        models = filter(None, (self.news, self.mail))
        return tuple(dict.fromkeys(name for model in models for name in model.manifest.trained_on))

    def model_for(self, is_mail: bool) -> Model:
        if model := self.mail if is_mail else self.news:
            return model
        what = "mail" if is_mail else "articles"
        raise UsageError(f"resolver {self.name}", f"it wasn't trained on {what}", "Use default")

    def resolve(
        self, documents: Sequence[Document], mentions: Sequence[Mention] | None = None
    ) -> list[Chain]:
        for is_mail in {document.message is not None for document in documents}:
            self.model_for(is_mail)
        described, within = [], []
        for unit, given in units_of(documents, mentions):
            if unit[0].message:
                within += self.resolve_thread(unit, given)
            else:
                described.append(self.describe_article(unit[0], given))
        chains = self.link_articles(described) if described else []
        if messages := [document for document in documents if document.message]:
            chains += link_threads(messages, within, self.options.corrections)
        return named(chains, {document.id: document for document in documents})

    def resolve_thread(
        self, documents: Sequence[Document], mentions: Sequence[Mention] | None
    ) -> list[Chain]:
        linker = _mail_linker(model := self.model_for(True))
        with _one_blas_thread():
            messages = _reader(model).read_thread(model, self.options, documents, mentions)
            return linker.link([linker.describe(*message) for message in messages])

    def describe_article(
        self, document: Document, mentions: Sequence[Mention] | None
    ) -> "Article | None":
        projection = _news_linker(model := self.model_for(False)).projection
        with _one_blas_thread():
            read = _reader(model).read_article
            article: Article | None = read(model, self.options, projection, document, mentions)
        return article

    def link_articles(self, described: Sequence["Article | None"]) -> list[Chain]:
        with _one_blas_thread():
            return _news_linker(self.model_for(False)).link(described)


def default_resolver(options: ModelOptions) -> LinkingResolver:
    """`full` runs on the shipped network. The other schemes and mail have version-1 models."""
    news = SHIPPED if options.scheme in (None, "full") else version1.SHIPPED / str(options.scheme)
    return LinkingResolver("default", Model(news), Model(version1.SHIPPED / "mail"), options)


def suited_to(corpus: Corpus, resolver: Resolver) -> Resolver:
    """With no scheme named, a corpus that people annotated across documents gets `strict`."""
    if not isinstance(resolver, LinkingResolver) or not (resolver.news and resolver.mail):
        return resolver
    is_annotated = bool(corpus.chains) and "resolver" not in corpus.metadata
    if resolver.options.scheme or not is_annotated or corpus.level == "document":
        return resolver
    return default_resolver(replace(resolver.options, scheme="strict"))


def units_of(
    documents: Sequence[Document], mentions: Sequence[Mention] | None
) -> Iterator[tuple[list[Document], list[Mention] | None]]:
    """Each thread and each article, with its mentions."""
    units: dict[object, list[Document]] = defaultdict(list)
    for document in documents:
        thread = document.topic, document.subtopic
        units[thread if document.message else document.id].append(document)
    given = defaultdict(list)
    for mention in mentions or ():
        given[mention.document].append(mention)
    for unit in units.values():
        yield unit, None if mentions is None else [m for d in unit for m in given[d.id]]


def _reader(model: Model) -> Any:
    """The module with `read_article` and `read_thread` for the model's format."""
    from corefer.resolvers import reading
    from corefer.resolvers.version1 import reading as reading_of_version_1

    return reading_of_version_1 if model.manifest.version == 1 else reading


@lru_cache(maxsize=2)
def _news_linker(model: Model) -> "NewsLinker":
    from corefer.crossdoc import NewsLinker

    return NewsLinker(model.folder / LINKER)


@lru_cache(maxsize=2)
def _mail_linker(model: Model) -> "MailLinker":
    from corefer.resolvers.mail import MailLinker

    return MailLinker(model.folder / LINKER)


def _one_blas_thread() -> Any:
    """Our matrices are small, and idle BLAS threads spin on the cores that the encoder needs."""
    return _thread_pools().limit(limits=1, user_api="blas")


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
