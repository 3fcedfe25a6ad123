"""Names and addresses in a header field, as mail clients write them or as tokens spell them.

The standard library reads each entry that RFC 5322 allows. The rules here find where the entries
stand, which it doesn't tell, and read the rest: bare names, Exchange and Notes names, `name at
host`, and what quoting and tokenising make of an address.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from email.utils import parseaddr
from functools import lru_cache
from operator import itemgetter

from corefer.corpus import Participant, Range, Role
from corefer.text.names import fold, is_suffix, uninverted

_LONGEST = 400  # characters; a longer entry is no name, and would cost the patterns time
_CLOSING = {"<": ">", "(": ")", "[": "]", '"': '"'}
_STRUCTURE = re.compile(r'[<>()\[\]",;\\](?:(?<=\\)["()\\])?')  # or an escaped sign
_DOMAIN = re.compile(r"@(?:[\w-]++(?:\.[\w-]++)++|\[[\w.:]++\])")
_FINAL_COMMENT = re.compile(r" ?\([^<>]*\)$")
_GROUP_NAME = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|[^<>\[\]@:"/]){1,100}+:\s*+')
_ASIDE = re.compile(r"<[^<>]*+>|\[[^\[\]@]*+@[^\[\]]*+\]")
_BRACKETED = re.compile(
    r"<(?:mailto:)?([^<>]*)|\[ ?(?:(?:mailto|smtp) ?:|(?=[^\[\]@]*+@))([^\[\]]*)", re.IGNORECASE
)
_INTERNET = re.compile(
    r"(?<![\w.'+-])\w++(?:(?: ?(?:[.'+=_-] ?)++|[&#%!$~])\w++)*+-? ?\.? ?@ ?\w++(?: ?- ?\w++)*+"
    r"(?: ?\. ?\w++(?: ?- ?\w++)*+)++"
)
# Such an entry is its own address: it needs no lower case, joining or unpacking.
_BARE_ADDRESS = re.compile(
    r"(?!imcea)[a-z0-9]{1,40}+(?:[._-]{1,2}+[a-z0-9]{1,40}+){0,3}+@[a-z0-9]{1,40}+"
    r"(?:\.[a-z0-9]{1,40}+){1,3}+"
)
_BARE_ADDRESSES = re.compile(rf"{_BARE_ADDRESS.pattern}(?:, {_BARE_ADDRESS.pattern})*+")
_SPELLED_AT = re.compile(
    r"(?<![^\s<(:\"\'])([\w.+-]++) at ([\w-]++(?:(?<=-) [\w-]++)?(?:\.[\w-]++)++)"
)
_WRAPPED_ADDRESS = re.compile(r"<[^<>]*+>")
_NAME_WORD = re.compile(r"[^\W\d_]{2,}")
_COMMENT = re.compile(r"\(([^()]*)\)")
# Tokens spell Lee-Roth as `Lee - Roth`, but in `Ann Lee - MILL` the sign is a dash.
_SPACED_JOINER = re.compile(r"(?<=\w) (['’]|(?<![a-z] )-|-(?! [A-Z]{2}| Home$| Work$)) (?=\w)")
_JOINER = re.compile(r" ?['’-] ?")
_BEFORE_STOP = re.compile(r" (?<=\w )(?=[.,])")
_BESIDE_SIGN = re.compile(r" (?:(?=[/=@_.-])|(?<=[/=@_.-] ))")
_NO_SURNAME = re.compile(r'[@<>/"\[\]]| at ')
_AFTER_NAME = re.compile(r"[<\[(/]")
_RELAYED = re.compile(r"(?<=[^'\"])['\"]? via (?=\S)")
_ON_BEHALF = re.compile(r"\bon\s++behalf\s++of\b", re.IGNORECASE)
_ABBREVIATION = re.compile(r" \w/\w'?s?$")  # as in `Sales A/Es`, which is no Notes name
_DASH = re.compile(r" ?- ")
_ENCAPSULATED = re.compile(r"imcea(notes|ex)-([^@]++)@[^@]*+", re.IGNORECASE)
_NOTES_DOMAIN = re.compile(r"^([^@/ ]++ [^@/]*+)@[\w -]++$")  # as in `Ann Lee@MILL`
_ESCAPE = re.compile(r"\+([0-9a-f]{2})", re.IGNORECASE)


def read_participants(field: str, role: Role, offset: int = 0) -> list[Participant]:
    """The people that a field's value lists. It stands at `offset` in its text."""
    if not field:
        return []
    if _BARE_ADDRESSES.fullmatch(field):  # Enron's, which may name hundreds
        return [
            Participant(role=role, address=found[0], ranges=(moved(found.span(), offset),))
            for found in _BARE_ADDRESS.finditer(field)
        ]
    return [
        Participant(role=role, name=name, address=address, ranges=((offset + start, offset + end),))
        for start, end, name, address in _read_list(field)
        if name or address
    ]


@lru_cache(maxsize=500)  # a team's list is in many emails
def _read_list(field: str) -> list[tuple[int, int, str | None, str | None]]:
    """Each entry's start, end, name and address."""
    entries = _entries(field, (0, len(field)))
    return [(a, b, *_read_entry(field[a:b][: 4 * _LONGEST])) for a, b in entries]


def moved(where: Range, by: int) -> Range:
    return where[0] + by, where[1] + by


def read_sender(field: str, offset: int = 0) -> list[Participant]:
    """The one person, if any, that a field's value names: `Lee, Ann Mary` is no list here."""
    if behalf := _ON_BEHALF.search(field):
        return _on_behalf(field, behalf, offset)
    entry = field.strip(" \t\n,;")
    if entry.count("@") > 1 and ("," in entry or ";" in entry) and "[" not in entry:
        return read_participants(field, "from", offset)[:1]
    name, address = _read_entry(entry[: 4 * _LONGEST])
    if not (name or address):
        return []
    where = moved((0, len(entry)), offset + field.find(entry))
    return [Participant(role="from", name=name, address=address, ranges=(where,))]


def _on_behalf(field: str, behalf: re.Match[str], offset: int) -> list[Participant]:
    """The sender of `Bo Diaz on behalf of Cy Roth`: Cy, unless the only address is Bo's.

    It is Bo's if it spells his name rather than Cy's, or if it spells neither and the whole phrase
    is its quoted name.
    """
    front, back = field[: behalf.start()], field[behalf.end() :]
    principal = read_sender(
        _ON_BEHALF.sub(lambda found: " " * len(found[0]), back), offset + behalf.end()
    )
    delegate = read_sender(front, offset)
    if not (principal and principal[0].address and delegate and not delegate[0].address):
        return principal
    local = principal[0].address.partition("@")[0].lower()
    as_delegate, as_principal = (
        sum(word in local for word in _name_words(p[0].name or "")) for p in (delegate, principal)
    )
    if not (bracket := back.rfind("<") + 1) or (as_delegate, front.count('"') % 2) <= (
        as_principal,
        0,
    ):
        return principal
    where = moved((bracket - 1, len(back.rstrip())), offset + behalf.end())
    return [replace(delegate[0], address=principal[0].address, ranges=(*delegate[0].ranges, where))]


@lru_cache(maxsize=20_000)
def _read_entry(entry: str) -> tuple[str | None, str | None]:
    if "\n" in entry:
        entry = _WRAPPED_ADDRESS.sub(_unwrap, re.sub(r"=\n *", "", entry))
    entry = " ".join(entry.split())[:_LONGEST]
    name, address = _mailbox(entry) or _name_and_address(entry)
    if name and address == "MAILER-DAEMON":  # readpst's word for an address that it doesn't know
        return name, None
    if name and " via " in name and (relayed := _RELAYED.search(name)):
        return name[: relayed.start()], None  # the address is the list's
    return name, address


def _mailbox(entry: str) -> tuple[str | None, str | None] | None:
    """The name and address of an entry that is one valid Internet mailbox."""
    if _BARE_ADDRESS.fullmatch(entry):
        return None, entry
    if not _DOMAIN.search(entry):
        return None
    name, address = parseaddr(entry)
    bare = _FINAL_COMMENT.sub("", entry)
    is_whole = address in (bare, _COMMENT.sub("", entry).strip()) or bare.endswith(
        f"<{address}>"
    )  # the library forgives much
    is_whole &= not address.startswith("'")  # Outlook puts addresses in single quotes
    if not (is_whole and _DOMAIN.fullmatch(address, max(address.rfind("@"), 0))):
        return None
    unpacked = unwrap_address(address)
    return _name(_ASIDE.sub("", name)), address.lower() if unpacked == address else unpacked


def _unwrap(address: re.Match[str]) -> str:
    has_spaces = "/" in address[0] or re.search(r"\sat\s", address[0])
    return address[0] if has_spaces else re.sub(r"\n *", "", address[0])


def combine(first: list[Participant], second: list[Participant]) -> list[Participant]:
    """Join two spellings of one list, as in `To` and `X-To`.

    Entries pair by address, then by a name or surname that the address spells. The rest pair by
    position if the lists are equally long, and otherwise stay apart.
    """
    if not (first and second):
        return first + second
    partners: dict[int, int] = {}
    if len(first) > 1 or len(second) > 1:
        for key in (lambda person: person.address, _spelling):
            taken = set(partners.values())
            if len(taken) == len(first):
                break
            free = {key(b): n for n, b in enumerate(second) if n not in taken}
            for number, person in enumerate(first):
                if number not in partners and (value := key(person)) and value in free:
                    partners[number] = free.pop(value)
        partners |= _by_surname(first, second, partners)
    unpaired = sorted(set(range(len(second))) - set(partners.values()))
    if len(first) == len(second):
        partners |= zip((n for n in range(len(first)) if n not in partners), unpaired, strict=True)
        unpaired = []
    joined = [_joined(a, second[partners[n]]) if n in partners else a for n, a in enumerate(first)]
    return joined + [second[number] for number in unpaired]


def _by_surname(
    first: list[Participant], second: list[Participant], partners: dict[int, int]
) -> dict[int, int]:
    """Pair `m..lee@mill.example` with `Ann M. Lee`, if each list has no other Lee left."""
    left: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, (people, taken) in enumerate(((first, partners), (second, set(partners.values())))):
        for number, person in enumerate(people):
            words = () if number in taken else _words(person)
            if words and (side == 1 or len(words) == 1):  # a whole name would have paired already
                left[words[-1]][side].append(number)
    return {ours[0]: theirs[0] for ours, theirs in left.values() if len(ours) == len(theirs) == 1}


def _words(person: Participant) -> tuple[str, ...]:
    return _name_words(person.name or (person.address or "").partition("@")[0])


def _joined(a: Participant, b: Participant) -> Participant:
    first = b if (a.address or "").startswith(".") else a  # a scrap, as in `e-mail <.ann@…>`
    name, address = first.name or b.name, first.address or b.address
    return Participant(role=a.role, name=name, address=address, ranges=a.ranges + b.ranges)


def _spelling(person: Participant) -> tuple[str, ...]:
    """First and last name, as `Ann M. Lee` and `ann.lee@mill.example` both give them."""
    words = _words(person)
    return (words[0], words[-1]) if len(words) > 1 else ()


def name_words(name: str) -> list[str]:
    """A name's folded words, split at hyphens and digits, without initials and suffixes."""
    return list(_name_words(name))


@lru_cache(maxsize=20_000)
def _name_words(name: str) -> tuple[str, ...]:
    return tuple(word for word in _NAME_WORD.findall(fold(name)) if not is_suffix(word))


def _entries(text: str, where: Range) -> Iterator[Range]:
    """Split a list at semicolons, and at the commas that aren't part of "Last, First"."""
    pieces = list(_pieces(text, where))
    by_semicolon = ";" in map(itemgetter(1), pieces)
    if ":" in text and (members := list(_without_group_names(text, pieces))) != pieces:
        pieces, by_semicolon = members, False  # a group's semicolon is no sign of Outlook
    held: Range | None = None
    joined = False
    for (start, end), separator in pieces:
        if held is None:
            held = start, end
        elif is_suffix(text[start:end]):
            held = held[0], end
        elif not joined and _is_inverted(text[slice(*held)], text[start:end], by_semicolon):
            held, joined = (held[0], end), True
        else:
            yield held
            held, joined = (start, end), False
        if separator != ",":
            yield held
            held, joined = None, False
    if held:
        yield held


def _without_group_names(text: str, pieces: list[tuple[Range, str]]) -> Iterator[tuple[Range, str]]:
    """`Team: Ann, Bo;` lists two people, and `undisclosed-recipients:;` none."""
    last_semicolon = text.rfind(";")
    for (start, end), separator in pieces:
        group = _GROUP_NAME.match(text, start, end)
        if group and (group.end() <= last_semicolon or group.end() == end):
            start = group.end()
        if start < end:
            yield (start, end), separator


def _pieces(text: str, where: Range) -> Iterator[tuple[Range, str]]:
    """The stretches between separators that stand outside quotes and brackets, trimmed."""
    start, awaited, depth = where[0], "", 0
    cuts = []
    for mark in _STRUCTURE.finditer(text, *where) if "," in text or ";" in text else ():
        sign, at = mark.group(), mark.start()
        if awaited == ")" and sign in "()" and (depth or sign == "("):  # comments nest
            depth += 1 if sign == "(" else -1
        elif awaited:
            awaited = "" if sign == awaited else awaited
        elif sign in ",;":
            cuts.append((at, sign))
        elif sign in _CLOSING and _CLOSING[sign] in text[at + 1 : min(at + _LONGEST, where[1])]:
            awaited = _CLOSING[sign]
    for end, separator in (*cuts, (where[1], "")):
        piece = text[start:end]
        if trimmed := piece.strip():
            left = start + len(piece) - len(piece.lstrip())
            yield (left, left + len(trimmed)), separator
        start = end + 1


def _is_inverted(last: str, first: str, by_semicolon: bool) -> bool:
    if _NO_SURNAME.search(last) or first.startswith('"'):
        return False
    given = _AFTER_NAME.split(first, maxsplit=1)[0]
    if "@" in given or not given.strip():
        return False
    return (
        by_semicolon
        or _count_names(last[:_LONGEST]) <= 1
        or _count_names(given[:_LONGEST], initials=False) <= 1
    )


@lru_cache(maxsize=20_000)
def _count_names(text: str, *, initials: bool = True) -> int:
    words = _JOINER.sub("", text).replace(".", " ").replace(",", " ").split()
    named = [word for word in words if not is_suffix(word)]
    return sum(initials or len(word) > 1 for word in named)


def _name_and_address(entry: str) -> tuple[str | None, str | None]:
    if " at " in entry and "@" not in entry:
        entry = _SPELLED_AT.sub(r"\1@\2", entry)
    if (bracketed := _BRACKETED.search(entry)) and (inside := bracketed[1] or bracketed[2]):
        return _name(_NOTES_DOMAIN.sub(r"\1", entry[: bracketed.start()])), _address(inside)
    if entry.startswith("/"):
        return None, _address(entry)
    notes_name, slash, _ = _COMMENT.sub("", entry).partition("/")
    if slash and "@" not in notes_name and not _ABBREVIATION.search(entry):
        return _name(notes_name), _address(entry)
    if internet := _INTERNET.search(entry):
        comment = _COMMENT.search(entry, internet.end())
        return _name(comment[1] if comment else entry[: internet.start()]), _address(internet[0])
    if "@" in entry:
        return _name(entry.partition("@")[0]), _address(entry)
    return _name(entry), None


def _address(text: str) -> str | None:
    """Internet addresses come in lower case. Exchange and Notes addresses keep theirs."""
    if (unwrapped := unwrap_address(text.replace(" ", ""))) != text.replace(" ", ""):
        return unwrapped
    if "/" not in text and (internet := _INTERNET.search(text)):
        return internet[0].replace(" ", "").lower()
    return _BESIDE_SIGN.sub("", text).strip(" '\"") or None


def unwrap_address(address: str) -> str:
    """The address that Exchange packed into `IMCEANOTES-…@host` or `IMCEAEX-…@host`, if it did."""
    if not (packed := _ENCAPSULATED.fullmatch(address)):
        return address
    inner = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), packed[2].replace("_", "/"))
    return _name_and_address(inner)[1] or address


def _name(text: str) -> str | None:
    name = _BEFORE_STOP.sub("", _COMMENT.sub("", text.replace("\\", "")))
    name = _SPACED_JOINER.sub(itemgetter(1), name.strip(" '\"*("))
    if "@" in name or not any(map(str.isalpha, name)):
        return None
    aside = ""
    if (comma := name.find(",")) > 0 and (dash := _DASH.search(name, comma)):
        name, aside = name[: dash.start()], f" - {name[dash.end() :]}"
    return uninverted(name) + aside
