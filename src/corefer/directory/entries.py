"""The directory: a mailbox's people and organisations, with their names, addresses and counts."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any

from corefer.corpus.displayed import Displayed
from corefer.directory.clusters import EntryType
from corefer.metrics.frames import to_frame


@dataclass(frozen=True, slots=True, kw_only=True)
class DirectoryEntry(Displayed):
    """A person, or an organisation, team or list.

    `id` is the label of its chain, if it is mentioned, and stays when mail is added.
    `organisation` is the employer, by name or else by domain. `sent` and `received` count messages,
    for an organisation also those of everybody at its domains. `mentions` is the size of its chain.
    `thread_starts` is for reports: the id of the first message of each thread, up to a thousand.
    """

    id: str = ""
    name: str
    type: EntryType
    organisation: str | None
    addresses: tuple[str, ...]
    name_forms: tuple[str, ...]
    sent: int
    received: int
    mentions: int
    threads: int
    thread_starts: tuple[str, ...] = field(default=(), repr=False, compare=False)


COLUMNS = [column.name for column in fields(DirectoryEntry) if column.repr]


@dataclass(frozen=True, repr=False)
class Directory(Displayed):
    """People, then organisations, and in each those with the most threads first."""

    entries: tuple[DirectoryEntry, ...]

    def __repr__(self) -> str:
        return f"<Directory: {len(self.people)} people, {len(self.organisations)} organisations>"

    def __iter__(self) -> Iterator[DirectoryEntry]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def people(self) -> tuple[DirectoryEntry, ...]:
        return tuple(entry for entry in self if entry.type == "PER")

    @property
    def organisations(self) -> tuple[DirectoryEntry, ...]:
        return tuple(entry for entry in self if entry.type == "ORG")

    def to_dict(self) -> dict[str, Any]:
        """The entries as plain data, under the key `entries`."""
        rows = ({column: getattr(entry, column) for column in COLUMNS} for entry in self)
        lists = ("addresses", "name_forms")
        return {"entries": [row | {key: list(row[key]) for key in lists} for row in rows]}

    def to_frame(self) -> Any:
        """A `pandas.DataFrame` with a row for each entry."""
        return to_frame(self.to_dict()["entries"])
