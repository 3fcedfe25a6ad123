"""Which code gives a result, so that those of other code are never mixed with it."""

import hashlib
import platform
import re
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path


@cache
def code_digest() -> bytes:
    """Identifies this copy of corefer."""
    digest = hashlib.blake2b(digest_size=16)
    for path in sorted(Path(__file__).parents[1].rglob("*.py"), key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.digest()


@cache
def installation() -> bytes:
    """The code, Python and the libraries of a plain install. Adding an extra changes nothing."""
    needed: list[str] = []
    with suppress(PackageNotFoundError):  # corefer runs from its source folder
        needed = [
            line for line in requires("corefer") or () if "extra" not in line.partition(";")[2]
        ]
    names = (re.split(r"[^\w.-]", line)[0] for line in needed)
    return code_digest() + repr((platform.python_version(), versions_of(*names))).encode()


def versions_of(*libraries: str) -> dict[str, str]:
    """Of those that are installed."""
    found = {}
    for name in sorted(libraries):
        with suppress(PackageNotFoundError):
            found[name] = version(name)
    return found
