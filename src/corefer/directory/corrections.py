"""Reading the user's file of corrections: merge, split, rename, type and drop."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path, PurePosixPath

from corefer.directory.addresses import read_address
from corefer.directory.correction_cells import ACTION, Row, rows_of
from corefer.directory.wordings import tidy
from corefer.exceptions import InputError, line_of
from corefer.mail.participants import read_participants
from corefer.text.files import local_file
from corefer.text.ids import CHAIN_ID
from corefer.text.lexicon import NAME_PARTICLES, is_common_word, is_in_dictionary, word_set
from corefer.text.names import uninverted, words_of
from corefer.text.nicknames import is_given_name

_AFTER_ADDRESS = re.compile(r"(@[\w-]+(?:\.[\w-]+)+>?)\s+(?:and\s+)?(?=\w)")
_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_PIECE = re.compile(r'(?:"[^"]*"|(?! (?:=|[-=]>|→) )[^;\t])+')
_ARROW = re.compile(r"^(?:=|[-=]>|→) ")
_JOINERS = NAME_PARTICLES | word_set("the of for and")
_TYPES = {type.lower(): type for type in ("PER", "ORG", "LOC", "TIME", "DIG", "OTHER")} | {
    **dict.fromkeys(("organisation", "organization"), "ORG"),
    **dict.fromkeys(("location", "place"), "LOC"),
    "person": "PER",
}
_EXAMPLES = {
    "merge": "merge Ann Lee; alee@mill.example",
    "split": "split Bo Diaz; Bob Diaz",
    "rename": "rename Lee; Ann Lee",
    "type": "type Mill; ORG",
    "drop": "drop Mill Lane",
}


@dataclass(frozen=True, slots=True)
class Side:
    """What a line names: the words of a `name` or an id, the key of an `address`, or both."""

    text: str = field(compare=False)
    name: tuple[str, ...]
    address: str | None

    @property
    def id(self) -> str | None:
        return self.text.lower() if CHAIN_ID.fullmatch(self.text.lower()) else None


@dataclass(frozen=True, slots=True)
class Correction:
    """One line. `value` is the new name or type.

    Its `sides` are read as a header's list of people is. Its `phrases` are the same, but are not
    parted at commas if the line has semicolons, since "Smith, Roth and Lee" may be one name.
    """

    action: str
    sides: tuple[Side, ...]
    phrases: tuple[Side, ...]
    line: int
    value: str = ""

    def parts_of(self, phrase: Side) -> list[Side]:
        """The sides into which commas part a `phrase`, if they do."""
        return [s for s in self.sides if s not in self.phrases and s.text in phrase.text]


@dataclass(frozen=True)
class Corrections:
    """`lines` are the file's, from which `parse_corrections` makes the same corrections again."""

    place: str
    lines: tuple[str, ...]
    entries: tuple[Correction, ...]

    def of(self, *actions: str) -> list[Correction]:
        """The entries with one of some `actions`, in the file's order."""
        return [entry for entry in self.entries if entry.action in actions]

    @property
    def names(self) -> set[tuple[str, ...]]:
        """The words of every name that is merged or split, or said to be an entry's."""
        entries = (*self.of("merge", "split"), *self.listing)
        return {side.name for entry in entries for side in entry.sides}

    @property
    def listing(self) -> list[Correction]:
        """The lines that call something a person or an organisation."""
        return [entry for entry in self.of("type") if entry.value in ("PER", "ORG")]


def read_corrections(path: str | os.PathLike[str]) -> Corrections:
    """Read lines such as `merge Ann Lee; alee@mill.example` and `rename Lee; Ann Lee`.

    Args:
        path: A text or CSV file with one correction a line.
    """
    if not (path := Path(path)).exists() or path.is_dir():
        cause = "it is a folder" if path.is_dir() else "there is no such file"
        raise InputError(str(path), cause, "Name a text file of corrections")
    if (file := local_file(path, PurePosixPath())).is_zip():
        raise InputError(str(path), "it is a workbook or another archive", "Save it as CSV")
    return parse_corrections(file.text().split("\n"), str(path))


def parse_corrections(lines: Iterable[str], place: str) -> Corrections:
    """The corrections in some `lines`. An error names their `place`."""
    lines = tuple(lines)
    entries = tuple(_entry(row, line_of(place, row.number)) for row in rows_of(lines))
    _refuse_contradictions(entries, place)
    return Corrections(place, lines, entries)


def _entry(row: Row, place: str) -> Correction:
    if not (found := ACTION.fullmatch(row.cells[0])):
        cause = f"{row.cells[0]!r:.60} starts with none of {', '.join(_EXAMPLES)}"
        raise InputError(place, cause, f"Write a line like: {_EXAMPLES['merge']}")
    action = found[1].lower()
    remedy = f"Separate them with semicolons. Write a line like: {_EXAMPLES[action]}"
    pieces = _operands(action, found[2], row)
    if action in ("rename", "type"):
        pieces = [p.strip() for p in pieces[0].split(",")] if len(pieces) == 1 else pieces
        if len(pieces) != 2:
            noun = "type" if action == "type" else "new name"
            raise InputError(place, f"a {action} needs a name, address or id, and a {noun}", remedy)
        value = _unquoted(pieces[1]) if action == "rename" else _type(pieces[1], place)
        sides = tuple(_phrases(pieces[0], place))
        return Correction(action, sides, sides, row.number, value)
    end = ";" * (len(pieces) > 1)  # in a list with semicolons, "Lee Roth, Ann Marie" is one name
    sides = tuple(dict.fromkeys(side for piece in pieces for side in _listed(piece + end, place)))
    phrases = tuple(dict.fromkeys(side for piece in pieces for side in _phrases(piece, place)))
    if action == "drop":
        if not phrases:
            raise InputError(place, "a drop needs a name, address or id", remedy)
        return Correction(action, phrases, phrases, row.number)
    sides, phrases = (sides if sides[1:] else phrases), (phrases if phrases[1:] else sides)
    if len(sides) < 2:
        cause = f"a {action} needs two different names or addresses, and this has {len(sides)}"
        raise InputError(place, cause, remedy)
    return Correction(action, sides, phrases, row.number)


def _operands(action: str, first: str, row: Row) -> list[str]:
    """What follows the action, without remarks. `first` is the rest of its own cell."""
    pieces, needed = _pieces(first), 1 if action == "drop" else 2
    for cell in row.cells[1:]:
        may_be_remark = len(pieces) >= needed and not row.is_headed
        is_typed = bool(first) and not row.is_quoted
        if may_be_remark and (action in ("rename", "type") or (first and row.is_quoted)):
            break
        if may_be_remark and not all(_is_name(piece, pieces) for piece in _pieces(cell)):
            break
        if is_typed and row.delimiter == "," and action not in ("rename", "type"):
            is_inverted = len(pieces[-1].split()) == 1 and is_given_name(words_of(cell + " x")[0])
            if is_inverted and "@" not in pieces[-1] + cell:  # Lee,Ann
                pieces += _pieces(f"{pieces.pop()}, {cell}")
                continue
        pieces += _pieces(cell)
    return pieces


def _pieces(text: str) -> list[str]:
    pieces = (_ARROW.sub("", " ".join(piece.split())) for piece in _PIECE.findall(text))
    return [piece.strip(" ,") for piece in pieces if any(map(str.isalnum, piece))]


def _is_name(cell: str, earlier: list[str]) -> bool:
    """Whether a cell that may be a remark is more likely one more name, address or id."""
    words = [word for word in re.sub("<.*>", "", cell).split() if word not in _JOINERS]
    plain = [word for word in words if "@" not in word and not CHAIN_ID.fullmatch(word)]
    if not any(map(str.islower, plain)):
        return True
    is_in_style = any(piece.islower() and " " in piece for piece in earlier)
    is_full_name = is_given_name(words[0].lower()) and not is_common_word(words[-1].lower())
    is_login = len(words) == 1 and not is_in_dictionary(words[0].strip(".?!"))
    return len(words) <= 3 and (is_in_style or is_full_name or is_login)


def _unquoted(text: str) -> str:
    return text[1:-1] if text[0] in '"“„' and text[-1] in '"”“' and len(text) > 2 else text


def _type(text: str, place: str) -> str:
    if type := _TYPES.get("".join(words_of(text))):
        return type
    choices = ", ".join(dict.fromkeys(_TYPES.values()))
    raise InputError(place, f"{text!r:.60} is no type", f"Choose one of {choices}")


def _phrases(piece: str, place: str) -> list[Side]:
    """The piece as one name, unless it has addresses."""
    listed = list(_listed(f"{piece};", place))
    if any(side.address for side in listed):
        return listed
    name = listed[0].name if len(listed) == 1 else words_of(uninverted(tidy(piece)))
    return [Side(_unquoted(piece), name or words_of(piece), None)]


def _listed(piece: str, place: str) -> Iterator[Side]:
    listed = _AFTER_ADDRESS.sub(r"\1; ", piece.translate(_QUOTES))
    if re.fullmatch(r"@\w+;?", piece):  # a handle, as articles have them
        yield Side(piece.rstrip(";"), words_of(piece), None)
        return
    for person in read_participants(listed, "to"):
        text = listed[slice(*person.ranges[0])]
        address = read_address(person.address) if person.address else None
        if "@" in text and not (address and address.local and address.site):
            raise InputError(place, f"{text!r:.60} is no address", "Copy it from the directory")
        name = () if address and "<" not in text else words_of(tidy(person.name or ""))
        if address and name and text.count("@") > 1:
            raise InputError(place, f"{text!r:.60} has two addresses", "Put a semicolon between")
        yield Side(text, name, address.key if address else None)


def _refuse_contradictions(entries: tuple[Correction, ...], place: str) -> None:
    from scipy.cluster.hierarchy import DisjointSet  # slow to import, and seldom needed

    merged = DisjointSet(side for entry in entries for side in entry.sides)
    merges = [entry for entry in entries if entry.action == "merge"]
    for entry in merges:
        for side in entry.sides:
            merged.merge(entry.sides[0], side)
    for entry in (entry for entry in entries if entry.action == "split"):
        for a, b in (pair for pair in combinations(entry.sides, 2) if merged.connected(*pair)):
            lines = [str(merge.line) for merge in merges if merged.connected(a, merge.sides[0])]
            where = f"line{'s' * (len(lines) > 1)} {', '.join(lines)}"
            raise InputError(
                line_of(place, entry.line),
                f"it splits {a.text} from {b.text}, who are merged by {where}",
                "Remove the split or the merge",
            )
