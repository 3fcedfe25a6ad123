"""Writing a file so that a failure leaves nothing half done, and input is never lost."""

import errno
import os
import secrets
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Literal

from corefer.exceptions import CoreferError, InputError, RunError, UsageError, check_choice
from corefer.text.written import record_output, written_into

OutputFormat = Literal[
    "corefer", "conll", "conllu", "cerec", "jsonlines", "mention-json", "parquet"
]

_SUFFIXES: dict[str, OutputFormat] = {
    "conll": "conll",
    ".conllu": "conllu",
    ".cerec": "cerec",
    ".jsonlines": "jsonlines",
    ".json": "mention-json",
    ".parquet": "parquet",
}


def output_format(path: Path, format: OutputFormat | None) -> OutputFormat:
    """The format that was asked for, or else that of the suffix, or else our own."""
    check_choice("output format", format, OutputFormat)
    suffix = path.suffix.lower()
    return format or next((f for end, f in _SUFFIXES.items() if suffix.endswith(end)), "corefer")


def refuse_overwriting(
    output: Path, inputs: Iterable[Path], format: OutputFormat | None = None
) -> None:
    """Check, before any long work, that `output` can be made and is no part of an input."""
    is_folder = output_format(output, format) == "parquet"
    if output.is_dir() and not is_folder:
        raise UsageError(str(output), "it is a folder", "Name a file for the output")
    if not output.parent.is_dir():
        raise UsageError(str(output), "its folder doesn't exist", "Create the folder first")
    folder = output if output.is_dir() else output.resolve().parent
    if folder.is_dir() and not _is_device(output) and not os.access(folder, os.W_OK | os.X_OK):
        raise UsageError(str(output), "its folder is read-only", "Name a file in another folder")
    for path in inputs:
        if not (path.exists() and output.exists()):
            continue
        holds_input = is_folder and path.suffix == ".parquet" and output.samefile(path.parent)
        if holds_input or output.samefile(path) or _is_read_with(path.resolve(), output):
            raise UsageError(
                str(output), "writing it would overwrite input", "Choose another name for it"
            )


def _is_read_with(folder: Path, output: Path) -> bool:
    """A link in the folder counts, wherever it leads. What an earlier run wrote there doesn't."""
    for place in {output.resolve(), output.parent.resolve() / output.name}:
        if place.is_relative_to(folder):
            files = set(place.glob("[!.]*")) if place.is_dir() else {place}
            if not files <= written_into(folder):
                return True
    return False


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write under a temporary name, and rename it once everything is on disk."""
    try:
        if _is_device(path):
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        temporary = target.with_name(_temporary_name(target, secrets.token_hex(6)))
        try:
            with temporary.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            record_output(temporary, target)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None


def _is_device(path: Path) -> bool:
    """Such as /dev/stdout, which must stay."""
    return path.is_char_device() or path.is_fifo()


def remove_leftovers(path: Path) -> None:
    """Remove what a run that was killed had written under a temporary name."""
    target = path.resolve()
    for leftover in target.parent.glob(_temporary_name(target, "*")):
        leftover.unlink(missing_ok=True)


def _temporary_name(target: Path, own: str) -> str:
    return f".corefer-{zlib.crc32(os.fsencode(target.name)):08x}-{own}.tmp"


@contextmanager
def making_folder(path: Path) -> Iterator[None]:
    """Make a folder if there is none, and remove it again if nothing could be written in it."""
    if path.is_file():
        raise UsageError(str(path), "it is a file, and a folder is needed", "Choose another name")
    is_new = not path.exists()
    try:
        path.mkdir(exist_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None
    try:
        yield
    finally:
        if is_new and not any(path.iterdir()):
            path.rmdir()


def write_lines(lines: Iterable[str], path: Path) -> None:
    with replacing(path) as stream:
        stream.writelines(encoded(f"{line}\n", str(path)) for line in lines)


def encoded(text: str, place: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        near = text[max(error.start - 20, 0) : error.end + 20]
        raise InputError(
            place, f"{near!a} has half of a surrogate pair", "Remove that character"
        ) from None


def unwritable(path: Path, error: OSError) -> CoreferError:
    """A full or failing disk is no fault of the command."""
    cause = f"it can't be written ({error.strerror})"
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO):
        return RunError(str(path), cause, "Check the free space there, and run the command again")
    return UsageError(str(path), cause, "Check the folder, its permissions and its free space")
