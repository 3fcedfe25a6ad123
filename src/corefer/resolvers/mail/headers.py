"""The names and addresses in a message, found by rule. The text may have spaces between tokens."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefer.corpus import Document, Range
from corefer.model.discourse import annotated_sentences

_LONGEST_ENTRY = 400  # characters
_LABEL = r"\w++(?:(?:-| - )\w++)*+"
_ADDRESS = re.compile(
    r"(?<![\w.+=-])(?:(?<=<)\.|(?<=< )\. ?)?"
    r"\w{1,64}+(?:(?:[.'+=-]++|(?: [.'+=_-])++ )\w{1,64}+){0,12}+\.?"
    rf"(?:(?:@| at ){_LABEL}(?:\.{_LABEL})++|(?: \.)? @ {_LABEL} \. \w++(?: \. [a-z]++\b)*+)"
)
_SPELLED_END = re.compile(r"(?<!www)\.(?:com|org|net|edu|gov|[a-z]{2})$")
_LINE_WITH_AT = re.compile(r"^.*?(?:@| at ).*", re.MULTILINE)
_LIST_TAG = re.compile(r"^Subject ?: (?:\w{2,3} ?: )*+(\[[^\]\n]{1,40}\])", re.MULTILINE)
_PIECE = re.compile(r'[^<>\[\]()"\0]+')
_NAME = re.compile(r"[\s'*,;:-]*+(?:(?i:mailto|smtp) ?:\s*+)?([^\W_][^/@]*)")
_NO_NAME = re.compile(r"e ?-? ?mail.*|mailto|smtp|undisclosed.*|[\W\d]*", re.IGNORECASE)


class Ruled(NamedTuple):
    """`participants` are the header's names and addresses, in the sentences that are annotated.

    No other mention has one of the `taken` tokens, or an edge at one of the `cuts` of an address.
    """

    participants: list[range]
    taken: set[int]
    cuts: set[int]

    def allows(self, start: int, stop: int) -> bool:
        return self.taken.isdisjoint(range(start, stop)) and self.cuts.isdisjoint((start, stop))


def ruled_in(document: Document) -> Ruled:
    searched, tokens = annotated_sentences(document), document.require_tokens()
    participants, taken = [], set(list_tag_in(document))
    for entry, parts in entries_in(document):
        if parts and tokens.sentence_of(entry.start) in searched:
            taken.update(entry)
            participants += parts
    return Ruled(participants, taken, {at for found in addresses_in(document) for at in found[1:]})


def unread_tokens(document: Document) -> NDArray[np.bool_]:
    """Those of a footer, and of the lines that belong to another message, are no mentions."""
    starts, message = document.require_tokens().starts, document.message
    unread = np.zeros(len(starts), bool)
    for start, end in filter(None, (message.footer, *message.gaps) if message else ()):
        unread[bisect_left(starts, start) : bisect_left(starts, end)] = True
    return unread


def addresses_in(document: Document) -> list[range]:
    """The tokens of each email address, also of one that an archive spells `name at host`."""
    text, tokens = document.text, document.require_tokens()
    lines = (line.span() for line in _LINE_WITH_AT.finditer(text))
    return [
        address
        for line in lines
        for found in _ADDRESS.finditer(text, *line)
        if (" at " not in found[0] or _is_spelled(text, found))
        and (address := tokens.overlapping(*found.span()))
    ]


def _is_spelled(text: str, found: re.Match[str]) -> bool:
    """Running text has "look at shop.example" too."""
    before = text[max(found.start() - 2, 0) : found.start()].strip(" ")
    return (
        bool(_SPELLED_END.search(found[0])) and "www." not in found[0] and not before[-1:].isalpha()
    )


def list_tag_in(document: Document) -> range:
    """The tokens of the bracketed name that a mailing list puts before each subject."""
    start, end = (document.message and document.message.header) or (0, 0)
    found = _LIST_TAG.search(document.text, start, end)
    return document.require_tokens().overlapping(*found.span(1)) if found else range(0)


def entries_in(document: Document) -> Iterator[tuple[range, list[range]]]:
    """The tokens of each sender and recipient in the header, and of their names and addresses."""
    tokens = document.require_tokens()
    for who in document.message.participants if document.message else ():
        for start, end in who.ranges:
            if end - start <= _LONGEST_ENTRY and (whole := tokens.overlapping(start, end)):
                parts = _parts(document.text[start:end].replace("\n", " "))
                found = (tokens.overlapping(start + a, start + b) for a, b in parts)
                yield whole, [part for part in dict.fromkeys(found) if part]


def _parts(entry: str) -> Iterator[Range]:
    """Notes and Exchange add a path to a name, and a comment may follow it. Neither counts."""
    for found in _ADDRESS.finditer(entry):
        if "/" not in _PIECE.findall(entry[: found.end()])[-1] and "IMCEA" not in found[0]:
            yield found.span()
    rest = _ADDRESS.sub(lambda found: "\0" * len(found[0]), entry)
    is_named = False
    for piece in _PIECE.finditer(rest):
        before = rest[: piece.start()].rstrip()[-1:]
        if before in ("\0", ">", ")", "]") or (before == "(" and is_named):
            continue
        if found_name := _NAME.match(rest, *piece.span()):
            name = found_name[1].rstrip(" \t'*,;:-")
            if not _NO_NAME.fullmatch(name):
                is_named = True
                yield found_name.start(1), found_name.start(1) + len(name)
