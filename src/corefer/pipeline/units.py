"""Dividing documents into units: what a resolver is shown at once in its first step."""

import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from corefer.corpus import Document, Level
from corefer.corpus.levels import group_key
from corefer.directory.summaries import storable
from corefer.exceptions import InputError
from corefer.mail.dates import date_of
from corefer.resolvers import Resolver
from corefer.resolvers.blinding import digest_of
from corefer.resolvers.neural import NeuralResolver

UnitKind = Literal["article", "thread", "group"]


class Unit(NamedTuple):
    """`group` names its group of the scope, and `positions` are its documents' in the input."""

    kind: UnitKind
    group: str
    positions: list[int]


class Place(NamedTuple):
    """A document's position in the input, its date or "", and the digest of its text."""

    position: int
    date: str
    digest: str
    is_mail: bool


def unit_kind(resolver: Resolver | None, is_mail: bool) -> UnitKind:
    """A resolver that has no step across units is shown a whole group of the scope."""
    if not isinstance(resolver, NeuralResolver):
        return "group"
    if is_mail:
        return "thread"
    return "article" if resolver.models[0].has_linker else "group"


class Index:
    """Each document's id, thread and unit, in a database, so that there may be any number.

    `are_mail` has True if there is mail, and False if there are articles.
    """

    def __init__(
        self,
        database: sqlite3.Connection,
        name: str,
        documents: Sequence[Document],
        scope: Level,
        resolver: Resolver | None,
    ) -> None:
        self.are_mail: set[bool] = set()
        self.characters = 0
        self._database = database
        database.execute(
            "CREATE TABLE documents (position INTEGER PRIMARY KEY, id TEXT UNIQUE,"
            " thread, kind, scope_group, unit, date, digest, is_mail)"
        )
        for position, document in enumerate(documents):
            self.are_mail.add(is_mail := document.message is not None)
            self.characters += len(document.text)
            kind, thread = unit_kind(resolver, is_mail), ascii(group_key(document, "subtopic"))
            unit = {"article": position, "thread": thread, "group": None}[kind]
            group = ascii(group_key(document, scope))
            facts = date_of(document), digest_of([document]).hex(), is_mail
            row = position, storable(document.id), thread, kind, group, unit, *facts
            try:
                database.execute("INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
            except sqlite3.IntegrityError:
                cause = f"a document id occurs more than once: {document.id}"
                raise InputError(name, cause, "Remove the copy, or rename one of the two") from None
        self.counts = Counter(unit.kind for unit in self.units())

    def units(self) -> Iterator[Unit]:
        """In the order of their first documents."""
        for kind, group, positions in self._grouped("kind, scope_group", "kind, scope_group, unit"):
            yield Unit(kind, group, positions)

    def threads(self) -> Iterator[list[int]]:
        """The positions of each thread's messages."""
        return (positions for _, positions in self._grouped("thread", "thread"))

    def place_of(self, id: str) -> Place:
        """For an id as `storable` gives it."""
        query = "SELECT position, date, digest, is_mail FROM documents WHERE id = ?"
        return Place(*self._database.execute(query, (id,)).fetchone())

    def date_at(self, position: int) -> str:
        query = "SELECT date FROM documents WHERE position = ?"
        return str(self._database.execute(query, (position,)).fetchone()[0])

    def _grouped(self, columns: str, keys: str) -> Iterator[tuple[Any, ...]]:
        for *values, positions in self._database.execute(
            f"SELECT {columns}, group_concat(position) FROM documents"
            f" GROUP BY {keys} ORDER BY min(position)"
        ):
            yield *values, sorted(map(int, positions.split(",")))
