"""`corefer.score` and `corefer.compare`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import cast

from corefer.api.reading import Input, is_input, read_for_split
from corefer.corpus import Corpus, KindChoice, Level, Split
from corefer.datasets import Folder, using_data_dir
from corefer.exceptions import UsageError
from corefer.formats import Format
from corefer.metrics import (
    CONFIDENCE,
    Aggregate,
    Comparison,
    Contender,
    Counts,
    Match,
    Plain,
    Scores,
    Settings,
    SharedSpans,
    Significance,
    Singletons,
    caution,
    compare_corpora,
    compare_plain,
    find_units,
    resample,
    warn_of_level,
)

RESAMPLES = 1000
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

    Both are corpora or paths, in any formats; `level` is then by default the key's own. Or both
    are plain data for one group of mentions: lists of clusters of hashable mentions, or arrays
    with a chain label for each mention.
    """
    job = Job(level, aggregate, singletons, match, shared_spans, kind, split, allow_missing, format)
    with using_data_dir(data_dir):
        settings, (comparison,), (counts,) = job.run(key, [(None, response)])
    return comparison.scores(settings, counts)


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
    """Score responses with bootstrap intervals, and test each against the first.

    `responses` is a list, or a mapping from names. They and the settings are as for `score`.
    """
    if not (isinstance(resamples, Integral) and resamples in _RESAMPLES):
        raise UsageError("resamples", f"{resamples!r} can't be used", "Give 100 to 1,000,000")
    if not isinstance(seed, Integral) or seed < 0:
        raise UsageError("seed", f"{seed!r} can't be used", "Give a whole number from 0")
    job = Job(level, aggregate, singletons, match, shared_spans, kind, split, allow_missing, format)
    named = named_inputs(responses)
    with using_data_dir(data_dir):
        settings, comparisons, counts = job.run(key, named)
    place = _name(key) or "key"
    units = find_units(comparisons, settings, counts, place)
    results = zip(
        named, comparisons, counts, resample(units, aggregate, resamples, seed), strict=True
    )
    return Significance(
        responses=tuple(
            Contender(
                name=name,
                scores=comparison.scores(settings, own),
                estimates=estimates,
                differences=differences,
            )
            for (name, _), comparison, own, (estimates, differences) in results
        ),
        unit=units.unit,
        units=len(units),
        resamples=int(resamples),
        seed=int(seed),
        confidence=CONFIDENCE,
    )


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
        self, key: Input | Plain, responses: Sequence[tuple[str | None, Input | Plain]]
    ) -> tuple[Settings, list[Comparison], list[Counts]]:
        """Match up and count each response, with all the warnings that it calls for."""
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
            gold = self._read(key)
            settings = replace(settings, level=self.level or gold.level)
            if not gold.is_linked_across(settings.level):
                warn_of_level(gold, settings.level)
            comparisons = [
                self._compare(gold, self._read(response, name), settings.level)
                for name, response in responses
            ]
        else:
            comparisons = self._compare_plain(key, [response for _, response in responses])
        counts = [comparison.counts(settings) for comparison in comparisons]
        for (name, response), comparison, own in zip(responses, comparisons, counts, strict=True):
            caution(comparison, settings, own, name or _name(response) or "score")
        return settings, comparisons, counts

    def _read(self, source: Input | Plain, name: str | None = None) -> Corpus:
        return read_named(cast(Input, source), name, format=self.format, split=self.split)

    def _compare(self, key: Corpus, response: Corpus, level: Level) -> Comparison:
        comparison = compare_corpora(
            key, response, split=self.split, kind=self.kind, allow_missing=self.allow_missing
        )
        if level in comparison.beyond_response:
            warn_of_level(response, level)
        return comparison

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
    name: str | None = None,
    *,
    format: Format | None = None,
    split: Split | None = None,
) -> Corpus:
    """A key and its response often have the same name, so messages use the paths."""
    corpus = read_for_split(source, format, split)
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
    if not named:
        raise UsageError("responses", "there are none", "Give at least one")
    return named
