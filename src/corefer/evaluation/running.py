"""Resolving and scoring one corpus in every setting of a grid."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from corefer.analysis.annotation import groups_are_chains
from corefer.analysis.errors import ErrorAnalysis, diagnose
from corefer.corpus import KIND_PLURALS, LEVELS, Corpus, KindChoice, Level, Split, select
from corefer.evaluation.grid import Grid
from corefer.evaluation.results import Row, Skip
from corefer.evaluation.slices import Slicer
from corefer.exceptions import UsageError, warn
from corefer.formats import gap
from corefer.metrics import (
    Comparison,
    Settings,
    Significance,
    caution,
    check_level,
    compare_corpora,
    resample,
    warn_of_repeats,
)
from corefer.metrics.gap import gap_scores
from corefer.resolvers import MentionSource, Resolver, run_resolver, suited_to, training_data_of
from corefer.text.masking import require_words
from corefer.text.training_data import TrainingData, is_marked


@dataclass(frozen=True)
class System:
    """What fills a column of the table: a resolver, or the chains that it has predicted.

    `declared` is the training data that the user names, besides what the source says itself.
    """

    name: str
    source: Resolver | Corpus
    declared: TrainingData = field(default_factory=TrainingData)


@dataclass(frozen=True)
class _Run:
    kind: KindChoice
    level: Level
    scope: Level
    mentions: MentionSource
    comparison: Comparison
    response: Corpus


def evaluate_corpus(
    corpus: Corpus, split: Split | None, systems: Sequence[System], grid: Grid
) -> tuple[list[Row], list[Skip], tuple[ErrorAnalysis, Significance] | None]:
    """The rows, what was left out, and if there are rows, the errors and tests of one setting.

    The corpus may hold more than the split, whose mentions have their heads and lemmas.
    """
    part = select(corpus, split=split)
    levels, kinds = grid.levels(part), grid.kinds(part)
    check_level(part, levels[-1])
    if {grid.level, grid.scope} & {"subtopic", "topic"} and groups_are_chains(part):
        warn(f"{part.name}: its subtopics are its gold chains, so they give the answer away.")
    spans = [mention.span for mention in part.mentions()]
    warn_of_repeats(part.name, grid.shared_spans, key=len(spans) - len(set(spans)))
    slicers = {kind: Slicer(select(part, kind=kind), grid.phrases) for kind in kinds if grid.by}
    rows: list[Row] = []
    skipped = []
    main_level = grid.main_level(part)
    main: dict[KindChoice, dict[str, Comparison]] = {kind: {} for kind in kinds}
    for system in systems:
        if isinstance(system.source, Corpus):
            is_seen = is_marked(system.source.metadata, corpus.name, split)
            runs, reason = _given(system.source, corpus, split, grid)
        else:
            resolver = suited_to(part, system.source)
            is_seen = training_data_of(resolver).overlaps(part)
            try:
                runs, reason = list(_resolved(resolver, part, grid)), None
            except UsageError as refusal:
                runs, reason = [], f"{refusal.cause}. {refusal.remedy}"
        if reason:
            skipped.append(Skip(corpus=corpus.name, resolver=system.name, reason=reason))
        is_seen = is_seen or system.declared.overlaps(part)
        for run in runs:
            conditions = f"|scope:{run.scope}|mentions:{run.mentions}"
            comparison = replace(run.comparison, trained_on=is_seen, conditions=conditions)
            comparison.warn_if_empty(f"{system.name} on {corpus.name}", grid.match)
            slicer = slicers.get(run.kind)
            rows += _rows(system, replace(run, comparison=comparison), part, split, grid, slicer)
            if run.level == main_level:
                main[run.kind][system.name] = comparison
    rows.sort(key=lambda row: kinds.index(row.kind))
    return rows, skipped, _in_one_setting(part, grid, main_level, main) if rows else None


def _in_one_setting(
    key: Corpus, grid: Grid, level: Level, comparisons: dict[KindChoice, dict[str, Comparison]]
) -> tuple[ErrorAnalysis, Significance]:
    """For the first kind that most systems have."""
    kind = max(comparisons, key=lambda kind: len(comparisons[kind]))
    settings = replace(grid.settings(level)[0], aggregate=grid.aggregate or "micro")
    tested = resample(comparisons[kind], settings)
    diagnoses = tuple(
        diagnose(response.name, comparisons[kind][response.name], settings, response.scores)
        for response in tested.responses
    )
    part = select(key, kind=kind)
    return ErrorAnalysis(key=part, settings=settings, kind=kind, responses=diagnoses), tested


def _resolved(resolver: Resolver, corpus: Corpus, grid: Grid) -> Iterator[_Run]:
    """Two scopes that make equally many groups make the same ones, and need one run."""
    require_words(corpus)
    responses: dict[int, Corpus] = {}
    for kind in grid.kinds(corpus):
        given = select(corpus, kind=kind)
        comparisons: dict[int, Comparison] = {}
        if grid.mentions == "gold":  # without them, the resolver's input is the same for each kind
            responses.clear()
        for level in grid.levels(corpus):
            scope = grid.scope or level
            if (groups := corpus.count_groups(scope)) not in responses:
                responses[groups] = run_resolver(resolver, given, scope, grid.mentions)
            if groups not in comparisons:
                comparisons[groups] = compare_corpora(corpus, responses[groups], kind=kind)
            yield _Run(kind, level, scope, grid.mentions, comparisons[groups], responses[groups])


def _given(
    response: Corpus, corpus: Corpus, split: Split | None, grid: Grid
) -> tuple[list[_Run], str | None]:
    """Predictions are cut at each level. Those of one kind alone are scored on that kind."""
    part = select(corpus, split=split)
    kinds, levels = grid.kinds(part), grid.levels(part)
    compared = {kind: compare_corpora(corpus, response, split=split, kind=kind) for kind in kinds}
    found = {kind: c.scores(Settings(level=levels[0])).mentions for kind, c in compared.items()}
    present = [kind for kind in kinds if kind != "all" and found[kind].recall]
    reason = None
    if len(kinds) > 1 and len(present) == 1:
        kinds = list(present)
        reason = f"every kind but {KIND_PLURALS[present[0]]}, since it has no other mentions"
    settings = grid.settings(levels[-1])[0]
    caution(compared[kinds[0]], settings, compared[kinds[0]].counts(settings), response.name)
    runs = []
    for kind in kinds:
        beyond = compared[kind].beyond_response
        reach = [level for level in LEVELS if level not in beyond] or LEVELS[:1]
        mentions: MentionSource = "gold" if found[kind].precision == 1 else "predicted"
        runs += [
            _Run(kind, level, reach[-1], mentions, compared[kind], response) for level in levels
        ]
    return runs, reason


def _rows(
    system: System,
    run: _Run,
    corpus: Corpus,
    split: Split | None,
    grid: Grid,
    slicer: Slicer | None,
) -> Iterator[Row]:
    is_gap = corpus.metadata.get("task") == gap.TASK
    choices = gap_scores(corpus, run.response) if is_gap else None
    for settings in grid.settings(run.level):
        counts = run.comparison.counts(settings)
        slices = slicer.slices(run.comparison, settings, grid.by) if slicer else ()
        for aggregate in grid.aggregates(corpus, run.level):
            yield Row(
                corpus=corpus.name,
                split=split,
                resolver=system.name,
                trained_on=run.comparison.trained_on,
                mentions=run.mentions,
                kind=run.kind,
                scope=run.scope,
                level=run.level,
                singletons=settings.singletons,
                aggregate=aggregate,
                scores=run.comparison.scores(replace(settings, aggregate=aggregate), counts),
                slices=slices if aggregate == "micro" else (),
                gap=choices,
            )
