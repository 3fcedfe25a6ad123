"""`corefer.resolve` and `corefer.resolve_to_disk`."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ParamSpec

from corefer.api.reading import paths_of
from corefer.api.reporting import check_report, write_chains_report
from corefer.corpus import Corpus, KindChoice, Level, Split
from corefer.datasets import Folder, using_data_dir
from corefer.formats import OutputFormat, refuse_overwriting
from corefer.pipeline import route
from corefer.pipeline.inputs import InputFormat, Resolvable, sort_inputs
from corefer.pipeline.job import AnyPath, Job
from corefer.pipeline.result import Result
from corefer.pipeline.runs import run_writing
from corefer.pipeline.writing import write_result, write_review
from corefer.report.directory import DIRECTORY_CSV, write_directory
from corefer.report.resolutions import Resolution, resolution_of
from corefer.resolvers import MentionSource, ResolverLike, Scheme
from corefer.resolvers.neural import NeuralResolver
from corefer.runner import Run, run_folder_for
from corefer.text.heads import HeadFinder

_P = ParamSpec("_P")


def resolve(
    inputs: Resolvable | Iterable[Resolvable],
    *,
    resolver: ResolverLike = "default",
    scheme: Scheme | None = None,
    encoder: AnyPath | None = None,
    corrections: AnyPath | None = None,
    scope: Level | None = None,
    mentions: MentionSource | None = None,
    kind: KindChoice = "all",
    split: Split | None = None,
    heads: HeadFinder = "rules",
    format: InputFormat | None = None,
    text_column: str | None = None,
    attachments: bool = False,
    output: AnyPath | None = None,
    format_out: OutputFormat | None = None,
    tables: AnyPath | None = None,
    graph: AnyPath | None = None,
    directory: AnyPath | None = None,
    report: AnyPath | None = None,
    review: int | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    run_dir: AnyPath | None = None,
    data_dir: Folder | None = None,
) -> Corpus:
    """Find the mentions in texts, articles or mailboxes, and link them into chains.

    Args:
        inputs: Texts, documents or corpora, or the names of articles, mailboxes or corpora.
        resolver: The name of a resolver, a model folder, or your own function or object.
        scheme: Which phrases the default resolver marks in articles, and which it links.
        encoder: A copy of the encoder that a model folder of format 1 was trained on.
        corrections: A file of chains to merge, split, rename, retype or drop.
        scope: What is linked at once. By default everything, or an annotated corpus's own level.
        mentions: Whether to link the given mentions, as by default, or to find them anew.
        kind: Keep only events, or only entities.
        split: Resolve only this split of a corpus.
        heads: How the heads of given mentions are found.
        format: The format of the inputs, where detection fails.
        text_column: The column of a CSV or JSON file that has the text.
        attachments: For mail, read attached PDF, DOCX and RTF files as documents of their thread.
        output: A file for the documents and chains, or if it ends in `.csv` for the mentions.
        format_out: The format of `output`. By default its suffix decides.
        tables: A folder for three CSV files that join: chains, documents and mentions.
        graph: A GraphML file for who writes to, speaks of, or is mentioned with whom.
        directory: For mail, a CSV file for its people and organisations.
        report: An HTML file for searching and reading the chains.
        review: For mail, how many of the least certain threads to write beside `output`.
        workers: How many cores to use. By default all.
        cluster: The address of a Dask scheduler, whose workers are used in their place.
        run_dir: Where finished work is kept, so that it isn't done again. By default `OUTPUT.run`.
        data_dir: Where the catalogue's corpora are looked for.

    Returns:
        The documents with their chains, in memory.
    """
    job = Job(**{name: value for name, value in locals().items() if name != "inputs"})
    with _resolved(job, inputs) as result:
        return result.corpus()


def _called_like(
    model: Callable[_P, Corpus],
) -> Callable[[Callable[..., Resolution]], Callable[_P, Resolution]]:
    """So that `help`, editors and type checkers know a function's options."""

    def declare(function: Any) -> Any:
        function.__signature__ = inspect.signature(model).replace(return_annotation=Resolution)
        return function

    return declare


@_called_like(resolve)
def resolve_to_disk(inputs: Resolvable | Iterable[Resolvable], **options: Any) -> Resolution:
    """As `resolve`, with the same options, but the result is only an account of the run.

    So the articles or the mailbox need not fit in memory.

    Args:
        inputs: Texts, documents or corpora, or the names of articles, mailboxes or corpora.
        **options: Any keyword of `resolve`, such as `output`.
    """
    with _resolved(Job(**options), inputs) as result:
        return resolution_of(result)


@contextmanager
def _resolved(job: Job, inputs: Resolvable | Iterable[Resolvable]) -> Iterator[Result]:
    """Check the job, resolve and write. The result can be read until the block ends."""
    skipped: list[str] = []
    sources = sort_inputs(inputs, skipped)
    with using_data_dir(job.data_dir):
        paths = paths_of(sources)
        job.check(protected := paths + ([Path(job.corrections)] if job.corrections else []))
        if job.directory:
            refuse_overwriting(Path(job.directory), protected, DIRECTORY_CSV)
        check_report(job.report, protected)
        resolver = job.load_resolver()
        is_kept = isinstance(resolver, NeuralResolver)
        folder = run_folder_for(job.output if is_kept else None, job.run_dir)
        with run_writing(paths, job.outputs, folder, job.workers, job.cluster) as run:
            result = route.resolve(run, job, resolver, sources, skipped)
            _write(run, job, result)
            yield result


def _write(run: Run, job: Job, result: Result) -> None:
    """The threads to review come last, since a user's resolver may turn out to rank none."""
    if output := job.exports.corpus:
        write_result(run, result, output, job.format_out)
    with run.waiting("Writing"):
        job.exports.write(result, run.scratch)
    if job.directory is not None:
        write_directory(result.directory(), Path(job.directory))
    if job.report is not None:
        write_chains_report(
            job.report,
            name=result.outline.name,
            documents=result.documents(),
            chains=result.chains(),
            directory=result.directory() if result.is_mail or job.directory else None,
            resolver=result.outline.metadata["resolver"],
        )
    if job.review is not None and job.review_path:
        write_review(result, job.review_path, job.review)
