"""What the linker keeps of one message: for each mention its wording, place and meaning."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from corefer.corpus import Document, Mention, Message, Participant, Range
from corefer.model.reading import Vectors
from corefer.resolvers.mail.forms import Form, form_of
from corefer.text.lexicon import FIRST_PLURAL, FIRST_SINGULAR, SECOND_PERSON, word_set

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]


class Sort(IntEnum):
    """What a node of a thread is. They are placed in this order, the surest first."""

    PERSON = 0
    FULL_NAME = 1
    NAME = 2
    GROUP = 3
    PHRASE = 4
    EVERYONE = 5
    ME = 6
    YOU = 7
    HE = 8
    IT = 9
    THEY = 10
    WE = 11


_HE, _SHE = word_set("he him his himself"), word_set("she her hers herself")
_EVERYONE = word_set("all everyone everybody team guys folks gentlemen ladies colleagues both yall")
_CLOSED = {
    word: sort
    for sort, words in (
        (Sort.ME, FIRST_SINGULAR),
        (Sort.YOU, SECOND_PERSON | word_set("u ya ur")),
        (Sort.WE, FIRST_PLURAL | {"let"}),
        (Sort.HE, _HE | _SHE),
        (Sort.IT, word_set("it its itself this that here there")),
        (Sort.THEY, word_set("they them their theirs themselves these those")),
        (Sort.EVERYONE, _EVERYONE),
    )
    for word in words
}
_OPENERS = (
    word_set("the"),
    word_set("this that these those"),
    word_set("a an any some another"),
    word_set("my our"),
    word_set("your"),
    word_set("his her its their"),
)
_DOCUMENTS = word_set(
    """
    agreement attached attachment contract copy doc document draft file form letter list memo
    presentation report sheet spreadsheet version worksheet
    """
)
_LETTERS = re.compile(r"[^\W_]+")
_CLITIC = re.compile(r" ?['’] ?(?:s|m|d|ll|ve|re)$")
_GREETING = re.compile(r"\W*(?:(?:hi|hello|hey|dear|good \w+|thanks|thank you)\W*)?", re.IGNORECASE)
_FIELD = re.compile(r"\b(subject|from|to|b?cc|by)\s?:", re.IGNORECASE)
_CLOSING = re.compile(r"\b(?:thanks|thx|thank you|regards|sincerely|cheers|best|love)\W*$", re.I)
_AND = re.compile(r"\s*(?:,\s*)?(?:,|and|&|/|or)\s*")
_SUBJECT_PRONOUNS = word_set("i we he she they")
_POSSESSIVES = word_set("my our your his her its their")

CUES = (
    *("header", "subject", "from", "to", "footer", "greeting", "signature", "closing", "last"),
    *("opens line", "ends line", "called", "length", "capitals", "upper", "digits", "plural"),
    *("address", "file", "link", "document", "he", "she", "subjective", "possessive", "owner"),
    *("listed", "bracket", "inner", "outer", "of all", "attached", "place"),
    *("the", "this", "a", "our", "your", "their"),
)
CUE = {name: column for column, name in enumerate(CUES)}


@dataclass(frozen=True)
class Described:
    """`entries` has the mentions that are header entries, each with its participant's place.

    The other mentions are to be linked, and the arrays have a row for each of them.
    """

    thread: tuple[str | None, str | None]
    date: str | None
    participants: tuple[Participant, ...]
    entries: tuple[tuple[Mention, int, Form], ...]
    mentions: tuple[Mention, ...]
    forms: tuple[Form, ...]
    sorts: Ints
    spots: Ints
    """The first character, the end, and the sentence."""
    cues: NDArray[np.float16]
    lists: tuple[range, ...]
    """Runs of mentions such as "Ann, Bo and Cy"."""
    vectors: NDArray[np.float16]


def describe(document: Document, vectors: Vectors, mentions: Sequence[Mention]) -> Described:
    """`vectors` are the vectors of the head, of the mention and of its surroundings."""
    message = document.message or Message(body=(0, len(document.text)))
    entries, others = _entries(document, message, mentions)
    tokens = document.require_tokens()
    spots = np.array(
        [(*document.range_of(m), tokens.sentence_of(m.tokens[0])) for m in others], np.int64
    ).reshape(-1, 3)
    texts = [document.text_of(mention) for mention in others]
    forms = tuple(map(form_of, texts))
    sorts = [_sort(text, form) for text, form in zip(texts, forms, strict=True)]
    lists = _lists(document.text, spots.tolist(), sorts)
    cues = np.array(
        [
            _cues(document.text, message, (start, end), form)
            for (start, end, _), form in zip(spots.tolist(), forms, strict=True)
        ],
        np.float16,
    ).reshape(-1, len(CUES))
    _add_neighbours(cues, spots, lists)
    return Described(
        (document.topic, document.subtopic),
        message.date,
        _participants(document, message, entries),
        tuple(entries),
        tuple(others),
        forms,
        np.array(sorts, np.int64),
        spots,
        cues,
        lists,
        _mention_vectors(vectors, others),
    )


def _entries(
    document: Document, message: Message, mentions: Sequence[Mention]
) -> tuple[list[tuple[Mention, int, Form]], list[Mention]]:
    """An entry's mentions are the participant's, but for the company in `Ann Lee/Mill`."""
    people = message.participants
    ranges = sorted((*where, n) for n, who in enumerate(people) for where in who.ranges)
    starts = [start for start, _, _ in ranges]
    entries, others = [], []
    for mention in mentions:
        start, end = document.range_of(mention)
        at = bisect_right(starts, start) - 1
        if at < 0 or start >= ranges[at][1]:
            at = bisect_left(starts, start)  # it may begin with a quotation mark or a title
        if at < len(ranges) and ranges[at][0] < end <= ranges[at][1] + 2:
            who, form = people[ranges[at][2]], form_of(document.text_of(mention))
            known = form_of(who.name or "").words + form_of(who.address or "").words[:2]
            is_first = not _LETTERS.search(document.text, ranges[at][0], start)
            if is_first or form.is_address or not set(form.names[:2]).isdisjoint(known):
                entries.append((mention, ranges[at][2], form))
                continue
        others.append(mention)
    return entries, others


def _participants(
    document: Document, message: Message, entries: list[tuple[Mention, int, Form]]
) -> tuple[Participant, ...]:
    """Where the header's parser found no name in an entry, a mention may show one."""
    names = {
        place: document.text_of(mention)
        for mention, place, form in reversed(entries)
        if 1 < len(form.names) <= 3 and not form.is_address and "@" not in document.text_of(mention)
    }
    return tuple(
        replace(who, name=who.name or names.get(place), ranges=())
        for place, who in enumerate(message.participants)
    )


def _sort(text: str, form: Form) -> Sort:
    words = _LETTERS.findall(_CLITIC.sub("", text[:200]))
    lower = [word.lower() for word in words]
    if len(words) == 1 and lower[0] in _CLOSED and words[0] not in ("US", "IT"):
        return _CLOSED[lower[0]]
    if 1 < len(words) <= 3 and not form.is_address:
        for pronoun in (lower[0], lower[-1]):
            if pronoun in ("you", "we", "us") and {*lower} - {pronoun, "of", "each"} <= _EVERYONE:
                return _CLOSED[pronoun]
    capitals = sum(word[0].isupper() for word in words if word.lower() in form.words)
    if form.is_address or form.is_file or form.is_link or 2 * capitals > len(form.words):
        return Sort.FULL_NAME if len(form.names) > 1 else Sort.NAME
    return Sort.NAME if len(words) == 1 else Sort.PHRASE


def _is_in(where: Range | None, position: int) -> bool:
    return where is not None and where[0] <= position < where[1]


def _cues(text: str, message: Message, where: Range, form: Form) -> list[float]:
    start, end = where
    phrase, before, after = (
        text[start:end][:200],
        text[max(start - 60, 0) : start],
        text[end : end + 40],
    )
    words = _LETTERS.findall(phrase) or [phrase]
    first = words[0].lower()
    body = message.body or (0, 0)
    in_header, in_body = _is_in(message.header, start), _is_in(body, start)
    fields = _FIELD.findall(text, max(start - 2000, 0), start) if in_header else []
    field = fields[-1].lower() if fields else "from" if in_header else ""
    opens = not _LETTERS.search(before.rpartition("\n")[2])
    ends = not _LETTERS.search(after.partition("\n")[0])
    left = _size(text, end, body[1]) if in_body else 999
    following = after.lstrip(" ")
    return [
        in_header,
        field == "subject",
        field in ("from", "by"),
        field in ("to", "cc", "bcc"),
        _is_in(message.footer, start),
        in_body and start - body[0] < 60 and bool(_GREETING.fullmatch(text, body[0], start)),
        opens and left < 200,
        bool(_CLOSING.search(before)),
        left < 3,
        opens,
        ends,
        following[:1] in (",", ":", "-") and opens,
        np.log(len(form.words) or 1) / 2,
        sum(word[:1].isupper() for word in words) / len(words),
        phrase.isupper() and len(phrase) > 1,
        any(map(str.isdigit, phrase)),
        len(words[-1]) > 3 and words[-1].endswith("s") and not words[-1].endswith("ss"),
        form.is_address,
        form.is_file,
        form.is_link,
        not _DOCUMENTS.isdisjoint(word.rstrip("s") for word in form.words),
        first in _HE,
        first in _SHE,
        first in _SUBJECT_PRONOUNS,
        len(words) == 1 and first in _POSSESSIVES,
        bool(re.match(r"['’] ?s\b", following)),
        0,
        before.rstrip(' "“').endswith(("(", "<", "[")),
        0,
        0,
        bool(re.match(r"(?:all|guys|both|each)\b", following)) or before.endswith(" of "),
        "attach" in (before + phrase + after).lower(),
        (start - body[0]) / (body[1] - body[0]) if in_body else 0,
        *(len(words) > 1 and first in openers for openers in _OPENERS),
    ]


def _size(text: str, start: int, end: int) -> int:
    """The letters and digits in a stretch, counted as far as matters."""
    return 999 if end - start > 600 else sum(map(str.isalnum, text[start:end]))


def _lists(text: str, spots: list[list[int]], sorts: list[Sort]) -> tuple[range, ...]:
    runs: list[range] = []
    listable = (Sort.FULL_NAME, Sort.NAME, Sort.ME, Sort.YOU)
    for n in range(1, len(spots)):
        gap = spots[n - 1][1], spots[n][0]
        if sorts[n - 1] in listable and sorts[n] in listable and _AND.fullmatch(text, *gap):
            start = runs.pop().start if runs and runs[-1].stop == n else n - 1
            runs.append(range(start, n + 1))
    return tuple(runs)


def _add_neighbours(cues: NDArray[np.float16], spots: Ints, lists: Sequence[range]) -> None:
    for run in lists:
        cues[run.start : run.stop, CUE["listed"]] = 1
        cues[run.start : run.stop, CUE["greeting"]] = cues[run.start, CUE["greeting"]]
    for n in np.flatnonzero(spots[1:, 0] < spots[:-1, 1]):
        inner, outer = (n, n + 1) if spots[n + 1, 1] > spots[n, 1] else (n + 1, n)
        cues[inner, CUE["inner"]] = cues[outer, CUE["outer"]] = 1


def _mention_vectors(vectors: Vectors, mentions: Sequence[Mention]) -> NDArray[np.float16]:
    pooled = np.zeros((len(mentions), 3, vectors.shape[1]), np.float16)
    for row, mention in zip(pooled, mentions, strict=True):
        first, last = mention.tokens[0], mention.tokens[-1]
        start = max(first - 3, 0)
        around = vectors[start : last + 7].astype(np.float32)
        row[0] = vectors[last if mention.head is None else mention.head]
        row[1] = around[first - start : last + 1 - start].mean(0)
        row[2] = around.mean(0)
    return pooled
