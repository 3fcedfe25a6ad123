"""Splitting a CoNLL-U file into documents, sentences and nodes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from corefer.exceptions import InputError, counted, line_of
from corefer.formats.conll.blocks import has_blocks
from corefer.formats.spreadsheets import unquoted
from corefer.text.files import File

DEFAULT_LAYOUT = "eid-etype-head-other"

_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_SIGN = re.compile(
    r"^[ \t]*(?:#\s*(?:newdoc\b|global\.Entity\b|sent_id\s*=)"
    r"|1(?:[ \t]+\S+){5}[ \t]+(?:\d+|_)(?:[ \t]+\S+){3}[ \t]*$)",
    re.IGNORECASE | re.MULTILINE,
)
_ENTITY = re.compile(r"(?:^|\|)\s*\w*entity=", re.IGNORECASE)
_NEWDOC = re.compile(r"newdoc(?:\s+id)?")


class Node(NamedTuple):
    """A word, or an empty node, whose `number` is None. `parent` is a word's number, or 0."""

    line: int
    number: int | None
    form: str
    lemma: str | None
    parent: int | None
    relation: str | None
    misc: dict[str, str]
    space_after: bool


@dataclass
class Part:
    """What follows one `# newdoc`. `layout` names the attributes of a mention.

    `lines` has its rows and sentences' comments, and a blank line after each sentence.
    """

    line: int
    name: str | None
    layout: str
    meta: dict[str, str] = field(default_factory=dict)
    sentences: list[list[Node]] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)

    def end_sentence(self, sentence: "_Sentence") -> None:
        for nodes in sentence.take():
            self.sentences.append(nodes)
            self.lines.append("")


def is_conllu(file: File) -> bool:
    return _SIGN.search(unquoted(file.opening)) is not None and not has_blocks(file.opening)


def read_parts(file: File) -> Iterator[Part]:
    part = Part(1, None, DEFAULT_LAYOUT)
    begun = False
    sentence = _Sentence(file.place)
    comments: list[str] = []
    for number, raw in enumerate(unquoted(file.text()).split("\n"), 1):
        if not (line := raw.strip(" \t")) or line.isspace():
            continue  # Word numbers show where sentences start, however blank lines were saved.
        if not line.startswith("#"):
            columns = _columns(line, line_of(file.place, number))
            if sentence.ends_before(columns[0]):
                part.end_sentence(sentence)
            sentence.add(number, columns)
            part.lines += (*comments, "\t".join(columns))
            comments.clear()
            continue
        name, _, value = (piece.strip() for piece in line[1:].partition("="))
        if _NEWDOC.fullmatch(name.lower()):
            part.end_sentence(sentence)
            if begun or part.sentences:
                yield part
            part, begun = Part(number, value or None, part.layout), True
        elif name.lower() == "global.entity":
            part.layout = value
        elif name.startswith("meta::"):
            part.meta[name.removeprefix("meta::")] = value
        else:
            if name == "sent_id":
                part.end_sentence(sentence)
            comments.append(line)
    part.end_sentence(sentence)
    if begun or part.sentences:
        yield part


def nodes_of(rows: Iterable[list[str]]) -> list[list[Node]]:
    """The sentences for the rows of a document that has been read before."""
    sentences: list[list[Node]] = []
    sentence = _Sentence("the carried CoNLL-U rows")
    for number, columns in enumerate(rows, 1):
        if sentence.ends_before(columns[0]):
            sentences += sentence.take()
        sentence.add(number, columns)
    return sentences + sentence.take()


def _columns(line: str, place: str) -> list[str]:
    columns = [column.strip(" ") for column in line.split("\t")]
    if len(columns) == 1:
        columns = re.split(" +", line, maxsplit=9)
    elif len(columns) > 10:
        columns = list(filter(None, columns))
    if len(columns) != 10:
        cause = f"this row has {counted(len(columns), 'column')}, and CoNLL-U has 10"
    elif "entity=" in columns[9].lower() and not _ENTITY.search(columns[9]):
        cause = f"`{columns[9][:60]}` has an Entity that isn't an attribute of its own"
    elif not _ID.fullmatch(columns[0]):
        cause = f"`{columns[0][:60]}` is no word number such as 3, 3-4 or 3.1"
    elif not re.fullmatch(r"\d{1,9}|_|", columns[6]):
        cause = f"`{columns[6][:60]}`, in the HEAD column, is no word number"
    else:
        return columns
    raise InputError(
        place, cause, "Write ten columns with a tab between them, and `_` in those that are empty"
    )


class _Sentence:
    """Gathers nodes. A multiword token is no node: it only says how its words are spaced."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._nodes: list[Node] = []
        self._words = 0
        self._multiwords: list[tuple[range, Node]] = []

    def ends_before(self, id: str) -> bool:
        return self._words > 0 and (id == "1" or id.startswith(("1-", "0.")))

    def add(self, line: int, columns: list[str]) -> None:
        id, form, lemma, _, _, _, parent, relation, _, attributes = columns
        pairs = (attribute.partition("=") for attribute in attributes.split("|"))
        misc = {name.strip().lower(): value.strip() for name, _, value in pairs}
        node = Node(
            line,
            int(id) if id.isdecimal() else None,
            form,
            None if lemma in ("_", "") else lemma,
            int(parent) if parent.isdecimal() else None,
            None if relation in ("_", "") else relation,
            misc,
            misc.get("spaceafter", "").lower() != "no",
        )
        if "-" in id:
            if "entity" in misc:
                raise InputError(
                    line_of(self._file, line),
                    "a multiword token has an Entity attribute",
                    "Move it to the token's words, on the lines below",
                )
            first, last = map(int, id.split("-"))
            self._multiwords.append((range(first, last + 1), node))
            return
        if node.number is not None:
            self._words += 1
            if node.number != self._words:
                raise InputError(
                    line_of(self._file, line),
                    f"word {id} stands where word {self._words} is due",
                    "Number each sentence's words from 1, after checking that no line is lost",
                )
        self._nodes.append(node)

    def take(self) -> list[list[Node]]:
        """The finished sentence, if there is one."""
        nodes = self._nodes
        where = {node.number: n for n, node in enumerate(nodes)}
        for numbers, token in self._multiwords:
            members = [where[number] for number in numbers[: len(nodes)] if number in where]
            # "don't" is its words without a space. "del", which is "de el", is not.
            apart = "".join(nodes[n].form for n in members) != token.form
            for n in members:
                spaced = token.space_after if n == members[-1] else apart
                nodes[n] = nodes[n]._replace(space_after=spaced)
        self._nodes, self._words, self._multiwords = [], 0, []
        return [nodes] if nodes else []
