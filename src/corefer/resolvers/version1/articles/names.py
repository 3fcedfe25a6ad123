"""The names of mentions, completed from the rest of their document."""

from collections.abc import Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from corefer.corpus import Mention
from corefer.resolvers.version1.articles.words import CAPITAL, NAME, TITLE, term_of

Names = NDArray[np.int64]
LAST, FIRST, INNER, INITIALS, WHOLE, SEVERAL = range(6)
"""The columns of `Names`: 0 for none. INNER is the word before the last.

WHOLE is the name as the mention writes it, and SEVERAL says whether that has several words.
"""

_LONGEST = 5
_INTRODUCTION = 100  # words, from a surname in the headline to the full name


def names_of(
    words: Sequence[str], flags: Sequence[int], starts: Sequence[int], mentions: Sequence[Mention]
) -> Names:
    """A bare "Okafor" takes its first name from "Ada Okafor", if the document has no other.

    A full name that comes long after the bare one is a relative's. `starts` has the first position
    of each word's sentence.
    """

    def before(head: int, limit: int) -> list[str]:
        start = head
        while (
            start > max(limit, head - _LONGEST) and flags[start - 1] & (CAPITAL | TITLE) == CAPITAL
        ):
            start -= 1
        return [_plain(word) for word in words[start:head] if len(word.rstrip(".")) > 1]

    full: dict[str, list[str]] = {}
    seen: dict[str, int] = {}
    for at in (at for at, flag in enumerate(flags) if flag & NAME):
        if at + 1 < len(words) and flags[at + 1] & CAPITAL and starts[at + 1] <= at:
            continue
        last = _plain(words[at])
        is_late = at - seen.setdefault(last, at) > _INTRODUCTION
        if at and flags[at - 1] & NAME and (rest := before(at, starts[at])):
            known = full.setdefault(last, [] if is_late else rest)
            if set(known).isdisjoint(rest):
                full[last] = []
    names = np.zeros((len(mentions), 6), np.int64)
    for row, mention in enumerate(mentions):
        head = mention.tokens[-1] if mention.head is None else mention.head
        while head + 1 in mention.tokens and flags[head] & flags[head + 1] & CAPITAL:
            head += 1
        if not flags[head] & CAPITAL or flags[head] & TITLE:
            continue
        last, rest = _plain(words[head]), before(head, mention.tokens[0])
        if not rest and not flags[head] & NAME:
            continue
        if not rest and head + 2 in mention.tokens and words[head + 1] in ("of", "for"):
            rest = [_plain(words[at]) for at in mention.tokens if at > head and flags[at] & CAPITAL]
        initials = "".join(word[0] for word in (*rest, last)) if rest else last
        whole = " ".join((*rest, last))
        rest = rest or full.get(last, [])
        first, inner = (term_of(rest[0]), term_of(rest[-1])) if rest else (0, 0)
        names[row] = term_of(last), first, inner, term_of(initials), _digest(whole), " " in whole
    return names


def are_namesakes(one: Names, other: Names) -> NDArray[np.bool_]:
    """Whether names end alike and have nothing else in common, row by row."""
    differ = (one[:, LAST] == other[:, LAST]) & (one[:, FIRST] > 0) & (other[:, FIRST] > 0)
    for mine in (FIRST, INNER):
        for theirs in (FIRST, INNER):
            differ &= one[:, mine] != other[:, theirs]
    return np.asarray(differ)


def _digest(name: str) -> int:
    """Wide enough that no two names of a large collection share one."""
    return int.from_bytes(blake2b(name.encode(errors="replace"), digest_size=7).digest())


def _plain(word: str) -> str:
    return word.lower().removesuffix("'s").removesuffix("’s").replace(".", "") or word
