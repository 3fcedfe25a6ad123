"""A document: its text, tokens and origin."""

from __future__ import annotations

import operator
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal

from corefer.corpus.chains import Mention
from corefer.corpus.displayed import Displayed
from corefer.corpus.frozen import freeze
from corefer.corpus.messages import Message, Range
from corefer.exceptions import InputError

Split = Literal["train", "dev", "test"]


@dataclass(frozen=True, slots=True, repr=False)
class Tokens:
    """Where each token starts and ends in the text, and which tokens begin a sentence.

    Some formats give the words of the mentions and no others. The text is then an excerpt, and
    `places` has each token's sentence number and number within that sentence in the full text.
    """

    starts: tuple[int, ...]
    ends: tuple[int, ...]
    sentence_starts: tuple[int, ...]
    _: KW_ONLY
    places: tuple[tuple[int, int], ...] | None = None

    def __post_init__(self) -> None:
        freeze(self, "starts", "ends", "sentence_starts", "places")
        count, sentences = len(self.starts), self.sentence_starts
        if len(self.ends) != count or (self.places is not None and len(self.places) != count):
            raise InputError("tokens", "the lists differ in length", "Give one entry per token")
        if not (
            all(map(operator.le, self.starts, self.ends))
            and all(map(operator.le, (0, *self.ends), self.starts))
        ):
            raise InputError(
                "tokens", "offsets overlap or run backwards", "List the tokens in text order"
            )
        if sentences[:1] != ((0,) if count else ()) or not all(
            map(operator.lt, sentences, (*sentences[1:], count))
        ):
            raise InputError(
                "tokens",
                "the sentence starts don't fit the tokens",
                "List the position of each sentence's first token, rising from 0",
            )

    def __len__(self) -> int:
        return len(self.starts)

    def __repr__(self) -> str:
        return f"<Tokens: {len(self)} in {len(self.sentence_starts)} sentences>"

    @property
    def sentences(self) -> tuple[range, ...]:
        """The token positions of each sentence."""
        return tuple(range(*ends) for ends in pairwise((*self.sentence_starts, len(self))))

    def overlapping(self, start: int, end: int) -> range:
        """The positions of the tokens that have a character from `start` up to `end`."""
        return range(bisect_right(self.ends, start), bisect_left(self.starts, end))

    def sentence_of(self, position: int) -> int:
        """The number of the sentence that holds a token."""
        return bisect_right(self.sentence_starts, position) - 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    """Where a document came from: a file and a range in it, or a CoNLL block and a position.

    `position` is the number of tokens that precede the document in its block.
    """

    file: str | None = None
    range: Range | None = None
    block: str | None = None
    position: int = 0


@dataclass(frozen=True, repr=False)
class Document(Displayed):
    """An article, or one email.

    `tokens` is None until the text has been tokenised. `annotated` lists the ranges that were
    annotated, and is None where all of the text was. `message` is set for mail alone.
    """

    id: str
    text: str
    _: KW_ONLY
    topic: str | None = None
    subtopic: str | None = None
    split: Split | None = None
    tokens: Tokens | None = None
    annotated: tuple[Range, ...] | None = None
    message: Message | None = None
    source: Source | None = None
    metadata: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        freeze(self, "annotated", "metadata")
        ranges: list[Range | None] = list(self.annotated or ())
        if self.tokens:
            ranges.append((self.tokens.starts[0], self.tokens.ends[-1]))
        if self.message:
            ranges += (self.message.header, self.message.body, self.message.footer)
            ranges += self.message.body_parts
            ranges += (where for who in self.message.participants for where in who.ranges)
        for start, end in filter(None, ranges):
            if not 0 <= start <= end <= len(self.text):
                raise InputError(
                    f"document {self.id}",
                    f"the range {start} to {end} isn't within its {len(self.text)} characters",
                    "Correct the offsets or the text",
                )

    def __repr__(self) -> str:
        return f"<Document {self.id!r}: {self.text[:40]!r}{'...' * (len(self.text) > 40)}>"

    @classmethod
    def from_sentences(cls, id: str, sentences: Iterable[Iterable[str]], **fields: Any) -> Document:
        """Build a document from words. Its text has one sentence a line, with spaces between."""
        lines: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        sentence_starts: list[int] = []
        offset = 0
        for words in filter(None, map(list, sentences)):
            sentence_starts.append(len(starts))
            lines.append(" ".join(words))
            for word in words:
                starts.append(offset)
                ends.append(offset := offset + len(word))
                offset += 1
        tokens = Tokens(tuple(starts), tuple(ends), tuple(sentence_starts))
        return cls(id, "\n".join(lines), tokens=tokens, **fields)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The text of each token."""
        tokens, text = self.require_tokens(), self.text
        return tuple(text[a:b] for a, b in zip(tokens.starts, tokens.ends, strict=True))

    @property
    def is_excerpt(self) -> bool:
        """Whether the text holds only the words of the mentions."""
        return self.tokens is not None and self.tokens.places is not None

    def require_tokens(self) -> Tokens:
        """The tokens, for work that can't do without them."""
        if self.tokens is None:
            raise InputError(
                f"document {self.id}", "it has no tokens", "Give it tokens before mentions"
            )
        return self.tokens

    def range_of(self, mention: Mention) -> Range:
        """The characters from a mention's first token to its last."""
        tokens = self.require_tokens()
        return tokens.starts[mention.tokens[0]], tokens.ends[mention.tokens[-1]]

    def text_of(self, mention: Mention) -> str:
        """A mention as the text writes it, or its words alone where it has gaps."""
        if mention.has_gaps:
            return " ".join(self.words[position] for position in mention.tokens)
        return self.text[slice(*self.range_of(mention))]
