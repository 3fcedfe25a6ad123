"""What `corefer.compare` returns."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from corefer.corpus.displayed import Displayed
from corefer.metrics.frames import to_frame
from corefer.metrics.scores import Scores
from corefer.metrics.settings import shared_signature
from corefer.metrics.units import Unit


@dataclass(frozen=True, slots=True)
class Estimate:
    """An F1 score and its confidence interval."""

    f1: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Difference:
    """A response's F1 less the baseline's, with its interval and a two-sided p-value."""

    f1: float
    low: float
    high: float
    p_value: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Contender:
    """One response. The mappings go by metric, with `conll`. The baseline has no differences."""

    name: str
    scores: Scores
    estimates: Mapping[str, Estimate]
    differences: Mapping[str, Difference]


@dataclass(frozen=True, slots=True, kw_only=True)
class Significance(Displayed):
    """Several responses to one key. The first is the baseline.

    `unit` is what was resampled, and `units` is how many there are. They were left out in so many
    `batches`. `caveat` says why the key allows no reliable test, if it doesn't.
    """

    responses: tuple[Contender, ...]
    unit: Unit
    units: int
    batches: int
    resamples: int
    seed: int
    confidence: float
    caveat: str | None = None

    @property
    def signature(self) -> str:
        return shared_signature(response.scores.signature for response in self.responses)

    def to_dict(self) -> dict[str, Any]:
        """The object that `corefer score --json` prints for several responses."""
        settings = ("unit", "units", "batches", "resamples", "seed", "confidence")
        return {
            "signature": self.signature,
            "resampling": {name: getattr(self, name) for name in settings},
            "responses": [
                {
                    "name": response.name,
                    "metrics": response.scores.to_dict()["metrics"],
                    **response.scores.mark,
                    "estimates": {name: asdict(e) for name, e in response.estimates.items()},
                    "differences": {name: asdict(d) for name, d in response.differences.items()},
                }
                for response in self.responses
            ],
        }

    def records(self) -> Iterator[dict[str, Any]]:
        """A flat record for each response and metric."""
        for response in self.responses:
            for record in response.scores.records():
                difference = response.differences.get(record["metric"])
                yield {
                    "response": response.name,
                    **record,
                    **asdict(response.estimates[record["metric"]]),
                    "difference": difference and difference.f1,
                    "difference_low": difference and difference.low,
                    "difference_high": difference and difference.high,
                    "p_value": difference and difference.p_value,
                }

    def to_frame(self) -> Any:
        """A pandas data frame with a row for each response and metric."""
        return to_frame(self.records())
