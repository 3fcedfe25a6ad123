"""What users are told about a corpus of the catalogue."""

from dataclasses import asdict, dataclass
from os.path import commonpath
from pathlib import Path
from typing import Any, Literal

from corefer.corpus import Split
from corefer.corpus.displayed import Displayed
from corefer.datasets.catalogue import Entry
from corefer.datasets.copies import find_copy
from corefer.datasets.downloading import address_of


@dataclass(frozen=True, kw_only=True)
class Dataset(Displayed):
    """A public corpus, and how much of it is on this machine.

    `status` is `local` for a copy in the data folder. `missing` names the parts that such a copy
    lacks. `files` maps each address to the git blob id of its content.
    """

    name: str
    title: str
    licence: str
    citation: str
    status: Literal["local", "cached", "absent"]
    path: Path | None
    missing: tuple[str, ...]
    files: dict[str, str]

    def __repr__(self) -> str:
        return f"<Dataset {self.name!r}: {self.status}{f' at {self.path}' if self.path else ''}>"

    def to_dict(self) -> dict[str, Any]:
        """One item of the list that `corefer data list --json` prints."""
        return asdict(self) | {
            "path": self.path and str(self.path),
            "missing": list(self.missing),
            "files": [{"address": at, "blob_id": id} for at, id in self.files.items()],
        }


def describe(entry: Entry) -> Dataset:
    copy = find_copy(entry)
    return Dataset(
        name=entry.name,
        title=entry.title,
        licence=entry.licence,
        citation=entry.citation,
        status="absent" if copy is None else "cached" if copy.in_cache else "local",
        path=Path(commonpath(list(copy.paths.values())) or ".") if copy else None,
        missing=tuple(str(part) for part in entry.parts if copy and part not in copy.paths),
        files={address_of(file): file.blob_id for file in entry.files()},
    )


def present_splits(entry: Entry) -> tuple[Split, ...]:
    """Of a corpus that comes in one part for each split, the splits that are on this machine."""
    copy = find_copy(entry)
    return tuple(dict.fromkeys(part.split for part in (copy.paths if copy else ()) if part.split))
