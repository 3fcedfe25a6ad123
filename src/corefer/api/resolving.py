"""`corefer.resolve` and `corefer.resolve_to_disk`."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any, ParamSpec

from corefer.api.inputs import InputFormat, Resolvable
from corefer.api.resolution.job import AnyPath, Job
from corefer.api.resolution.outputs import write_outputs
from corefer.api.resolution.steps import resolving
from corefer.corpus import Corpus, KindChoice, Level, Split
from corefer.datasets import Folder
from corefer.formats import OutputFormat
from corefer.report.resolutions import Resolution
from corefer.resolvers import MentionSource, ResolverLike, Scheme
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
    output: AnyPath | None = None,
    format_out: OutputFormat | None = None,
    directory: AnyPath | None = None,
    report: AnyPath | None = None,
    review: int | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    run_dir: AnyPath | None = None,
    data_dir: Folder | None = None,
) -> Corpus:
    """Find and link the mentions in texts, articles or mailboxes, and write them to `output`.

    An annotated corpus keeps its mentions, unless `mentions` is "predicted", and is linked anew at
    its own level. Other input is linked as a whole. `scope` changes what is linked at once.
    For mail, `directory` names a CSV file for its people and organisations, and the `review` least
    certain threads are written beside the output.

    Finished work is kept in `run_dir`, by default beside the output, and is not done again.
    """
    job = Job(**{name: value for name, value in locals().items() if name != "inputs"})
    with resolving(job, inputs) as steps:
        write_outputs(job, result := steps.resolve())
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

    So a mailbox need not fit in memory.
    """
    job = Job(**options)
    with resolving(job, inputs) as steps:
        write_outputs(job, result := steps.resolve())
        return steps.account(result)
