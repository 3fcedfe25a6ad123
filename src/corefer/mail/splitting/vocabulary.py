"""The words and date forms that mail clients write in headers.

Each pattern also fits text that has a space between all tokens, as annotated corpora do.
"""

import re
from functools import lru_cache

_LABELS = {
    "from": "from author von de van fra från od da от",
    "to": "to an à pour aan til till do para a кому",
    "cc": "cc kopie kopi kopia dw копия",
    "bcc": "bcc cci",
    "date": "date sent datum gesendet envoyé verzonden sendt skickat dato wysłano data enviado"
    " fecha inviato дата отправлено",
    "subject": "subject subj betreff objet sujet onderwerp emne ämne temat asunto assunto oggetto"
    " předmět тема",
    "other": "importance sensitivity priority attachments received references organization sender"
    " newsgroups precedence encoding",
}
_NAMES = {label: name for name, labels in _LABELS.items() for label in labels.split()}
_NAMES |= {"enviadoel": "date", "откого": "from", "sentby": "sent-by"}
_NAMES |= {f"x-{name}": f"x-{name}" for name in ("from", "to", "cc", "bcc")}
_PREFIXES = "x|mime|content|message|reply|return|in|list|thread|user|delivered|full|resent|accept"

LABEL = re.compile(
    rf"\*?({'|'.join(label for label in _NAMES if '-' not in label)}|sent by|enviado el|от кого"
    rf"|(?:{_PREFIXES})(?: ?- ?\w{{1,30}}+){{1,5}}+)[ \xa0]?\*?:(?:\*(?!\*))?",
    re.IGNORECASE,
)
"""A field's label, at the start of a line."""

INNER_LABEL = re.compile(r"(?<=\s)\*?(To|[Cc][Cc]|[Bb]cc|Subject|From|Sent(?: by)?|Date) ?:\*?")
"""A label within a line, where Lotus Notes and flattened HTML put them."""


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
    rf"(?:(?<!\d)\d{{1,2}} ?[:h] ?|kl\. \d\d?\.)\d\d(?!\d)(?: ?: ?\d\d)?{_HALF}?{_ZONE}{{0,2}}"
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
