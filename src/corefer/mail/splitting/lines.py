"""An email's lines, each with its depth of quoting."""

import re
from typing import NamedTuple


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


def read_lines(text: str) -> list[Line]:
    """A header that shares its line with a body is given a line of its own."""
    rare = _RARE_MARK.search(text) if "| " in text or "\n: " in text else None
    marks = ">" + (rare[1] if rare else "")
    prefix = _BLANKS + marks
    if "=" in text:  # quoted-printable blanks that nobody decoded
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
        if "-" in words or "wrote" in words:
            lines += _parted(line)
        else:
            lines.append(line)
        margin += len(raw) + 1
    return lines


def _parted(line: Line) -> list[Line]:
    words = line.words
    cut = 0
    if ("Original M" in words or "Forwarded " in words) and (banner := _BANNER.search(words)):
        cut = len(words[: banner.start()].rstrip("- "))
    elif "wrote" in words and (attribution := _RUN_ON.search(words)):
        cut = len(words[: attribution.end()].rstrip())
    if not cut:
        return [line]
    rest = words[cut:].lstrip()
    start = line.end - len(rest)
    return [
        line._replace(end=line.start + cut, words=words[:cut]),
        Line(start, start, line.end, line.depth, rest),
    ]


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
