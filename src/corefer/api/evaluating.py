"""`corefer.evaluate`."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from corefer.analysis import Phrases, profile_corpus
from corefer.api.names import named_apart
from corefer.api.outputs import FigureFormats, Outputs
from corefer.api.reading import Input, Inputs, as_list, read, read_for_split
from corefer.api.reporting import ReportPath
from corefer.api.systems import (
    Predictions,
    declared_data,
    inputs_in,
    load_systems,
    read_predictions,
)
from corefer.corpus import Corpus, KindChoice, Level, Split, keep_mentions, select
from corefer.corpus.selection import require_chains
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
from corefer.metrics import Aggregate, Match, SharedSpans, Singletons, why_not_level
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
    trained_on: Mapping[str, Inputs] | None = None,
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

    A `level`, `singletons`, `aggregate` or `kind` that isn't given takes each value that makes
    sense.

    Args:
        corpora: One or more corpora, or their names. Without these or `suite`, the bundled example.
        suite: Add the public corpora for a task: `ambiguity`, `diversity`, `email` or `all`.
        resolver: Names, model folders, or your own resolvers. By default the baselines that suit.
        scheme: Which phrases the default resolver marks in articles, and which it links.
        encoder: A copy of the encoder that a model folder of format 1 was trained on.
        predictions: By system name, finished chains: an input, a folder, or inputs by corpus.
        trained_on: By system name, the corpora that it was trained on, or their names.
        by: Split the scores by chain `size`, phrasing `diversity` or mention `type`.
        level: The unit that is scored.
        scope: What a resolver sees at once. By default the level.
        singletons: `keep` one-mention chains, or `drop` them from key and response.
        aggregate: Sum the groups' counts (`micro`), or average their scores (`macro`).
        kind: Use only events, or only entities.
        split: Use only this split. By default the whole corpus, and in a suite test or else dev.
        mentions: Give resolvers the `gold` mentions, or have them find their own (`predicted`).
        match: Mentions match if `exact`, by a `partial` span with the key's head, or by `head`.
        shared_spans: How to count a span that is in several chains.
        phrases: Compare phrases by their `content` words, or `verbatim`.
        heads: How to find the heads that a file lacks: by `rules`, or with `spacy`.
        format: The format of the input, where detection fails.
        data_dir: Where the catalogue's corpora are looked for before they are downloaded.
        report: An HTML file to write.
        figures: A folder to write the figures to.
        figure_format: One or more of `svg`, `pdf` and `png`.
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
        parts, skipped = _read_parts(corpora, suite, split, kind or "all", level, format)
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
        found, declined, main = evaluate_corpus(whole, used, systems, grid)
        analyses += [main] if main else []
        rows += found
        skipped += declined
    _account_for(skipped, rows, named)
    result = Evaluation(
        profiles=tuple(profiles),
        rows=tuple(rows),
        skipped=tuple(skipped),
        suite=suite,
        errors=tuple(errors for errors, _ in analyses),
        significance=tuple(tested for _, tested in analyses),
    )
    outputs.write(result, keys)
    return result


def _read_parts(
    corpora: Inputs | None,
    suite: Suite | None,
    split: Split | None,
    kind: KindChoice,
    level: Level | None,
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
        elif level and (cause := why_not_level(item[0], level)):
            skipped.append(Skip(corpus=item[0].name, reason=cause))
        elif keep_mentions(item[0].chains, lambda mention: kind in ("all", mention.kind)):
            parts.append(item)
        else:
            skipped.append(Skip(corpus=item[0].name, reason=f"no mention is marked as an {kind}"))
    sources: list[Input] = [corpus for corpus, _ in parts]
    for source in () if corpora is None else as_list(corpora):
        # Of a catalogue's corpus, the split decides which files are read.
        corpus = read_for_split(source, format, split, "key")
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


def _declared(lineups: list[list[System]], trained_on: Mapping[str, Inputs]) -> list[list[System]]:
    for lineup in lineups:
        name, uses = Counter(system.name for system in lineup).most_common(1)[0]
        if uses > 1:
            raise UsageError(f"predictions {name}", "a resolver has that name", "Choose another")
    known = list(dict.fromkeys(system.name for lineup in lineups for system in lineup))
    if unknown := [name for name in trained_on if name not in known]:
        raise UsageError(
            "--trained-on", f"{listing(unknown)} isn't evaluated", f"Use one of: {', '.join(known)}"
        )
    data = {name: declared_data(corpora) for name, corpora in trained_on.items() if corpora}
    return [[replace(s, declared=data.get(s.name, s.declared)) for s in row] for row in lineups]


def _account_for(skipped: list[Skip], rows: list[Row], named: list[System]) -> None:
    """A resolver that was asked for, and that could run nowhere, is an error."""
    idle = {system.name for system in named} - {row.resolver for row in rows}
    for skip in skipped:
        if skip.resolver in idle or (skip.resolver and not rows):
            cause, _, remedy = skip.reason.rpartition(". ")
            raise UsageError(f"resolver {skip.resolver}", cause, remedy)
    for skip in skipped:
        warn(f"left out {skip}.")
