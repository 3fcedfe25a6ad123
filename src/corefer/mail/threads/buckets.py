"""An index on disk that gives the latest few rows under a key, however many share it."""

import sqlite3
from collections.abc import Iterable
from hashlib import blake2b
from itertools import count
from typing import Any

_CANDIDATES = 24


def digest(*texts: str) -> int:
    """A key that is the same in every process, and fits SQLite's integers."""
    data = "\0".join(texts).encode(errors="replace")
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)


class Buckets:
    def __init__(self, database: sqlite3.Connection, table: str, *columns: str) -> None:
        listed = ", ".join(columns)
        database.execute(
            f"CREATE TABLE {table} (key, turn, {listed}, PRIMARY KEY (key, turn)) WITHOUT ROWID"
        )
        self._database, self._turns = database, count()
        self._insert = f"INSERT INTO {table} VALUES (?, ?{', ?' * len(columns)})"
        self._select = (
            f"SELECT {listed} FROM {table} WHERE key = ? ORDER BY turn DESC LIMIT {_CANDIDATES}"
        )

    def add(self, keys: Iterable[int], *row: float) -> None:
        self._database.executemany(self._insert, [(key, next(self._turns), *row) for key in keys])

    def latest(self, key: int) -> list[Any]:
        """In the order in which they were added."""
        return self._database.execute(self._select, (key,)).fetchall()[::-1]
