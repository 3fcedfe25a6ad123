"""From counts by group to recall, precision and F1."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, astuple, dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from corefer.corpus.displayed import Displayed
from corefer.metrics.arrays import Floats, Mask
from corefer.metrics.frames import to_frame
from corefer.metrics.measures import Counts
from corefer.metrics.settings import Aggregate, signature_of_sum

_PARTS = {
    "mentions": ("mentions",),
    "muc": ("muc",),
    "bcub": ("bcub",),
    "ceafm": ("ceafm",),
    "ceafe": ("ceafe",),
    "blanc": ("blanc_coreference", "blanc_non_coreference"),
    "lea": ("lea",),
}
METRICS = tuple(_PARTS)


@dataclass(frozen=True, slots=True)
class Score:
    """One metric's result, as fractions from 0 to 1."""

    recall: float
    precision: float
    f1: float


class Count(NamedTuple):
    """The fractions behind a metric's recall and precision, summed over the groups."""

    recall_numerator: float
    recall_denominator: float
    precision_numerator: float
    precision_denominator: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Scores(Displayed):
    """Every metric's result. Two of them compare only if their signatures are equal.

    Scores with the same settings add up, with `+` or `sum`, to those of all their groups.
    `counts` goes by metric, with BLANC as `blanc_coreference` and `blanc_non_coreference`.
    `trained_on` says that the system was trained or tuned on texts of the key.
    """

    signature: str
    mentions: Score
    muc: Score
    bcub: Score
    ceafm: Score
    ceafe: Score
    blanc: Score
    lea: Score
    trained_on: bool = False
    counts: Mapping[str, Count] = field(default_factory=dict, compare=False, repr=False)
    averaged: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)
    """For macro scores: how many groups each metric was averaged over."""

    def __add__(self, other: "Scores") -> "Scores":
        if not isinstance(other, Scores):
            return NotImplemented
        signature = signature_of_sum(self.signature, other.signature)
        counts = {name: np.array([rows, other.counts[name]]) for name, rows in self.counts.items()}
        total = aggregate(counts, "micro", signature, self.trained_on or other.trained_on)
        if not self.averaged:
            return total
        averaged = {name: groups + other.averaged[name] for name, groups in self.averaged.items()}
        means: dict[str, Any] = {}
        for name, groups in averaged.items():
            sums = [np.multiply(astuple(getattr(s, name)), s.averaged[name]) for s in (self, other)]
            means[name] = Score(*ratio(sums[0] + sums[1], np.array(groups)).tolist())
        return replace(total, averaged=averaged, **means)

    def __radd__(self, other: int) -> "Scores":
        return self if other == 0 else NotImplemented  # `sum` starts at 0

    @property
    def conll_f1(self) -> float:
        """The mean of the F1 of MUC, B³ and CEAF-e."""
        return (self.muc.f1 + self.bcub.f1 + self.ceafe.f1) / 3

    def to_dict(self) -> dict[str, Any]:
        """The object that `corefer score --json` prints."""
        metrics = {name: asdict(getattr(self, name)) for name in _PARTS}
        metrics["conll"] = {"f1": self.conll_f1}
        return {"signature": self.signature, "metrics": metrics, **self.mark}

    @property
    def mark(self) -> dict[str, bool]:
        """What JSON and CSV have in place of a dagger."""
        return {"trained_on": True} if self.trained_on else {}

    def records(self) -> Iterator[dict[str, Any]]:
        """A flat record for each metric. CoNLL has an F1 only."""
        for name, rates in self.to_dict()["metrics"].items():
            yield {"metric": name, "recall": None, "precision": None, **rates, **self.mark}

    def to_frame(self) -> Any:
        """A pandas data frame with a row for each metric."""
        return to_frame(self.records())

    def __str__(self) -> str:
        return f"CoNLL F1 {100 * self.conll_f1:.2f}{'†' * self.trained_on} ({self.signature})"


def aggregate(counts: Counts, how: Aggregate, signature: str, trained_on: bool = False) -> Scores:
    """Sum the groups' counts (micro), or average the groups' scores (macro)."""
    totals = {name: rows.sum(axis=0, keepdims=True) for name, rows in counts.items()}
    by_metric = rates_by_group(totals if how == "micro" else counts).items()
    scores = {
        name: Score(*ratio(rates.sum(axis=0), np.array(used.sum())).tolist())
        for name, (rates, used) in by_metric
    }
    return Scores(
        signature=signature,
        trained_on=trained_on,
        counts={name: Count(*row[0].tolist()) for name, row in totals.items()},
        averaged={name: int(used.sum()) for name, (_, used) in by_metric if how == "macro"},
        **scores,
    )


def rates_by_group(counts: Counts) -> dict[str, tuple[Floats, Mask]]:
    """For each metric: the groups' recall, precision and F1, and which have anything to count."""
    by_metric = {name: np.stack([counts[p] for p in parts]) for name, parts in _PARTS.items()}
    return {
        name: (_rates(fractions), np.asarray(fractions[..., 1::2].any(axis=(0, 2))))
        for name, fractions in by_metric.items()
    }


def _rates(fractions: Floats) -> Floats:
    """Recall, precision and F1 by group, from counts by part and group.

    Only BLANC has two parts. It averages the kinds of link that the key has.
    """
    recall = ratio(fractions[..., 0], fractions[..., 1])
    precision = ratio(fractions[..., 2], fractions[..., 3])
    rates = np.stack((recall, precision, ratio(2 * recall * precision, recall + precision)), -1)
    in_key = (fractions[..., 1:2] > 0).astype(np.float64)
    return ratio((rates * in_key).sum(axis=0), in_key.sum(axis=0))


def ratio(numerator: Floats, denominator: Floats) -> Floats:
    return np.divide(numerator, denominator, out=np.zeros_like(numerator), where=denominator > 0)
