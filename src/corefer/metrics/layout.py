"""Putting the tokens of a response on the key's: by position, by place or by characters."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from corefer.corpus import Document, conllu_rows
from corefer.exceptions import InputError, counted, warn
from corefer.text.alignment import Alignment, align, characters, has_same_text

Positions = tuple[int, ...]
_Places = Sequence[tuple[int, ...]]

_LEAST_OF_KEY = 0.8
_LEAST_OF_RESPONSE = 0.5


@dataclass(frozen=True, slots=True)
class Paired:
    """A document each of whose tokens has one position in the layout."""

    positions: Sequence[int]

    def touched(self, tokens: Sequence[int]) -> Positions:
        return tuple(map(self.positions.__getitem__, tokens))

    def place(self, tokens: Sequence[int]) -> tuple[Positions, bool]:
        return self.touched(tokens), True


@dataclass(frozen=True, slots=True)
class Aligned:
    """A document with other tokens than the key. `skipped` tokens precede it in the alignment,
    whose target begins at `start` in the layout."""

    alignment: Alignment
    skipped: int
    start: int

    def touched(self, tokens: Sequence[int]) -> Positions:
        found = self.alignment.touched([self.skipped + token for token in tokens])
        return tuple(self.start + other for other in found)

    def place(self, tokens: Sequence[int]) -> tuple[Positions, bool]:
        """A mention's positions, and whether they are exact rather than just the closest."""
        if found := self.alignment.project([self.skipped + token for token in tokens]):
            return tuple(self.start + other for other in found), True
        nearest = self.start + self.alignment.nearest(self.skipped + tokens[0])
        return self.touched(tokens) or (nearest,), False


Placing = Paired | Aligned


@dataclass
class Layout:
    """The key's documents end to end, and where the tokens of both sides fall on that line."""

    documents: list[Document] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    key: dict[str, Paired] = field(default_factory=dict)
    response: dict[str, Placing] = field(default_factory=dict)
    partners: list[tuple[Document, Document]] = field(default_factory=list)
    length: int = 0
    alignments: list[Alignment] = field(default_factory=list)
    mirrored: dict[str, Aligned] = field(default_factory=dict)
    """For the key's documents that were aligned: the way to the response's tokens."""
    lost_rows: list[InputError] = field(default_factory=list)
    has_other_cuts: bool = False

    def add(self, keys: list[Document], responses: list[Document], place: str) -> None:
        """Append documents of the key, with those of the response that hold the same text."""
        self.partners += [(keys[0], other) for other in responses]
        if len(keys) == len(responses) == 1:
            key, response = keys[0], responses[0]
            if _has_other_parts(key, response):
                self._pair_by_place(key, response, place)
                return
            if nodes := _node_places(key, response):
                self._merge(key, response, *nodes)
                return
        start = self.length
        for document in keys:
            size = size_of(document)
            self._append(document, range(self.length, self.length + size), size)
        if all(document.tokens is None for document in responses):
            return
        if _cuts(keys) != _cuts(responses):
            ours, theirs = words_of(keys), words_of(responses)
            if not _pairs_by_position(ours, theirs, place):
                self._pair_by_characters(keys, responses, self._align(ours, theirs, place), start)
                return
        for document in responses:
            self.response[document.id] = Paired(range(start, start := start + size_of(document)))

    def check(self) -> None:
        """A response that cuts its words just as the key does, yet lacks or adds some, is a
        damaged copy and not the work of another tokeniser."""
        if self.lost_rows and not self.has_other_cuts:
            raise self.lost_rows[0]

    def _append(self, document: Document, positions: Sequence[int], width: int) -> None:
        self.documents.append(document)
        self.starts.append(self.length)
        self.key[document.id] = Paired(positions)
        self.length += width

    def _align(self, ours: list[str], theirs: list[str], place: str) -> Alignment:
        written = [list(filter(None, words)) for words in (ours, theirs)]  # without empty nodes
        is_certain = bool(written[0]) and written[0] == written[1]
        if ours and theirs and not is_certain and (_is_masked(ours) or _is_masked(theirs)):
            raise _other_tokens(ours, theirs, place, "the words are masked")
        alignment = align(theirs, ours)
        of_response, of_key = alignment.shares
        if of_key < _LEAST_OF_KEY or of_response < _LEAST_OF_RESPONSE:
            why = f"only {min(of_key, of_response):.0%} of the text is the same"
            raise _other_tokens(ours, theirs, place, why)
        self.has_other_cuts = (
            self.has_other_cuts
            or _splits(theirs, ours, alignment)
            or _splits(ours, theirs, alignment.reversed())
        )
        if not has_same_text(ours, theirs):
            self.lost_rows.append(_other_tokens(ours, theirs, place, "the text differs too"))
        return alignment

    def _pair_by_characters(
        self, keys: list[Document], responses: list[Document], alignment: Alignment, start: int
    ) -> None:
        self.alignments.append(alignment)
        skipped = 0
        for document in responses:
            self.response[document.id] = Aligned(alignment, skipped, start)
            skipped += size_of(document)
        skipped = 0
        for document in keys:
            self.mirrored[document.id] = Aligned(alignment.reversed(), skipped, 0)
            skipped += size_of(document)

    def _pair_by_place(self, key: Document, response: Document, place: str) -> None:
        """Pair tokens by sentence and number. An excerpt has no length, so its words must fit."""
        key_words = dict(zip(_places(key), key.words, strict=True))
        words = dict(zip(_places(response), response.words, strict=True))
        every = sorted(key_words.keys() | words.keys())
        for at in every:
            ours, theirs = key_words.get(at), words.get(at)
            if ours is None or theirs is None:
                fits = (key if ours is None else response).is_excerpt
            else:  # formats write quotes, blanks, accents and masks in their own ways
                fits = ours == theirs or not all(
                    w.isalnum() and w.isascii() for w in (ours, theirs)
                )
            if not fits:
                found = ["nothing" if word is None else repr(word) for word in (theirs, ours)]
                raise InputError(
                    f"{place}, sentence {at[0]}, token {at[1]}",
                    f"it has {found[0]} where the key has {found[1]}",
                    "Use files that count the same sentences and tokens",
                )
        self._merge(key, response, list(key_words), list(words))

    def _merge(self, key: Document, response: Document, ours: _Places, theirs: _Places) -> None:
        """Lay out every place that either side has a token for."""
        every = sorted({*ours, *theirs})
        position = {at: self.length + number for number, at in enumerate(every)}
        self.response[response.id] = Paired([position[at] for at in theirs])
        self._append(key, [position[at] for at in ours], len(every))


def _has_other_parts(key: Document, response: Document) -> bool:
    """Whether an excerpt meets other parts of its text. Two copies of one block's rows don't."""
    if not (key.is_excerpt or response.is_excerpt):
        return False
    ours, theirs = (document.source and document.source.block for document in (key, response))
    return not (ours and theirs and (ours == theirs or key.is_excerpt == response.is_excerpt))


def _node_places(key: Document, response: Document) -> tuple[_Places, _Places] | None:
    """For CoNLL-U with the same words and other empty nodes: each token's sentence and ID.

    As in the CorefUD scorer, a mention with an empty node that the other side lacks isn't exact.
    """
    if key.tokens is None or response.tokens is None or key.tokens == response.tokens:
        return None
    places, words = [], []
    for document in (key, response):
        if (rows := conllu_rows(document)) is None:
            return None
        ids = [row[0].partition(".") for row in rows]
        if not all(word.isdecimal() and (node.isdecimal() or not node) for word, _, node in ids):
            return None
        sentence_of = document.require_tokens().sentence_of
        found = [
            (sentence_of(n), int(word), int(node or 0)) for n, (word, _, node) in enumerate(ids)
        ]
        if not all(a < b for a, b in pairwise(found)):
            return None
        places.append(found)
        words.append([(at, row[1]) for at, row in zip(found, rows, strict=True) if not at[2]])
    return (places[0], places[1]) if words[0] == words[1] else None


def size_of(document: Document) -> int:
    return len(document.text.split() if document.tokens is None else document.tokens)


def words_of(documents: list[Document]) -> list[str]:
    """A document without tokens has no mentions, but its text still takes part in alignment."""
    return [word for d in documents for word in (d.text.split() if d.tokens is None else d.words)]


def _cuts(documents: list[Document]) -> list[object]:
    return [(d.text, d.tokens and (d.tokens.starts, d.tokens.ends)) for d in documents]


def _pairs_by_position(ours: list[str], theirs: list[str], place: str) -> bool:
    """Equally many tokens do, unless they are visibly two ways to cut one text."""
    if len(ours) != len(theirs):
        return False
    if not (unlike := [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]]):
        return True
    if has_same_text(ours, theirs):
        return all(characters(a) == characters(b) for a, b in unlike)
    moved = Counter(a for a, _ in unlike) & Counter(b for _, b in unlike)
    if 2 * moved.total() > len(unlike):
        warn(f"{place}: it has the key's tokens in another order, but they pair by position.")
    return True


def _is_masked(words: list[str]) -> bool:
    """Whether the word column repeats a placeholder or a name, or is blank."""
    return not any(words) or 2 * sum(a == b for a, b in pairwise(words)) >= len(words)


def _splits(source: list[str], target: list[str], alignment: Alignment) -> bool:
    """Whether some token of the source is several of the target's."""
    return any(
        len(links) > 1 and has_same_text([word], [target[other] for other in links])
        for word, links in zip(source, alignment.links, strict=True)
    )


def _other_tokens(ours: list[str], theirs: list[str], place: str, why: str) -> InputError:
    pairs = enumerate(zip(ours, theirs, strict=False))
    at = next((n for n, (a, b) in pairs if a != b), min(len(ours), len(theirs)))
    return InputError(
        place,
        f"it has {counted(len(theirs), 'token')} where the key has {len(ours):,}, and {why};"
        f" they first differ at token {at + 1}",
        "Write the response with the key's tokens, or with all the words of the same text",
    )


def _places(document: Document) -> Sequence[tuple[int, int]]:
    tokens = document.require_tokens()
    if tokens.places is not None:
        return tokens.places
    return [(s, n) for s, sentence in enumerate(tokens.sentences) for n in range(len(sentence))]
