"""Tokens and sentences for plain text, from spaCy's blank English. No model is needed."""

import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

from corefer.corpus import Document, Range, Tokens
from corefer.text.decoding import SURROGATE

if TYPE_CHECKING:
    from spacy.language import Language

_WHOLE_WORDS = {"wed", "id"}  # spaCy reads them as "we'd" and "I'd", and so finds a pronoun
_IN_ADDRESSES = (
    r"(?<![\w.+=-])\w[\w.'+=-]{0,63}@[\w-]+(?:\.[\w-]+)+",
    r"[<>\[\]]",
    r"(?<=\w)@[\w-]+$",
)
_KNOWN_WORDS = 200_000  # spaCy keeps every word that it has seen
_FULL_LINE, _LONGEST_LINE = 55, 100  # characters; lines are wrapped at about 70


@cache
def _english() -> "Language":
    import spacy
    from spacy.util import compile_infix_regex

    pipeline = spacy.blank("en")
    tokenizer: Any = pipeline.tokenizer
    tokenizer.rules = {k: v for k, v in tokenizer.rules.items() if k.lower() not in _WHOLE_WORDS}
    infixes = [*_IN_ADDRESSES, *(pipeline.Defaults.infixes or ())]
    tokenizer.infix_finditer = compile_infix_regex(infixes).finditer
    pipeline.add_pipe("sentencizer")
    pipeline.max_length = sys.maxsize  # the limit is for the parser's memory, and there is none
    return pipeline


def with_tokens(document: Document) -> Document:
    """The document, tokenised if it wasn't. Outside its `annotated` ranges is only markup."""
    if document.tokens is not None:
        return document
    text = document.text if document.annotated is None else _only(document.text, document.annotated)
    if message := document.message:
        wrapped = [part for part in (message.body, message.footer) if part]
    else:
        wrapped = [(0, len(text))] if _is_wrapped(text) else []
    return replace(document, tokens=tokenize(text, wrapped))


def _only(text: str, ranges: Sequence[Range]) -> str:
    """Blank the rest, so that offsets and line breaks stay."""
    pieces: list[str] = []
    at = 0
    for start, end in (*sorted(ranges), (len(text), len(text))):
        pieces += re.sub(r"[^\n]", " ", text[at:start]), text[max(at, start) : end]
        at = max(at, end)
    return "".join(pieces)


def _is_wrapped(text: str) -> bool:
    """Whether most lines are full ones that stop within a sentence."""
    lines = [line.rstrip() for line in text.split("\n") if line.strip()]
    cut = sum(_FULL_LINE <= len(line) <= _LONGEST_LINE and line[-1] not in ".!?" for line in lines)
    return cut >= 2 and 3 * cut >= len(lines)


def tokenize(text: str, wrapped: Sequence[Range] = ()) -> Tokens:
    """Split a text. White space is no token.

    A line break ends a sentence, unless it follows a full line, and either lies within a `wrapped`
    range or is followed by lower case.
    """
    starts: list[int] = []
    ends: list[int] = []
    sentence_starts: list[int] = []
    new_sentence = True
    if len(_english().vocab) > _KNOWN_WORDS:
        _english.cache_clear()
    for token in _english()(SURROGATE.sub("\ufffd", text)):  # spaCy can't hash half a character
        if token.is_space:
            if token.is_sent_start or _ends_sentence(text, token.idx, token.text, wrapped):
                new_sentence = True
            continue
        if new_sentence or token.is_sent_start:
            sentence_starts.append(len(starts))
        new_sentence = False
        starts.append(token.idx)
        ends.append(token.idx + len(token))
    return Tokens(tuple(starts), tuple(ends), tuple(sentence_starts))


def _ends_sentence(text: str, at: int, space: str, wrapped: Sequence[Range]) -> bool:
    if space.count("\n") != 1:
        return "\n" in space
    is_full = at >= _FULL_LINE and "\n" not in text[at - _FULL_LINE : at]
    goes_on = text[at + len(space) : at + len(space) + 1].islower()
    return not (is_full and (goes_on or any(start < at < end for start, end in wrapped)))
