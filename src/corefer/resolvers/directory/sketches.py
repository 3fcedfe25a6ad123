"""A sketch: all that the directory needs to know of one thread, as plain data."""

from collections.abc import Iterable

import msgspec

from corefer.corpus import Kind, Mention
from corefer.formats.jsonl import plain_number


class _Row(msgspec.Struct, array_like=True, frozen=True, gc=False):
    pass


class Use(_Row, frozen=True):
    """An entry of a header: a name, and the spellings of the addresses that stand with it."""

    name: str | None
    addresses: tuple[str, ...]


class Wording(_Row, frozen=True):
    """What is written as a name in a subject or body, and the type of the chain that it is in."""

    name: str
    type: str | None


class Envelope(_Row, frozen=True):
    """A document's id, and its participants as positions in `Sketch.uses`."""

    document: str
    sender: int | None
    readers: tuple[int, ...]

    @property
    def seats(self) -> tuple[int, ...]:
        return self.readers if self.sender is None else (self.sender, *self.readers)


class Part(_Row, frozen=True):
    """A chain within the thread. `mentions` is a JSON array of `Placed`, in text order.

    `clues` says for each what it names: a position in the sketch's uses followed by its wordings.
    `start` is the first mention's document and token, both as positions.
    """

    name: str
    addresses: tuple[str, ...]
    kind: Kind
    start: tuple[int, int]
    mentions: bytes
    clues: tuple[int | None, ...]


class Sketch(_Row, frozen=True):
    """`votes` counts each name's mentions by type, and `spans` counts the distinct mentions.

    `cases` has how much more often a word is in lower case than it is capitalised.
    """

    envelopes: tuple[Envelope, ...]
    uses: tuple[Use, ...]
    wordings: tuple[Wording, ...]
    parts: tuple[Part, ...]
    spans: int
    votes: dict[str, dict[str, int]]
    cases: dict[str, int]


class Placed(msgspec.Struct, omit_defaults=True, gc=False):
    """A mention with its wording and characters, as corefer's JSON Lines format writes it."""

    document: str
    tokens: tuple[int, ...]
    text: str
    range: tuple[int, int]
    head: int | None = None
    lemma: str | None = None
    kind: Kind | None = None
    type: str | None = None
    confidence: float | None = None

    def to_mention(self) -> Mention:
        return Mention(
            self.document,
            self.tokens,
            head=self.head,
            lemma=self.lemma,
            kind=self.kind,
            type=self.type,
            confidence=self.confidence,
        )


_ENCODER = msgspec.json.Encoder(enc_hook=plain_number)
unpack = msgspec.json.Decoder(list[Placed]).decode


def pack(mentions: Iterable[Placed]) -> bytes:
    return _ENCODER.encode(list(mentions))


def storable(text: str) -> str:
    """Neither JSON nor SQLite takes a lone surrogate."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()
