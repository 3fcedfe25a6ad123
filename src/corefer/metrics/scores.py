"""From counts by group to recall, precision and F1."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from corefer.corpus.displayed import Displayed
from corefer.metrics.arrays import Floats, Mask
from corefer.metrics.frames import to_frame
from corefer.metrics.measures import Counts
from corefer.metrics.settings import Aggregate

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


@dataclass(frozen=True, slots=True, kw_only=True)
class Scores(Displayed):
    """Every metric's result. Two of them compare only if their signatures are equal."""

    signature: str
    mentions: Score
    muc: Score
    bcub: Score
    ceafm: Score
    ceafe: Score
    blanc: Score
    lea: Score

    @property
    def conll_f1(self) -> float:
        """The mean of the F1 of MUC, B³ and CEAF-e."""
        return (self.muc.f1 + self.bcub.f1 + self.ceafe.f1) / 3

    def to_dict(self) -> dict[str, Any]:
        """The object that `corefer score --json` prints."""
        metrics = {name: asdict(getattr(self, name)) for name in _PARTS}
        return {"signature": self.signature, "metrics": metrics | {"conll": {"f1": self.conll_f1}}}

    def records(self) -> Iterator[dict[str, Any]]:
        """A flat record for each metric. CoNLL has an F1 only."""
        for name, rates in self.to_dict()["metrics"].items():
            yield {"metric": name, "recall": None, "precision": None, **rates}

    def to_frame(self) -> Any:
        """A pandas data frame with a row for each metric."""
        return to_frame(self.records())

    def __str__(self) -> str:
        return f"CoNLL F1 {100 * self.conll_f1:.2f} ({self.signature})"


def aggregate(counts: Counts, how: Aggregate, signature: str) -> Scores:
    """Sum the groups' counts (micro), or average the groups' scores (macro)."""
    if how == "micro":
        counts = {name: rows.sum(axis=0, keepdims=True) for name, rows in counts.items()}
    scores = {
        name: Score(*ratio(rates.sum(axis=0), np.array(used.sum())).tolist())
        for name, (rates, used) in rates_by_group(counts).items()
    }
    return Scores(signature=signature, **scores)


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
