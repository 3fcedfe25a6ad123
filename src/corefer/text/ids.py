"""Stable ids: each is a digest of what it names, so that other input doesn't change it.

An id is a letter and twelve hexadecimal digits, which no spreadsheet takes for a number or a date.
"""

import re
import sqlite3
from hashlib import blake2b

CHAIN_ID = re.compile(r"c[0-9a-f]{12}")


def chain_id(*facts: object) -> str:
    """The id of the chain, person or organisation that some `facts` identify."""
    return _id("c", facts)


def message_id(*facts: object) -> str:
    """The id of the message that some `facts` identify."""
    return _id("m", facts)


def repeated(id: str, number: int) -> str:
    """The id of the first, second or later of several things that would have one `id`."""
    return id if number == 1 else _id(id[:1], (id, number))


def _id(letter: str, facts: tuple[object, ...]) -> str:
    text = "\0".join(map(str, facts)).encode(errors="backslashreplace")
    return letter + blake2b(text, digest_size=6).hexdigest()


class IdRegister:
    """Gives each id out once. The ids are in a `database`, so that there may be any number."""

    def __init__(self, database: sqlite3.Connection) -> None:
        database.execute("CREATE TABLE taken (id TEXT PRIMARY KEY, claims) WITHOUT ROWID")
        self._execute = database.execute

    def claim(self, wanted: str | None, fallback: str | None = None) -> str:
        """The `wanted` id if it is free, else the `fallback`, else one made from the last."""
        for id in filter(None, (wanted, fallback)):
            if self._execute("INSERT OR IGNORE INTO taken VALUES (?, 1)", (id,)).rowcount:
                return id
        self._execute("UPDATE taken SET claims = claims + 1 WHERE id = ?", (id,))
        ((claims,),) = self._execute("SELECT claims FROM taken WHERE id = ?", (id,))
        return self.claim(repeated(id, claims))
