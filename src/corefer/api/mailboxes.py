"""`corefer.threads`."""

import os
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from corefer.api.reading import Inputs, as_list, paths_of, read
from corefer.datasets import Folder, using_data_dir
from corefer.exceptions import UsageError, check_choice
from corefer.formats.conll import cerec_rows
from corefer.formats.detection import family_of
from corefer.formats.output import replacing
from corefer.formats.overwriting import FileKind, refuse_overwriting
from corefer.mail.threads import PRESETS, Preset, Threads
from corefer.pipeline.mailboxes import thread_mail
from corefer.pipeline.runs import run_writing
from corefer.pipeline.writing import write_threads
from corefer.report.threads import DROPPED_CSV, dropped_csv
from corefer.runner import run_folder_for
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
    attachments: bool = False,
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
    overrides the preset's.

    Args:
        mailboxes: One or more files, folders or archives of mail.
        preset: `cerec` for that corpus's skipped folders, four-message minimum and every filter.
        skip_folders: The names of mail folders to leave out.
        min_messages: Drop shorter threads. Quoted messages count.
        drop_duplicates: Drop further copies of an email. If kept, each is a thread of its own.
        drop_no_content: Drop threads in which most messages have no body.
        drop_invalid_attachments: Drop threads with encoded data in their text.
        drop_non_english: Drop threads with a message in another language.
        exclude: Corpora with which no thread may share a message.
        chronological: Put a thread's oldest message first.
        attachments: Read attached PDF, DOCX and RTF files as documents of their thread.
        output: A file for the threads.
        format_out: By default `cerec` for a `.conll` or `.cerec` file, else corefer's JSON Lines.
        dropped: A CSV file that lists the dropped threads. By default it is next to `output`.
        data_dir: Where the catalogue's corpora in `exclude` are looked for.
        workers: How many cores to use. By default all.
        cluster: The address of a Dask scheduler, whose workers are used in their place.
        run_dir: Where finished work is kept, so that it isn't done again. By default `OUTPUT.run`.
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
        found = thread_mail(
            run,
            paths,
            filters,
            exclude=excluded,
            chronological=chronological,
            attachments=attachments,
        )
        if output is not None:
            write_threads(run, found, Path(output), format_out)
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
    if not listed or not all(isinstance(path, str | os.PathLike) and path for path in listed):
        raise UsageError("input", f"{mailboxes!r:.60} is no path", "Name a file or folder of mail")
    return list(map(Path, listed))
