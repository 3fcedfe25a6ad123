"""Which files an output may replace: those of its own kind, and never a mailbox or an input."""

import csv
import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple, get_args

from corefer.exceptions import UsageError
from corefer.formats.detection import family_of
from corefer.formats.output import OutputFormat, is_device, output_format, refuse_suffix
from corefer.formats.parquet import DOCUMENTS, MENTIONS
from corefer.text.files import File, local_file
from corefer.text.written import written_into

_OPENING = 1 << 16  # bytes that tell a mailbox


class FileKind(NamedTuple):
    """A kind of output, and the test of whether an existing file is one.

    `suffixes` are the choices, where no other format's may be used. A folder has `members`.
    """

    noun: str
    fits: Callable[[File], bool]
    suffixes: tuple[str, ...] = ()
    members: tuple[str, ...] = ()
    remedy: str = "Choose another name for the output, or move the file"


def corpus_kind(path: Path, format: OutputFormat | None) -> FileKind:
    """A corpus may replace one in any format that we write."""
    return FileKind(
        "corpus in a format that corefer writes",
        lambda file: family_of(file) in get_args(OutputFormat),
        members=(DOCUMENTS, MENTIONS) if output_format(path, format) == "parquet" else (),
    )


def csv_kind(noun: str, columns: Sequence[str], flag: str, optional: str | None = None) -> FileKind:
    """A table of ours is known by its header, so one with a column of the user's notes is spared.

    `flag` is the option that names its file, and `optional` a pattern for columns that it may have.
    """

    def fits(file: File) -> bool:
        with suppress(csv.Error):
            header = next(csv.reader(file.opening.split("\n", 1)[:1]))
            return [c for c in header if not (optional and re.fullmatch(optional, c))] == [*columns]
        return False

    return FileKind(noun, fits, (".csv",), remedy=f"Move the file, or give {flag} another name")


def refuse_overwriting(output: Path, inputs: Iterable[Path], kind: FileKind | None) -> None:
    """Check, before any long work, that `output` can be made, and that nothing is lost by it.

    `kind` is None for an output whose writer puts an existing file aside.
    """
    is_folder = bool(kind and kind.members)
    if output.is_dir() and not is_folder:
        raise UsageError(str(output), "it is a folder", "Name a file for the output")
    if not output.parent.is_dir():
        raise UsageError(str(output), "its folder doesn't exist", "Create the folder first")
    folder = output if output.is_dir() else output.resolve().parent
    if folder.is_dir() and not is_device(output) and not os.access(folder, os.W_OK | os.X_OK):
        raise UsageError(str(output), "its folder is read-only", "Name a file in another folder")
    for path in inputs:
        if not (path.exists() and output.exists()):
            continue
        holds_input = is_folder and path.suffix == ".parquet" and output.samefile(path.parent)
        if holds_input or output.samefile(path) or _is_read_with(path.resolve(), output):
            raise UsageError(
                str(output), "writing it would overwrite input", "Choose another name for it"
            )
    if kind is not None:
        refuse_other_kind(output, kind)


def refuse_other_kind(output: Path, kind: FileKind) -> None:
    """A file that is empty, as `mktemp` makes it, may become anything."""
    for path in [output / name for name in kind.members] or [output]:
        if not path.is_file() or not path.stat().st_size:
            continue
        file = local_file(path, PurePosixPath(path.name))
        fits = kind.fits(file)  # first, since it explains a file that can't be read
        if _is_mail(path):
            raise UsageError(
                str(path),
                "it is mail, which the output would replace",
                "Give the output a name of its own",
            )
        if not fits:
            cause = f"the output would replace it, and it is no {kind.noun}"
            raise UsageError(str(path), cause, kind.remedy)
    if kind.suffixes:
        refuse_suffix(output, kind.suffixes)


def _is_mail(path: Path) -> bool:
    """By content alone. An email may quote a corpus, and so pass for one."""
    from corefer.formats.articles.forms import form_of
    from corefer.formats.articles.walking import Found

    with path.open("rb") as stream:
        return form_of(Found(PurePosixPath("output"), stream.read(_OPENING))) == "mail"


def _is_read_with(folder: Path, output: Path) -> bool:
    """A link in the folder counts, wherever it leads. What an earlier run wrote there doesn't."""
    for place in {output.resolve(), output.parent.resolve() / output.name}:
        if place.is_relative_to(folder):
            files = set(place.glob("[!.]*")) if place.is_dir() else {place}
            if not files <= written_into(folder):
                return True
    return False
