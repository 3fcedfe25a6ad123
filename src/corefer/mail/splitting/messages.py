"""From lines, headers and footers to messages."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from corefer.corpus import Message, Range
from corefer.exceptions import UsageError
from corefer.mail.splitting.banners import FORWARDED_BY
from corefer.mail.splitting.blocks import labels, read_block
from corefer.mail.splitting.fields import read_header
from corefer.mail.splitting.finding import Header, find_headers
from corefer.mail.splitting.footers import footer_start
from corefer.mail.splitting.lines import Line, read_lines
from corefer.mail.splitting.turns import Turns, share_lines
from corefer.text.limits import current_limits, refusing


class Part(NamedTuple):
    """A message with the lines of each section. Its own lines are quoted `depth` deep."""

    message: Message
    header: list[Line]
    body: list[Line]
    footer: list[Line]
    depth: int


def split_thread(text: str) -> list[Message]:
    """The messages of one email's text, quoted history included, in the order written.

    The first is the email's own, and has no header unless the text starts with one. Where a reply
    stands between quoted lines, see `Message.gaps`.

    Args:
        text: The email's decoded text. The messages' ranges are offsets into it.
    """
    if not isinstance(text, str):
        raise UsageError(
            "split_thread", f"it was given {type(text).__name__}", "Give the email's text, decoded"
        )
    with refusing("split_thread"):
        current_limits().check_message(text)
    return [part.message for part in split_parts(text)]


def cut_thread(text: str) -> list[Message]:
    """As `split_thread`, but each message runs on to the next header, whatever the quoting.

    An annotated thread needs that: its tokens must stay in order.
    """
    return [part.message for part in split_parts(text, by_depth=False)]


def split_parts(text: str, *, by_depth: bool = True, subject: str = "") -> list[Part]:
    lines = read_lines(text, subject)
    shared = share_lines(lines, find_headers(text, lines), by_depth=by_depth)
    parts = [_part(lines, turns) for turns in shared]
    return parts if parts[0].body or parts[0].footer else parts[1:]


def read_message(text: str) -> Message:
    """Read a text that is known to be one message, with its header, if any, at its start."""
    lines = read_lines(text)
    headers = find_headers(text, lines)[:1]
    if headers and sum(bool(line.words) for line in lines[: headers[0].first]) > 1:
        headers = []
    if not headers and labels(lines[0].words) and "from" in (block := read_block(lines, 0)).fields:
        headers = [Header(0, block.last, "fields")]  # too little to split a thread at
    headers = [header._replace(first=0) for header in headers]
    return _part(lines, share_lines(lines, headers, by_depth=False)[-1]).message


@lru_cache(maxsize=500)  # each later email of a thread quotes the same headers
def read_fields(header: str) -> Message:
    """Read a text that is known to be a header, and nothing else."""
    lines = read_lines(header)
    if not any(line.words for line in lines):
        return Message()
    answered = f"{header}\n> ."  # some attributions are known only by the quote that follows
    found = find_headers(answered, read_lines(answered))
    return read_header(lines, Header(0, len(lines) - 1, found[0].style if found else "fields"))


def is_banner(text: str, message: Message) -> bool:
    """Whether a message is only a Lotus Notes `Forwarded by` banner."""
    return message.header is not None and bool(FORWARDED_BY.match(text, *message.header))


def _part(lines: list[Line], turns: Turns) -> Part:
    message_lines = [lines[number] for number in turns.lines]
    cut = footer_start(message_lines)
    written = [n for n, line in enumerate(message_lines) if line.words]
    if cut is not None:  # a footer has no gaps
        breaks = [b for a, b in pairwise(written) if turns.lines[b] - turns.lines[a] > b - a]
        cut = max(cut, *breaks[-1:], 0)
    body = [n for n in written if cut is None or n < cut]
    footer = written[len(body) :]
    gaps = [
        (message_lines[a].end, message_lines[b].start)
        for a, b in pairwise(body)
        if turns.lines[b] - turns.lines[a] > b - a
    ]
    sections = [message_lines[part[0] : part[-1] + 1] if part else [] for part in (body, footer)]
    header = turns.header
    message = replace(
        read_header(lines, header) if header else Message(),
        body=_range(sections[0]),
        footer=_range(sections[1]),
        gaps=tuple(gaps),
    )
    heading = lines[header.first : header.last + 1] if header else []
    return Part(message, heading, sections[0], sections[1], turns.depth)


def _range(lines: list[Line]) -> Range | None:
    return (lines[0].start, lines[-1].end) if lines else None
