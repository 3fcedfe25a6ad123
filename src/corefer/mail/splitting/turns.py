"""Whose line is it? Quote depth tells, also where a reply is written between quoted lines."""

from dataclasses import dataclass, field
from operator import attrgetter

from corefer.mail.splitting.finding import Header
from corefer.mail.splitting.lines import Line, next_written
from corefer.mail.splitting.vocabulary import LABEL, SEPARATOR, field_name, is_reply

_WRAP_WIDTH = 70  # characters


@dataclass
class Turns:
    """A message's header, and the numbers of its other lines. They are quoted `depth` deep."""

    header: Header | None
    depth: int
    lines: list[int] = field(default_factory=list)


def share_lines(lines: list[Line], headers: list[Header], *, by_depth: bool) -> list[Turns]:
    """The first of the result has the lines that are under no header, if there are any.

    A line is the latest message's that isn't quoted deeper than it. Quoted lines that no header
    announces stay in the body around them: `>` is also a prompt.
    """
    by_depth = by_depth and any(map(attrgetter("depth"), lines))
    messages = [Turns(None, 0)]
    open_ = messages[:]  # by rising depth
    number = 0
    ends = iter([*(header.first for header in headers[1:]), len(lines)])
    for header in (*headers, None):
        owner = open_[-1]
        for at in range(number, header.first if header else len(lines)):
            line = lines[at]
            if by_depth and line.words and not (at > number and _is_overflow(lines, at)):
                owner = _owner(open_, line.depth)
            owner.lines.append(at)
        if header:
            messages.append(Turns(header, _body_depth(lines, header, next(ends))))
            while open_ and open_[-1].depth >= messages[-1].depth:
                open_.pop()
            open_.append(messages[-1])
            number = header.last + 1
    return messages


def _owner(open_: list[Turns], depth: int) -> Turns:
    # Depths rise from 0, so no message further in than `depth` can be the one.
    number = min(depth, len(open_) - 1)
    while open_[number].depth > depth:
        number -= 1
    return open_[number]


def _body_depth(lines: list[Line], header: Header, end: int) -> int:
    """How deep a message's own lines are quoted. The next header starts at the line `end`."""
    following = next_written(lines, header.last, 6)
    if header.style != "attribution":
        depth = lines[header.last].depth
        if following is not None and following < end and lines[following].depth > depth:
            return depth + _is_marked_below(lines, header, end)
        is_unquoted = following is not None and lines[following].depth < depth
        return lines[following or 0].depth if is_unquoted else depth
    depth = lines[header.first].depth
    return depth if following is None else min(lines[following].depth, depth + 1)


def _is_marked_below(lines: list[Line], header: Header, end: int) -> bool:
    """Whether the `>` marks under a header quote that header's message, and not an earlier one."""
    depth = lines[header.last].depth
    if all(line.depth > depth for line in lines[header.last + 1 : end] if line.words):
        return True
    separator = SEPARATOR.match(lines[header.first].words)
    if not separator or "forward" in separator[0].lower():
        return False
    for line in lines[header.first : header.last + 1]:
        if (label := LABEL.match(line.words)) and field_name(label[1]) == "subject":
            return not is_reply(line.words[label.end() :])
    return False


def _is_overflow(lines: list[Line], at: int) -> bool:
    """Whether a line is the end of the quoted line above, which was wrapped without its marks."""
    above, line = lines[at - 1], lines[at]
    if line.depth >= above.depth or not above.words:
        return False
    if above.words.endswith("="):
        return True
    width = above.end - above.margin + 1 + len(line.words.split(maxsplit=1)[0])
    if width < _WRAP_WIDTH or above.words.endswith((".", "?", "!", ":")):
        return False
    is_enclosed = at + 1 < len(lines) and lines[at + 1].depth >= above.depth
    return line.words[0].islower() or (is_enclosed and len(line.words) < 40)
