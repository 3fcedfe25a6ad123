"""The first step: the chains within one article, thread or group. It may run on a worker."""

from collections.abc import Iterable
from dataclasses import replace

import msgspec

from corefer.corpus import Chain, Document, Tokens
from corefer.directory import summarise_thread
from corefer.directory.summaries import StoredMention, storable
from corefer.exceptions import CoreferError
from corefer.formats.jsonl import plain_number
from corefer.pipeline.portable import Portable
from corefer.pipeline.units import UnitKind
from corefer.resolvers import MentionSource, Resolver
from corefer.resolvers.blinding import Blinded
from corefer.resolvers.neural import NeuralResolver
from corefer.resolvers.running import resolve_group
from corefer.runner import Item, Provisional
from corefer.text.heads import with_rule_heads
from corefer.text.language import in_other_languages
from corefer.text.naming import bare_wordings
from corefer.text.tokens import with_tokens

Load = tuple[UnitKind, Blinded]

encode = msgspec.msgpack.Encoder(enc_hook=plain_number).encode


class LocalChain(msgspec.Struct, array_like=True, gc=False):
    """A chain within a unit. That of an article has `wordings`, to be named once it is linked."""

    mentions: list[StoredMention]
    name: str | None
    addresses: tuple[str, ...]
    wordings: dict[str, int]


class Found(msgspec.Struct, array_like=True):
    """What the first step found, in the blinded ids of the documents.

    `summary` is for the step across units. A thread's chains are in it, with their real ids.
    `tokens` has those of the documents that had none.
    """

    tokens: dict[str, Tokens | None] = {}
    not_english: dict[str, str] = {}
    chains: list[LocalChain] = []
    summary: bytes = b""
    failure: str | None = None


def item_of(load: Load) -> Item[Load]:
    """An article's id is no part of its key, since it may change when articles are added."""
    kind, shown = load
    ids = None if kind == "article" else shown.real_id
    facts = [
        (d.text, d.subtopic, d.annotated, d.message, dict(d.metadata)) for d in shown.documents
    ]
    tokens = encode([document.tokens for document in shown.documents])
    key = tokens + ascii((kind, ids, facts, shown.mentions)).encode()
    return Item(key, load, sum(len(document.text) for document in shown.documents))


def resolve_unit(resolver: Resolver | Portable, source: MentionSource, load: Load) -> bytes:
    """A `Found`. If a model fails on an article or a thread, that says why and has no chains."""
    (kind, shown), found = load, Found()
    resolver = resolver.load() if isinstance(resolver, Portable) else resolver
    if source == "predicted":
        bare = {document.id for document in shown.documents if document.tokens is None}
        shown = replace(shown, documents=tuple(map(with_tokens, shown.documents)))
        found.tokens = {d.id: d.tokens for d in shown.documents if d.id in bare}
        found.not_english = in_other_languages(shown.documents)
    documents = {document.id: document for document in shown.documents}
    mentions = shown.mentions if source == "gold" else None
    if kind == "group":
        chains = [] if mentions == () else list(resolve_group(resolver, shown, source))
        found.chains = [_local(chain, documents, {}) for chain in chains]
        return encode(found)
    assert isinstance(resolver, NeuralResolver)
    try:
        if kind == "thread":
            found.summary = _summary(shown, resolver.resolve_thread(shown.documents, mentions))
        else:
            chains, found.summary = resolver.resolve_article(shown.documents[0], mentions)
            found.chains = [
                _local(with_rule_heads(c, documents), documents, bare_wordings(c, documents))
                for c in chains
            ]
    except (CoreferError, ImportError, MemoryError, OSError):
        raise  # it would stop every other unit too
    except Exception as error:
        found.failure = ascii(error)[:200]
        found.summary = _summary(shown, []) if kind == "thread" else b""
        return Provisional(encode(found))
    return encode(found)


def _local(chain: Chain, documents: dict[str, Document], wordings: dict[str, int]) -> LocalChain:
    return LocalChain(
        [StoredMention.of(documents[mention.document], mention) for mention in chain.mentions],
        chain.name and storable(str(chain.name)),
        tuple(map(storable, chain.addresses)),
        {storable(wording): count for wording, count in wordings.items()},
    )


def _summary(shown: Blinded, chains: Iterable[Chain]) -> bytes:
    """What the directory needs of a thread. Even with no chains, its headers count."""
    messages = [replace(message, id=shown.real_id[message.id]) for message in shown.documents]
    restored = [chain.with_mentions(map(shown.restore, chain.mentions)) for chain in chains]
    return encode(summarise_thread(messages, restored))
