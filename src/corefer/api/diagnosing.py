"""`corefer.errors`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from corefer.analysis.errors import ErrorAnalysis, diagnose
from corefer.api.reading import Input, is_input
from corefer.api.reporting import ReportPath, check_report, write_report
from corefer.api.scoring import Job, named_inputs
from corefer.corpus import Corpus, KindChoice, Level, Split, select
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
    if report is not None:
        write_report(report, _without_folders(analysis, key, [source for _, source in named]))
    return analysis


def _without_folders(
    analysis: ErrorAnalysis, key: Input, sources: Sequence[object]
) -> ErrorAnalysis:
    """A page is for other people. Of a path, it keeps only what tells the responses apart."""
    pairs = list(zip(analysis.responses, sources, strict=True))
    paths = {own.name: Path(own.name).absolute() for own, by in pairs if own.name == str(by)}
    longest = max((len(path.parts) for path in paths.values()), default=0)
    names: dict[str, str] = {}
    for count in range(1, longest + 1):
        names = {name: str(Path(*path.parts[-count:])) for name, path in paths.items()}
        if len({names.get(own.name, own.name) for own, _ in pairs}) == len(pairs):
            break
    key_name = analysis.key.name if isinstance(key, Corpus) else Path(key).absolute().name
    return replace(
        analysis,
        key=replace(analysis.key, name=key_name),
        responses=tuple(replace(own, name=names.get(own.name, own.name)) for own, _ in pairs),
    )
