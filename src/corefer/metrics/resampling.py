"""Jackknife intervals, and paired randomisation tests.

A bootstrap draws a topic twice, and a response that links across topics would then link it to its
own copy. The jackknife only leaves units out, so each resample is a real key with real responses.
With Student's t it also keeps its coverage at the ten topics of a test set, as percentiles don't.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

import numpy as np

from corefer.metrics.arrays import Floats, Ints
from corefer.metrics.comparison import Comparison
from corefer.metrics.measures import MEASURES, Counts
from corefer.metrics.scores import METRICS, rates_by_group, ratio
from corefer.metrics.settings import Settings
from corefer.metrics.significance import Contender, Difference, Estimate, Significance
from corefer.metrics.units import FEWEST_UNITS, LARGEST_SHARE, Units, jackknife_counts

CONFIDENCE = 0.95
RESAMPLES = 1000

_NAMES = (*METRICS, "conll")
_IN_CONLL = [METRICS.index(name) for name in ("muc", "bcub", "ceafe")]
_CELLS_AT_ONCE = 2_000_000
_TIE = 1e-12

_Result = TypeVar("_Result")


def resample(
    responses: Mapping[str, Comparison],
    settings: Settings,
    counts: Sequence[Counts] = (),
    *,
    resamples: int = RESAMPLES,
    seed: int = 0,
) -> Significance:
    """Give each response's F1 scores intervals, and test them against the first response's."""
    comparisons, random = list(responses.values()), np.random.default_rng(seed)
    counts = counts or [comparison.counts(settings) for comparison in comparisons]
    is_macro = settings.aggregate == "macro"
    in_use = np.hstack([by_group["mentions"] for by_group in counts]).any(axis=1)
    terms = np.stack([_terms(by_group, is_macro)[in_use] for by_group in counts], axis=1)
    observed = _f1(terms.sum(axis=0), is_macro)  # responses × metrics
    if len(terms) > 1:
        sizes = counts[0]["mentions"][:, 1]
        units = Units(settings.level, len(terms), len(terms), sizes.max() / max(sizes.sum(), 1))
        left_out = _f1(terms.sum(axis=0) - terms, is_macro)  # units × responses × metrics
        by_chance = _exchanging_groups(terms, is_macro, resamples, random)
    else:
        units, remaining = jackknife_counts(comparisons, settings, random)
        left_out = _f1(np.stack([_terms(rest, False) for rest in remaining], axis=1), False)
        by_chance = _exchanging_shares(observed, left_out, resamples, random)
    gains = observed - observed[0]
    as_large = np.count_nonzero(np.abs(by_chance) >= np.abs(gains) - _TIE, axis=0)
    estimates = observed, *_interval(observed, left_out, lowest=0)
    bounds = _interval(gains, left_out - left_out[:, :1], lowest=-1)
    differences = gains, *bounds, (as_large + 1) / (resamples + 1)
    return Significance(
        responses=tuple(
            Contender(
                name=name,
                scores=comparison.scores(settings, counts[number]),
                estimates=_by_name(Estimate, estimates, number),
                differences=_by_name(Difference, differences, number) if number else {},
            )
            for number, (name, comparison) in enumerate(responses.items())
        ),
        unit=units.unit,
        units=units.count,
        batches=units.batches,
        resamples=resamples,
        seed=seed,
        confidence=CONFIDENCE,
        caveat=_caveat(units),
    )


def _terms(counts: Counts, is_macro: bool) -> Floats:
    """A row for each group, from whose sum over any groups `_f1` gets the scores."""
    if is_macro:
        by_metric = rates_by_group(counts).values()
        return np.column_stack([c for rates, used in by_metric for c in (rates[:, 2], used)])
    return np.hstack([counts[name] for name in MEASURES])


def _f1(sums: Floats, is_macro: bool) -> Floats:
    """In place of the last axis: the F1 of each metric, and then CoNLL F1."""
    rows = sums.reshape(-1, sums.shape[-1])
    if is_macro:
        f1 = ratio(rows[:, ::2], rows[:, 1::2].round())
    else:
        counts = dict(zip(MEASURES, np.hsplit(rows, len(MEASURES)), strict=True))
        f1 = np.column_stack([rates[:, 2] for rates, _ in rates_by_group(counts).values()])
    return np.column_stack((f1, f1[:, _IN_CONLL].mean(axis=1))).reshape(*sums.shape[:-1], -1)


def _interval(value: Floats, left_out: Floats, *, lowest: int) -> tuple[Floats, Floats]:
    """The jackknife interval from leave-one-out scores. A single unit gives the whole range."""
    from scipy.special import stdtrit

    freedom, margin = len(left_out) - 1, np.inf
    if freedom:
        margin = stdtrit(freedom, (1 + CONFIDENCE) / 2) * np.sqrt(freedom * left_out.var(axis=0))
    return np.maximum(value - margin, lowest), np.minimum(value + margin, 1)


def _exchanging_groups(
    terms: Floats, is_macro: bool, resamples: int, random: np.random.Generator
) -> Floats:
    """The gains when a response and the baseline exchange their counts in half of the groups."""
    totals = terms.sum(axis=0)
    # Groups with equal counts are drawn together, which makes thousands of small ones cheap.
    distinct, times = np.unique(terms - terms[:, :1], axis=0, return_counts=True)
    moved = np.concatenate(
        [np.tensordot(n, distinct, 1) for n in _halves(times, resamples, random)]
    )
    return _f1(totals - moved, is_macro) - _f1(totals[0] + moved, is_macro)


def _exchanging_shares(
    observed: Floats, left_out: Floats, resamples: int, random: np.random.Generator
) -> Floats:
    """The gains when half of the units' shares of each gain change their sign.

    Chains that cross units can't be exchanged. A unit's share is its jackknife pseudo-value.
    """
    gains, size = left_out - left_out[:, :1], len(left_out)
    shares = (observed - observed[0] + (size - 1) * (gains.mean(axis=0) - gains)) / size
    flips = _halves(np.ones(size, np.int64), resamples, random)
    return np.concatenate([np.tensordot(1 - 2 * flipped, shares, 1) for flipped in flips])


def _halves(times: Ints, resamples: int, random: np.random.Generator) -> Iterator[Ints]:
    """Rows that say how many of each kind of unit a fair coin picks, a few rows at a time."""
    step = max(1, _CELLS_AT_ONCE // len(times))
    for done in range(0, resamples, step):
        yield random.binomial(times, 0.5, (min(step, resamples - done), len(times)))


def _caveat(units: Units) -> str | None:
    if units.count < FEWEST_UNITS:
        return f"only {units.count} of its parts can be resampled, too few for a p below 0.05"
    if units.largest > LARGEST_SHARE:
        return (
            f"one resampled part holds {units.largest:.0%} of its mentions, so intervals are wide"
        )
    return None


def _by_name(
    build: Callable[..., _Result], tables: Sequence[Floats], row: int
) -> dict[str, _Result]:
    columns = np.column_stack([table[row] for table in tables]).tolist()
    return {name: build(*values) for name, values in zip(_NAMES, columns, strict=True)}
