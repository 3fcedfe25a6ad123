"""The words and date forms that mail clients write in headers.

Each pattern also fits text that has a space between all tokens, as annotated corpora do.
"""

import re
from functools import lru_cache

from corefer.mail.languages import any_of, words_in

_COLUMNS = {"from": ("sender",), "date": ("date", "sent")}
_OTHER = "importance sensitivity priority attachments received references organization sender"
_LABELS = {
    label: name
    for name in ("from", "to", "cc", "bcc", "date", "subject")
    for label in words_in(*_COLUMNS.get(name, (name,)))
} | dict.fromkeys(f"{_OTHER} newsgroups precedence encoding".split(), "other")
_LABELS["sent by"] = "sent-by"
_NAMES = {label.replace(" ", ""): name for label, name in _LABELS.items()}
_NAMES |= {f"x-{name}": f"x-{name}" for name in ("from", "to", "cc", "bcc")}
_PREFIXES = "x|mime|content|message|reply|return|in|list|thread|user|delivered|full|resent|accept"

COLONS = ":\uff1a"

LABEL = re.compile(
    rf"\*?(?=[^{COLONS}]{{1,200}}+[{COLONS}])({'|'.join(map(re.escape, _LABELS))}"
    rf"|(?:{_PREFIXES})(?: ?- ?\w{{1,30}}+){{1,5}}+)[ \xa0\u202f]?\*?[{COLONS}](?:\*(?!\*))?",
    re.IGNORECASE,
)
"""A field's label, at the start of a line."""

INNER_LABEL = re.compile(r"(?<=\s)\*?(To|[Cc][Cc]|[Bb]cc|Subject|From|Sent(?: by)?|Date) ?:\*?")
"""A label within a line, where Lotus Notes and flattened HTML put them."""


def _garbled(pattern: str) -> str:
    """The pattern, allowing for Latin letters with accents to come out of a gateway as any two."""
    return re.sub("['\xc0-\u017f]", r"\\S{1,2}", pattern)


SEPARATOR = re.compile(
    rf"(?P<rule>[-_=*\u2010][-_=*\u2010 ]*+)?(?:(?P<forward>{any_of('forward')})"
    rf"|original e ?-? ?mail|{_garbled(any_of('separators'))})"
    rf"(?: processed by \S++)?(?: follows)?(?P<end>[-_=*\u2010\xa0 {COLONS}]*+)",
    re.IGNORECASE,
)
"""`-----Original Message-----` and the like, with or without the rules."""

_MARK = rf"{any_of('replies')} ?(?:\[\d++\])? ?[{COLONS}]"
_TAG = r"\[[^\[\]\d]{1,40}+\]"
_REPLY = re.compile(rf"\s*+(?:{_TAG}\s*+){{0,5}}{_MARK}", re.IGNORECASE)

TAG = re.compile(rf"{_TAG}\s*+")
"""What a list or a gateway adds to a subject, such as `[EXTERNAL]`."""

_SUBJECT_MARKS = re.compile(rf"(?:\s*+(?:{_MARK}|{_TAG})){{0,50}}\s*+", re.IGNORECASE)


def is_reply(subject: str | None) -> bool:
    """Whether a subject is that of a reply or a forward."""
    return _REPLY.match(subject or "") is not None


def without_marks(subject: str) -> str:
    """A subject without the `Re:`, `Fwd:` and tags before it."""
    return _SUBJECT_MARKS.sub("", subject, count=1)


@lru_cache(maxsize=1_000)
def field_name(label: str) -> str:
    return _NAMES.get(label.lower().replace(" ", ""), "other")


_DAY = r"\d{1,4} ?[/.-] ?\d{1,2} ?[/.-] ?\d{2,4}"
_CLOCK = r"\d{1,2} ?[:.h] ?\d\d(?: ?: ?\d\d)?"
_HALF = r"(?:\s{0,9}[AaPp]\.?[Mm]\b\.?)"
_ZONE = (
    r"(?:\s{0,3}(?:(?:GMT|UTC)? ?[+-] ?\d\d ?:? ?\d\d|(?:GMT|UTC)[+-]\d\d?(?::\d\d)?\b"
    r"|\( ?[A-Z]{3,4} ?\)|[A-Z]{2,3}T\b|UTC\b))"
)

TIME = re.compile(
    rf"(?:(?<!\d)\d{{1,2}} ?[:h] ?|(?:kl\.|klo|pukul) \d\d?\.)\d\d(?!\d)"
    rf"(?: ?: ?\d\d)?{_HALF}?{_ZONE}{{0,2}}"
)
YEAR = re.compile(rf"(?<!\d)(?:(?:19|20)\d\d(?!\d)|{_DAY})")
STAMP = re.compile(
    rf"(?<![\d/]){_DAY}(?:\s{{1,300}}+{_CLOCK}{_HALF}?(?:{_ZONE}|\s[A-Z][A-Z0-9]{{2,3}}$)?)"
)
"""A date in figures with its time, as Lotus Notes and GroupWise write it."""

PRINTED_STAMP = re.compile(
    rf"(?<=>)\s{{1,80}}+((?:[A-Z][a-z]{{2}}, )?(?:[A-Z][a-z]{{2,8}} \d\d?,|\d\d? [A-Z][a-z]{{2,8}})"
    rf" \d{{4}}(?: at|,) {_CLOCK}{_HALF}?)$"
)
"""The date after the sender's address, in a thread that was copied from Gmail's print view."""

ADDRESS = re.compile(r"\w ?@ ?\w|\w at [\w-]{1,63}+\.\w")

VERB = re.compile(
    rf"(?<![A-Za-z\xc0-\u052f]){_garbled(any_of('verbs'))}(?: ?\(a\))?(?![A-Za-z\xc0-\u052f\d_])"
    r"|(?=[\u3040-\ud7ff])" + any_of("verbs")
)
"""An attribution's verb. In East Asian scripts, no space need part it from the author."""

_NAME_WORD = re.compile(r"[\W\d_]*+[^\W\d_]")
_PARTICLES = frozenset(("de", "der", "van", "von", "la", "le", "via", "at", "on", "you"))


def is_name(words: str) -> bool:
    """Whether words could name somebody: few, and capitalised but for an address."""
    before_address = re.split(r"[<(\[]", words, maxsplit=1)[0]
    parts = [word for word in before_address.split() if _NAME_WORD.match(word)]
    lower = [w for w in parts if w.islower() and w not in _PARTICLES and not ADDRESS.search(w)]
    is_address = len(parts) <= 7 and ADDRESS.search(before_address) and " at " not in before_address
    return len(parts) <= 7 and len(lower) <= (4 if is_address and " @ " in words else 1)
