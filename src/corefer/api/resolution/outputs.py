"""Writing what `corefer.resolve` found, from memory or from the run's databases."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Generic, TypeVar

from corefer.api.reading import write
from corefer.api.reporting import write_chains_report
from corefer.api.resolution.corpora import InMemory
from corefer.api.resolution.job import Job
from corefer.api.resolution.mail import ResolvedMail
from corefer.corpus import Corpus
from corefer.exceptions import UsageError, warn
from corefer.formats.conll.cerec_writer import thread_blocks, write_blocks
from corefer.formats.output import output_format
from corefer.report.directory import write_directory
from corefer.resolvers.certainty import LeastCertain
from corefer.text.written import is_recorded

_T = TypeVar("_T")


@dataclass(frozen=True)
class _Again(Generic[_T]):
    stream: Callable[[], Iterator[_T]]

    def __iter__(self) -> Iterator[_T]:
        return self.stream()


def write_outputs(job: Job, result: InMemory | ResolvedMail) -> None:
    """The threads to review come last, since a user's resolver may turn out to rank none."""
    if isinstance(result, InMemory):
        _from_memory(job, result)
    else:
        _from_disk(job, result)


def _from_memory(job: Job, result: InMemory) -> None:
    corpus = result.corpus()
    if job.output is not None:
        write(corpus, job.output, format=job.format_out)
    is_listed = job.directory is not None or (job.report is not None and corpus.is_mail)
    people = result.directory if is_listed else None
    if job.directory is not None and people is not None:
        write_directory(people, Path(job.directory))
    write_chains_report(
        job.report,
        name=corpus.name,
        documents=corpus.documents,
        chains=corpus.chains,
        directory=people,
        resolver=corpus.metadata["resolver"],
    )
    _write_review(job, [corpus])


def _from_disk(job: Job, mail: ResolvedMail) -> None:
    if job.output is not None:
        format = output_format(path := Path(job.output), job.format_out)
        if format == "corefer":
            mail.write_jsonl(path)
        elif format == "cerec":
            _write_threads(mail.threads(), path)
        else:
            write(mail.corpus(), path, format=format)
    if job.directory is not None:
        write_directory(mail.store.entries(), Path(job.directory))
    if job.report is not None:
        write_chains_report(
            job.report,
            name=mail.outline.name,
            documents=_Again(mail.documents),
            chains=_Again(mail.chains),
            directory=mail.store.entries(),
            resolver=mail.outline.metadata["resolver"],
        )
    _write_review(job, mail.threads())


def _write_review(job: Job, threads: Iterable[Corpus]) -> None:
    if job.review is not None and (path := job.review_path):
        least = LeastCertain(job.review)
        for thread in threads:
            least.offer(thread)
        chosen = least.threads()
        with _sparing(path):
            _write_threads(chosen, path)


@contextmanager
def _sparing(path: Path) -> Iterator[None]:
    """A person corrects the threads to review in place, and may then run the command again."""
    if not path.is_file() or is_recorded(path):
        yield
        return
    numbered = (path.with_suffix(f".{number}{path.suffix}") for number in count(1))
    earlier = next(each for each in numbered if not os.path.lexists(each))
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


def _write_threads(threads: Iterable[Corpus], path: Path) -> None:
    write_blocks(chain.from_iterable(map(thread_blocks, threads)), path)
