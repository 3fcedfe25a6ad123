"""Blocks of gold mentions, as the linker will meet them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from corefer.corpus import Mention
from corefer.crossdoc import description as d
from corefer.crossdoc.block import Block
from corefer.crossdoc.network import Ints
from corefer.crossdoc.stories import Rarity, blocks_of
from corefer.training.encoded import Encoded


@dataclass(frozen=True)
class Labelled:
    """A document, and the number of each mention's chain. Only those in `rows` go into blocks."""

    described: d.Described
    labels: Ints
    rows: Ints


@dataclass(frozen=True)
class Episode:
    block: Block
    labels: Ints
    weight: float = 1.0


def labelled(encoded: Encoded, projection: d.Projection) -> dict[str, Labelled]:
    """By id, the documents that have mentions. A span in several chains counts for the first."""
    corpus = encoded.corpus
    found: dict[str, dict[tuple[int, ...], tuple[Mention, int]]] = {}
    for number, chain in enumerate(corpus.chains):
        for mention in chain.mentions:
            found.setdefault(mention.document, {}).setdefault(mention.tokens, (mention, number))
    result = {}
    for document in corpus.documents:
        if own := found.get(document.id):
            mentions, labels = zip(*(own[tokens] for tokens in sorted(own)), strict=True)
            untyped = [replace(mention, type=None) for mention in mentions]
            projected = projection.apply(encoded.vectors[document.id])
            described = d.describe(document, projected, untyped)
            result[document.id] = Labelled(described, np.array(labels), np.arange(len(labels)))
    return result


def episodes(documents: Sequence[Labelled]) -> Iterator[Episode]:
    """The documents are resolved together."""
    described = [document.described for document in documents]
    rarity = Rarity(described)
    for pieces in blocks_of(described, [document.rows for document in documents], rarity)[0]:
        labels = np.concatenate([documents[number].labels[own] for number, own in pieces])
        yield Episode(Block(described, pieces, rarity), labels)
