"""Noticing text that isn't English."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from corefer.corpus import Document
from corefer.exceptions import counted, warn
from corefer.text.lexicon import STOP_WORDS

_NAMED = 3  # documents in the warning
_FEWEST_LETTERS = 40
_ENGLISH_SHARE = 0.2  # of stop words, above which no model need be asked
_LEAST_CHANCE = 1e-4  # of English; the best language's own is low where it has close relatives
_SAMPLE = 2000  # characters of prose
_TELLING = frozenset(word for word in STOP_WORDS if len(word) > 2)
_WORD = re.compile(r"[^\W\d_]+")
_LINE = re.compile(rf"[^\n]{{1,{_SAMPLE}}}")


class Language(NamedTuple):
    """`code` is as in ISO 639. `sample` is the start of the prose that was judged."""

    code: str
    sample: str


def warn_if_not_english(documents: Iterable[Document]) -> None:
    """Give one warning for all the documents that are in another language."""
    warn_of_languages(in_other_languages(documents))


def in_other_languages(documents: Iterable[Document]) -> dict[str, str]:
    """The language's code for the id of each document that isn't in English."""
    return {
        document.id: language.code
        for document in documents
        if (language := other_language(_body_text(document)))
    }


def warn_of_languages(codes: dict[str, str]) -> None:
    if count := len(codes):
        first = (f"{id} ({code})" for id, code in islice(codes.items(), _NAMED))
        more = f" and {count - _NAMED:,} more" if count > _NAMED else ""
        warn(
            f"{counted(count, 'document')} {'is' if count == 1 else 'are'} not in"
            f" English: {', '.join(first)}{more}. The models know only English, so"
            " expect poor chains there."
        )


def other_language(text: str) -> Language | None:
    """None for English, and where too little is written to tell.

    Names, tables and code are in no language, so only lines of prose are judged.
    """
    prose = ""
    for line in _LINE.finditer(text):
        if _is_prose(line[0]) and len(prose := f"{prose} {line[0]}") > _SAMPLE:
            break
    words = _WORD.findall(prose.lower())
    english = sum(map(_TELLING.__contains__, words))
    if english >= _ENGLISH_SHARE * len(words) or _weight(words) < _FEWEST_LETTERS:
        return None
    ranked = _identifier().rank(prose)
    if dict(ranked)["en"] > _LEAST_CHANCE:
        return None
    return Language(ranked[0][0], " ".join(prose.split())[:40])


def _body_text(document: Document) -> str:
    ranges = document.message.body_parts if document.message else document.annotated
    if ranges is None:
        return document.text
    return " ".join(document.text[start:end] for start, end in ranges)


def _weight(words: Iterable[str]) -> int:
    """The length of words in letters. A Chinese, Japanese or Korean character counts as three."""
    return sum(len(word) * (3 if word[0] >= "\u3040" else 1) for word in words)


def _is_prose(line: str) -> bool:
    words = [word.strip(".,;:!?¿¡()\"'").replace("'", "") for word in line.split()]
    plain = sum(word[:1].isalpha() and not word[0].isupper() and _is_spelt(word) for word in words)
    if plain >= 3 and 2 * plain > len(words):
        return True
    return not line.isascii() and sum(c >= "\u3040" and c.isalpha() for c in line[:200]) > 4


def _is_spelt(word: str) -> bool:
    """Whether a word is all letters, or all outside ASCII: Indian scripts write vowels as marks."""
    return word.isalpha() or min(word) > "\x7f"


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
