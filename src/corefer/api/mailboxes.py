"""`corefer.threads`."""

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Literal

import msgspec

from corefer.api.reading import Inputs, as_list, paths_of, read
from corefer.api.runs import run_writing
from corefer.api.spooling import Spool
from corefer.api.threaded import Threaded, documents_in, item_of, thread_mail
from corefer.corpus import Corpus
from corefer.datasets import Folder, using_data_dir
from corefer.exceptions import UsageError, check_choice, warn
from corefer.formats.conll import cerec_rows
from corefer.formats.conll.cerec_writer import ThreadBlock, thread_blocks, write_blocks
from corefer.formats.detection import family_of
from corefer.formats.jsonl import header_line
from corefer.formats.output import output_format, replacing
from corefer.formats.overwriting import FileKind, refuse_overwriting
from corefer.mail.threads import PRESETS, Preset, Threads
from corefer.report.threads import DROPPED_CSV, dropped_csv
from corefer.runner import Run, run_folder_for
from corefer.text.files import File

_Path = str | os.PathLike[str]
ThreadFormat = Literal["corefer", "cerec"]
_SUFFIXES = (".jsonl", ".jsonlines", ".json", ".conll", ".cerec")


def threads(
    mailboxes: _Path | Iterable[_Path],
    *,
    preset: Preset | None = None,
    skip_folders: str | Iterable[str] | None = None,
    min_messages: int | None = None,
    drop_duplicates: bool | None = None,
    drop_no_content: bool | None = None,
    drop_invalid_attachments: bool | None = None,
    drop_non_english: bool | None = None,
    exclude: Inputs | None = None,
    chronological: bool = False,
    output: _Path | None = None,
    format_out: ThreadFormat | None = None,
    dropped: _Path | None = None,
    data_dir: Folder | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    run_dir: _Path | None = None,
) -> Threads:
    """Turn mailboxes into threads in which each message appears once.

    Only duplicates are dropped, unless `preset` or a filter says more. A filter that is given
    overrides the preset's. `exclude` names corpora with which no thread may share a message.

    With `output`, the threads are written there: as CEREC's columns if its name ends in `.conll` or
    `.cerec`, else as JSON Lines. The dropped threads are then listed in the CSV file `dropped`, by
    default next to it.

    The work is shared among `workers` cores, by default all, or the Dask `cluster` at an address.
    What is finished stays in `run_dir`, by default `OUTPUT.run`, and is not done again.
    """
    check_choice("preset", preset, Preset)
    check_choice("format_out", format_out, ThreadFormat)
    if skip_folders is not None:
        skip_folders = (skip_folders,) if isinstance(skip_folders, str) else tuple(skip_folders)
    given: dict[str, Any] = {
        "skip_folders": skip_folders,
        "min_messages": min_messages,
        "drop_duplicates": drop_duplicates,
        "drop_no_content": drop_no_content,
        "drop_invalid_attachments": drop_invalid_attachments,
        "drop_non_english": drop_non_english,
    }
    filters = replace(PRESETS[preset], **{k: v for k, v in given.items() if v is not None})
    paths = _mailbox_paths(mailboxes)
    test_sets = [] if exclude is None or exclude in ((), []) else as_list(exclude)
    listing = dropped_path(output, dropped)
    outputs = [Path(path) for path in (output, listing) if path is not None]
    with using_data_dir(data_dir):
        inputs = paths + paths_of(test_sets)
    if output is not None:
        kind = FileKind("corpus of threads", _is_threads, () if format_out else _SUFFIXES)
        refuse_overwriting(Path(output), inputs, kind)
    if listing is not None:
        refuse_overwriting(listing, inputs, DROPPED_CSV)
    excluded = [read(source, data_dir=data_dir) for source in test_sets]
    with run_writing(inputs, outputs, run_folder_for(output, run_dir), workers, cluster) as run:
        found = thread_mail(run, paths, filters, exclude=excluded, chronological=chronological)
        if output is not None:
            _write(run, found, Path(output), format_out)
        if listing is not None:
            with replacing(listing, private=True) as stream:
                stream.writelines(dropped_csv(found.dropped()))
    return Threads(found.tally, found.corpus, found.dropped)


def _is_threads(file: File) -> bool:
    """Our JSON Lines, or CEREC's columns. Any other CoNLL file is somebody's annotation."""
    if (family := family_of(file)) != "conll":
        return family == "corefer"
    rows = (line.split() for line in file.opening.split("\n") if line.strip() and line[0] != "#")
    return all(map(cerec_rows.fits, islice(rows, 1)))


def _write(run: Run, found: Threaded, output: Path, format: ThreadFormat | None) -> None:
    total = found.tally.threads_kept
    writing = partial(run.progress, "Writing", total=total, unit="threads")
    if format == "cerec" or (not format and output.suffix.lower() in (".conll", ".cerec")):
        items = map(item_of, found.lines())
        blocks = Spool(run.path)  # so that no file is left half written while workers run
        for block in run.map("Tokenising", _as_cerec, items, unit="threads", total=total):
            blocks.append(block)
        write_blocks(map(msgspec.msgpack.Decoder(ThreadBlock).decode, writing(blocks)), output)
    else:
        if not format and (named := output_format(output, None)) != "corefer":
            warn(f"{output}: it is written as JSON Lines. `corefer convert` makes {named} of that.")
        with replacing(output, private=True) as stream:
            stream.write(header_line(found.outline, found.tally.messages_kept, 0))
            stream.writelines(writing(found.lines()))


def _as_cerec(lines: bytes) -> bytes:
    (block,) = thread_blocks(Corpus(tuple(documents_in(lines))))
    return msgspec.msgpack.encode(block)


def dropped_path(output: _Path | None, dropped: _Path | None) -> Path | None:
    """Where the dropped threads are listed. A device, such as standard output, has no folder."""
    if dropped is not None:
        return Path(dropped)
    if output is None or run_folder_for(output, None) is None or Path(output).is_dir():
        return None
    return Path(output).with_name(f"{Path(output).stem}.dropped.csv")


def _mailbox_paths(mailboxes: _Path | Iterable[_Path]) -> list[Path]:
    is_one = isinstance(mailboxes, str | os.PathLike) or not isinstance(mailboxes, Iterable)
    listed: list[Any] = [mailboxes] if is_one else list(mailboxes)  # type: ignore[arg-type]
    if not listed or not all(isinstance(each, str | os.PathLike) and each for each in listed):
        raise UsageError("input", f"{mailboxes!r:.60} is no path", "Name a file or folder of mail")
    return list(map(Path, listed))
