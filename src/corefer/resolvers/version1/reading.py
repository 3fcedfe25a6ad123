"""An article or a thread, read by a frozen encoder and a detector, for its linker."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import msgspec

from corefer.corpus import Chain, Document, Mention
from corefer.exceptions import InputError, warn
from corefer.model.discourse import annotated_sentences
from corefer.model.folder import LINKER, MANIFEST, Model
from corefer.model.reading import Vectors
from corefer.resolvers.mail.linker import load_linker
from corefer.resolvers.options import ModelOptions
from corefer.resolvers.version1.articles import Article, Projection, describe
from corefer.resolvers.version1.articles.pronouns import antecedents, load_ranker
from corefer.resolvers.version1.detection import SpanDetector
from corefer.resolvers.version1.encoder import Encoder
from corefer.resolvers.version1.hub import EncoderFiles, find_encoder
from corefer.text.heads import with_rule_head

_BATCH = 20_000  # tokens of a long thread


class _Export(msgspec.Struct):
    """What a version-1 manifest says of its encoder. With `int8_digest`, it runs on that export."""

    width: int
    int8_digest: str | None = None


def read_article(
    model: Model,
    options: ModelOptions,
    projection: Projection,
    document: Document,
    given: Sequence[Mention] | None,
) -> Article | None:
    ((_, vectors, mentions),) = _read(model, options, [document], given)
    if not mentions:
        return None
    described = describe(document, projection.apply(vectors), mentions)
    return Article(described, *antecedents(described, _pronoun_ranker(model)))


def resolve_thread(
    model: Model,
    options: ModelOptions,
    documents: Sequence[Document],
    given: Sequence[Mention] | None,
) -> list[Chain]:
    linker = load_linker(model.folder / LINKER / "linker.npz")
    return linker.link([linker.describe(*read) for read in _read(model, options, documents, given)])


def _read(
    model: Model,
    options: ModelOptions,
    documents: Sequence[Document],
    given: Sequence[Mention] | None,
) -> Iterator[tuple[Document, Vectors, list[Mention]]]:
    """Vectors live for one batch of documents."""
    encoder = _encoder_for(model, options)
    for batch in _batches(documents):
        if given is None:
            vectors = encoder.encode(batch, list(map(annotated_sentences, batch)))
            found = _detector(model).detect(batch, vectors)
        else:
            found = [[m for m in given if m.document == document.id] for document in batch]
            vectors = encoder.encode(batch, list(map(_sentences_with, batch, found)))
        for document, rows, mentions in zip(batch, vectors, found, strict=True):
            yield document, rows, [with_rule_head(document, mention) for mention in mentions]


def encoder_files(model: Model, options: ModelOptions) -> EncoderFiles:
    """This downloads them, if need be."""
    is_int8 = _export(model).int8_digest is not None
    return find_encoder(options.encoder or model.manifest.encoder, is_int8)


load_encoder = lru_cache(maxsize=2)(Encoder)
_detector = lru_cache(maxsize=2)(lambda model: SpanDetector(model.folder / "detector"))
_pronoun_ranker = lru_cache(maxsize=2)(lambda model: load_ranker(model.folder / LINKER))


@lru_cache(maxsize=4)
def _export(model: Model) -> _Export:
    return msgspec.json.decode((model.folder / MANIFEST).read_bytes(), type=_Export)


def _encoder_for(model: Model, options: ModelOptions) -> Encoder:
    manifest, export = model.manifest, _export(model)
    is_int8 = export.int8_digest is not None
    encoder = load_encoder(options.encoder or manifest.encoder, is_int8, options.threads)
    if encoder.width != export.width:
        raise InputError(
            f"encoder {encoder.name}",
            f"it isn't the one that the model {model.folder.name} was trained on",
            f"Name a copy of {manifest.encoder}",
        )
    if encoder.digest not in (manifest.encoder_digest, export.int8_digest):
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
