"""Resolving and scoring one corpus in every setting of a grid."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from corefer.analysis.errors import ErrorAnalysis, diagnose
from corefer.corpus import KIND_PLURALS, LEVELS, Corpus, KindChoice, Level, Split, select
from corefer.evaluation.grid import Grid, groups_are_chains
from corefer.evaluation.results import Row, Skip
from corefer.evaluation.slices import Slicer
from corefer.evaluation.suites import was_trained_on
from corefer.exceptions import UsageError, warn
from corefer.formats import gap
from corefer.metrics import (
    Comparison,
    Settings,
    caution,
    compare_corpora,
    warn_of_level,
    warn_of_repeats,
)
from corefer.metrics.gap import gap_scores
from corefer.resolvers import MentionSource, Resolver, run_resolver, suited_to


@dataclass(frozen=True)
class System:
    """What fills a column of the table: a resolver, or the chains that it has predicted."""

    name: str
    source: Resolver | Corpus
    trained_on: tuple[str, ...] = ()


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
) -> tuple[list[Row], list[Skip], ErrorAnalysis | None]:
    """The corpus may hold more than the split, whose mentions have their heads and lemmas."""
    part = select(corpus, split=split)
    levels, kinds = grid.levels(part), grid.kinds(part)
    if not part.is_linked_across(levels[-1]):
        warn_of_level(part, levels[-1])
    if {grid.level, grid.scope} & {"subtopic", "topic"} and groups_are_chains(part):
        warn(f"{part.name}: its subtopics are its gold chains, so they give the answer away.")
    spans = [mention.span for mention in part.mentions()]
    warn_of_repeats(part.name, grid.shared_spans, key=len(spans) - len(set(spans)))
    slicers = {kind: Slicer(select(part, kind=kind), grid.phrases) for kind in kinds if grid.by}
    rows: list[Row] = []
    skipped = []
    widest: dict[KindChoice, dict[str, Comparison]] = {kind: {} for kind in kinds}
    for system in systems:
        if isinstance(system.source, Corpus):
            runs, reason = _given(system.source, corpus, split, grid)
        else:
            try:
                runs, reason = list(_resolved(suited_to(part, system.source), part, grid)), None
            except UsageError as refusal:
                runs, reason = [], f"{refusal.cause}. {refusal.remedy}"
        if reason:
            skipped.append(Skip(corpus=corpus.name, resolver=system.name, reason=reason))
        for run in runs:
            run.comparison.warn_if_empty(f"{system.name} on {corpus.name}", grid.match)
            rows += _rows(system, run, part, split, grid, slicers.get(run.kind))
            if run.level == levels[-1]:
                widest[run.kind][system.name] = run.comparison
    rows.sort(key=lambda row: kinds.index(row.kind))
    return rows, skipped, _errors(part, grid, widest, rows) if rows else None


def _errors(
    key: Corpus, grid: Grid, widest: dict[KindChoice, dict[str, Comparison]], rows: list[Row]
) -> ErrorAnalysis:
    """In one setting: the widest level, and the first kind that most systems have."""
    kind = max(widest, key=lambda kind: len(widest[kind]))
    level = grid.levels(key)[-1]
    settings = replace(grid.settings(level)[0], aggregate=grid.aggregate or "micro")
    wanted = (kind, level, settings.singletons, settings.aggregate)
    return ErrorAnalysis(
        key=select(key, kind=kind),
        settings=settings,
        kind=kind,
        responses=tuple(
            diagnose(row.resolver, widest[kind][row.resolver], settings, row.scores)
            for row in rows
            if (row.kind, row.level, row.singletons, row.aggregate) == wanted
        ),
    )


def _resolved(resolver: Resolver, corpus: Corpus, grid: Grid) -> Iterator[_Run]:
    """Two scopes that make equally many groups make the same ones, and need one run."""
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
                trained_on=was_trained_on(system.trained_on, corpus.name),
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
