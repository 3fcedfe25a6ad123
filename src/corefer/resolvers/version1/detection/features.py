"""What the encoder can't see of a word: its capitals, and its place in a document or header."""

import re
import zlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefer.corpus import Document, Message, Participant, Range, Tokens
from corefer.resolvers.mail.headers import addresses_in, entries_in
from corefer.text.lexicon import lemma_of

SLOTS = 4  # a word's shape, itself, its ending, and the header field that it is in
BUCKETS = 1024  # for each slot
_NEWS_FLAGS, _MAIL_FLAGS = 8, 13
FLAGS = _NEWS_FLAGS + _MAIL_FLAGS

_RUNS = re.compile(r"(.)\1\1+")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_FIELD = re.compile(r"^[> \t]*((?:[A-Za-z]+ ?- ?){0,2}[A-Za-z]+) ?:", re.MULTILINE)
_GREETING, _SIGNATURE = 4, 12  # words


class Features(NamedTuple):
    """A row for each token. `ids` are rows of a table of SLOTS × BUCKETS."""

    ids: NDArray[np.int32]
    flags: NDArray[np.bool_]


def features_of(document: Document) -> Features:
    tokens, words = document.require_tokens(), document.words
    ids = np.full((len(words), SLOTS), _bucket(3, ""), np.int32)
    flags = np.zeros((len(words), FLAGS), bool)
    if words:
        ids[:, :3] = list(map(_ids_of, words))
        _mark_words(words, tokens, flags[:, :_NEWS_FLAGS])
        if document.message:
            _mark_message(document, document.message, flags[:, _NEWS_FLAGS:])
            for name, where in _fields(document.text, document.message.header):
                ids[tokens_in(tokens, where), 3] = _bucket(3, name)
    return Features(ids, flags)


def tokens_in(tokens: Tokens, where: Range | None) -> slice:
    """The tokens that start within a range of characters."""
    start, end = where or (0, 0)
    return slice(bisect_left(tokens.starts, start), bisect_left(tokens.starts, end))


def _bucket(slot: int, text: str) -> int:
    return slot * BUCKETS + zlib.crc32(text.encode(errors="replace")) % BUCKETS


@lru_cache(maxsize=1 << 16)
def _ids_of(word: str) -> tuple[int, int, int]:
    plain = word.lower().replace("’", "'")
    return _bucket(0, _shape(word)), _bucket(1, plain), _bucket(2, plain[-3:])


def _shape(word: str) -> str:
    if "@" in word[1:-1]:
        return "x@x." if "." in word.rpartition("@")[2] else "x@x"
    if word.startswith(("http:", "https:", "www.")):
        return "www"
    marks = (
        "X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c for c in word[:20]
    )
    return _RUNS.sub(r"\1\1", "".join(marks))[:6]


def _mark_words(words: tuple[str, ...], tokens: Tokens, flags: NDArray[np.bool_]) -> None:
    first, last, capital, is_name, is_common, is_repeated = flags.T[:6]
    starts = np.array(tokens.sentence_starts)
    first[starts] = last[starts - 1] = True
    lower = [word.lower() for word in words]
    capital[:] = [word[:1].isupper() for word in words]
    names = {lower[at] for at in np.flatnonzero(capital & ~first).tolist()}
    common, counts = set(words), Counter(lower)
    is_name[:] = [word in names for word in lower]
    is_common[:] = [word in common for word in lower]
    is_repeated[:] = capital & [counts[word] > 1 for word in lower]
    flags[:, 6:] = list(map(_in_dictionary, lower))


@lru_cache(maxsize=1 << 16)
def _in_dictionary(word: str) -> tuple[bool, bool]:
    """Whether it is an English word, and whether it can be a verb."""
    from simplemma import is_known

    if not (word.isalpha() and is_known(word, "en")):
        return False, False
    stem = lemma_of(word).lower()
    forms = (stem, stem.removesuffix("e"), stem + stem[-1])
    return True, any(is_known(f"{form}ing", "en") for form in forms)


def _mark_message(document: Document, message: Message, flags: NDArray[np.bool_]) -> None:
    tokens, words = document.require_tokens(), document.words
    header, body, opening, closing, sender, recipient, subject = flags.T[:7]
    header[tokens_in(tokens, message.header)] = True
    own = tokens_in(tokens, message.body)
    body[own] = opening[own][:_GREETING] = closing[own][-_SIGNATURE:] = True
    _mark_spans((part for _, parts in entries_in(document) for part in parts), flags[:, 7:10])
    _mark_spans(addresses_in(document), flags[:, 10:])
    lower = [word.lower() for word in words]
    for flag, known in (
        (sender, _name_parts(filter(None, [message.sender]))),
        (recipient, _name_parts(message.recipients)),
        (subject, set(_LETTERS.findall((message.subject or "").lower()))),
    ):
        flag[:] = body & [word in known for word in lower]


def _mark_spans(spans: Iterable[range], flags: NDArray[np.bool_]) -> None:
    for span in spans:
        flags[span.start : span.stop, 0] = flags[span[0], 1] = flags[span[-1], 2] = True


def _name_parts(participants: Iterable[Participant]) -> set[str]:
    names = (f"{who.name or ''} {(who.address or '').partition('@')[0]}" for who in participants)
    return set(_LETTERS.findall(" ".join(names).lower()))


def _fields(text: str, header: Range | None) -> list[tuple[str, Range]]:
    """The name of each field, and its range, which runs up to the next."""
    start, end = header or (0, 0)
    found = list(_FIELD.finditer(text[start:end]))
    edges = [*(start + field.start() for field in found), end]
    return [
        (field[1].replace(" ", "").lower(), (edges[n], edges[n + 1]))
        for n, field in enumerate(found)
    ]
