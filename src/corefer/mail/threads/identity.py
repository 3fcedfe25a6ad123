"""Which copies are one message? Each is compared with a few candidates, never with all."""

import math
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from corefer.mail.threads.buckets import Buckets, digest
from corefer.mail.threads.copies import Copy
from corefer.mail.threads.fingerprints import SHINGLE, names_of, share_within, shingles

_OPENING = 48  # characters of a body's words by which its copies are found
_FEW_WORDS = 8  # fewer, such as "Thanks, Ann", identify no message without its sender and time
_DISTINCTIVE = 25  # words that identify a message even where its sender has another name
_LONGEST_SIGNATURE = 150  # words
_SAME_TEXT, _SHARED_TEXT = 0.9, 0.6
_DAY = 86_400  # seconds
_ZONES = 26 * 3600
DRIFT = 150  # seconds by which the clocks of sender and reader may differ


@dataclass(eq=False, slots=True)
class Original:
    """A message, once. `copy` is the stored one, else the fullest that was quoted."""

    copy: Copy


class Originals:
    """The copies that stand for a message, indexed by their opening words and by sender and day.

    They are known by number, and `load` gives the copy for one.
    """

    def __init__(self, database: sqlite3.Connection, load: Callable[[int], Copy]) -> None:
        self._index = Buckets(database, "originals", "copy", "words", "earliest", "latest")
        self._load = load

    def add(self, number: int, copy: Copy) -> None:
        if not copy.is_banner:
            self._index.add(_keys(copy, (0,)), number, digest(copy.fingerprint.words), *_span(copy))

    def matches(self, copy: Copy) -> list[int]:
        """The messages that this could be a copy of, best first."""
        if copy.is_banner:
            return []
        start, end = _span(copy)
        candidates = {
            number: words
            for key in _keys(copy, (0, -1, 1))
            for number, words, earliest, latest in self._index.latest(key)
            if earliest - _ZONES <= end and start <= latest + _ZONES
        }
        words_digest = digest(copy.fingerprint.words)
        equal = [number for number, words in candidates.items() if words == words_digest]
        return self._ranked(copy, equal) or self._ranked(copy, candidates)

    def _ranked(self, copy: Copy, candidates: Iterable[int]) -> list[int]:
        scored = [(likeness(copy, self._load(number)), number) for number in candidates]
        return [number for score, number in sorted(scored, key=lambda s: -s[0]) if score]


def _span(copy: Copy) -> tuple[float, float]:
    """The earliest and the latest time at which it may have been sent."""
    seconds = [moment.timestamp() for moment in copy.moments]
    return min(seconds, default=-math.inf), max(seconds, default=math.inf)


def _keys(copy: Copy, days: tuple[int, ...]) -> Iterator[int]:
    words, _, sender = copy.fingerprint
    if words:
        yield digest(words[:_OPENING])
    dates = [int(moment.timestamp() // _DAY) for moment in copy.moments]
    yield from map(sum, product(dates, _sender_keys(sender), days))


@lru_cache(maxsize=5_000)
def _sender_keys(sender: frozenset[str]) -> list[int]:
    return [digest("from", name) // 2 for name in sorted(sender)[:4]]  # with room for the day


def likeness(a: Copy, b: Copy) -> float:
    """0 for two messages. For two copies of one, more the better they agree.

    This ties threads together, so what says too little, such as a banner, matches nothing.
    """
    gap = _gap(a, b)
    if a.is_banner or (gap is not None and gap > _ZONES):
        return 0
    ours, theirs = a.fingerprint, b.fingerprint
    drift = None if gap is None else drift_of(a, b)
    is_same_time = drift is not None and drift <= DRIFT
    is_same_sender = not ours.sender.isdisjoint(theirs.sender)
    is_other_sender = bool(ours.sender and theirs.sender) and not is_same_sender
    subjects = sorted((ours.subject, theirs.subject), key=len)
    is_other_subject = not subjects[1].startswith(subjects[0])
    short, long = sorted((ours.words, theirs.words), key=len)
    size = short.count(" ") + 1
    if size < _FEW_WORDS:
        share = float(f" {short} " in f" {long} " if short else not long)
        is_named = bool(subjects[0]) or (size > 1 and drift is not None and drift < 60)
        is_known = (is_same_sender and is_same_time) or (
            gap is None and not is_other_sender and short == long != ""
        )
        is_same = share > 0 and is_named and is_known and not is_other_subject
    elif gap is not None and not is_same_time and (is_other_subject or is_other_sender):
        return 0
    else:
        share = 1.0 if short in long else share_within(shingles(short), shingles(long))
        if is_same_time:
            is_same = share >= (_SAME_TEXT if is_other_sender else _SHARED_TEXT)
        else:  # much of a short text may be its signature
            is_telling = size >= _DISTINCTIVE or (
                len(short) >= _SHARED_TEXT * len(long) and not is_other_sender
            )
            is_same = share >= _SAME_TEXT and is_telling
        if is_same and short != long:
            is_same = _is_more_than_a_template(a, b, is_same_time and not is_other_subject)
    if not (is_same and _has_same_readers(a, b)):
        return 0
    timing = 2 - (drift or 0) / DRIFT + (gap == drift) / 2 if is_same_time else 0
    agreements = (short == long, is_same_sender, not is_other_subject, _is_quoted_by_reader(a, b))
    return 4 * share + sum(agreements) + timing


def _is_more_than_a_template(a: Copy, b: Copy, do_headers_agree: bool) -> bool:
    """Whether two similar copies share more than boilerplate, and so may be one message.

    Two short notes share a long signature, and two days' reports all but their figures.
    """
    short, long = sorted((a.fingerprint.words, b.fingerprint.words), key=len)
    if _has_other_words(short, long) and _has_other_words(long, short):
        opens_alike = _opening(short) in long or _opening(long) in short
        return do_headers_agree and (opens_alike or short.count(" ") > _LONGEST_SIGNATURE)
    return do_headers_agree or not long.endswith(short)


def _has_other_words(words: str, other: str) -> bool:
    """Whether `words` has a word or number that `other` lacks.

    Wrapping may break a word in two, or join two, so a long one may be part of another.
    """
    new, letters = set(words.split()).difference(other.split()), other.replace(" ", "")
    return any(word.isdecimal() or word not in letters for word in new)


def _opening(words: str) -> str:
    return " ".join(words.split(maxsplit=SHINGLE)[:SHINGLE])


def _is_quoted_by_reader(quoted: Copy, original: Copy) -> bool:
    """Whether the person who quotes a message was a recipient of `original`.

    Of the copies of a form letter, an answer quotes the one that its writer got.
    """
    writer = quoted.writer
    return any(p.address and p.address.lower() in writer for p in original.message.recipients[:50])


def _gap(a: Copy, b: Copy) -> float | None:
    """Seconds between the two, under the readings of their dates that agree best."""
    return min(
        (abs((x - y).total_seconds()) for x, y in product(a.moments, b.moments)), default=None
    )


def drift_of(a: Copy, b: Copy) -> float:
    """Seconds between two copies' dates, less whole half hours: a quoted date has no known zone."""
    gap = _gap(a, b)
    return math.inf if gap is None or gap > _ZONES else abs((gap + 900) % 1800 - 900)


def _has_same_readers(a: Copy, b: Copy) -> bool:
    """Whether two copies may have a recipient in common.

    A form letter goes to many people in one minute, and each is a message.
    """
    if not (a.message.recipients and b.message.recipients):
        return True
    ours, theirs = names_of(a.message.recipients[:50]), names_of(b.message.recipients[:50])
    if not (ours and theirs) or not ours.isdisjoint(theirs):
        return True
    return any(x in y or y in x for x, y in product(ours, theirs) if min(len(x), len(y)) > 3)
