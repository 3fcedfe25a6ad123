"""Reading the sender, recipients, date and subject from a header's lines."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from corefer.corpus import Message, Participant, Range, Role
from corefer.mail.dates import with_plain_spaces
from corefer.mail.participants import combine, read_participants, read_sender
from corefer.mail.relayed import AUTHOR_FIELDS
from corefer.mail.splitting.attributions import read_attribution
from corefer.mail.splitting.banners import FORWARDED_BY, MESSAGE_FROM, is_separator
from corefer.mail.splitting.blocks import labels
from corefer.mail.splitting.finding import Header
from corefer.mail.splitting.lines import Line, is_rule
from corefer.mail.splitting.vocabulary import PRINTED_STAMP, SEPARATOR, STAMP, YEAR, field_name

_RECIPIENTS: tuple[Role, ...] = ("to", "cc", "bcc")
_LEAD, _AUTHOR = "lead", "author"
_SOFT_BREAK = re.compile(r"=\n *")
_COLUMN_GAP = re.compile(r"\s{2,}")
_MORE_THAN_A_NAME = re.compile(r"\d|-|forwarded|respond")
_RESPOND_TO = re.compile(r"Please\s+respond")


class _Value:
    """A field's pieces at their places, with blanks for the quote marks and columns between."""

    def __init__(self) -> None:
        self.start = self.end = 0
        self._pieces: list[str] = []

    def add(self, start: int, words: str) -> None:
        if not self._pieces:
            self.start = self.end = start
        gap = start - self.end
        self._pieces += ("\n" + " " * (gap - 1) if gap else "", words)
        self.end = start + len(words)

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def plain(self, where: Range | None = None) -> str | None:
        text = self.text[slice(*where)] if where else self.text
        return " ".join(_SOFT_BREAK.sub("", text).split()).strip("*") or None

    def people(self, role: Role) -> list[Participant]:
        return read_participants(self.text, role, self.start)

    def sender(self, where: Range) -> list[Participant]:
        return read_sender(self.text[slice(*where)], self.start + where[0])


def read_header(lines: list[Line], header: Header) -> Message:
    written = [line for line in lines[header.first : header.last + 1] if line.words]
    where = written[0].start, written[-1].end
    if header.style == "attribution":
        return _read_attribution(
            written[len(written) > 1 and is_separator(written[0].words) :], where
        )
    return _read_values(_values(written), where)


def read_stored(fields: Iterable[tuple[str, str]]) -> tuple[str, Message]:
    """Write a stored email's fields as a header, and read it. No value is taken for a label."""
    values: dict[str, _Value] = defaultdict(_Value)
    header = ""
    for label, field in fields:
        if words := " ".join(field.split()):
            header += "\n" * bool(header) + f"{label}: "
            name = _AUTHOR if label in AUTHOR_FIELDS else field_name(label)
            if name in _RECIPIENTS and name in values:
                values[name].add(values[name].end, ",")
            if name in _RECIPIENTS or name not in values:
                values[name].add(len(header), words)
            header += words
    return header, _read_values(values, (0, len(header))) if header else Message()


def _read_values(values: dict[str, _Value], where: Range) -> Message:
    named = values["from"] if "from" in values else values[_LEAD]
    sender, date = _author(named)
    if sender == [] and "sent-by" in values:
        sender = _author(values["sent-by"])[0]
    if date is None and "date" not in values:
        stamps = (STAMP.search(values[name].text) for name in (_LEAD, "sent-by"))
        date = next((" ".join(stamp[0].split()) for stamp in stamps if stamp), None)
    senders = combine(sender, _author(values["x-from"])[0]) if "x-from" in values else sender
    recipients = [
        person
        for role in _RECIPIENTS
        if role in values or f"x-{role}" in values
        for person in combine(values[role].people(role), values[f"x-{role}"].people(role))
    ]
    if _AUTHOR in values:
        senders = combine(values[_AUTHOR].people("from"), senders)
    elif senders and not senders[0].address and " via " in named.text:  # Mailman may put it in Cc
        copied = [person for person in recipients if person.name == senders[0].name]
        senders = [replace(senders[0], address=copied[0].address)] if copied else senders
    return Message(
        header=where,
        sender=senders[0] if senders else None,
        recipients=tuple(recipients),
        date=values["date"].plain() or date,
        subject=values["subject"].plain(),
    )


def _read_attribution(lines: list[Line], where: Range) -> Message:
    value = _Value()
    for line in lines:
        value.add(line.start, with_plain_spaces(line.words))
    author, date = read_attribution(value.text.replace("\n", " "))
    people = value.sender(author)
    return Message(
        header=where,
        sender=people[0] if people and people[0].name != "you" else None,
        date=(value.plain(date) or "").strip(" ,") or None if date else None,
    )


def _values(lines: list[Line]) -> dict[str, _Value]:
    """Each field's text. What stands above the fields, or in a column left of them, is the lead."""
    values: dict[str, _Value] = defaultdict(_Value)
    name, column = _LEAD, 0
    for line in lines:
        start, words = line.start, line.words
        if is_rule(words) or (name != _LEAD and words == lines[0].words and is_separator(words)):
            continue
        if name == _LEAD and (separator := SEPARATOR.match(words)):
            start, words = start + separator.end(), words[separator.end() :]
        found = labels(words)
        if found:
            column = start + found[0].start() - line.margin
            left = found[0].start()
        elif column >= 24 and 4 <= start - line.margin < column - 4:
            gap = _COLUMN_GAP.search(words)
            left = gap.end() if gap else len(words)
        else:
            left = len(words) if name == _LEAD or _is_aside(name, words) else 0
        if words[:left].strip():
            values[_LEAD].add(start, words[:left].rstrip())
        if not found and words[left:]:
            values[name].add(start + left, words[left:])
        for label, following in zip(found, (*found[1:], None), strict=False):
            name = field_name(label[1])
            end = following.start() if following else len(words)
            values[name].add(start + label.end(), words[label.end() : end])
    return values


def _is_aside(name: str, words: str) -> bool:
    return bool(_RESPOND_TO.match(words)) or (name == "subject" and bool(STAMP.fullmatch(words)))


def _author(value: _Value) -> tuple[list[Participant], str | None]:
    """The sender in a field, and the date that Lotus Notes writes straight after the name."""
    text = value.text.replace("\n", " ")
    if not _MORE_THAN_A_NAME.search(text.lower()):
        return value.sender((0, len(text))), None
    banner = FORWARDED_BY.match(text) or MESSAGE_FROM.match(text)
    start, end, date = banner.end() if banner else 0, len(text), None
    if aside := _RESPOND_TO.search(text):
        end = aside.start()
    if stamp := STAMP.search(text, start) or (banner and YEAR.search(text, start)):
        on = text.rfind(" on ", start, stamp.start())
        is_led = on >= 0 and (banner or not text[on + 4 : stamp.start()].strip())
        end = min(end, on if is_led else stamp.start())
        dated = (on + 4, len(text.rstrip("-= "))) if banner and is_led else stamp.span()
        date = value.plain(dated)
    elif printed := PRINTED_STAMP.search(text):
        end, date = printed.start(), value.plain(printed.span(1))
    return value.sender((start, end)), date
