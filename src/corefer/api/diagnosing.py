"""`corefer.errors`."""

from collections.abc import Iterable, Mapping
from typing import cast

from corefer.analysis.errors import ErrorAnalysis, diagnose
from corefer.api.reading import Input, is_input
from corefer.api.reporting import ReportPath, check_report, write_report
from corefer.api.scoring import Job, named_inputs
from corefer.corpus import KindChoice, Level, Split, select
from corefer.datasets import Folder, using_data_dir
from corefer.exceptions import UsageError
from corefer.formats import Format
from corefer.metrics import Aggregate, Match, SharedSpans, Singletons


def errors(
    key: Input,
    responses: Input | Iterable[Input] | Mapping[str, Input],
    *,
    level: Level | None = None,
    aggregate: Aggregate = "micro",
    singletons: Singletons = "keep",
    match: Match = "exact",
    shared_spans: SharedSpans = "first",
    kind: KindChoice = "all",
    split: Split | None = None,
    allow_missing: bool = False,
    format: Format | None = None,
    report: ReportPath = None,
    data_dir: Folder | None = None,
) -> ErrorAnalysis:
    """Sort the errors of responses into four classes, and say what fixing each would gain.

    `responses` is a corpus or path, a list of them, or a mapping from names. The settings are as
    for `score`. `report` names an HTML file to write.
    """
    if not is_input(key):
        raise UsageError(
            "key", "errors are found in text, and this has none", "Give a corpus or a path"
        )
    given = [responses] if is_input(responses) else responses
    named = named_inputs(given)  # type: ignore[arg-type]
    job = Job(level, aggregate, singletons, match, shared_spans, kind, split, allow_missing, format)
    with using_data_dir(data_dir):
        check_report(report, [key, *(cast(Input, each) for _, each in named if is_input(each))])
        settings, comparisons, counts = job.run(key, named)
    matcher = comparisons[0].matcher
    assert matcher is not None
    analysis = ErrorAnalysis(
        key=select(matcher.key.corpus, kind=kind),
        settings=settings,
        kind=kind,
        responses=tuple(
            diagnose(name, comparison, settings, comparison.scores(settings, own))
            for (name, _), comparison, own in zip(named, comparisons, counts, strict=True)
        ),
    )
    write_report(report, analysis)
    return analysis
