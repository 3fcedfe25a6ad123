"""The directory: a mailbox's people and organisations, with their names, addresses and counts."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from corefer.corpus.displayed import Displayed
from corefer.metrics.frames import to_frame
from corefer.resolvers.directory.uses import EntryType


@dataclass(frozen=True, slots=True, kw_only=True)
class DirectoryEntry(Displayed):
    """A person, or an organisation, team or list.

    `organisation` is the employer, by name or else by domain. `sent` and `received` count messages,
    for an organisation also those of everybody at its domains.
    """

    name: str
    type: EntryType
    organisation: str | None
    addresses: tuple[str, ...]
    name_forms: tuple[str, ...]
    sent: int
    received: int
    mentions: int
    threads: int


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
        return {
            "entries": [
                asdict(e) | {"addresses": list(e.addresses), "name_forms": list(e.name_forms)}
                for e in self
            ]
        }

    def to_frame(self) -> Any:
        """A `pandas.DataFrame` with a row for each entry."""
        return to_frame(self.to_dict()["entries"])
