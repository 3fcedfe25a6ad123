"""An article, a thread or the articles on one story, as the one run of words that is read."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from corefer.corpus import Document, Mention, Range
from corefer.mail.features import SYSTEM, Section, section_at, speaker_of

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

SECTIONS: tuple[Section, ...] = get_args(Section)

_RULE = re.compile(r"[=*_+~#]{3}([=*_+~#]+)")  # each mark is a token, and three say enough
_PARTICIPANTS = 4  # that an abridged header keeps
_LABEL, _SUBJECT = 12, 20  # characters of a field's label, and those by which a subject is found


@dataclass(frozen=True, eq=False)
class Discourse:
    """Each field has an entry for each word. A word's index in them is its place.

    `documents` and `tokens` number the word's document and its token there. `sentences` counts
    through all the documents. `is_spaced` tells whether white space comes before the word.
    """

    words: Sequence[str]
    is_spaced: Sequence[bool]
    speakers: Sequence[str]
    documents: Ints
    tokens: Ints
    sentences: Ints
    sections: Ints

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, places: slice) -> "Discourse":
        return Discourse(*(getattr(self, field.name)[places] for field in fields(self)))

    def place_of(self, document: int, token: int) -> int:
        """For a token that was left out, the place of the next word."""
        start, stop = self.documents.searchsorted((document, document + 1))
        return int(start + self.tokens[start:stop].searchsorted(token))

    def holds(self, document: int, mention: Mention) -> bool:
        """Whether both ends of a mention in the document with this number are among the words."""
        ends = mention.tokens[0], mention.tokens[-1]
        return all(
            (at := self.place_of(document, token)) < len(self)
            and (self.documents[at], self.tokens[at]) == (document, token)
            for token in ends
        )


def discourse_of(
    documents: Sequence[Document], given: Iterable[Mention] = (), *, abridged: bool = False
) -> Discourse:
    """The annotated sentences of the documents, and those that have a `given` mention.

    An `abridged` email has its body, its subject and its first participants. Of the rest it has
    only the given mentions that are no participants.
    """
    marked: dict[str, set[int]] = defaultdict(set)
    for mention in given:
        marked[mention.document].update(mention.tokens)
    words, is_spaced, speakers, rows = [], [], [], []
    count = 0  # of the sentences
    for number, document in enumerate(documents):
        tokens, message, spelled = document.require_tokens(), document.message, document.words
        speaker = (speaker_of(message) or f"#{number}") if message else ""
        sentences = tokens.sentences
        wanted = annotated_sentences(document) | set(map(tokens.sentence_of, marked[document.id]))
        skipped = _skipped_tokens(document, marked[document.id]) if abridged else set()
        for sentence in sorted(wanted):
            kept = [token for token in sentences[sentence] if token not in skipped]
            count += bool(kept)
            for token in kept:
                section = section_at(message, tokens.starts[token]) if message else "body"
                words.append(spelled[token])
                is_spaced.append(not token or tokens.starts[token] > tokens.ends[token - 1])
                speakers.append(SYSTEM if section == "footer" else speaker)
                rows.append((number, token, count, SECTIONS.index(section)))
    return Discourse(words, is_spaced, speakers, *np.array(rows, np.int64).reshape(-1, 4).T.copy())


def _skipped_tokens(document: Document, marked: set[int]) -> set[int]:
    """Those of a footer, of the lines of another message, and of most of a header or a rule."""
    if (message := document.message) is None:
        return set()
    text, tokens, (start, end) = document.text, document.require_tokens(), message.header or (0, 0)

    def within(ranges: Iterable[Range | None]) -> set[int]:
        return {token for where in ranges if where for token in tokens.overlapping(*where)}

    read = [where for who in message.participants[:_PARTICIPANTS] for where in who.ranges[:1]]
    if message.subject and (at := text.find(message.subject[:_SUBJECT], start, end)) >= 0:
        read.append((at, max(at + len(message.subject), text.find("\n", at, end))))
    lines = [(max(text.rfind("\n", 0, a) + 1, a - _LABEL), min(b, end)) for a, b in read]
    entries = within(where for who in message.participants for where in who.ranges)
    unread = within((message.header, message.footer, *message.gaps)) - within(lines)
    ruled = (rule.span(1) for rule in _RULE.finditer(text))
    unread |= {
        at
        for a, b in ruled
        for at in tokens.overlapping(a, b)
        if tokens.starts[at] >= a and tokens.ends[at] <= b
    }
    return unread - (marked - entries)


def annotated_sentences(document: Document) -> set[int]:
    """The numbers of the sentences in which mentions are looked for."""
    tokens = document.require_tokens()
    if document.annotated is None:
        return set(range(len(tokens.sentence_starts)))
    return {
        tokens.sentence_of(position)
        for start, end in document.annotated
        for position in range(bisect_left(tokens.starts, start), bisect_left(tokens.starts, end))
    }
