"""Files that workers need, such as a model's, where no disk is shared."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

_UNPACKED: dict[str, Path] = {}


@dataclass(frozen=True)
class Shared:
    """Some files below `origin`, a folder on the machine that started the run."""

    origin: Path
    names: tuple[str, ...]
    digest: str

    @classmethod
    def of(cls, folder: Path, files: list[Path] | None = None) -> "Shared":
        files = [path for path in folder.rglob("*") if path.is_file()] if files is None else files
        names = sorted(path.relative_to(folder).as_posix() for path in files)
        digest = hashlib.sha256()
        for name in names:
            with (folder / name).open("rb") as stream:
                digest.update(
                    f"{name!a}\0".encode() + hashlib.file_digest(stream, "sha256").digest()
                )
        return cls(folder.absolute(), tuple(names), digest.hexdigest())

    @property
    def folder(self) -> Path:
        """Where this process finds the files."""
        return _UNPACKED.get(self.digest, self.origin)

    def pack(self) -> dict[str, bytes]:
        return {name: (self.origin / name).read_bytes() for name in self.names}

    def unpack(self, files: dict[str, bytes], below: Path) -> None:
        folder = below / f"corefer-{self.digest[:16]}"
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        _UNPACKED[self.digest] = folder
