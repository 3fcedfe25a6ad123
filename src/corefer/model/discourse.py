"""An article, a thread or the articles on one story, as the one run of words that is read."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from corefer.corpus import Document, Mention
from corefer.mail.features import SYSTEM, Section, section_at, speaker_of

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

SECTIONS: tuple[Section, ...] = get_args(Section)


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
        start, stop = self.documents.searchsorted((document, document + 1))
        return int(start + self.tokens[start:stop].searchsorted(token))


def discourse_of(documents: Sequence[Document], given: Iterable[Mention] = ()) -> Discourse:
    """The annotated sentences of the documents, and those that have a `given` mention."""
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
        for sentence in sorted(wanted):
            count += 1
            for token in sentences[sentence]:
                section = section_at(message, tokens.starts[token]) if message else "body"
                words.append(spelled[token])
                is_spaced.append(not token or tokens.starts[token] > tokens.ends[token - 1])
                speakers.append(SYSTEM if section == "footer" else speaker)
                rows.append((number, token, count, SECTIONS.index(section)))
    return Discourse(words, is_spaced, speakers, *np.array(rows, np.int64).reshape(-1, 4).T.copy())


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
