"""What the antecedent scorer is told of each mention, besides its anchor's vector.

A network that is fine-tuned on millions of words learns to compare spellings. One with a few
hundred thousand does not, and cannot where two mentions lie in different windows.
"""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefer.model.anchors import Span
from corefer.model.discourse import Discourse
from corefer.text.lexicon import DETERMINERS, NAME_PARTICLES, PRONOUNS, STOP_WORDS, word_set

ANCHOR, FIRST, LAST, SENTENCE, MESSAGE, QUOTATION = range(6)
"""The columns of `places`. QUOTATION counts the quotation marks before the anchor."""
HEAD, STEM, TEXT, NAME, INITIALS, CAPITALS, SPEAKER = range(7)
"""The columns of `keys`, which are checksums of strings, or 0 for none."""
CLOSED_WORDS = """
    a an another any each every no some the this that these those other both all such and or
    i me my mine myself we us our ours ourselves you your yours yourself yourselves
    he him his himself she her hers herself it its itself they them their theirs themselves
    who which there here one mr mrs ms miss
    """.split()  # noqa: SIM905
"""The words that the scorer knows as a mention's first word or its anchor. The order is stored."""
TRIGRAMS = 256

_WORDS, _NAME_WORDS = 8, 5  # those nearest to the anchor are compared
_NUMBERS = {word: number for number, word in enumerate(CLOSED_WORDS, 1)}
_QUOTES = word_set("\" “ ” `` ''")
_WITHIN_NAMES = NAME_PARTICLES | word_set("of for & - .")
_UNTELLING = STOP_WORDS | DETERMINERS | word_set("mr mrs ms dr")
_LETTERS = re.compile(r"[^\W_]+")


def mention_features(discourse: Discourse, spans: Sequence[Span]) -> dict[str, NDArray[Any]]:
    """The arrays that a network's graph may ask for, by name, with a row for each span."""
    anchors, firsts, lasts = np.array(spans, np.int64).reshape(-1, 3).T
    quotations = np.cumsum([word in _QUOTES for word in discourse.words])
    at_anchors = (
        column[anchors] for column in (discourse.sentences, discourse.documents, quotations)
    )
    described = [
        _describe(tuple(discourse.words[first : last + 1]), anchor - first)
        for anchor, first, last in spans
    ]
    speakers = [_key(discourse.speakers[span.anchor].lower()) for span in spans]
    closed, keys, words, names, spellings = zip(*described, strict=True)
    return {
        "places": np.column_stack((anchors, firsts, lasts, *at_anchors)),
        "closed_words": np.array(closed, np.int64),
        "keys": np.column_stack((np.array(keys, np.int64), speakers)),
        "words": np.array(words, np.int64),
        "names": np.array(names, np.int64),
        "spellings": np.frombuffer(b"".join(spellings), np.uint8).reshape(-1, TRIGRAMS).copy(),
    }


@lru_cache(20_000)
def _describe(
    phrase: tuple[str, ...], anchor: int
) -> tuple[tuple[int, int], list[int], list[int], list[int], bytes]:
    lowered = [word.lower().rstrip(".") for word in phrase]
    head = lowered[anchor]
    name = [word.lower() for word in _name_around(phrase, anchor) if word.lower() not in _UNTELLING]
    name = _LETTERS.findall(" ".join(name).partition("@")[0])
    nearest = sorted(range(len(phrase)), key=lambda at: abs(at - anchor))
    content = (word for at in nearest for word in _LETTERS.findall(lowered[at]))
    words = list(dict.fromkeys(word for word in content if word not in _UNTELLING))
    letters = "".join(_LETTERS.findall(phrase[anchor]))
    keys = (
        head,
        "" if head in PRONOUNS else head.removesuffix("s")[:5],
        "".join(_LETTERS.findall(" ".join(w for w in lowered if w not in ("the", "'s", "’s"))))
        or head,
        "".join(name),
        "".join(word[0] for word in name) if len(name) > 1 else "",
        letters.lower() if len(letters) > 1 and letters.isupper() else "",
    )
    spelling = bytearray(TRIGRAMS)
    for word in name or _LETTERS.findall(head.partition("@")[0]):
        edged = f"<{word[:40]}>"
        for at in range(len(edged) - 2):
            spelling[_key(edged[at : at + 3]) % TRIGRAMS] = 1
    return (
        (_NUMBERS.get(lowered[0], 0), _NUMBERS.get(head, 0)),
        list(map(_key, keys)),
        _keys(words, _WORDS),
        _keys(name[::-1], _NAME_WORDS),
        bytes(spelling),
    )


def _name_around(phrase: Sequence[str], anchor: int) -> Sequence[str]:
    """The run of capitalised words that holds a phrase's anchor, if that is capitalised."""
    if not phrase[anchor][:1].isupper() or phrase[anchor].lower() in _NUMBERS:
        return phrase[anchor : anchor + 1] if phrase[anchor] in ("US", "WHO") else ()
    edges = []
    for step in (-1, 1):
        edge = at = anchor
        while 0 <= (at := at + step) < len(phrase):
            if phrase[at][:1].isupper():
                edge = at
            elif phrase[at] not in _WITHIN_NAMES and (step < 0 or phrase[at] != "and"):
                break
        edges.append(edge)
    return phrase[edges[0] : edges[1] + 1]


@lru_cache(1 << 16)
def _key(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def _keys(words: list[str], count: int) -> list[int]:
    return [*map(_key, words[:count]), *[0] * (count - len(words))]
