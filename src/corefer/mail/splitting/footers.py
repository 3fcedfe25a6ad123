"""Footers: the privacy notices and advertisements that systems add. A signature is no footer."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate

from corefer.mail.splitting.lines import Line, is_rule

_LONGEST = 5000  # characters that are looked at, from the end
_WIDEST_GAP = 330  # characters between two phrases of one footer, or after its last
_FEWEST_PHRASES = 3  # in a notice; a person may write "this message is confidential" once

_TRIGGERS = (
    "confiden",
    "intended",
    "in error",
    "subscri",
    "mailing list",
    "yahoo",
    "virus",
    "free",
    "msn",
    "outlook for",
    "hotmail",
    "responsib",
    "receiving this",
)
_MAIL = r"(?:e ?-? ?mail|message|communication|transmission|transmittal|electronic|correspondence)"
_NOTICE = (
    rf"(?:this|the (?:preceding|above)) (?:internet )?{_MAIL}\b[^?!]{{0,110}}?\b(?:confidential"
    r"|intended|privileged|property of|private|scanned|checked for)"
    r"|(?:the |this )?(?:information|contents?) (?:contained|transmitted|(?:in|of) this)\b"
    r"|if you are not (?:the|an|a) (?:intended|named|addressee|designated)"
    rf"|if you (?:have )?received? this (?:{_MAIL} ){{0,2}}(?:in error|by mistake)"
    r"|confidentiality (?:notice|note|footer|statement)|privileged ?/ ?confidential"
    r"|is not responsible for any"
)
_ADVERTISEMENT = (
    r"do you yahoo|get your (?:own )?(?:free|private)|get outlook for|(?:join|send and receive) "
    r"(?:the world|hotmail)|msn (?:photos|messenger)|chat with friends online|yahoo ?! groups"
    r"|your use of yahoo"
    r"|to unsubscribe(?=[^?]{0,160}?(?:@|http|click|visit|reply|send|e-?mail|link|here))"
    r"|you (?:are )?receiv(?:ed|ing) this (?:\S+ ){0,3}because"
    r"|you are (?:currently )?subscribed"
    r"|[^\n]{1,60}? mailing list ?\n(?=[^\n]{0,80}?(?:@|http|\sat\s\S+\.\w))"
)
_WORDS = (
    r"confidential|privileged|intended|recipient|addressee|in error|by mistake|prohibited|delete"
    r"|notify|disclos|distribut|unauthori[sz]ed|liabil|virus|solicit|attachments?|sender|guarantee"
    r"|copies|copying|\bmonitor|\boffer\b|responsib|legal|unsubscribe|listinfo|yahoo|contract"
)
_PHRASE = re.compile(
    rf"\b(?=[tpci])(?P<notice>{_NOTICE})|^(?P<advertisement>{_ADVERTISEMENT})|{_WORDS}".replace(
        " ", r"\s"
    ),
    re.MULTILINE,
)
_ADVERTISING = re.compile(rf"\n(?:{_ADVERTISEMENT})".replace(" ", r"\s"))
# People write "confidential" and "please notify" too. Lawyers add one of these.
_LEGAL = re.compile(
    r"intended|recipient|addressee|in\serror|by\smistake|prohibited|unauthori|liabil|virus|solicit"
    r"|guarantee|responsib|privileged|sender"
)
_BOILERPLATE = re.compile(
    rf"(?:\b(?=[tpci])(?:{_NOTICE})|^(?P<advertisement>[>\t\x20]*+(?:{_ADVERTISEMENT})))".replace(
        " ", r"\s"
    )
    + r"(?:[^\n]|\n(?![> \t]*+\n)){0,2000}+",
    re.IGNORECASE | re.MULTILINE,
)
_NO_LETTERS = re.compile(r"[\W_]+")
_HEADING = re.compile(
    r"\W*+(?:(?:legal|important|confidential\w*+|privacy|e ?-? ?mail|internet|disclaimer|notice"
    r"|warning|note|statement|of|footer)\W*+){1,5}+",
    re.IGNORECASE,
)


def footer_start(lines: list[Line]) -> int | None:
    """The line at which the footer of one message's lines begins."""
    first, size = len(lines), 0
    while first > 0 and size < _LONGEST:
        first -= 1
        size += len(lines[first].words) + 1
    texts = [line.words[-_LONGEST:].lower() for line in lines[first:]]
    if not any(map("\n".join(texts).__contains__, _TRIGGERS)):
        return None
    texts = ["" if is_rule(text) else text for text in texts]
    tail = "\n".join(texts) + "\n"
    begin = _first_phrase(tail)
    if begin is None:
        return None
    number = first + bisect_right(list(accumulate(len(text) + 1 for text in texts)), begin)
    while number > 0 and _runs_on(lines[number - 1].words, lines[number].words):
        number -= 1
    for above in range(number - 1, max(number - 8, -1), -1):
        words = lines[above].words
        if words and not (is_rule(words) or _HEADING.fullmatch(words[:200])):
            break
        number = above if words else number
    return number


def without_boilerplate(text: str, original: str) -> str:
    """A quoted text with blank lines for the notices and advertisements that it got later.

    One that the `original` has too stays, as somebody may have written into it.
    """
    if not any(map(text.lower().__contains__, _TRIGGERS)):
        return text
    known = _letters(original)
    seen = set()

    def unless_known(paragraph: re.Match[str]) -> str:
        opening = _letters(paragraph[0])[:40]
        is_boilerplate = paragraph["advertisement"] or _LEGAL.search(paragraph[0].lower())
        if is_boilerplate and (opening in seen or opening not in known):
            return "\n" * paragraph[0].count("\n")
        seen.add(opening)
        return paragraph[0]

    return _BOILERPLATE.sub(unless_known, text)


def _letters(text: str) -> str:
    return _NO_LETTERS.sub("", text.lower())


@lru_cache(maxsize=500)  # each later email of a thread quotes the same ending
def _first_phrase(tail: str) -> int | None:
    """The earliest opening phrase from which a footer's phrases run on to the end."""
    if not (_LEGAL.search(tail) or _ADVERTISING.search(f"\n{tail}")):
        return None  # and much sooner than `_PHRASE` would tell
    begin, reach, count = None, len(tail), 0
    for phrase in reversed(list(_PHRASE.finditer(tail))):
        if reach - phrase.end() > _WIDEST_GAP:
            break
        reach, count = phrase.start(), count + 1
        is_notice = phrase["notice"] and count >= _FEWEST_PHRASES and _LEGAL.search(tail, reach)
        if phrase["advertisement"] or is_notice:
            begin = phrase.start()
    return begin


def _runs_on(above: str, words: str) -> bool:
    """Whether a line goes on with the sentence of the line above."""
    return 50 <= len(above) <= 100 and above[-1].isalpha() and words[0].islower()
