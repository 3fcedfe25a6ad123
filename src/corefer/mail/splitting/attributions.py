"""Attribution lines: `On Monday, 3 May 2021 at 10:00, Ann Lee <ann@mill.example> wrote:`."""

import re

from corefer.corpus import Range
from corefer.mail.languages import any_of
from corefer.mail.splitting.lines import Line, is_rule, joined, next_written
from corefer.mail.splitting.translated import read_translated
from corefer.mail.splitting.vocabulary import ADDRESS, STAMP, TIME, VERB, YEAR, is_name

_LONGEST = 300  # characters
_MOST_LINES = 5
_OPENING = re.compile(rf"-*+ ?{any_of('openings')}\b")
_DATE_FIRST = re.compile(r"(?:\w{2,9}\.?,? )?\d")
ENDINGS = (":", "wrote", "writes", ">>>", "<<<", "--", "\uff1a", "\u202c", "\u200f")
_SENTENCE_START = re.compile(r"(?:As|And|But|When|What|Then|Here|This|Like|Since|Because) ")


def attribution_start(lines: list[Line], last: int, floor: int) -> int | None:
    """The first line, from `floor` on, of an attribution. The line `last` has one of `ENDINGS`."""
    following = next_written(lines, last, 6)
    depth = lines[following].depth if following is not None else 0
    if lines[last].words.endswith("--") and not _is_ruled(lines, last, floor):
        return None
    found = None
    for first in range(last, max(last - _MOST_LINES, floor - 1), -1):
        words = joined(lines[first : last + 1])
        if not lines[first].words and first > floor and _is_left_open(lines, first):
            continue
        if not lines[first].words or len(words) > _LONGEST:
            break
        is_quoting = depth > lines[first].depth
        translated = read_translated(words) if found is None else None
        if translated and (is_quoting or translated.is_certain):
            return first - (first > floor and _is_name_above(lines, first))
        is_opening = _OPENING.match(words) or (_DATE_FIRST.match(words) and YEAR.search(words[:30]))
        if first < last and not any(map(str.isdigit, lines[first].words)):
            is_opening = None  # "On it." may be the whole reply
        if is_opening and _is_dated_attribution(words, is_quoting):
            if _OPENING.match(words):
                return first
            found = first
        elif found is None and _is_bare_attribution(words, is_quoting):
            found = first
        elif found is not None and lines[first].words.endswith("<"):
            found = first  # the address went to a line of its own
    if found is not None and found > floor and _is_name_above(lines, found):
        return found - 1
    return found


def _is_ruled(lines: list[Line], last: int, floor: int) -> bool:
    """Zoho and Android write an attribution between two short rules."""
    if is_rule(lines[last].words) or lines[last].words == "--":
        return False
    return any(line.words.startswith("--") for line in lines[max(floor, last - 2) : last + 1])


def _is_left_open(lines: list[Line], blank: int) -> bool:
    """The `>` that ends an address can be wrapped to a line of its own, and look like quoting."""
    above = lines[blank - 1].words
    return lines[blank].depth > 0 and "@" in above and ">" not in above.rpartition("@")[2]


def _is_dated_attribution(words: str, is_quoting: bool) -> bool:
    """A sentence can start with "On" and end in "wrote:". It seldom has a time or an address."""
    has_time, has_address = bool(TIME.search(words)), bool(ADDRESS.search(words))
    has_date = has_time or bool(YEAR.search(words))
    if verb := VERB.search(words):
        is_whole = is_name(words[verb.end() :]) and not re.search(r"[a-z]{5}[.!?] [A-Z]", words)
        is_marked = is_quoting or has_address or (has_time and words.endswith("--"))
        return is_whole and (is_marked or (has_time and _ends_in_name(words)))
    if words.startswith("Quoting"):
        return has_address or (is_quoting and is_name(words))
    return has_date and has_address and has_time and words.rstrip(": ").endswith((">", ")"))


def _ends_in_name(words: str) -> bool:
    author, _ = read_attribution(words)
    name = words[slice(*author)]
    return is_name(name) or len(name.split()) == 1


def _is_bare_attribution(words: str, is_quoting: bool) -> bool:
    if words.endswith((">>>", "<<<")):
        stamp = STAMP.search(words)
        return bool(stamp and stamp.start())
    if not (verb := VERB.search(words)):
        return False
    author = words[: verb.start()].lstrip("- ")
    if _SENTENCE_START.match(author):
        return False
    if not author or not is_name(author) or not is_name(_dateless(words[verb.end() :])):
        return False
    return is_quoting or bool(ADDRESS.search(author)) or words.startswith("--")


def _dateless(words: str) -> str:
    return "" if YEAR.search(words) else words


def _is_name_above(lines: list[Line], first: int) -> bool:
    """Supercite and Yahoo put the author on the line before the verb's."""
    above = lines[first - 1]
    is_headless = lines[first].words.startswith(("on ", "<"))
    return is_headless and bool(above.words) and is_name(above.words)


_AFTER_DATE = re.compile(rf"(?:[\s,]|(?:Uhr|{any_of('links')}|\w++ \w++ Time)(?=[\s,]))*+")
_BEFORE_DATE = re.compile(rf"(?:\s{any_of('links')})++\s(?!\S++\.\w)")
_OFFSET = re.compile(r" [+-] ?\d{4}\b")
_LEAD = re.compile(r"[-<>\s]*+")


def read_attribution(words: str) -> tuple[Range, Range | None]:
    """Where an attribution has its author and its date."""
    if translated := read_translated(words):
        return translated.author, translated.date
    lead = _OPENING.match(words) or (_LEAD.match(words) if words[:2] in ("--", "<<") else None)
    start, end = lead.end() if lead else 0, len(words.rstrip("<>:\uff1a- "))
    if words.rstrip(": ").endswith(">") and not words.endswith(">>>"):
        end += 1
    verb = VERB.search(words)
    before = words.find("<", start) if "<" in words[start:] else end
    first = YEAR.search(words, start) or TIME.search(words, start)
    if first is None:
        comma = words.find(",", start, before) if words.startswith("On ") else -1
        return (max(start, comma + 1), verb.start() if verb else end), None
    is_date_first = bool(lead and _OPENING.match(words)) or bool(_DATE_FIRST.match(words))
    if not is_date_first:
        on = _BEFORE_DATE.search(words, start, first.start())
        date_start = on.end() if on else first.start()
        author_end = min(on.start() if on else date_start, verb.start() if verb else end)
        date_end = verb.start() if verb and verb.start() > date_start else end
        return (start, author_end), (date_start, date_end)
    marks = (YEAR.search(words, start, before), TIME.search(words, start, before), first)
    date_end = max(mark.end() for mark in marks if mark)
    if offset := _OFFSET.match(words, date_end):
        date_end = offset.end()
    skipped = _AFTER_DATE.match(words, date_end)
    author = (skipped.end() if skipped else date_end, verb.start() if verb else end)
    if verb and not words[slice(*author)].strip(" ,"):
        author = verb.end(), end
    return author, (start, date_end)
