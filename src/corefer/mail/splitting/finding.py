"""Finding every header in an email's lines, in one pass."""

from typing import Literal, NamedTuple

from corefer.mail.splitting.attributions import ENDINGS, attribution_start
from corefer.mail.splitting.banners import FORWARDED_BY, banner_end, is_separator
from corefer.mail.splitting.blocks import Block, is_header, labels, read_block, with_notes_lines
from corefer.mail.splitting.lines import Line, is_rule, joined, next_written, previous_written
from corefer.mail.splitting.vocabulary import COLONS, LABEL, SEPARATOR, field_name

_BANNER_STARTS = frozenset("-_=*\u2010OBF")


class Header(NamedTuple):
    """The lines from `first` to `last`."""

    first: int
    last: int
    style: Literal["fields", "banner", "attribution"]


def find_headers(text: str, lines: list[Line]) -> list[Header]:
    headers: list[Header] = []
    number = floor = tried = 0
    while number < len(lines):
        words = lines[number].words
        header = None
        if words and (words[0] in _BANNER_STARTS or words[-1] in COLONS):
            header = _announced(text, lines, number)
        if (
            header is None
            and (":" in words or "\uff1a" in words)
            and number >= tried
            and labels(words)
        ):
            block = with_notes_lines(text, lines, read_block(lines, number), floor)
            if is_header(block, lines):
                header = Header(_rule_above(lines, block.first, floor), block.last, "fields")
                if headers and _introduces(lines, headers[-1], block):
                    header = header._replace(first=headers.pop().first)
            else:  # only a From line within it can start a header that this one was not
                inner = range(number + 1, block.last + 1)
                tried = next((n for n in inner if _is_from(lines[n])), block.last + 1)
        if header is None and words.endswith(ENDINGS):
            first = attribution_start(lines, number, floor)
            header = None if first is None else Header(first, number, "attribution")
            if header and headers and _is_only_a_separator(lines, headers[-1], header):
                header = header._replace(first=headers.pop().first)
        if header:
            headers.append(header)
            number = floor = header.last + 1
        else:
            number += 1
    return headers


def _announced(text: str, lines: list[Line], first: int) -> Header | None:
    """A banner or a separator. The fields after it are its own, unless Notes forwarded them."""
    last = banner_end(lines, first)
    if last is not None and FORWARDED_BY.match(lines[first].words):
        return Header(first, last, "banner")
    if last is None:
        if not is_separator(lines[first].words):
            return None
        last = first
    following: int | None = last
    for _ in range(4):  # Notes puts the author and the date between separator and fields
        following = next_written(lines, following or 0, 4)
        if following is None:
            break
        if is_separator(lines[following].words) and following == next_written(lines, last, 4):
            last = following
        elif labels(lines[following].words):
            block = with_notes_lines(text, lines, read_block(lines, following), last + 1)
            if block.first == next_written(lines, last, 4):
                is_closed = joined(lines[block.last + 1 : block.last + 2]) == lines[first].words
                is_closed &= lines[first].words.startswith("==")  # Zoho frames a forward's fields
                return Header(first, block.last + is_closed, "fields")
            break
    return Header(first, last, "fields")


def _is_only_a_separator(lines: list[Line], header: Header, attribution: Header) -> bool:
    """Proton Mail writes `Original Message` above an attribution."""
    words = lines[header.first].words
    is_bare = header.first == header.last and SEPARATOR.fullmatch(words) is not None
    return is_bare and "forward" not in words.lower() and attribution.first == header.last + 1


def _introduces(lines: list[Line], header: Header, block: Block) -> bool:
    """Yahoo and Notes write an attribution, and then the same message's fields."""
    if header.style != "attribution" or next_written(lines, header.last, 4) != block.first:
        return False
    sender = block.fields.get("from", "").rpartition("<")[2].rstrip(">")
    attribution = joined(lines[header.first : header.last + 1])
    if "/" in sender:  # Notes leaves the domain out of the attribution
        return attribution.startswith(sender.partition("@")[0])
    return "@" in sender and sender in attribution


def _is_from(line: Line) -> bool:
    label = LABEL.match(line.words)
    return label is not None and field_name(label[1]) == "from"


def _rule_above(lines: list[Line], first: int, floor: int) -> int:
    """Outlook draws a line above its header."""
    above = previous_written(lines, first, 2, floor)
    if above is None or not is_rule(words := lines[above].words) or words[0] not in "-_":
        return first
    return above if len(words) >= 10 and _is_from(lines[first]) else first
