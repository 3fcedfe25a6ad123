"""`corefer.score`, `corefer.score_batch` and `corefer.compare`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from operator import attrgetter
from typing import cast

import numpy as np

from corefer.api.reading import Input, is_input, read_for_split
from corefer.corpus import Corpus, KindChoice, Level, Split
from corefer.datasets import Folder, using_data_dir
from corefer.exceptions import UsageError, warn
from corefer.formats import Format, Side
from corefer.metrics import (
    RESAMPLES,
    Aggregate,
    Comparison,
    Counts,
    Match,
    Plain,
    Scores,
    Settings,
    SharedSpans,
    Significance,
    Singletons,
    caution,
    check_level,
    compare_corpora,
    compare_plain,
    resample,
    warn_of_level,
)
from corefer.metrics.scores import aggregate as aggregate_counts
from corefer.text.training_data import is_marked

_RESAMPLES = range(100, 1_000_001)


def score(
    key: Input | Plain,
    response: Input | Plain,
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
    data_dir: Folder | None = None,
) -> Scores:
    """Score a response against a key, with every metric.

    Both are corpora or their names, in any formats. Or both are plain data for one group of
    mentions: lists of clusters of hashable mentions, or arrays with a chain label for each mention.

    Args:
        key: The gold chains.
        response: The chains to score.
        level: The unit that is scored. By default the key's own.
        aggregate: Sum the groups' counts (`micro`), or average their scores (`macro`).
        singletons: `keep` one-mention chains, or `drop` them from key and response.
        match: Mentions match if `exact`, by a `partial` span with the key's head, or by `head`.
        shared_spans: How to count a span that is in several chains.
        kind: Use only events, or only entities.
        split: Use only this split.
        allow_missing: Score a document that the response lacks as empty, instead of refusing.
        format: The format of the input, where detection fails.
        data_dir: Where the catalogue's corpora are looked for before they are downloaded.
    """
    job = Job(level, aggregate, singletons, match, shared_spans, kind, split, allow_missing, format)
    with using_data_dir(data_dir):
        settings, (comparison,), (counts,) = job.run(key, [(None, response)])
    return comparison.scores(settings, counts)


def score_batch(
    key: Plain,
    response: Plain,
    *,
    singletons: Singletons = "keep",
    shared_spans: SharedSpans = "first",
) -> Scores:
    """Score one of many groups of mentions, whose scores are then added with `+` or `sum`.

    Unlike `score`, this takes a key with no mentions, and gives no warning of a zero, since neither
    is a fault in one batch.

    Args:
        key: The gold chains, as a list of clusters or an array of labels.
        response: The chains to score, in the same form.
        singletons: `keep` one-mention chains, or `drop` them from key and response.
        shared_spans: How to count a span that is in several chains.
    """
    if is_input(key) or is_input(response):
        raise UsageError("score_batch", "it takes clusters or labels", "Use score for corpora")
    settings = Settings(level="corpus", singletons=singletons, shared_spans=shared_spans)
    key, response = (list(side) if isinstance(side, Iterator) else side for side in (key, response))
    if not _is_empty(key):
        return compare_plain(key, [response])[0].scores(settings)
    # The response's mentions are counted by scoring it against itself. None of them is right.
    given = [[0]] if _is_empty(response) else response
    wrong = np.array([0, 0, 0, given is response])
    counts = compare_plain(given, [given])[0].counts(settings)
    counts = {name: rows * wrong for name, rows in counts.items()}
    return aggregate_counts(counts, "micro", settings.signature("all", "0" * 10))


def _is_empty(side: Plain) -> bool:
    return isinstance(side, Iterable) and all(isinstance(c, list | tuple) and not c for c in side)


def compare(
    key: Input | Plain,
    responses: Iterable[Input | Plain] | Mapping[str, Input | Plain],
    *,
    resamples: int = RESAMPLES,
    seed: int = 0,
    level: Level | None = None,
    aggregate: Aggregate = "micro",
    singletons: Singletons = "keep",
    match: Match = "exact",
    shared_spans: SharedSpans = "first",
    kind: KindChoice = "all",
    split: Split | None = None,
    allow_missing: bool = False,
    format: Format | None = None,
    data_dir: Folder | None = None,
) -> Significance:
    """Score responses with confidence intervals, and test each against the first.

    Args:
        key: The gold chains, in any form that `score` takes.
        responses: The chains to score: a list, or a mapping from system names.
        resamples: How many random exchanges the paired test makes.
        seed: The seed of the random choices.
        level: The unit that is scored. By default the key's own.
        aggregate: Sum the groups' counts (`micro`), or average their scores (`macro`).
        singletons: `keep` one-mention chains, or `drop` them from key and response.
        match: Mentions match if `exact`, by a `partial` span with the key's head, or by `head`.
        shared_spans: How to count a span that is in several chains.
        kind: Use only events, or only entities.
        split: Use only this split.
        allow_missing: Score a document that the response lacks as empty, instead of refusing.
        format: The format of the input, where detection fails.
        data_dir: Where the catalogue's corpora are looked for before they are downloaded.
    """
    if not (isinstance(resamples, Integral) and resamples in _RESAMPLES):
        raise UsageError("resamples", f"{resamples!r} can't be used", "Give 100 to 1,000,000")
    if not isinstance(seed, Integral) or seed < 0:
        raise UsageError("seed", f"{seed!r} can't be used", "Give a whole number from 0")
    job = Job(level, aggregate, singletons, match, shared_spans, kind, split, allow_missing, format)
    named = named_inputs(responses)
    with using_data_dir(data_dir):
        settings, comparisons, counts = job.run(key, named)
    by_name = {name: comparison for (name, _), comparison in zip(named, comparisons, strict=True)}
    result = resample(by_name, settings, counts, resamples=int(resamples), seed=int(seed))
    if result.caveat:
        warn(f"{_name(key) or 'key'}: {result.caveat}.")
    return result


@dataclass(frozen=True)
class Job:
    level: Level | None
    aggregate: Aggregate
    singletons: Singletons
    match: Match
    shared_spans: SharedSpans
    kind: KindChoice
    split: Split | None
    allow_missing: bool
    format: Format | None

    def run(
        self,
        key: Input | Plain,
        responses: Sequence[tuple[str | None, Input | Plain]],
        level_of: Callable[[Corpus], Level] = attrgetter("level"),
    ) -> tuple[Settings, list[Comparison], list[Counts]]:
        """Match up and count each response, with all the warnings that it calls for.

        `level_of` gives the level for a key, where none was asked for.
        """
        if any(is_input(key) != is_input(response) for _, response in responses):
            raise UsageError(
                "key and response",
                "one is a corpus or a path, and the other is not",
                "Give two of those, two lists of clusters, or two arrays of labels",
            )
        settings = Settings(
            level=self.level or "corpus",
            aggregate=self.aggregate,
            singletons=self.singletons,
            match=self.match,
            shared_spans=self.shared_spans,
        )
        if is_input(key):
            gold = self._read(key, "key")
            settings = replace(settings, level=self.level or level_of(gold))
            check_level(gold, settings.level)
            comparisons = [
                self._compare(gold, self._read(response, "response", name), settings.level)
                for name, response in responses
            ]
        else:
            comparisons = self._compare_plain(key, [response for _, response in responses])
        counts = [comparison.counts(settings) for comparison in comparisons]
        for (name, response), comparison, counted in zip(
            responses, comparisons, counts, strict=True
        ):
            caution(comparison, settings, counted, name or _name(response) or "score")
        return settings, comparisons, counts

    def _read(self, source: Input | Plain, side: Side, name: str | None = None) -> Corpus:
        return read_named(cast(Input, source), side, name, format=self.format, split=self.split)

    def _compare(self, key: Corpus, response: Corpus, level: Level) -> Comparison:
        comparison = compare_corpora(
            key, response, split=self.split, kind=self.kind, allow_missing=self.allow_missing
        )
        if level in comparison.beyond_response:
            warn_of_level(response, level)
        return replace(comparison, trained_on=is_marked(response.metadata, key.name, self.split))

    def _compare_plain(self, key: object, responses: Sequence[object]) -> list[Comparison]:
        if self.level not in (None, "corpus") or self.kind != "all" or self.split or self.format:
            raise UsageError(
                "score",
                "plain clusters and labels have no levels, kinds, splits or format",
                "Leave those options out, or score two corpora",
            )
        return compare_plain(cast(Plain, key), cast(Sequence[Plain], responses))


def read_named(
    source: Input,
    side: Side,
    name: str | None = None,
    *,
    format: Format | None = None,
    split: Split | None = None,
) -> Corpus:
    """Read a key or response, named by `name` or its path so that messages tell the two apart."""
    corpus = read_for_split(source, format, split, side)
    name = name or _name(source)
    return corpus if name in (None, corpus.name) else replace(corpus, name=str(name))


def _name(source: object) -> str | None:
    if isinstance(source, Corpus):
        return source.name
    return str(source) if is_input(source) else None


def named_inputs(
    responses: Iterable[Input | Plain] | Mapping[str, Input | Plain],
) -> list[tuple[str, Input | Plain]]:
    """Responses without a name of their own are told apart by their places in the list."""
    if isinstance(responses, Mapping):
        named = [(str(name), response) for name, response in responses.items()]
    elif is_input(responses) or not isinstance(responses, Iterable):
        raise UsageError("responses", "this is not a list", "Put even one response in a list")
    else:
        named = [(_name(response) or "response", response) for response in responses]
        times = Counter(name for name, _ in named)
        named = [
            (f"{name} {number}" if times[name] > 1 else name, response)
            for number, (name, response) in enumerate(named, 1)
        ]
    if len({name for name, _ in named}) < len(named):
        raise UsageError("responses", "two have the same name", "Give a mapping from other names")
    if not named:
        raise UsageError("responses", "there are none", "Give at least one")
    return named
