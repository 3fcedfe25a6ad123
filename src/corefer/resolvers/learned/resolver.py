"""Text to chains: encode, detect, describe, link. Vectors live for one batch of documents.

Each thread and each article is read alone. In int8 a sentence's vectors depend a little on its
batch, and this keeps the result the same however the work is divided.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, Protocol, runtime_checkable

from corefer.corpus import Chain, Document, Mention
from corefer.exceptions import InputError, UsageError, check_choice, warn
from corefer.resolvers.directory import Corrections, link_threads
from corefer.resolvers.learned.encoder import Encoder, annotated_sentences
from corefer.resolvers.learned.models import SHIPPED, Model, Shipped
from corefer.resolvers.learned.naming import named
from corefer.resolvers.protocol import Resolver
from corefer.text.heads import with_rule_head

Scheme = Literal["strict", "loose"]

_BATCH = 20_000  # tokens of a long thread


@dataclass(frozen=True, kw_only=True)
class ModelOptions:
    """`encoder` names another copy of the encoder that a model was trained on.

    `threads` is how many cores it may use, by default all.
    """

    scheme: Scheme | None = None
    encoder: str | None = None
    corrections: Corrections | None = None
    threads: int | None = None

    def __post_init__(self) -> None:
        check_choice("scheme", self.scheme, Scheme)


@runtime_checkable
class Trained(Resolver, Protocol):
    """A resolver whose model is a folder that workers can load."""

    def model_for(self, is_mail: bool) -> Model: ...

    def resolve_thread(
        self, documents: Sequence[Document], mentions: Sequence[Mention] | None
    ) -> list[Chain]:
        """The chains within one thread. They depend on no other thread."""
        ...


@dataclass(frozen=True)
class LearnedResolver:
    """A model for articles, one for mail, or both."""

    name: str
    news: Model | None
    mail: Model | None
    options: ModelOptions

    @property
    def trained_on(self) -> tuple[str, ...]:
        models = filter(None, (self.news, self.mail))
        return tuple(name for model in models for name in model.manifest.trained_on)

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
        for own, given in units_of(documents, mentions):
            if own[0].message:
                within += self.resolve_thread(own, given)
            else:
                described.append(self.describe_article(own[0], given))
        chains = self.link_articles(described) if described else []
        if messages := [document for document in documents if document.message]:
            chains += link_threads(messages, within, self.options.corrections)
        return named(chains, {document.id: document for document in documents})

    def resolve_thread(
        self, documents: Sequence[Document], mentions: Sequence[Mention] | None
    ) -> list[Chain]:
        model = self.model_for(True)
        with _one_blas_thread():
            return model.linker.link(self._describe(model, documents, mentions))

    def describe_article(self, document: Document, mentions: Sequence[Mention] | None) -> Any:
        with _one_blas_thread():
            return self._describe(self.model_for(False), [document], mentions)[0]

    def link_articles(self, described: Sequence[Any]) -> list[Chain]:
        with _one_blas_thread():
            return self.model_for(False).linker.link(described)

    def _describe(
        self, model: Model, documents: Sequence[Document], mentions: Sequence[Mention] | None
    ) -> list[Any]:
        encoder = _encoder_for(model, self.options)
        given = _by_document(mentions)
        described: list[Any] = []
        for batch in _batches(documents):
            if mentions is None:
                vectors = encoder.encode(batch, list(map(annotated_sentences, batch)))
                found = model.detector.detect(batch, vectors)
            else:
                found = [given[document.id] for document in batch]
                vectors = encoder.encode(batch, list(map(_sentences_with, batch, found)))
            for document, rows, own in zip(batch, vectors, found, strict=True):
                headed = [with_rule_head(document, mention) for mention in own]
                described.append(model.linker.describe(document, rows, headed))
        return described


def units_of(
    documents: Sequence[Document], mentions: Sequence[Mention] | None
) -> Iterator[tuple[list[Document], list[Mention] | None]]:
    """Each thread and each article, with its mentions."""
    units: dict[object, list[Document]] = defaultdict(list)
    for document in documents:
        thread = document.topic, document.subtopic
        units[thread if document.message else document.id].append(document)
    given = _by_document(mentions)
    for own in units.values():
        yield own, None if mentions is None else [m for each in own for m in given[each.id]]


def _by_document(mentions: Sequence[Mention] | None) -> dict[str, list[Mention]]:
    given = defaultdict(list)
    for mention in mentions or ():
        given[mention.document].append(mention)
    return given


def default_resolver(options: ModelOptions) -> LearnedResolver:
    return LearnedResolver(
        "default", _shipped(options.scheme or "strict"), _shipped("mail"), options
    )


def folder_resolver(folder: Path, options: ModelOptions) -> LearnedResolver:
    model = Model(folder)
    news, mail = (None, model) if model.manifest.domain == "mail" else (model, None)
    return LearnedResolver(folder.absolute().name, news, mail, options)


@cache
def _shipped(name: Shipped) -> Model:
    return Model(SHIPPED / name)


def _one_blas_thread() -> Any:
    """Our matrices are small, and idle BLAS threads spin on the cores that the encoder needs."""
    return _thread_pools().limit(limits=1, user_api="blas")


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


load_encoder = lru_cache(maxsize=2)(Encoder)


def _encoder_for(model: Model, options: ModelOptions) -> Encoder:
    manifest = model.manifest
    is_int8 = manifest.int8_digest is not None
    encoder = load_encoder(options.encoder or manifest.encoder, is_int8, options.threads)
    if encoder.width != manifest.width:
        raise InputError(
            f"encoder {encoder.name}",
            f"it isn't the one that the model {model.folder.name} was trained on",
            f"Name a copy of {manifest.encoder}",
        )
    if encoder.digest not in (manifest.encoder_digest, manifest.int8_digest):
        warn(
            f"encoder {encoder.name}: its file isn't the one that the model {model.folder.name} was"
            f" trained on. Unless it is another export of {manifest.encoder}, the chains are wrong."
        )
    return encoder


def _batches(documents: Sequence[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        batch.append(document)
        if (size := size + len(document.require_tokens())) >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _sentences_with(document: Document, mentions: list[Mention]) -> set[int]:
    tokens = document.require_tokens()
    return {tokens.sentence_of(position) for mention in mentions for position in mention.tokens}
