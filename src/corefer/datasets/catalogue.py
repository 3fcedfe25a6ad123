"""The public corpora. Each is declared by one file in `corpora/`."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import quote

import msgspec

from corefer.corpus import Split
from corefer.exceptions import UsageError

HOST = "https://github.com"

_FOLDER = Path(__file__).with_name("corpora")


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What is read in one go: the first of `paths` that exists in a data folder or the cache.

    Where that is a zip archive, `member` names the one file in it to read. A part that is
    `on_request` is read only when its split is asked for.
    """

    paths: tuple[str, ...]
    split: Split | None = None
    title: str | None = None
    member: str | None = None
    on_request: bool = False

    def __str__(self) -> str:
        return self.title or self.split or "all"


class Download(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Files in one folder of a commit, with their git blob ids. They are saved under `into`."""

    repository: str
    commit: str
    blobs: dict[str, str]
    folder: str = ""
    into: str = ""


class PinnedFile(NamedTuple):
    """`route` is the address without its host, and `path` the place within the cache."""

    route: str
    blob_id: str
    path: PurePosixPath


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    title: str
    licence: str
    citation: str
    parts: tuple[Part, ...]
    downloads: tuple[Download, ...]

    def files(self) -> Iterator[PinnedFile]:
        for download in self.downloads:
            for name, blob_id in download.blobs.items():
                path = quote(str(PurePosixPath(download.folder, name)))
                route = f"{download.repository}/raw/{download.commit}/{path}"
                yield PinnedFile(route, blob_id, PurePosixPath(self.name, download.into, name))


@cache
def dataset_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


def entry_of(name: str) -> Entry:
    """The declaration of a corpus, whose name may be in any letter case."""
    known = str(name).lower()
    if known not in dataset_names():
        raise UsageError(
            str(name), "it isn't in the catalogue", f"Use one of: {', '.join(dataset_names())}"
        )
    declared = tomllib.loads((_FOLDER / f"{known}.toml").read_text(encoding="utf-8"))
    return msgspec.convert({"name": known, **declared}, Entry)
