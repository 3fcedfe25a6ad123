"""Attributions in other languages than English, whose date, author and verb come in any order."""

import re
from itertools import pairwise
from typing import NamedTuple

from corefer.corpus import Range
from corefer.mail.dates import find_date, with_plain_spaces
from corefer.mail.languages import LANGUAGES, any_of, words_in
from corefer.mail.splitting.vocabulary import ADDRESS, COLONS, VERB, is_name

_ENGLISH = re.compile(rf"[-\s]*+(?:{LANGUAGES['English'].openings})\b")
_SIGNS = rf"[-\s,«»\uff0c\u3001\u060c{COLONS}]"
# Links that are also names or initials, such as "O" and "La", have a capital there.
_LINK = rf"(?:{any_of('links')}|Uhr)(?![A-Za-z\xc0-\u06ff'’.@])"
_BEFORE_AUTHOR = re.compile(rf"(?:{_SIGNS}|\)|\.(?= )|{_LINK})*+")
_AFTER_AUTHOR = re.compile(rf"(?:{_SIGNS}|\(|(?<![^\s>]){_LINK})*+$")
_OPENING = re.compile(rf"{any_of('openings')}(?![A-Za-z])")
_LINKS = frozenset(word for words in words_in("links") for word in words.split())
_TOKEN = re.compile(rf"\w[^\s,()\uff0c\u3001\u060c{COLONS}]*+")


class Translated(NamedTuple):
    """`is_certain`: it has so many parts of an attribution that no quote marks need follow."""

    author: Range
    date: Range
    is_certain: bool


def read_translated(words: str) -> Translated | None:
    """Read a line that has a day with its time, one author, and else only a client's own words."""
    if "wrote" in words or _ENGLISH.match(words):
        return None
    text = with_plain_spaces(words)
    if not text.rstrip().endswith((*COLONS, "--")):
        return None
    if not (date := find_date(text)):
        return None
    verbs = [v.span() for v in VERB.finditer(text) if v.end() <= date[0] or v.start() >= date[1]]
    edges = [0, *(edge for part in sorted([date, *verbs]) for edge in part), len(text)]
    stretches = list(pairwise(edges))[::2]
    lead = next(stretch for stretch in stretches if stretch[1] == date[0])
    weekday = _weekday_start(text, *lead)
    stretches[stretches.index(lead)] = lead[0], weekday
    named = [author for stretch in stretches if (author := _trimmed(text, *stretch))]
    if len(named) != 1:
        return None
    name = text[slice(*named[0])]
    has_address = bool(ADDRESS.search(name))
    if not (verbs or has_address) or name.count("<") != name.count(">") or not is_name(name):
        return None
    is_certain = name.endswith(">") or (bool(verbs) and (has_address or not name.islower()))
    opening = _OPENING.match(text, _trimmed_start(text, weekday))
    start = _trimmed_start(text, opening.end() if opening else weekday)
    return Translated(named[0], (min(start, date[0]), date[1]), is_certain)


def _weekday_start(text: str, start: int, end: int) -> int:
    """Where the words before a date start that are no author's: an opening, links, a weekday."""
    tokens = list(_TOKEN.finditer(text, start, end))
    if (closed := text.rfind(">", start, end)) >= 0:
        tokens = list(_TOKEN.finditer(text, start := closed + 1, end))
    elif opening := _OPENING.match(text, _trimmed_start(text, start), end):
        tokens = list(_TOKEN.finditer(text, opening.end(), end))
    others = [token[0] for token in tokens if token[0] not in _LINKS]
    return start if len(others) <= 1 and not any("@" in word for word in others) else end


def _trimmed_start(text: str, start: int) -> int:
    skipped = _BEFORE_AUTHOR.match(text, start)
    return skipped.end() if skipped else start


def _trimmed(text: str, start: int, end: int) -> Range | None:
    """A stretch without the signs and links at its ends, if it has more than those."""
    start = min(_trimmed_start(text, start), end)
    after = _AFTER_AUTHOR.search(text, start, end)
    end = after.start() if after else end
    return (start, end) if any(map(str.isalpha, text[start:end])) else None
