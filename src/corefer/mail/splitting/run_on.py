"""Headers that lost their line ends, as in the plain text that Samsung's mail client writes."""

import re

from corefer.mail.splitting.vocabulary import LABEL, SEPARATOR, field_name, without_marks

_RULE = re.compile(r"--++ ?(?=[^\W\d_])")
_LABEL = re.compile(rf"(?<=\s)(?=(?-i:[^a-z\s])){LABEL.pattern}", re.IGNORECASE)
_LONGEST_FIELD = 2000  # characters
_LONGEST_SUBJECT = 8  # words; more are taken for the body, if nothing shows where the subject ends
_BODY_START = re.compile(r"(?<=\S)(?:\s{2,}(?=\S)| (?=(?:Hello|Hi|Hey|Dear|Good \w+)\b))")


def run_on_header(words: str, subject: str) -> list[int]:
    """The places at which a line's separators, fields and bodies start. Mostly there are none.

    `subject` is that of the email in which the line stands, or empty if that is unknown.
    """
    if words.count(":") < 3:
        return []
    cuts = _fields(words, 0, subject, is_flattened=False) if subject else []
    for rule in _RULE.finditer(words):
        if rule.start() >= max(cuts[-1:], default=0) and (
            found := SEPARATOR.match(words, rule.start())
        ):
            is_flattened = found[0].endswith("-")  # the first label touches the rule
            if fields := _fields(words, found.end(), subject, is_flattened=is_flattened):
                cuts += (rule.start(), *fields)
    return cuts


def _fields(words: str, start: int, subject: str, *, is_flattened: bool) -> list[int]:
    """Where each field from the sender's on starts, and then the body."""
    label = LABEL.match(words, start)
    if not label or field_name(label[1]) != "from":
        return []
    cuts = [start]
    while field_name(label[1]) != "subject":
        label = _LABEL.search(words, label.end(), label.end() + _LONGEST_FIELD)
        if not label or field_name(label[1]) == "from":
            return []
        cuts.append(label.start())
    rest = words[label.end() : label.end() + _LONGEST_FIELD]
    bare, known = without_marks(rest), " ".join(without_marks(subject).split())
    if known and bare.lower().startswith(known.lower()):
        return [*cuts, label.end() + len(rest) - len(bare) + len(known)]
    if not is_flattened:
        return []
    body = _BODY_START.search(rest, len(rest) - len(bare))
    if body and len(rest[: body.start()].split()) <= 2 * _LONGEST_SUBJECT:
        return [*cuts, label.end() + body.start()]
    return [*cuts, label.end()] if len(bare.split()) > _LONGEST_SUBJECT else cuts
