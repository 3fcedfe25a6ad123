"""A model folder: a manifest, and a mention detector with a linker, or a span ranker.

The manifest is a stored format. A change to it, or to what a part's files mean, needs a new
`VERSION`, and earlier versions must go on being read.
"""

import hashlib
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import msgspec

from corefer.exceptions import InputError, UsageError
from corefer.resolvers.learned.parts import Detector, Linker

VERSION = 1
MANIFEST = "model.json"
SHIPPED = Path(__file__).with_name("weights")

Shipped = Literal["strict", "loose", "mail"]
Method = Literal["default", "c2f", "spanbert"]
Domain = Literal["news", "mail"]

REMEDY = "Copy the folder again, or make it anew with `corefer train`"


class Manifest(msgspec.Struct, kw_only=True, frozen=True):
    """`files` has the SHA-256 of each file below the folder, and `encoder_digest` the encoder's.

    `int8_digest` is that of the encoder's int8 export. A model has it only if that export was
    measured to cost it under 0.3 F1 on average, and then runs on it.
    """

    format: Literal["corefer-model"] = "corefer-model"
    version: int = VERSION
    method: Method = "default"
    domain: Domain
    encoder: str
    encoder_digest: str
    int8_digest: str | None = None
    width: int
    trained_on: tuple[str, ...]
    seed: int
    licence: str | None = None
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
    """The folder is checked at once. Its parts are loaded when they are first needed."""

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

    @cached_property
    def detector(self) -> Detector:
        from corefer.resolvers.learned.detection import SpanDetector

        return SpanDetector(self.folder / "detector")

    @cached_property
    def linker(self) -> Linker:
        if self.manifest.domain == "mail":
            from corefer.resolvers.learned.mail import MailLinker

            return MailLinker(self.folder / "linker")
        from corefer.resolvers.learned.news import NewsLinker

        return NewsLinker(self.folder / "linker")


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
        return msgspec.json.decode(stored, type=Manifest)
    except OSError:
        raise InputError(
            str(folder), f"it has no {MANIFEST}", "Name a folder that `corefer train` made"
        ) from None
    except msgspec.DecodeError as error:
        raise InputError(str(path), f"it is damaged ({error})", REMEDY) from None
