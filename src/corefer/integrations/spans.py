"""Mentions as spans, and chains as span groups.

The two sides meet in character offsets, since their tokens differ: white space can be a token in
spaCy, and an empty string can't. What a span can't hold is in its group's `attrs`.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from corefer.corpus import Corpus, Document, Mention, Tokens
from corefer.exceptions import InputError, counted, warn

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

PREFIX = "coref_clusters"

_FIELDS = ("lemma", "kind", "confidence")


def chain_keys(doc: Doc, prefix: str) -> list[str]:
    return [key for key in doc.spans if re.fullmatch(rf"{re.escape(prefix)}_\d+", key)]


def tokens_of(doc: Doc) -> Tokens:
    """The tokens that aren't white space. Without marked sentences, each line is one."""
    by_line = not doc.has_annotation("SENT_START")
    starts: list[int] = []
    ends: list[int] = []
    sentence_starts: list[int] = []
    new_sentence = True
    for token in doc:
        new_sentence = new_sentence or bool(token.is_sent_start)
        if token.is_space:
            new_sentence = new_sentence or (by_line and "\n" in token.text)
            continue
        if new_sentence:
            sentence_starts.append(len(starts))
        new_sentence = False
        starts.append(token.idx)
        ends.append(token.idx + len(token))
    return Tokens(tuple(starts), tuple(ends), tuple(sentence_starts))


def mentions_of(
    spans: Iterable[Span], document: Document, stored: Iterable[Mapping[str, Any]] = ()
) -> list[Mention]:
    """spaCy spans as mentions, with any gaps and heads that `stored` has for their bounds."""
    tokens = document.require_tokens()
    waiting: dict[tuple[int, int], list[Mapping[str, Any]]] = {}
    for record in stored:
        waiting.setdefault((record["ranges"][0][0], record["ranges"][-1][1]), []).append(record)
    mentions = []
    for span in spans:
        bounds = span.start_char, span.end_char
        details = waiting[bounds].pop(0) if waiting.get(bounds) else {}
        ranges = details.get("ranges", [bounds])
        positions = sorted({n for piece in ranges for n in tokens.overlapping(*piece)})
        if not positions:
            raise InputError(
                f"document {document.id}, character {span.start_char}",
                "a span holds no word",
                "Leave out spans that are empty or only white space",
            )
        fields = {name: details.get(name) for name in _FIELDS}
        offset = details.get("head")
        if offset is None and span.doc.has_annotation("DEP"):
            offset = span.root.idx
        head = None if offset is None else bisect_right(tokens.ends, offset)
        if head not in positions:
            head = None
        elif fields["lemma"] is None and span.root.idx == offset:
            fields["lemma"] = span.root.lemma_ or None
        mentions.append(
            Mention(document.id, tuple(positions), head=head, type=span.label_ or None, **fields)
        )
    return mentions


def set_chains(docs: Mapping[str, Doc], corpus: Corpus, prefix: str, *, labelled: bool) -> None:
    """Replace the chains of each Doc. A chain has the same key in all of them.

    Only `labelled` chains are joined again when Docs are read back together.
    """
    for doc in docs.values():
        for key in chain_keys(doc, prefix):
            del doc.spans[key]
    lost = 0
    for number, chain in enumerate(corpus.chains, 1):
        key = f"{prefix}_{number}"
        for mention in chain.mentions:
            doc, details = (
                docs[mention.document],
                _details(mention, corpus.document(mention.document)),
            )
            if not (ranges := details["ranges"]):
                lost += 1
                continue
            if key not in doc.spans:
                doc.spans[key] = []
                doc.spans[key].attrs.update(
                    label=chain.label if labelled else None,
                    name=chain.name,
                    addresses=list(chain.addresses),
                    mentions=[],
                )
            span = doc.char_span(ranges[0][0], ranges[-1][1], mention.type or "")
            doc.spans[key].append(span)
            doc.spans[key].attrs["mentions"].append(details)
    if lost:
        warn(f"{corpus.name}: left out {counted(lost, 'mention')} with no text for a span to hold.")


def _details(mention: Mention, document: Document) -> dict[str, Any]:
    tokens = document.require_tokens()
    ranges: list[list[int]] = []
    for n in mention.tokens:
        if not document.words[n].strip():
            continue
        if ranges and not document.text[ranges[-1][1] : tokens.starts[n]].strip():
            ranges[-1][1] = tokens.ends[n]
        else:
            ranges.append([tokens.starts[n], tokens.ends[n]])
    head = None if mention.head is None else tokens.starts[mention.head]
    return {"ranges": ranges, "head": head} | {name: getattr(mention, name) for name in _FIELDS}
