"""Writing a result or a mailbox's threads, as a stream where the format allows it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, count
from pathlib import Path

import msgspec

from corefer.corpus import Corpus
from corefer.exceptions import UsageError, warn
from corefer.formats import OutputFormat, write_path
from corefer.formats.conll.cerec_writer import ThreadBlock, thread_blocks, write_blocks
from corefer.formats.jsonl import chain_pieces, document_line, from_line, header_line
from corefer.formats.output import output_format, replacing
from corefer.pipeline.mailboxes import Threaded, item_of
from corefer.pipeline.result import Result
from corefer.pipeline.spooling import Spool
from corefer.resolvers.certainty import LeastCertain
from corefer.runner import Run
from corefer.text.written import is_recorded


def write_result(run: Run, result: Result, path: Path, format: OutputFormat | None) -> None:
    """Only JSON Lines, and CEREC's columns for the mentions that a model found, are streamed."""
    format = output_format(path, format)
    if format == "corefer":
        documents, total = result.documents(), result.chain_count
        with replacing(path, private=result.has_mail) as stream:
            stream.write(header_line(result.outline, len(documents), total))
            writing = run.progress("Writing", documents, total=len(documents), unit="documents")
            stream.writelines(map(document_line, writing))
            for stored in run.progress(
                "Writing", result.stored_chains(), total=total, unit="chains"
            ):
                stream.writelines(chain_pieces(*stored))
    elif format == "cerec" and result.directory_store and result.account.source == "predicted":
        _write_cerec(run.progress("Writing", result.threads(), unit="threads"), path)
    else:
        write_path(result.corpus(), path, format)


def write_review(result: Result, path: Path, thread_count: int) -> None:
    """The threads of which the resolver is least certain."""
    least = LeastCertain(thread_count)
    for thread in result.threads():
        least.offer(thread)
    chosen = least.threads()
    with _sparing(path):
        _write_cerec(chosen, path)


def write_threads(run: Run, found: Threaded, output: Path, format: OutputFormat | None) -> None:
    """As CEREC's columns or JSON Lines."""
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
    (block,) = thread_blocks(Corpus(tuple(map(from_line, lines.splitlines()))))
    return msgspec.msgpack.encode(block)


@contextmanager
def _sparing(path: Path) -> Iterator[None]:
    """A person corrects the threads to review in place, and may then run the command again."""
    if not path.is_file() or is_recorded(path):
        yield
        return
    numbered = (path.with_suffix(f".{number}{path.suffix}") for number in count(1))
    earlier = next(name for name in numbered if not os.path.lexists(name))
    try:
        path.rename(earlier)
    except OSError as error:
        raise UsageError(str(path), f"it can't be renamed ({error.strerror})", "Move it") from None
    try:
        yield
    finally:
        if not path.exists() or path.read_bytes() == earlier.read_bytes():
            earlier.replace(path)
        else:
            warn(f"{path}: the earlier one may hold corrections, and is now {earlier.name}.")


def _write_cerec(threads: Iterable[Corpus], path: Path) -> None:
    write_blocks(chain.from_iterable(map(thread_blocks, threads)), path)
