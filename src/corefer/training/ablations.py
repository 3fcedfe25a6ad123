"""The result of CEREC's feature study."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from statistics import fmean, stdev, variance
from typing import Any, Literal, get_args

from corefer.corpus.displayed import Displayed
from corefer.metrics import CONFIDENCE, Scores

Feature = Literal["mi", "si", "rev"]
FEATURES: tuple[Feature, ...] = get_args(Feature)


@dataclass(frozen=True)
class Combination:
    """The features that were on, and the scores with each seed."""

    features: tuple[Feature, ...]
    scores: tuple[Scores, ...]

    @property
    def conll_f1s(self) -> list[float]:
        return [scores.conll_f1 for scores in self.scores]

    @property
    def mean(self) -> float:
        return fmean(self.conll_f1s)

    @property
    def deviation(self) -> float | None:
        """The sample standard deviation between seeds."""
        return stdev(self.conll_f1s) if len(self.scores) > 1 else None


@dataclass(frozen=True)
class Effect:
    """The mean CoNLL F1 with a feature, less that without it, and its 95% interval."""

    feature: Feature
    difference: float
    low: float | None
    high: float | None
    verdict: Literal["helps", "hurts", "within the spread", "unknown"]


@dataclass(frozen=True, kw_only=True)
class Ablation(Displayed):
    """What `corefer.ablate` returns. `threads` counts those of train, dev and test."""

    method: str
    encoder: str
    frozen: bool
    seeds: tuple[int, ...]
    threads: tuple[int, int, int]
    rows: tuple[Combination, ...]

    @property
    def signature(self) -> str:
        return self.rows[0].scores[0].signature

    @property
    def effects(self) -> list[Effect]:
        """The interval is Student's, from the variance between seeds pooled over all rows."""
        from scipy.special import stdtrit

        seeds, rows = len(self.seeds), self.rows
        margin = None
        if seeds > 1:
            error = 2 * (fmean(variance(row.conll_f1s) for row in rows) / len(rows) / seeds) ** 0.5
            margin = error * float(stdtrit(len(rows) * (seeds - 1), (1 + CONFIDENCE) / 2))
        return [self._effect(feature, margin) for feature in FEATURES]

    def _effect(self, feature: Feature, margin: float | None) -> Effect:
        gain = 2 * fmean(row.mean if feature in row.features else -row.mean for row in self.rows)
        if margin is None:
            return Effect(feature, gain, None, None, "unknown")
        low, high = gain - margin, gain + margin
        if low <= 0 <= high:
            return Effect(feature, gain, low, high, "within the spread")
        return Effect(feature, gain, low, high, "helps" if gain > 0 else "hurts")

    def records(self) -> Iterator[dict[str, Any]]:
        """A flat record for each combination and seed."""
        for row in self.rows:
            for seed, scores in zip(self.seeds, row.scores, strict=True):
                f1s = {f"{record['metric']}_f1": record["f1"] for record in scores.records()}
                yield {"encoder": self.encoder, **_switches(row), "seed": seed, **f1s}

    def to_dict(self) -> dict[str, Any]:
        """The object that `corefer ablate --json` prints."""
        return {
            "method": self.method,
            "encoder": self.encoder,
            "frozen": self.frozen,
            "threads": dict(zip(("train", "dev", "test"), self.threads, strict=True)),
            "signature": self.signature,
            "rows": [
                {
                    **_switches(row),
                    "mean": row.mean,
                    "deviation": row.deviation,
                    "runs": [
                        {"seed": seed, "metrics": scores.to_dict()["metrics"]}
                        for seed, scores in zip(self.seeds, row.scores, strict=True)
                    ],
                }
                for row in self.rows
            ],
            "effects": list(map(asdict, self.effects)),
        }


def _switches(row: Combination) -> dict[str, bool]:
    return {feature: feature in row.features for feature in FEATURES}
