"""`corefer.to_spacy` and `corefer.from_spacy`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import msgspec

from corefer.api.reading import Input, read
from corefer.corpus import LEVELS, Chain, Corpus, Document, Mention, Message, Range, Source, Split
from corefer.exceptions import InputError, UsageError, warn
from corefer.integrations.spans import PREFIX, chain_keys, mentions_of, set_chains, tokens_of
from corefer.text.tokens import tokenize

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_KEY = "corefer"


class _Stored(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """`doc.user_data["corefer"]`. `level` is the corpus's, and `places` the tokens'."""

    id: str | None = None
    topic: str | None = None
    subtopic: str | None = None
    split: Split | None = None
    annotated: tuple[Range, ...] | None = None
    message: Message | None = None
    source: Source | None = None
    metadata: dict[str, Any] = {}
    level: str | None = None
    places: tuple[tuple[int, int], ...] | None = None


_DOCUMENT_FIELDS = ("topic", "subtopic", "split", "annotated", "message", "source")


def to_spacy(corpus: Input, nlp: Language | None = None, *, prefix: str = PREFIX) -> list[Doc]:
    """One Doc for each document, with its text, tokens and sentences.

    Chain N is `doc.spans["coref_clusters_N"]` in every Doc that has a mention of it.

    Args:
        corpus: A corpus, or the name of a file, folder, zip archive or catalogue entry.
        nlp: The pipeline whose vocabulary the Docs share. By default a blank English one.
        prefix: What the names of the chains' span groups start with.
    """
    import spacy

    source = read(corpus)
    nlp = nlp or spacy.blank("en")
    docs = {document.id: _doc(document, source.level, nlp) for document in source.documents}
    set_chains(docs, source, prefix, labelled=True)
    return list(docs.values())


def _doc(document: Document, level: str, nlp: Language) -> Doc:
    from spacy.tokens import Doc

    text = document.text
    tokens = tokenize(text) if document.tokens is None else document.tokens
    words: list[str] = []
    spaces: list[bool] = []
    begins: list[bool | int | None] = []

    def add(word: str, begins_sentence: bool) -> None:
        begins.append(begins_sentence or not words)
        words.append(word)
        spaces.append(False)

    def add_gap(gap: str) -> None:
        if words and gap.startswith(" "):
            spaces[-1], gap = True, gap[1:]
        if gap:
            add(gap, False)

    kept = [n for n in range(len(tokens)) if text[tokens.starts[n] : tokens.ends[n]].strip()]
    done = sentence = 0
    for n in kept:
        add_gap(text[done : tokens.starts[n]])
        add(text[tokens.starts[n] : (done := tokens.ends[n])], tokens.sentence_of(n) != sentence)
        sentence = tokens.sentence_of(n)
    add_gap(text[done:])
    doc = Doc(nlp.vocab, words=words, spaces=spaces, sent_starts=begins)
    stored = _Stored(
        id=document.id,
        metadata=dict(document.metadata),
        level=level,
        places=tokens.places and tuple(tokens.places[n] for n in kept),
        **{name: getattr(document, name) for name in _DOCUMENT_FIELDS},
    )
    doc.user_data[_KEY] = msgspec.to_builtins(stored)
    return doc


def from_spacy(docs: Doc | Iterable[Doc], *, prefix: str = PREFIX, name: str = "spacy") -> Corpus:
    """A corpus with the chains in `doc.spans["coref_clusters_N"]`.

    Groups of several Docs are one chain if they have the same `attrs["label"]`.

    Args:
        docs: One or more Docs, each of which becomes a document.
        prefix: What the names of the chains' span groups start with.
        name: The corpus's name.
    """
    listed = as_docs(docs)
    documents = [document_of(doc, f"doc{number}") for number, doc in enumerate(listed)]
    chains: dict[str, tuple[list[Mention], dict[str, Any]]] = {}
    levels = {_stored(doc, d.id).level for doc, d in zip(listed, documents, strict=True)}
    for doc, document in zip(listed, documents, strict=True):
        for key in chain_keys(doc, prefix):
            attrs = doc.spans[key].attrs
            if mentions := mentions_of(doc.spans[key], document, attrs.get("mentions", ())):
                label = attrs.get("label")
                fallback = f"{document.id}/{key.removeprefix(f'{prefix}_')}"
                chains.setdefault(fallback if label is None else str(label), ([], attrs))[0].extend(
                    mentions
                )
    if not chains and (others := sorted({key for doc in listed for key in doc.spans})):
        warn(
            f"{name}: no chains are in span groups {prefix}_N. Other groups, such as {others[0]},"
            " were not read."
        )
    crosses = any(len({m.document for m in mentions}) > 1 for mentions, _ in chains.values())
    return Corpus(
        tuple(documents),
        tuple(
            Chain(label, tuple(found), name=attrs.get("name"), addresses=attrs.get("addresses", ()))
            for label, (found, attrs) in chains.items()
        ),
        name=name,
        level=next(
            (level for level in LEVELS[:0:-1] if level in levels),
            "corpus" if crosses else "document",
        ),
    )


def as_docs(docs: Doc | Iterable[Doc]) -> list[Doc]:
    from spacy.tokens import Doc

    listed = [docs] if isinstance(docs, Doc | str) or not isinstance(docs, Iterable) else list(docs)
    for doc in listed:
        if not isinstance(doc, Doc):
            raise UsageError("docs", f"{doc!r:.60} is no Doc", "Pass texts through nlp() first")
    return listed


def _stored(doc: Doc, id: str) -> _Stored:
    try:
        return msgspec.convert(doc.user_data.get(_KEY, {}), _Stored)
    except msgspec.ValidationError as error:
        raise InputError(
            f'document {id}, user_data["{_KEY}"]',
            str(error),
            "Give id, topic, subtopic and split as strings, and metadata as a dict",
        ) from None


def document_of(doc: Doc, default_id: str) -> Document:
    stored, tokens = _stored(doc, default_id), tokens_of(doc)
    if stored.places is not None:
        tokens = replace(tokens, places=stored.places)
    return Document(
        stored.id or default_id,
        doc.text,
        tokens=tokens,
        metadata=stored.metadata,
        **{name: getattr(stored, name) for name in _DOCUMENT_FIELDS},
    )
