"""All that linking across articles knows of one article. It holds no text but names."""

from dataclasses import dataclass, fields
from enum import IntEnum, auto
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from corefer.model.traits import Mark, Owner
from corefer.text.names import Name

MALE, FEMALE = int(Mark.MALE), int(Mark.FEMALE)
EVENT, ENTITY = 1, -1
TYPES = ("PER", "ORG", "LOC", "TIME")
PERSON, ORGANISATION, PLACE, TIME = range(len(TYPES))

CHAIN = np.dtype(
    [
        ("is_found", "?"),  # by the network, and not given
        ("is_event", "?"),
        ("kind", "i1"),  # EVENT, ENTITY, or 0 where it may be linked with either
        ("type", "i1"),  # its place in TYPES, or -1
        ("sex", "i1"),  # MALE, FEMALE or 0
        ("marks", "i2"),  # each `Mark` that most of its nouns have
        ("country", "i2"),  # the one that its wordings mostly point to, or 0
        ("size", "i4"),  # mentions
        ("nouns", "i4"),  # mentions that are no pronouns
        ("lemma", "i4"),  # the term of its commonest head word
        ("place", "i4"),  # of its first noun, among the words
        ("sentence", "i4"),  # of that noun
        ("antecedent", "i4"),  # another chain that the network took for its like, or -1
        ("antecedent_probability", "f2"),
    ]
)
TERM = np.dtype([("term", "i4"), ("flags", "u1"), ("count", "f2")])
ENTRY = np.dtype([("chain", "i4"), ("bag", "u1"), ("term", "i4"), ("weight", "f2")])


class View(IntEnum):
    """A chain's vectors, each the mean over its nouns.

    CROSS is the network's cross-document vector. LOW and TOP are the encoder's middle and last
    layer. The arguments are the cross-document vectors of the entities on either side.
    """

    CROSS = 0
    LOW_HEAD = auto()
    TOP_HEAD = auto()
    LOW_SPAN = auto()
    TOP_SPAN = auto()
    NEARBY = auto()
    SENTENCE = auto()
    LEFT_ARGUMENT = auto()
    RIGHT_ARGUMENT = auto()


class Bag(IntEnum):
    """A chain's bags of terms: in its mentions, around them, and of the entities around them."""

    HEADS = 0
    WORDS = auto()
    NAMES = auto()
    NUMBERS = auto()
    BEFORE = auto()
    AFTER = auto()
    SENTENCE = auto()
    SENTENCE_NAMES = auto()
    SENTENCE_NUMBERS = auto()
    WHO = auto()
    WHERE = auto()
    WHEN = auto()
    WHAT = auto()


@dataclass(frozen=True)
class Summary:
    """`terms` has the article's distinct content words, and `entries` the terms in all bags.

    The other arrays, `names` and `owners` have a row for each chain. A chain's names come with
    their counts, the fullest of the usual ones first. `rivals` are names that stand in one list, as
    in "Labour and the Conservatives".
    """

    names: list[list[tuple[Name, int]]]
    owners: list[list[Owner]]
    rivals: list[tuple[Name, Name]]
    terms: NDArray[Any]  # TERM
    entries: NDArray[Any]  # ENTRY
    chains: NDArray[Any]  # CHAIN
    traits: NDArray[np.float16]  # [chains, traits]
    spellings: NDArray[np.uint8]  # [chains, 16]
    views: NDArray[np.int8]  # [chains, views, axes]


_Packed = tuple[
    list[list[tuple[Name, int]]],
    list[list[Owner]],
    list[tuple[Name, Name]],
    list[tuple[tuple[int, ...], bytes]],
]
_DECODER: "msgspec.msgpack.Decoder[_Packed]" = msgspec.msgpack.Decoder(_Packed)
_ARRAY_TYPES: tuple[Any, ...] = TERM, ENTRY, CHAIN, np.float16, np.uint8, np.int8


def pack(summary: Summary | None) -> bytes:
    """So that a worker can send it and a run folder can keep it. None stands for no chains."""
    if summary is None:
        return b""
    names, owners, rivals, *arrays = (getattr(summary, field.name) for field in fields(Summary))
    return msgspec.msgpack.encode((names, owners, rivals, [(a.shape, a.tobytes()) for a in arrays]))


def unpack(packed: bytes) -> Summary:
    names, owners, rivals, stored = _DECODER.decode(packed)
    typed = zip(stored, _ARRAY_TYPES, strict=True)
    arrays: list[Any] = [np.frombuffer(raw, type).reshape(shape) for (shape, raw), type in typed]
    return Summary(names, owners, rivals, *arrays)
