"""`corefer.evaluate`."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from corefer.analysis import Phrases, profile_corpus
from corefer.api.names import named_apart
from corefer.api.outputs import FigureFormats, Outputs
from corefer.api.reading import Input, Inputs, as_list, read, read_for_split, require_chains
from corefer.api.reporting import ReportPath
from corefer.api.systems import Predictions, as_names, inputs_in, load_systems, read_predictions
from corefer.corpus import Corpus, KindChoice, Level, Split, keep_mentions, select
from corefer.datasets import EXAMPLES, Folder, using_data_dir
from corefer.evaluation import (
    Evaluation,
    Grid,
    Row,
    Skip,
    Slicing,
    Suite,
    System,
    evaluate_corpus,
    load_suite,
)
from corefer.exceptions import InputError, UsageError, listing, warn
from corefer.formats import Format
from corefer.metrics import Aggregate, Match, SharedSpans, Singletons
from corefer.resolvers import (
    MentionSource,
    ModelOptions,
    ResolverLike,
    Scheme,
    baselines_for,
    require_model,
)
from corefer.text.heads import HeadFinder, with_heads

_Part = tuple[Corpus, Split | None]
"""A corpus, and the split of it to use. Predictions may cover the rest of it too."""


def evaluate(
    corpora: Inputs | None = None,
    *,
    suite: Suite | None = None,
    resolver: ResolverLike | Iterable[ResolverLike] = (),
    scheme: Scheme | None = None,
    encoder: str | os.PathLike[str] | None = None,
    predictions: Predictions | None = None,
    trained_on: Mapping[str, str | Iterable[str]] | None = None,
    by: Slicing | Iterable[Slicing] = (),
    level: Level | None = None,
    scope: Level | None = None,
    singletons: Singletons | None = None,
    aggregate: Aggregate | None = None,
    kind: KindChoice | None = None,
    split: Split | None = None,
    mentions: MentionSource = "gold",
    match: Match = "exact",
    shared_spans: SharedSpans = "first",
    phrases: Phrases = "content",
    heads: HeadFinder = "rules",
    format: Format | None = None,
    data_dir: Folder | None = None,
    report: ReportPath = None,
    figures: Folder | None = None,
    figure_format: FigureFormats = "svg",
) -> Evaluation:
    """Profile each corpus, run one or more resolvers on it, score them and sort their errors.

    Without corpora or a `suite`, this uses the bundled example, and without a resolver, the
    baselines that suit each corpus. `predictions` adds systems whose chains are already in files,
    and `trained_on` names the corpora that a system was trained on. A `level`, `singletons`,
    `aggregate` or `kind` that isn't given takes each value that makes sense. `scope` is by
    default the level. `report` names an HTML file to write, and `figures` a folder for figures.
    """
    grid = Grid(
        level=level,
        scope=scope,
        singletons=singletons,
        aggregate=aggregate,
        kind=kind,
        mentions=mentions,
        match=match,
        shared_spans=shared_spans,
        by=(by,) if isinstance(by, str) else tuple(dict.fromkeys(by)),
        phrases=phrases,
    )
    corpora = None if corpora is None else as_list(corpora)
    outputs = Outputs(report, figures, figure_format)
    with using_data_dir(data_dir):
        outputs.check([*(corpora or ()), *inputs_in(predictions)])
    options = ModelOptions(scheme=scheme, encoder=None if encoder is None else os.fspath(encoder))
    named = load_systems(resolver, options)
    require_model(options, [system.source for system in named])
    with using_data_dir(data_dir):
        parts, skipped = _read_parts(corpora, suite, split, kind or "all", format)
        predicted, lacking = read_predictions(
            predictions or {},
            [corpus.name for corpus, _ in parts],
            of_several=len(parts) + len(skipped) > 1,
        )
    skipped += lacking
    lineups = [[*(named or load_systems(baselines_for(c))), *predicted[c.name]] for c, _ in parts]
    keys, profiles, analyses = [], [], []
    rows: list[Row] = []
    for (corpus, used), systems in zip(parts, _declared(lineups, trained_on or {}), strict=True):
        part = with_heads(select(corpus, split=used), heads)
        keys.append(select(part, kind=kind or "all"))
        profiles.append(profile_corpus(keys[-1], phrases=phrases))
        whole = replace(corpus, chains=part.chains)
        own, declined, errors = evaluate_corpus(whole, used, systems, grid)
        analyses += [errors] if errors else []
        rows += own
        skipped += declined
    _account_for(skipped, rows, named)
    result = Evaluation(
        profiles=tuple(profiles),
        rows=tuple(rows),
        skipped=tuple(skipped),
        suite=suite,
        errors=tuple(analyses),
    )
    outputs.write(result, keys)
    return result


def _read_parts(
    corpora: Inputs | None,
    suite: Suite | None,
    split: Split | None,
    kind: KindChoice,
    format: Format | None,
) -> tuple[list[_Part], list[Skip]]:
    """A corpus that the user named must fit the options. One of a suite is left out if not."""
    offered: list[_Part | Skip] = list(load_suite(suite, split)) if suite else []
    if corpora is None and not suite:
        offered = [(read(name, split=split), split) for name in EXAMPLES]
    parts: list[_Part] = []
    skipped = []
    for item in offered:
        if isinstance(item, Skip):
            skipped.append(item)
        elif keep_mentions(item[0].chains, lambda mention: kind in ("all", mention.kind)):
            parts.append(item)
        else:
            skipped.append(Skip(corpus=item[0].name, reason=f"no mention is marked as an {kind}"))
    sources: list[Input] = [corpus for corpus, _ in parts]
    for source in () if corpora is None else as_list(corpora):
        # Of a catalogue's corpus, the split decides which files are read.
        corpus = read_for_split(source, format, split)
        require_chains(select(corpus, split=split, kind=kind))
        parts.append((corpus, split))
        sources.append(source)
    if not parts:
        raise InputError(
            f"suite {suite}",
            f"none of its corpora can be used ({'; '.join(map(str, skipped))})",
            "Fetch them, name the folder with your copies in --data-dir, or change the options",
        )
    named = named_apart([corpus for corpus, _ in parts], sources)
    return [(corpus, used) for corpus, (_, used) in zip(named, parts, strict=True)], skipped


def _declared(
    lineups: list[list[System]], trained_on: Mapping[str, str | Iterable[str]]
) -> list[list[System]]:
    for lineup in lineups:
        name, uses = Counter(system.name for system in lineup).most_common(1)[0]
        if uses > 1:
            raise UsageError(f"predictions {name}", "a resolver has that name", "Choose another")
    known = list(dict.fromkeys(system.name for lineup in lineups for system in lineup))
    if unknown := [name for name in trained_on if name not in known]:
        raise UsageError(
            "--trained-on", f"{listing(unknown)} isn't evaluated", f"Use one of: {', '.join(known)}"
        )
    added = {name: as_names(corpora) for name, corpora in trained_on.items()}
    return [
        [replace(s, trained_on=s.trained_on + added.get(s.name, ())) for s in lineup]
        for lineup in lineups
    ]


def _account_for(skipped: list[Skip], rows: list[Row], named: list[System]) -> None:
    """A resolver that was asked for, and that could run nowhere, is an error."""
    idle = {system.name for system in named} - {row.resolver for row in rows}
    for skip in skipped:
        if skip.resolver in idle or (skip.resolver and not rows):
            cause, _, remedy = skip.reason.rpartition(". ")
            raise UsageError(f"resolver {skip.resolver}", cause, remedy)
    for skip in skipped:
        warn(f"left out {skip}.")
