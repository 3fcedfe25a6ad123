"""What grows with the mail is kept in SQLite: rows, counts and sets, written in batches."""

import sqlite3
from collections.abc import Iterable, Mapping
from typing import Any

_BATCH = 20_000  # rows, or keys, that wait in memory


class Table:
    """Rows that are appended, and can be read at any time."""

    def __init__(
        self,
        database: sqlite3.Connection,
        name: str,
        columns: str,
        *,
        key: str | None = None,
        batch: int = _BATCH,
    ) -> None:
        """It starts empty. With a `key`, a row that is there already is passed over."""
        self._database, self._name, self._key, self._batch = database, name, key, batch
        keyed = f", PRIMARY KEY ({key})) WITHOUT ROWID" if key else ")"
        database.execute(f"DROP TABLE IF EXISTS {name}")
        database.execute(f"CREATE TABLE {name} ({columns}{keyed}")
        self._insert = f"INSERT OR IGNORE INTO {name} VALUES (?{', ?' * columns.count(',')})"
        self._waiting: list[tuple[Any, ...]] = []

    def add(self, *row: Any) -> None:
        self.extend((row,))

    def extend(self, rows: Iterable[tuple[Any, ...]]) -> None:
        self._waiting += rows
        if len(self._waiting) >= self._batch:
            self._flush()

    def run(self, statement: str, *values: Any) -> sqlite3.Cursor:
        """In the statement, `@` stands for the table."""
        if self._waiting:
            self._flush()
        return self._database.execute(statement.replace("@", self._name), values)

    def _flush(self) -> None:
        rows, self._waiting = self._waiting, []
        self._database.executemany(self._insert, sorted(set(rows)) if self._key else rows)


class Sets(Table):
    """For each number, its `owner`, a set of numbers, its `member`s."""

    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        super().__init__(database, name, "owner INTEGER, member INTEGER", key="owner, member")

    def has(self, owner: int, member: int) -> bool:
        found = self.run("SELECT 1 FROM @ WHERE owner = ? AND member = ?", owner, member)
        return found.fetchone() is not None

    def common(self, a: int, b: int) -> list[int]:
        """The members of two sets. It takes as long as the set of `a` is large."""
        both = self.run(
            "SELECT a.member FROM @ AS a CROSS JOIN @ AS b"
            " WHERE a.owner = ? AND b.owner = ? AND b.member = a.member",
            a,
            b,
        )
        return [member for (member,) in both]

    def move(self, owner: int, to: int) -> None:
        self.run("UPDATE OR REPLACE @ SET owner = ? WHERE owner = ?", to, owner)


class Counts:
    """A sum for each key."""

    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        self._database, self._name = database, name
        database.execute(f"CREATE TABLE {name} (key TEXT PRIMARY KEY, sum INTEGER) WITHOUT ROWID")
        self._waiting: dict[str, int] = {}

    def update(self, counts: Mapping[str, int]) -> None:
        waiting = self._waiting
        for key, count in counts.items():
            waiting[key] = waiting.get(key, 0) + count
        if len(waiting) >= 2 * _BATCH:
            self._flush()

    def between(self, first: str, last: str) -> dict[str, int]:
        if self._waiting:
            self._flush()
        query = f"SELECT * FROM {self._name} WHERE key BETWEEN ? AND ?"
        return dict(self._database.execute(query, (first, last)))

    def _flush(self) -> None:
        self._database.executemany(
            f"INSERT INTO {self._name} VALUES (?, ?)"
            " ON CONFLICT (key) DO UPDATE SET sum = sum + excluded.sum",
            sorted(self._waiting.items()),
        )
        self._waiting = {}
