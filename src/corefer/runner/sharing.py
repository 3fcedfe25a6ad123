"""Files that workers need, such as a model's, where no disk is shared."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

_COPIES: dict[str, Path] = {}


@dataclass(frozen=True)
class Shared:
    """`files` has each file's name in a copy, and its path on the machine that started the run."""

    files: tuple[tuple[str, Path], ...]
    digest: str

    @classmethod
    def of(cls, files: Mapping[str, Path]) -> "Shared":
        digest = hashlib.sha256()
        for name, path in sorted(files.items()):
            state = path.stat()
            digest.update(ascii(name).encode() + _digest(path, state.st_size, state.st_ctime_ns))
        return cls(tuple(files.items()), digest.hexdigest())

    @property
    def copy(self) -> Path | None:
        """The folder into which a cluster's worker has unpacked them. None anywhere else."""
        return _COPIES.get(self.digest)

    def pack(self) -> dict[str, bytes]:
        return {name: path.read_bytes() for name, path in self.files}

    def unpack(self, contents: dict[str, bytes], below: Path) -> None:
        folder = below / f"corefer-{self.digest[:16]}"
        for name, content in contents.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        _COPIES[self.digest] = folder


@lru_cache(maxsize=64)
def _digest(path: Path, size: int, changed: int) -> bytes:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()
