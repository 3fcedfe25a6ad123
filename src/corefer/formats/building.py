"""What the readers share in turning words and labelled mentions into a corpus."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from corefer.corpus import Chain, Document, Mention, Tokens

Place = tuple[int, int]
"""A token's sentence number, and its number within that sentence."""


class Labelled(NamedTuple):
    """A mention with the label of its chain, and the chain's name where the file has one."""

    label: str
    mention: Mention
    name: str | None = None


def named_chains(found: Iterable[Labelled]) -> tuple[Chain, ...]:
    """Gather mentions by label. Chains come in the order of their first mentions."""
    mentions = defaultdict(list)
    names: dict[str, str] = {}
    for label, mention, name in found:
        mentions[label].append(mention)
        if name:
            names.setdefault(label, name)
    return tuple(
        Chain(label, tuple(spans), name=names.get(label)) for label, spans in mentions.items()
    )


def spaced(sentences: Iterable[Iterable[tuple[str, str]]]) -> tuple[str, Tokens]:
    """The text and tokens for words that come each with the white space after it."""
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    sentence_starts = []
    length = 0
    for sentence in sentences:
        sentence_starts.append(len(starts))
        for word, gap in sentence:
            pieces += (word, gap)
            starts.append(length)
            ends.append(length + len(word))
            length += len(word) + len(gap)
    text = "".join(pieces)[: ends[-1] if ends else 0]
    return text, Tokens(tuple(starts), tuple(ends), tuple(sentence_starts))


def excerpt(id: str, words: Mapping[Place, str], **fields: Any) -> Document:
    """A document of which only some words are known, each with its place in the full text."""
    places = tuple(sorted(words))
    sentences = ([words[at] for at in same] for _, same in groupby(places, lambda at: at[0]))
    document = Document.from_sentences(id, sentences, **fields)
    return replace(document, tokens=replace(document.require_tokens(), places=places))


def places_of(document: Document) -> tuple[Place, ...]:
    tokens = document.require_tokens()
    if tokens.places is not None:
        return tokens.places
    return tuple((s, n) for s, members in enumerate(tokens.sentences) for n in range(len(members)))
