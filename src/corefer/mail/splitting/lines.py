"""An email's lines, each with its depth of quoting."""

import re
from itertools import pairwise
from typing import NamedTuple

from corefer.mail.splitting.run_on import run_on_header


class Line(NamedTuple):
    """`words` stand from `start` to `end`. Between `margin` and `start` are quote marks."""

    margin: int
    start: int
    end: int
    depth: int
    words: str


_BLANKS = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\ufeff\u200b"
# These quote only where a header shows it: otherwise they draw tables.
_RARE_MARK = re.compile(
    r"(?:wr(?:ote|ites):[ \t\r]*+\n(?:[ \t\r>]*+\n)?[> ]*+|\n(?=: From: ))([|:]) "
)
_BANNER = re.compile(r"- ?- ?(?:Original Message|Forwarded by|Forwarded message)")
_RUN_ON = re.compile(r"(?:>|\b[AP]M\b[^:]{0,60}?) ?wrote ?: ?(?=\S)")
# Some versions of Lotus Notes draw one box around the author, and one around the fields.
_NOTES_BOX = re.compile(r"\|-{4,20}+\+-{4,60}+>(?s:.{0,4000}?)Subject:(?s:.{0,600}?)--\n?-*+\|")
_BORDER = re.compile(r"[|+>]?-{4,}+[+>|]?|-*+\|")
_LEFTOVER = re.compile(r"=(?:09|20|E2=80=AF)")
_UNDECODED = re.compile(
    r"=(?:(?<![\w)\]]=)(?:09|20)(?![\d.,])|(?<=[AP]M=)20$|E2=80=|(?<=.{59}[^=]=)\n.)",
    re.MULTILINE,
)


def is_undecoded(text: str) -> bool:
    """Whether a text is quoted-printable that nobody decoded. In any other, `=20` is a number."""
    return "=" in text and _UNDECODED.search(text) is not None


def read_lines(text: str, subject: str = "") -> list[Line]:
    """A header that shares its line with a body is given a line of its own.

    The email's `subject` tells where a quoted one ends, if the body runs on from it.
    """
    rare = _RARE_MARK.search(text) if "| " in text or "\n: " in text else None
    marks = ">" + (rare[1] if rare else "")
    prefix = _BLANKS + marks
    if is_undecoded(text):
        text = _LEFTOVER.sub(lambda blank: " " * len(blank[0]), text)
    if "--+--" in text:
        text = _NOTES_BOX.sub(lambda box: _BORDER.sub(lambda b: " " * len(b[0]), box[0]), text)
    lines = []
    margin = 0
    for raw in text.split("\n"):
        rest = raw.lstrip(prefix)
        indent = len(raw) - len(rest)
        words = rest.rstrip(_BLANKS)
        depth = raw.count(">", 0, indent) if indent else 0
        if rare:
            depth += raw.count(rare[1], 0, indent)
        if depth >= 3 and words.endswith(">>>"):  # GroupWise's `>>> name date >>>`
            depth -= 3
        start = margin + indent
        line = Line(margin, start, start + len(words), depth, words)
        if "-" in words or "wrote" in words or (":" in words and words.count(":") > 3):
            lines += _parted(line, subject)
        else:
            lines.append(line)
        margin += len(raw) + 1
    return lines


def _parted(line: Line, subject: str) -> list[Line]:
    words = line.words
    cuts = run_on_header(words, subject) or _run_on_opening(words)
    if not any(cuts):
        return [line]
    lines: list[Line] = []
    for start, end in pairwise((0, *cuts, len(words))):
        if piece := words[start:end].strip():
            at = line.start + words.index(piece, start)
            lines.append(Line(at if lines else line.margin, at, at + len(piece), line.depth, piece))
    return lines


def _run_on_opening(words: str) -> list[int]:
    """Where a banner starts or an attribution ends, in a line that has other words too."""
    if ("Original M" in words or "Forwarded " in words) and (banner := _BANNER.search(words)):
        return [len(words[: banner.start()].rstrip("- "))]
    if "wrote" in words and (attribution := _RUN_ON.search(words)):
        return [attribution.end()]
    return []


def next_written(lines: list[Line], after: int, within: int) -> int | None:
    """The next line that isn't blank, among the `within` that follow."""
    following = range(after + 1, min(after + 1 + within, len(lines)))
    return next((number for number in following if lines[number].words), None)


def previous_written(lines: list[Line], before: int, within: int, floor: int) -> int | None:
    """The last line that isn't blank, among the `within` that precede, from `floor` on."""
    preceding = range(before - 1, max(before - within, floor) - 1, -1)
    return next((number for number in preceding if lines[number].words), None)


def joined(lines: list[Line]) -> str:
    """Wrapped lines as one. A final `=` is quoted-printable's break within a word."""
    return "\n".join(line.words for line in lines).replace("=\n", "").replace("\n", " ")


def is_rule(words: str) -> bool:
    """Whether a line only draws a line."""
    return len(words) >= 3 and not words.strip("-_=*~+#. ")
