"""The documents to resolve. Articles and mail go to disk as they are read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from corefer.corpus import Chain, Corpus, Document, merge, select
from corefer.datasets import is_dataset
from corefer.datasets.sources import Input, load_source
from corefer.exceptions import InputError, warn
from corefer.formats.articles.reading import distinct_ids, name_of_articles, stream_articles
from corefer.formats.jsonl import document_line, from_line, stream_documents
from corefer.mail.threads import Tally
from corefer.pipeline.job import Job
from corefer.pipeline.mailboxes import thread_mail
from corefer.pipeline.spooling import Mapped, Spool
from corefer.runner import Run


@dataclass(frozen=True)
class Given:
    """A corpus whose documents may be on disk. `outline` has its name, level and metadata.

    `tally` accounts for the emails of raw mailboxes.
    """

    outline: Corpus
    documents: Sequence[Document]
    chains: tuple[Chain, ...] = ()
    tally: Tally | None = None

    @classmethod
    def of(cls, corpus: Corpus, tally: Tally | None = None) -> "Given":
        return cls(replace(corpus, documents=(), chains=()), corpus.documents, corpus.chains, tally)

    def corpus(self) -> Corpus:
        return replace(self.outline, documents=tuple(self.documents), chains=self.chains)


def read_corpora(run: Run, job: Job, sources: list[Input]) -> list[Given]:
    format = None if job.format == "articles" or job.format == "mail" else job.format
    return [
        (format in (None, "corefer") and _without_chains(run, source))
        or Given.of(load_source(source, format, job.split))
        for source in sources
    ]


def _without_chains(run: Run, source: Input) -> Given | None:
    """A file of our own format that has no chains, as `corefer threads` writes it.

    Anything else, and anything broken, is left to the reader that holds a corpus in memory.
    """
    if not isinstance(source, str | Path) or is_dataset(source):
        return None
    try:
        if (opened := stream_documents(Path(source))) is None:
            return None
        outline, lines = opened[0], Spool(run.path)
        for document in run.progress("Reading", opened[1], unit="documents"):
            lines.append(document_line(document))
    except (InputError, OSError):
        return None
    return Given(outline, Mapped(from_line, lines))


def read_articles(run: Run, job: Job, paths: list[Path], skipped: list[str]) -> Given:
    lines, ids = Spool(run.path), []
    articles = stream_articles(paths, job.text_column, skipped)
    for article in run.progress("Reading", articles, unit="articles"):
        lines.append(document_line(article))
        ids.append(article.id)
    ids = distinct_ids(ids)
    documents = Mapped(lambda n: replace(from_line(lines[n]), id=ids[n]), range(len(ids)))
    return Given(Corpus((), name=name_of_articles(paths)), documents)


def read_mail(run: Run, job: Job, paths: list[Path]) -> Given:
    """All mailboxes are threaded together, since they may hold the same messages."""
    found = thread_mail(run, paths, attachments=job.attachments)
    if notes := list(found.tally.unreadable_notes()):
        warn(f"left out what can't be read. {' '.join(notes)}")
    return Given(found.outline, found.documents, tally=found.tally)


def joined(parts: list[Given], job: Job) -> Given:
    """Several inputs, and a split of one, are held in memory."""
    if len(parts) == 1 and job.split is None:
        return parts[0]
    name = " + ".join(part.outline.name for part in parts)
    corpus = select(merge([part.corpus() for part in parts], name), split=job.split)
    return Given.of(corpus, parts[-1].tally)
