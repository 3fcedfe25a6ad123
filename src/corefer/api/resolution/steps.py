"""From the input of `corefer.resolve` to its chains, as a stream where that is possible."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from corefer.api.inputs import Resolvable, by_kind, read_unless_mail, sort_inputs
from corefer.api.reading import Input, paths_of, require_chains
from corefer.api.resolution.corpora import ARTICLES, GROUPS, InMemory, by_article, by_group
from corefer.api.resolution.job import Job, is_baseline
from corefer.api.resolution.mail import THREADS, ResolvedMail
from corefer.api.resolution.portable import portable
from corefer.api.resolution.sources import ThreadStream, threads_of_corpus, threads_of_file
from corefer.api.runs import run_writing
from corefer.api.threaded import Threaded, thread_mail
from corefer.corpus import Corpus, keep_mentions, merge, select
from corefer.datasets import is_dataset, using_data_dir
from corefer.exceptions import counted, listing, warn
from corefer.mail.threads import Tally
from corefer.report.chains import summarise, summarise_store
from corefer.report.directory import summarise_directory
from corefer.report.resolutions import Resolution
from corefer.report.threads import unreadable_notes
from corefer.resolvers import (
    ModelOptions,
    Resolver,
    load_resolver,
    name_of,
    require_model,
    run_resolver,
    suited_to,
)
from corefer.resolvers.directory import read_corrections
from corefer.resolvers.linking import LinkingResolver
from corefer.resolvers.options import Trained
from corefer.resolvers.protocol import require_mentions
from corefer.resolvers.running import GroupResolver, MentionSource, labelled_by
from corefer.runner import Run, run_folder_for
from corefer.text.heads import with_heads
from corefer.text.language import warn_if_not_english

_UNITS = {THREADS: "thread", ARTICLES: "article", GROUPS: "group"}


@dataclass
class Resolving:
    """`tally` accounts for the emails of raw mailboxes.

    `skipped` lists the articles that were not read, and `failed` what got no chains.
    """

    job: Job
    run: Run
    resolver: Resolver
    options: ModelOptions
    sources: list[Input]
    skipped: list[str]
    tally: Tally | None = None
    failed: list[str] = field(default_factory=list)

    def resolve(self) -> InMemory | ResolvedMail:
        given = self._read()
        result = self._corpus(given) if isinstance(given, Corpus) else self._stream(given)
        if self.failed:
            warn(
                f"the resolver failed on {counted(len(self.failed), 'item')}, which got no chains:"
                f" {listing(self.failed, 10)}."
            )
        return result

    def account(self, result: InMemory | ResolvedMail) -> Resolution:
        if isinstance(result, InMemory):
            corpus = result.corpus()
            is_mailbox = corpus.is_mail and corpus.level == "corpus"
            chains = summarise(corpus)
            people = summarise_directory(result.directory) if is_mailbox else None
        else:
            chains = summarise_store(result.store, name_of(self.resolver))
            people = summarise_directory(result.store)
        stage = next((stage for stage in _UNITS if stage in self.run.counts), GROUPS)
        counts = self.run.counts[stage]
        lost = tuple(self.failed), tuple(self.skipped)
        return Resolution(
            chains, people, self.tally, _UNITS[stage], counts.done, counts.reused, *lost
        )

    def _read(self) -> Corpus | ThreadStream:
        job, sources = self.job, self.sources
        may_stream = (
            isinstance(self.resolver, Trained)
            and job.scope in (None, "corpus")
            and job.mentions != "gold"
            and job.split is None
        )
        kinds = by_kind(sources, job.format, job.text_column)
        if may_stream and len(sources) == len(kinds.corpora) == 1:
            (source,) = sources
            is_file = not isinstance(source, Corpus) and not is_dataset(source)
            is_ours = is_file and job.format in (None, "corefer")
            if is_ours and (stream := threads_of_file(self.run, Path(str(source)))):
                return stream
        parts = read_unless_mail(kinds, job.format, job.split, job.text_column, self.skipped)
        if kinds.mail:
            if not any(part.chains for part in parts):
                self._check_unannotated(kinds.mail[0])
            found = self._threaded(kinds.mail)
            if may_stream and not parts:
                return ThreadStream(found.outline, found.lines(), found.tally.threads_kept)
            parts.append(found.corpus())
        corpus = select(merge(parts, " + ".join(part.name for part in parts)), split=job.split)
        if may_stream and corpus.is_mail and not corpus.chains:
            return threads_of_corpus(self.run, corpus) or corpus
        return corpus

    def _check_unannotated(self, mailbox: Path) -> None:
        """Refuse now what would be refused once the mail is threaded."""
        if self.job.mentions == "gold":
            require_chains(Corpus((), name=str(mailbox)))
        if is_baseline(self.resolver):
            require_mentions(name_of(self.resolver), None)

    def _threaded(self, paths: list[Path]) -> Threaded:
        """All mailboxes are threaded together, since they may hold the same messages."""
        if isinstance(self.resolver, Trained):
            self.resolver.model_for(True)
        found = thread_mail(self.run, paths)
        self.tally = found.tally
        if notes := list(unreadable_notes(found.tally)):
            warn(f"left out what can't be read. {' '.join(notes)}")
        return found

    def _stream(self, given: ThreadStream) -> ResolvedMail:
        job, corrections = self.job, self.options.corrections
        alone = replace(self.options, corrections=None)
        if not isinstance(self.resolver, LinkingResolver):
            alone = replace(alone, threads=1)  # PyTorch's sums depend on the number of cores
        sent = portable(self.run, job.resolver, self.resolver, alone, {True})
        metadata = labelled_by(self.resolver, given.outline.metadata, {True})
        outline = self._with_corrections(replace(given.outline, level="corpus", metadata=metadata))
        result = ResolvedMail(self.run, sent, given, outline, job.kind, corrections)
        self.failed += result.failed
        return result

    def _corpus(self, corpus: Corpus) -> InMemory:
        job = self.job
        kinds = {document.message is not None for document in corpus.documents}
        job.check_has_mail(corpus.name, True in kinds, kinds == {True})
        job.check_format(corpus)
        self.resolver = suited_to(corpus, self.resolver)
        if isinstance(self.resolver, LinkingResolver):
            self.options = self.resolver.options
        scope = job.scope or (corpus.level if corpus.chains else "corpus")
        source: MentionSource = job.mentions or ("gold" if corpus.chains else "predicted")
        if source == "gold":
            require_chains(corpus)
            corpus = with_heads(select(corpus, kind=job.kind), job.heads)
        else:
            warn_if_not_english(corpus.documents)
        result = run_resolver(self.resolver, corpus, scope, source, self._sharded(kinds, source))
        if job.kind != "all":
            chains = keep_mentions(result.chains, lambda mention: mention.kind == job.kind)
            result = replace(result, chains=chains)
        return InMemory(self._with_corrections(result))

    def _sharded(self, kinds: set[bool], source: MentionSource) -> GroupResolver | None:
        """A baseline is too quick to need workers, and a user's own may not survive the journey."""
        job = self.job
        is_asked = job.cluster is not None or (job.workers or 1) > 1
        if not kinds or not (isinstance(self.resolver, Trained) or is_asked):
            return None
        sent = portable(self.run, job.resolver, self.resolver, self.options, kinds)
        if isinstance(self.resolver, LinkingResolver) and kinds == {False}:
            return partial(by_article, self.run, sent, source, self.failed)
        return partial(by_group, self.run, sent, source)

    def _with_corrections(self, corpus: Corpus) -> Corpus:
        if (corrections := self.options.corrections) is None:
            return corpus
        return replace(corpus, metadata={**corpus.metadata, "corrections": list(corrections.lines)})


@contextmanager
def resolving(job: Job, inputs: Resolvable | Iterable[Resolvable]) -> Iterator[Resolving]:
    skipped: list[str] = []
    sources = sort_inputs(inputs, skipped)
    options = ModelOptions(
        scheme=job.scheme,
        encoder=None if job.encoder is None else os.fspath(job.encoder),
        corrections=None if job.corrections is None else read_corrections(Path(job.corrections)),
        threads=1 if job.workers == 1 else None,
    )
    with using_data_dir(job.data_dir):
        job.check(sources)
        resolver = load_resolver(job.resolver, options)
        require_model(options, [resolver])
        job.check_resolver(resolver)
        folder = run_folder_for(job.output if isinstance(resolver, Trained) else None, job.run_dir)
        with run_writing(paths_of(sources), job.outputs, folder, job.workers, job.cluster) as run:
            yield Resolving(job, run, resolver, options, sources, skipped)
