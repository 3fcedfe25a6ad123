"""Writing a file so that a failure leaves nothing half done, and nobody new can read it."""

import errno
import os
import secrets
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Literal

from corefer.exceptions import CoreferError, InputError, RunError, UsageError, check_choice
from corefer.text.written import record_output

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
CORPUS_SUFFIXES = (".jsonl", *(f".{end.lstrip('.')}" for end in _SUFFIXES))
_OTHER_SUFFIXES = (  # noqa: SIM905 (a list of words reads best as text)
    ".csv .tsv .tab .xls .xlsx .xlsm .xlsb .ods .numbers .sav .dta .rds .rdata .mat"
    " .doc .docx .odt .rtf .pages .pdf .ppt .pptx .odp .epub .tex .md .markdown .ipynb"
    " .html .htm .xhtml .xml .xmi .tei .yaml .yml .toml .rdf .ttl .graphml .gexf .ann .spacy"
    " .svg .png .jpg .jpeg .gif .zip .gz .tgz .bz2 .xz .zst .7z .rar .tar"
    " .db .sqlite .sqlite3 .sql .pkl .pickle .npy .npz .h5 .hdf5 .arrow .feather .avro .orc"
    " .msgpack .mbox .mbx .eml .emlx .msg .pst .ost .olm"
).split()


def output_format(path: Path, format: OutputFormat | None) -> OutputFormat:
    """The format that was asked for, or else that of the suffix, or else our own."""
    check_choice("output format", format, OutputFormat)
    if format is None:
        refuse_suffix(path, CORPUS_SUFFIXES)
    suffix = path.suffix.lower()
    return format or next((f for end, f in _SUFFIXES.items() if suffix.endswith(end)), "corefer")


def refuse_suffix(path: Path, choices: Sequence[str]) -> None:
    """Refuse a suffix that names a format other than the choices. `.txt` or `.v2` names none."""
    suffix = path.suffix.lower()
    if suffix not in choices and suffix in (*_OTHER_SUFFIXES, *CORPUS_SUFFIXES):
        raise UsageError(
            str(path),
            f"this output can't be written as {suffix}",
            f"End the name in {'one of ' * (len(choices) > 1)}{', '.join(choices)}",
        )


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[IO[bytes]]:
    """Write under a temporary name, and rename it once everything is on disk.

    An existing file keeps its permissions. A `private` one has none but its owner's.
    """
    try:
        if is_device(path):
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        temporary = target.with_name(_temporary_name(target, secrets.token_hex(6)))
        earlier = target.stat() if target.exists() else None
        mode = 0o600 if private or earlier else 0o666
        try:
            with open(temporary, "xb", opener=partial(os.open, mode=mode)) as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            record_output(temporary, target)
            if earlier:
                _inherit_permissions(temporary, earlier, private)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None


def _inherit_permissions(path: Path, earlier: os.stat_result, private: bool) -> None:
    """Give a file the group and mode of the one it replaces, or else make it its owner's alone."""
    with suppress(OSError):  # some file systems have no permissions
        if path.stat().st_gid != earlier.st_gid:
            os.chown(path, -1, earlier.st_gid)
    is_shared = not private and path.stat().st_gid == earlier.st_gid
    with suppress(OSError):
        path.chmod(earlier.st_mode & (0o777 if is_shared else 0o700))


def is_device(path: Path) -> bool:
    """Whether a path is a device or pipe, such as /dev/stdout, which must not be replaced."""
    return path.is_char_device() or path.is_fifo()


def remove_leftovers(path: Path) -> None:
    """Remove what a run that was killed had written under a temporary name."""
    target = path.resolve()
    for leftover in target.parent.glob(_temporary_name(target, "*")):
        leftover.unlink(missing_ok=True)


def _temporary_name(target: Path, tag: str) -> str:
    return f".corefer-{zlib.crc32(os.fsencode(target.name)):08x}-{tag}.tmp"


@contextmanager
def making_folder(path: Path, *, private: bool = False) -> Iterator[None]:
    """Make a folder if there is none, and remove it again if nothing could be written in it."""
    if path.is_file():
        raise UsageError(str(path), "it is a file, and a folder is needed", "Choose another name")
    is_new = not path.exists()
    try:
        path.mkdir(0o700 if private else 0o777, exist_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None
    try:
        yield
    finally:
        if is_new and not any(path.iterdir()):
            path.rmdir()


def write_lines(lines: Iterable[str], path: Path, *, private: bool) -> None:
    with replacing(path, private=private) as stream:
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
    """The error for a failed write: `RunError` for a full or failing disk, else `UsageError`."""
    cause = f"it can't be written ({error.strerror})"
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO):
        return RunError(str(path), cause, "Check the free space there, and run the command again")
    return UsageError(str(path), cause, "Check the folder, its permissions and its free space")
