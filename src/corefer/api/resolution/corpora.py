"""Resolving a corpus that is in memory: articles one by one, and anything else group by group."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from typing import cast

import msgspec

from corefer.api.resolution.portable import SHARD_CHARACTERS, Portable, reason_to_skip
from corefer.corpus import Chain, Corpus, Document, Mention
from corefer.formats.jsonl import plain_number
from corefer.resolvers import MentionSource
from corefer.resolvers.blinding import Blinded
from corefer.resolvers.directory import Directory, directory_of
from corefer.resolvers.linking import LinkingResolver, units_of
from corefer.resolvers.naming import named
from corefer.resolvers.running import resolve_group
from corefer.runner import Item, Provisional, Run

ARTICLES, GROUPS = "Resolving articles", "Resolving groups"

_Article = tuple[Document, list[Mention] | None]


class InMemory:
    """A resolved corpus, with its directory once that is wanted."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus

    def corpus(self) -> Corpus:
        return self._corpus

    @cached_property
    def directory(self) -> Directory:
        return directory_of(self._corpus)


def by_article(
    run: Run,
    resolver: Portable,
    source: MentionSource,
    failed: list[str],
    groups: Sequence[Blinded],
) -> Iterator[list[Chain]]:
    """Workers read each article, and this process links what they found."""
    from corefer.crossdoc.packing import unpack

    items = (
        _article(document, mentions)
        for shown in groups
        for (document,), mentions in units_of(
            shown.documents, shown.mentions if source == "gold" else None
        )
    )
    results = run.map(
        ARTICLES,
        partial(_describe, resolver),
        items,
        settings=resolver.settings,
        unit="articles",
        total_weight=sum(len(document.text) for shown in groups for document in shown.documents),
        shard_weight=SHARD_CHARACTERS,
    )
    learned = cast(LinkingResolver, resolver.load())
    for shown in groups:
        described = []
        own = islice(results, len(shown.documents))
        for document, result in zip(shown.documents, own, strict=True):
            if isinstance(packed := msgspec.msgpack.decode(result), bytes):
                described.append(unpack(packed, document.id))
            else:
                failed.append(f"{shown.real_id[document.id]} ({packed})")
        if shown is groups[-1]:
            next(results, None)  # ends the stage
        yield named(learned.link_articles(described), {each.id: each for each in shown.documents})


def _article(document: Document, mentions: list[Mention] | None) -> Item[_Article]:
    """Its id is dropped, since that changes when other articles are added."""
    own = None if mentions is None else [replace(mention, document="d") for mention in mentions]
    bare = Document("d", document.text, tokens=document.tokens, annotated=document.annotated)
    return Item(_key([bare], own), (bare, own), len(document.text))


def _describe(resolver: Portable, article: _Article) -> bytes:
    from corefer.crossdoc.packing import pack

    learned = cast(LinkingResolver, resolver.load())
    try:
        return msgspec.msgpack.encode(pack(learned.describe_article(*article)))
    except Exception as error:
        return Provisional(msgspec.msgpack.encode(reason_to_skip(error)))


def by_group(
    run: Run, resolver: Portable, source: MentionSource, groups: Sequence[Blinded]
) -> Iterator[list[Chain]]:
    sizes = [sum(len(document.text) for document in shown.documents) for shown in groups]
    items = (
        Item(_key(shown.documents, shown.mentions), shown, size)
        for shown, size in zip(groups, sizes, strict=True)
    )
    results = run.map(
        GROUPS,
        partial(_resolve, resolver, source),
        items,
        settings=resolver.settings + source.encode(),
        unit="groups",
        total_weight=sum(sizes),
        shard_weight=SHARD_CHARACTERS,
    )
    return (msgspec.msgpack.decode(result, type=list[Chain]) for result in results)


def _resolve(resolver: Portable, source: MentionSource, shown: Blinded) -> bytes:
    chains = list(resolve_group(resolver.load(), shown, source))
    return msgspec.msgpack.encode(chains, enc_hook=plain_number)


def _key(documents: Sequence[Document], mentions: Sequence[Mention] | None) -> bytes:
    shown = [
        (each.text, each.subtopic, each.annotated, each.message, dict(each.metadata))
        for each in documents
    ]
    tokens = msgspec.msgpack.encode([each.tokens for each in documents], enc_hook=plain_number)
    return tokens + repr((shown, mentions)).encode()
