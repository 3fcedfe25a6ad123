"""The lines with which a mail client announces another message."""

import re

from corefer.mail.splitting.lines import Line, joined
from corefer.mail.splitting.vocabulary import SEPARATOR, STAMP, YEAR

FORWARDED_BY = re.compile(r"(?:-[- ]*+)?Forwarded by (?=\S)")
MESSAGE_FROM = re.compile(r"-[- ]*+(?:(?:Forwarded|Original) m|M)essage from ")
_UNRULED = ("Original Message", "Original Appointment")
_BANNER_REST = re.compile(r"(?:on\b|[AP]?M\b|[-\d/:.= ])*+")


def is_separator(words: str) -> bool:
    """Whether a line begins with `-----Original Message-----` or the like.

    A field may follow on the same line. Without a rule, the capitals must be a mail client's.
    """
    if words[:3] == "On " or not (found := SEPARATOR.match(words)):
        return False
    if found["rule"] and found["end"].strip():
        return True
    rest = words[found.end() :]
    is_whole = not rest or rest.startswith("From")
    is_forward = found["forward"] and not words[0].islower()
    return is_whole and bool(found["rule"] or is_forward or words.startswith(_UNRULED))


def banner_end(lines: list[Line], first: int) -> int | None:
    """The last line of a `Forwarded by` or `Message from` banner that starts at `first`."""
    words = lines[first].words
    if not (FORWARDED_BY.match(words) or MESSAGE_FROM.match(words)):
        return None
    last = first
    while last + 1 < min(len(lines), first + 4) and (following := lines[last + 1].words):
        so_far = joined(lines[first : last + 1])
        is_open = words[0] == "-" and not so_far.endswith("-") and following.endswith("--")
        if not (is_open or _BANNER_REST.fullmatch(following)):
            break
        if STAMP.search(so_far) and STAMP.search(following):
            break
        last += 1
    return last if words[0] == "-" or YEAR.search(joined(lines[first : last + 1])) else None
