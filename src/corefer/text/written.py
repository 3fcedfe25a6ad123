"""Files that a command wrote into a folder it was reading. They are no part of that input.

A hidden file in the folder lists them with their SHA-256 digests. One that has changed since is the
user's own: it is read like any other, and never overwritten.
"""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

RECORD = ".corefer-outputs"

_READ: ContextVar[tuple[Path, ...]] = ContextVar("folders", default=())


def written_into(folder: Path) -> set[Path]:
    """The paths start with `folder`, as it is given."""
    known: dict[Path, set[str]] = {}
    for line in _lines(folder):
        digest, _, name = line.partition(" ")
        known.setdefault(folder / os.fsdecode(unquote_to_bytes(name)), set()).add(digest)
    return {path for path, digests in known.items() if _digest(path) in digests}


@contextmanager
def recording_outputs(inputs: Iterable[Path]) -> Iterator[None]:
    """Have `record_output` look out for the folders among these."""
    token = _READ.set(tuple(path.resolve() for path in inputs if path.is_dir()))
    try:
        yield
    finally:
        _READ.reset(token)


def is_recorded(output: Path) -> bool:
    """Whether it lies in an input folder, as an earlier run left it."""
    return any(output.resolve() in written_into(folder) for folder in _READ.get())


def record_output(finished: Path, target: Path) -> None:
    """Call it before `finished` is renamed, so that a run can be killed at any moment."""
    for folder in filter(target.is_relative_to, _READ.get()):
        line = f"{_digest(finished)} {quote(os.fsencode(target.relative_to(folder)))}"
        if line not in _lines(folder):
            # In a read-only folder, the output is worth more than being able to write it again.
            with suppress(PermissionError), (folder / RECORD).open("a") as record:
                record.write(f"\n{line}")


def _lines(folder: Path) -> list[str]:
    with suppress(OSError):
        if (folder / RECORD).is_file():
            return (folder / RECORD).read_text("ascii", "replace").splitlines()
    return []


def _digest(path: Path) -> str | None:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest()
    return None
