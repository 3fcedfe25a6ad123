"""Does a quoted copy say anything that its original doesn't? Dropping it would then lose that.

A copy adds nothing only if its lines are pieces of the original, in the original's order. So an
answer counts even where the question has the same word, as in "Yes or no? YES".
"""

import re
import unicodedata
from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from corefer.mail.splitting.footers import without_boilerplate
from corefer.mail.splitting.lines import is_undecoded
from corefer.mail.threads.copies import Copy
from corefer.mail.threads.fingerprints import GATEWAY_WARNING, SHINGLE, shingles, words_of

_REMEMBERED = 128  # texts; each is compared with several others
_TELLING = 24  # characters; a shorter piece may be found anywhere by chance
# What mail clients add to a text: the targets of links, and where pictures and files were.
_GENERATED = re.compile(
    r"<(?:mailto|tel):[^<>]{0,500}+>|<Embedded [^<>]{1,40}+>|<< OLE [^<>]{1,99}+>>"
    r"|<(?<![:?]<)(?<![:?]\s<)(?<!\n\n<)(?:https?|javascript):[^<>]{0,2000}+>"
    r"|\[(?:image|IMAGE|cid|mailto)(?::[^\]\n]{0,200}+)?\]|< ?<[^<>@]{1,200}\.\w{2,4} ?> ?>"
    r"|\((?:See attached file|Embedded image)[^()]{0,200}+\)|&(?:nbsp|gt|lt|quot);"
    r"|\n[> ]* - [^\n@/]{1,100}\.(?i:doc|xls|ppt|pdf|txt|htm|jpg|gif|vcf|zip|rtf|wpd)[xl]?$"
    r"|\[\[alternative[\s>]++HTML[\s>]++version[\s>]++deleted\]\]",
    re.MULTILINE,
)
# Mailman's footer, however it was wrapped, and the lines between the messages of its digests.
_MAILMAN = re.compile(
    r"(?<![\w.-])[\w.-]{1,64}+(?:@| at )[\w.-]{1,99}+[\s>]++mailing[\s>]++list"
    r"|https?://[^\s/]++/mailman/listinfo/[\w-]++"
    r"|^[> ]*+(?:Message: \d++|Subject: Digest Footer|End of \S++ Digest, Vol .*)$",
    re.MULTILINE,
)
_OMISSION = re.compile(
    r"[\[<(]{1,3}+ ?(?:snip\w*+|cut|quoted text hidden|\.\.\.|…) ?[\]>)]|^\W*+snip\w*+\W*+$",
    re.IGNORECASE | re.MULTILINE,
)
_ESCAPE = re.compile(r"=(?:[0-9A-F]{2}|\n)")
_SPELLED_AT = re.compile(r" at (?=[\w-]{1,63}+\.\w)")
_SMILEY = re.compile("[:;]-?\\)|[☺😊🙂\uf04a]")
# Other signs come and go with wrapping, bullets, emphasis and a gateway's quotation marks.
_TOKEN = re.compile(
    r"[^\W_]++|[$%+?!]|-(?<![\w-]-)(?=[\d$€£])|[.,](?<=\d.)(?=\d)|[:;]-?[()](?!\w)"
    r"|[^\s\0-\xa1\xa6-\xbf\u2000-\u206f\u25a0-\u25ff\ufe00-\ufe0f\ue000-\uf8ff\ufeff\ufffd]"
)
_PLAIN = re.compile(r"[^\0-\x7f]|\?")

Shingle = tuple[str, ...]
_Reading = Literal["exact", "unaccented", "plain"]
"""With all characters, with accents taken off, or with only those of ASCII."""


def has_insertions(quoted: Copy, original: Copy, elsewhere: Container[Shingle] = ()) -> bool:
    """Whether somebody wrote into a message, or below it, while quoting it.

    Lines that are also `elsewhere` in the thread don't count.
    """
    subject, known = quoted.fingerprint.subject, original.fingerprint.subject
    if known and subject.replace(" ", "") not in known.replace(" ", ""):
        return True
    text = quoted.content
    if f" {' '.join(text.split())} " in f" {' '.join(original.content.split())} ":
        return False
    return all(next(lines, None) is not None for lines in _readings(text, original, elsewhere))


def added_lines(text: str, original: Copy) -> list[str]:
    """The lines of a quoted text that say something which the original doesn't."""
    lines = text.split("\n")
    readings = [set(numbers) for numbers in _readings(text, original)]
    fewest = min(readings, key=len)
    return [line for number, line in enumerate(lines) if number in fewest]


def _readings(
    text: str, original: Copy, elsewhere: Container[Shingle] = ()
) -> Iterator[Iterator[int]]:
    """For each way to compare the two, the numbers of the lines that are new."""
    text = without_boilerplate(text, original.text)
    lines = text.split("\n")
    readings: list[_Reading] = ["exact"]
    if not original.text.isascii() and text.replace("\ufffd", "").isascii():
        readings += ("unaccented", "plain")  # a gateway may have lost the other characters
    for reading in readings:
        unmatched = _unmatched(text, original.content, reading)
        yield (number for number in unmatched if not _is_elsewhere(lines[number], elsewhere))


def _is_elsewhere(line: str, elsewhere: Container[Shingle]) -> bool:
    """Shingles have no signs, so they vouch only for a line that has none."""
    is_plain = elsewhere and all(
        t.isascii() and (t.isalnum() or t == "?") for t in _TOKEN.findall(line)
    )
    runs = shingles(words_of(line)) if is_plain else []
    return bool(runs) and all(len(run) == SHINGLE and run in elsewhere for run in runs)


class _Squeezed(NamedTuple):
    """A text's tokens with nothing between them, and the offsets at which tokens and lines end."""

    letters: str
    token_ends: frozenset[int]
    line_ends: frozenset[int]


def _unmatched(text: str, original: str, reading: _Reading) -> Iterator[int]:
    """The numbers of the lines that are in no run which the original has, after the last run."""
    known = _squeezed(original, reading)
    lines = _pieces(text, reading, has_smiley=bool(_SMILEY.search(original)))
    pieces = [(n, "".join(tokens)) for n, line in enumerate(lines) for tokens in line if tokens]
    position = first = 0
    while first < len(pieces):
        start, end, count = _run(pieces, first, known, position)
        is_whole = start in known.line_ends and end in known.line_ends
        is_placed = start == position or is_whole or end - start >= _TELLING or count == len(pieces)
        if count and is_placed:
            position, first = end, first + count
        else:
            yield pieces[first][0]
            first += 1


def _run(
    pieces: list[tuple[int, str]], first: int, known: _Squeezed, position: int
) -> tuple[int, int, int]:
    """Start, end and count of the pieces from `first` on that stand together in the original."""
    best = position, position, 0
    start = position - 1
    for _ in range(8):  # a short line may stand at several places
        if (start := known.letters.find(pieces[first][1], start + 1)) < 0:
            break
        end = start
        for number in range(first, len(pieces) if start in known.token_ends else 0):
            if not known.letters.startswith(pieces[number][1], end):
                break
            end += len(pieces[number][1])
            if end in known.token_ends and number + 1 - first > best[2]:
                best = start, end, number + 1 - first
        if best[1] - best[0] >= _TELLING or best[2] == len(pieces) - first:
            break
    return best


@lru_cache(maxsize=_REMEMBERED)
def _squeezed(text: str, reading: _Reading) -> _Squeezed:
    lines = [[t for piece in line for t in piece] for line in _pieces(text, reading)]
    tokens = [token for line in lines for token in line]
    return _Squeezed(
        "".join(tokens),
        frozenset(accumulate(map(len, tokens), initial=0)),
        frozenset(accumulate((len("".join(line)) for line in lines), initial=0)),
    )


def _pieces(text: str, reading: _Reading, *, has_smiley: bool = False) -> list[list[list[str]]]:
    """Each line's tokens, in one piece unless the line marks an omission."""
    if is_undecoded(text):
        text = _ESCAPE.sub(_blank, text)
    text = _GENERATED.sub(_blank, GATEWAY_WARNING.sub(_blank, f"\n{text}"))[1:]
    if any(word in text for word in ("mailing", "listinfo", "Digest", "Message: ")):
        text = _MAILMAN.sub(_blank, text)
    text = _SPELLED_AT.sub("@", _OMISSION.sub(lambda mark: "\0" + _blank(mark), text))
    if has_smiley:  # Outlook draws it with the letter J of Wingdings
        text = re.sub(r"\bJ\b", "", text)
    text = _SMILEY.sub("", text) if reading == "plain" else text
    if reading != "plain" and not text.isascii():
        text = unicodedata.normalize("NFKC" if reading == "exact" else "NFKD", text)
    if reading != "exact":
        text = _PLAIN.sub("", text)
    return [list(map(_TOKEN.findall, line.split("\0"))) for line in text.casefold().split("\n")]


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")
