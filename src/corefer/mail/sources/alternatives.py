"""Choosing between two forms of one text, such as plain and HTML, so that no words are lost."""

import html
import re

_WORD = re.compile(r"[^\W_]++")
_MARKUP = re.compile(r"<(?:(head|style|script)\b.*?(?:</\1>|\Z)|[^<>]*+>)", re.I | re.DOTALL)
_GENERATED = re.compile(
    r"(?:https?://|mailto:|tel:|\[(?:cid|image):)[^\s\]]*+(?:[^\]\n]{0,99}+\])?"
    r"|^[> \t]*+(?:\d++|\w)[.)] ",
    re.MULTILINE,
)
_ABOUT_FORMAT = re.compile(
    r"html|mime|browser|rich.text|plain.text|formatted|view (?:this|it|the)|e?-?mail (?:client"
    r"|program|reader|software)",
    re.IGNORECASE,
)
_MOST_SEARCHED = 200_000  # characters for one text
_LONGEST_STUB = 600  # characters


def is_stub(text: str) -> bool:
    """Whether a text is empty, or may only say that the message is in another format."""
    return not text.strip() or (len(text) <= _LONGEST_STUB and bool(_ABOUT_FORMAT.search(text)))


def may_say_more(page: str, plain: str) -> bool:
    """Whether HTML may have words that its plain form lacks. It is faster than converting it."""
    tokens = set(html.unescape(_MARKUP.sub(" ", page)).split()).difference(plain.split())
    return bool(tokens) and bool(_lacking(" ".join(tokens), _letters(plain)))


def fuller(plain: str, rich: str) -> str:
    """Choose between the plain and the rich text of one email: plain, unless rich says more.

    Lines that only the plain text has are kept.
    """
    lacking = _lacking(rich, _letters(plain))
    if not lacking:
        return plain if plain.strip() else rich
    only_plain = lines_lacking(plain, rich)
    if not only_plain or (is_stub(plain) and is_stub("\n".join(only_plain))):
        return rich
    return plain if len(lacking) == len(rich.split()) == 1 else "\n".join([rich, *only_plain])


def lines_lacking(text: str, other: str) -> list[str]:
    """The lines of `text` that have a word which is nowhere in `other`."""
    letters = _letters(other)
    return [line for line in text.split("\n") if _lacking(line, letters)]


def _letters(text: str) -> tuple[set[str], str]:
    words = _WORD.findall(text.casefold())
    return set(words), "".join(words)


def _lacking(text: str, known: tuple[set[str], str]) -> list[str]:
    """The words of `text` that another text lacks, of which `known` has the words and letters.

    Markup and wrapping cut and join words, so a long one may be anywhere among the letters.
    """
    words, letters = known
    new = set(_WORD.findall(_GENERATED.sub(" ", text).casefold())) - words
    if len(new) * len(letters) > _MOST_SEARCHED:
        return list(new)
    return [word for word in new if len(word) < 5 or word not in letters]
