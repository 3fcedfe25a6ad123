"""Finding blocks of header fields, and the lines that Lotus Notes puts around them."""

import re
from typing import NamedTuple

from corefer.mail.languages import any_of
from corefer.mail.splitting.lines import Line, is_rule, joined, next_written, previous_written
from corefer.mail.splitting.vocabulary import (
    ADDRESS,
    INNER_LABEL,
    LABEL,
    PRINTED_STAMP,
    STAMP,
    TIME,
    field_name,
)
from corefer.text.names import LEGAL_FORMS

_ONCE = frozenset(("from", "to", "date", "subject"))
_MOST_BLANKS = 6
_NARROWEST, _WIDEST = 70, 100  # characters at which clients wrap a line
_LIST_LIKE = re.compile(r"[@;<>]|/ ?[A-Z]|^(?:[^,]{1,40}+,){2}")
_DATE = re.compile(rf"\W?{any_of('date')}", re.IGNORECASE)
_COMPANY = re.compile(rf"\b(?=[A-Z])(?i:{'|'.join(sorted(LEGAL_FORMS))}|services) ?\.?$")


class Block(NamedTuple):
    """Lines from `first` to `last`, and the fields that they have."""

    first: int
    last: int
    fields: dict[str, str]


def labels(words: str) -> list[re.Match[str]]:
    """The labels on a line. A subject runs to the end of its line, whatever it says."""
    if not (colons := words.count(":") + words.count("\uff1a")):
        return []
    first = LABEL.match(words)
    found = [first] if first else []
    if not first or (colons > 1 and field_name(first[1]) not in ("subject", "other")):
        for label in INNER_LABEL.finditer(words, first.end() if first else 0):
            if not found and not _is_set_off(words[: label.start()]):
                break
            found.append(label)
            if label[1] == "Subject":
                break
    return found


def _is_set_off(before: str) -> bool:
    """Whether a label within a line stands in a column of its own, or follows a date."""
    before = before[-200:]
    if before.endswith(("  ", "\t")):
        return True
    stamp = STAMP.search(before.rstrip())
    return bool(stamp and stamp.end() == len(before.rstrip()))


def read_block(lines: list[Line], first: int) -> Block:
    """The fields from the line `first` on."""
    fields: dict[str, str] = {}
    last, name = first, ""
    blanks = strays = 0
    for number in range(first, len(lines)):
        line = lines[number]
        if found := labels(line.words):
            names = [field_name(label[1]) for label in found]
            if _starts_another(names, line.words, fields):
                break
            for name, label in zip(names, found, strict=True):
                fields[name] = line.words[label.end() :].strip()
            last, blanks, strays = number, 0, 0
        elif not line.words:
            blanks += 1
            if blanks > _MOST_BLANKS or ("subject" in fields and len(fields) > 1):
                break
        elif not (name.endswith(("to", "cc")) and _LIST_LIKE.search(line.words)):
            strays += 1
            is_closing = name == "subject" or "x-from" in fields
            if strays > 3 or line.words.startswith(("--", "- -", "Original", "Forwarded")):
                break
            if is_closing and line.start == line.margin and not _is_wrapped(lines, number):
                break
    return Block(first, _wrapped_end(lines, last, name), fields)


def _starts_another(names: list[str], words: str, fields: dict[str, str]) -> bool:
    """Whether a line starts the next header, as it may straight after a message with no body."""
    if any(name in _ONCE and (name in fields or "x-from" in fields) for name in names):
        return True
    return names[0] == "from" and "subject" in fields and bool(STAMP.search(words))


def _is_wrapped(lines: list[Line], number: int) -> bool:
    """Whether a line's first word would have been too much for the line above."""
    width = lines[number - 1].end - lines[number - 1].margin
    return width <= _WIDEST and width + len(lines[number].words.split(maxsplit=1)[0]) >= _NARROWEST


def _wrapped_end(lines: list[Line], last: int, name: str) -> int:
    """Where the last field ends. A body may follow it with no blank line between."""
    if name.endswith(("to", "cc")):
        while last + 1 < len(lines) and lines[last].words.endswith((",", ";", "<", "=")):
            last += 1
        return last
    if name == "date":
        return last
    for number in range(last + 1, min(last + 4, len(lines))):
        if not lines[number].words:
            return number - 1
        if not _is_wrapped(lines, number):
            break
    return last


def with_notes_lines(text: str, lines: list[Line], block: Block, floor: int) -> Block:
    """Add the author and date that Notes writes above the fields, or in a column beside them.

    Gmail's print view has them above the fields too.
    """
    first, last, fields = block
    found = labels(lines[first].words)
    if "from" in fields and field_name(found[0][1]) == "from":
        return block._replace(first=_company_above(text, lines, block, floor))
    if "from" in fields and "date" in fields:
        return block
    if first > floor and (printed := PRINTED_STAMP.search(lines[first - 1].words)):
        return Block(first - 1, last, {**fields, "from": printed.string, "date": printed[1]})
    is_columns = any(
        (named := labels(line.words)) and line.start + named[0].start() - line.margin >= 24
        for line in lines[first : last + 1]
    )
    if STAMP.search(lines[first].words) or lines[first].words.startswith("Sent by"):
        dated: int | None = first
    else:
        dated = _stamp_above(lines, first, floor)
    if is_columns and dated is None:
        first, last = _column(lines, first, last, floor)
    elif dated is not None:
        first = _author_line(lines, dated, floor)
    elif last + 1 < len(lines) and STAMP.fullmatch(lines[last + 1].words):
        last += 1
        first -= first > floor and _is_author(lines[first - 1].words)
    elif first > floor and "from" not in fields and _is_address_line(lines[first - 1].words):
        first -= 1
    stamp = STAMP.search(joined(lines[first : last + 1]))
    return Block(first, last, {**fields, "date": stamp[0]} if stamp else fields)


def _stamp_above(lines: list[Line], first: int, floor: int) -> int | None:
    """The line on which a date starts that ends the text above, but for `Please respond to`."""
    number: int | None = first
    passed: list[Line] = []
    while len(passed) < 5:
        number = previous_written(lines, number or 0, _MOST_BLANKS + 3, floor)
        if number is None:
            return None
        passed.insert(0, lines[number])
        words = joined(passed)
        if stamp := STAMP.search(words):
            rest = words[stamp.end() :].strip()
            return number if not rest or rest.startswith(("Please respond", "Sent by")) else None
    return None


def _author_line(lines: list[Line], dated: int, floor: int) -> int:
    before = STAMP.split(joined(lines[dated : dated + 3]), maxsplit=1)[0].strip()
    first = dated
    if before.startswith("Sent by") or before in ("", "on"):
        above = previous_written(lines, dated, 3, floor)
        if above is None or not _is_author(lines[above].words.removesuffix(" on")):
            return first
        first = above
    if lines[first].words.startswith("<") and first > floor and _is_author(lines[first - 1].words):
        first -= 1
    return first


def _is_author(words: str) -> bool:
    return _is_address_line(words) or (0 < len(words.split()) <= 6 and not is_rule(words))


def _is_address_line(words: str) -> bool:
    return words.endswith(">") and len(words) < 160 and bool(ADDRESS.search(words))


def _column(lines: list[Line], first: int, last: int, floor: int) -> tuple[int, int]:
    """Extend a Lotus Notes header in two columns over the indented lines above and below it.

    The left column may be longer than the right, and both may have been wrapped again.
    """

    def is_in_column(number: int, neighbour: int) -> bool:
        indent = lines[number].start - lines[number].margin
        return indent >= (4 if abs(number - neighbour) == 1 else 12)

    top, bottom = max(floor, first - 6), last + 12
    while (above := previous_written(lines, first, 2, top)) is not None:
        if not is_in_column(above, first):
            break
        first = above
    while (
        last < bottom
        and (below := next_written(lines, last, 2 if _is_dated(lines, first, last) else 4))
        is not None
    ):
        is_overflow = below == last + 1 and _is_wrapped(lines, below)
        if not (is_in_column(below, last) or is_overflow):
            break
        last = below
    return first, last


def _is_dated(lines: list[Line], first: int, last: int) -> bool:
    return any(TIME.search(line.words) for line in lines[first : last + 1])


def _company_above(text: str, lines: list[Line], block: Block, floor: int) -> int:
    """A header's first line, moved up to any Lotus Notes letterhead above `From: name date`."""
    above = previous_written(lines, block.first, 2, floor)
    if above is None or "date" in block.fields or not STAMP.search(block.fields["from"]):
        return block.first
    line = lines[above]
    is_letterhead = text[line.margin] == "\t" or _COMPANY.search(line.words)
    return above if is_letterhead and len(line.words.split()) <= 7 else block.first


def is_header(block: Block, lines: list[Line]) -> bool:
    """Whether a block of `Name: value` lines is an email's header, and not an itinerary, say."""
    fields = block.fields
    sender = fields.get("from", "")
    has_address = any(ADDRESS.search(fields.get(name, "")) for name in ("from", "to"))
    has_time = bool(TIME.search(fields.get("date", "")) or STAMP.search(sender))
    count = len(fields.keys() & (_ONCE | {"cc"}))
    if "subject" in fields:
        return count >= 3 or (count == 2 and has_address)
    if "from" in fields and not sender:
        following = next_written(lines, block.first, 2)
        has_address |= following is not None and bool(ADDRESS.search(lines[following].words))
    if has_time and "cc" in fields and "to" in fields:
        return True
    block_lines = lines[block.first : block.last + 1]
    if (
        has_time
        and count >= 3
        and "date" in fields
        and not any(_DATE.match(line.words) for line in block_lines)
    ):
        return True  # an itinerary has a date, but is never "Sent"
    return has_address and (has_time or count >= 3) and (count >= 2 or bool(sender))
