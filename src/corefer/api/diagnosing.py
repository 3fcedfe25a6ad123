"""`corefer.errors`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from corefer.analysis.annotation import annotated_level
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

    Args:
        key: The gold chains: a corpus or its name.
        responses: A corpus or its name, a list of them, or a mapping from system names.
        level: The unit that is scored. By default the key's, or `topic` if annotated by topic.
        aggregate: Sum the groups' counts (`micro`), or average their scores (`macro`).
        singletons: `keep` one-mention chains, or `drop` them from key and response.
        match: Mentions match if `exact`, by a `partial` span with the key's head, or by `head`.
        shared_spans: How to count a span that is in several chains.
        kind: Use only events, or only entities.
        split: Use only this split.
        allow_missing: Score a document that the response lacks as empty, instead of refusing.
        format: The format of the input, where detection fails.
        report: An HTML file to write.
        data_dir: Where the catalogue's corpora are looked for before they are downloaded.
    """
    if not is_input(key):
        raise UsageError(
            "key", "errors are found in text, and this has none", "Give a corpus or a path"
        )
    given = [responses] if is_input(responses) else responses
    named = named_inputs(given)  # type: ignore[arg-type]
    job = Job(level, aggregate, singletons, match, shared_spans, kind, split, allow_missing, format)
    with using_data_dir(data_dir):
        check_report(report, [key, *(cast(Input, item) for _, item in named if is_input(item))])
        settings, comparisons, counts = job.run(key, named, annotated_level)
    matcher = comparisons[0].matcher
    assert matcher is not None
    analysis = ErrorAnalysis(
        key=select(matcher.key.corpus, kind=kind),
        settings=settings,
        kind=kind,
        responses=tuple(
            diagnose(name, comparison, settings, comparison.scores(settings, counted))
            for (name, _), comparison, counted in zip(named, comparisons, counts, strict=True)
        ),
    )
    if report is not None:
        write_report(report, _without_folders(analysis, key, [source for _, source in named]))
    return analysis


def _without_folders(
    analysis: ErrorAnalysis, key: Input, sources: Sequence[object]
) -> ErrorAnalysis:
    """Shorten paths to the parts that tell the responses apart, since a report gets shared."""
    labels = [diagnosis.name for diagnosis in analysis.responses]
    pairs = zip(labels, sources, strict=True)
    paths = {label: Path(label).absolute() for label, source in pairs if label == str(source)}
    longest = max((len(path.parts) for path in paths.values()), default=0)
    names: dict[str, str] = {}
    for count in range(1, longest + 1):
        names = {label: str(Path(*path.parts[-count:])) for label, path in paths.items()}
        if len({names.get(label, label) for label in labels}) == len(labels):
            break
    key_name = analysis.key.name if isinstance(key, Corpus) else Path(key).absolute().name
    return replace(
        analysis,
        key=replace(analysis.key, name=key_name),
        responses=tuple(replace(d, name=names.get(d.name, d.name)) for d in analysis.responses),
    )
