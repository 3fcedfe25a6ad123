"""A model folder: a manifest, an exported network, and perhaps a linker that is fitted to it.

The manifest is a stored format. A change to it, or to what a part's files mean, needs a new
`VERSION`, and earlier versions must go on being read. `resolvers.version1` runs those of version 1.
"""

import hashlib
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import msgspec

from corefer.exceptions import InputError, UsageError
from corefer.model.settings import Method

VERSION = 3
MANIFEST, LINKER = "model.json", "linker"
FINGERPRINTS = "training/fingerprints.npz"
SHIPPED = Path(__file__).with_name("weights")

Domain = Literal["news", "mail"]

REMEDY = "Copy the folder again, or make it anew with `corefer train`"


class Manifest(msgspec.Struct, kw_only=True, frozen=True):
    """`files` has the SHA-256 of each file below the folder, and `inputs` what each graph needs.

    `encoder` names what the network was pretrained as, and `encoder_digest` identifies that.
    """

    format: Literal["corefer-model"] = "corefer-model"
    version: int = VERSION
    method: Method = "default"
    domain: Domain
    encoder: str
    encoder_digest: str
    trained_on: tuple[str, ...]
    seed: int
    licence: str | None = None
    inputs: dict[str, list[str]] = {}
    files: dict[str, str] = {}


class _Version(msgspec.Struct):
    version: int


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """List the files that the folder has now."""
    paths = sorted(folder.glob("*/**/*"))
    files = {p.relative_to(folder).as_posix(): _digest(p) for p in paths if p.is_file()}
    stored = msgspec.json.encode(msgspec.structs.replace(manifest, files=files))
    (folder / MANIFEST).write_bytes(msgspec.json.format(stored) + b"\n")


def _digest(path: Path) -> str:
    state = path.stat()
    return _digest_at(path.absolute(), state.st_size, state.st_ctime_ns)


@lru_cache(maxsize=64)
def _digest_at(path: Path, size: int, changed: int) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def require_extra(place: str, *modules: str) -> None:
    if missing := [name for name in modules if find_spec(name) is None]:
        raise UsageError(
            place,
            f"it needs {' and '.join(missing)}, which a plain install leaves out",
            'Install corefer with its extra: pip install ".[train]" in a clone',
        )


class Model:
    """A folder whose files are as its manifest lists them. Equal models share what is loaded."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder)
        for name, digest in self.manifest.files.items():
            path = folder / name
            try:
                is_whole = path.is_file() and _digest(path) == digest
            except OSError as error:
                cause = f"it can't be read ({error.strerror})"
                raise InputError(str(path), cause, "Check its permissions") from None
            if not is_whole:
                state = "has changed" if path.is_file() else "is missing"
                raise InputError(str(folder), f"the model is damaged: {name} {state}", REMEDY)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.folder)

    def linker(self, scheme: str) -> Path:
        """The file of a scheme's linker."""
        return self.folder / LINKER / f"{scheme}.npz"

    @property
    def linkers(self) -> list[str]:
        """The schemes that have one, in alphabetical order, in which `full` is the first."""
        return sorted(
            Path(name).stem for name in self.manifest.files if name.startswith(f"{LINKER}/")
        )

    @property
    def has_linker(self) -> bool:
        return bool(self.linkers)


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        stored = path.read_bytes()
        if (version := msgspec.json.decode(stored, type=_Version).version) > VERSION:
            raise InputError(
                str(path),
                f"it has format version {version}, and this release reads up to {VERSION}",
                "Upgrade corefer",
            )
        if version == 2:
            raise InputError(str(path), "no release made format version 2", "Train the model again")
        return msgspec.json.decode(stored, type=Manifest)
    except OSError:
        raise InputError(
            str(folder), f"it has no {MANIFEST}", "Name a folder that `corefer train` made"
        ) from None
    except msgspec.DecodeError as error:
        raise InputError(str(path), f"it is damaged ({error})", REMEDY) from None
