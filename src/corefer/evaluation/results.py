"""What an evaluation gives."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, fields
from typing import TYPE_CHECKING, Any

from corefer.analysis import Profile
from corefer.analysis.errors import ErrorAnalysis
from corefer.analysis.records import flatten
from corefer.corpus import KindChoice, Level, Split
from corefer.corpus.displayed import Displayed
from corefer.evaluation.slices import Slice
from corefer.exceptions import UsageError
from corefer.metrics import Aggregate, Scores, Significance, Singletons
from corefer.metrics.frames import to_frame
from corefer.metrics.gap import GapScores
from corefer.resolvers import MentionSource

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, slots=True, kw_only=True)
class Row(Displayed):
    """The scores of one resolver on one corpus, in one setting.

    `trained_on` says that the resolver was trained or tuned on texts of this corpus and split.
    `gap` is set on GAP alone.
    """

    corpus: str
    split: Split | None
    resolver: str
    trained_on: bool = False
    mentions: MentionSource
    kind: KindChoice
    scope: Level
    level: Level
    singletons: Singletons
    aggregate: Aggregate
    scores: Scores
    slices: tuple[Slice, ...] = ()
    gap: GapScores | None = None

    def to_dict(self) -> dict[str, Any]:
        """One of the rows that `corefer evaluate --json` prints."""
        slices = {"slices": list(map(asdict, self.slices))} if self.slices else {}
        return _setting(self) | self.scores.to_dict() | slices | _gap(self)


@dataclass(frozen=True, slots=True, kw_only=True)
class Skip:
    """What was left out: a corpus, or with `resolver` set, that resolver's rows for it."""

    corpus: str
    resolver: str | None = None
    reason: str

    def __str__(self) -> str:
        return f"{' on '.join(filter(None, (self.resolver, self.corpus)))}: {self.reason}"


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Evaluation(Displayed):
    """Each corpus's profile, a row for each corpus, resolver and setting, and what was left out.

    `errors` has an analysis for each corpus that has rows, in one setting. `significance` has
    the systems' intervals and tests in the same setting, in the same order.
    """

    profiles: tuple[Profile, ...]
    rows: tuple[Row, ...]
    skipped: tuple[Skip, ...] = ()
    suite: str | None = None
    errors: tuple[ErrorAnalysis, ...] = field(default=(), compare=False)
    significance: tuple[Significance, ...] = field(default=(), compare=False)

    def __repr__(self) -> str:
        names = ", ".join(profile.name for profile in self.profiles)
        return f"<Evaluation of {names}: {len(self.rows)} rows, {len(self.skipped)} skipped>"

    def to_dict(self) -> dict[str, Any]:
        """The object that `corefer evaluate --json` prints."""
        return {
            "rows": [row.to_dict() for row in self.rows],
            "corpora": [profile.to_dict() for profile in self.profiles],
            "errors": [analysis.to_dict(examples=0) for analysis in self.errors],
            "significance": [
                {"corpus": analysis.key.name, **tested.to_dict()}
                for analysis, tested in zip(self.errors, self.significance, strict=False)
            ],
            "skipped": list(map(asdict, self.skipped)),
            "suite": self.suite,
        }

    def to_frame(self, *, slices: bool = False) -> "DataFrame":
        """A pandas data frame with a line for each row, or for each slice of each row."""
        if slices and not any(row.slices for row in self.rows):
            raise UsageError("to_frame", "there are no slices", "Give `by` to evaluate()")
        return to_frame(evaluation_records(self, slices=slices))


def evaluation_records(evaluation: Evaluation, *, slices: bool) -> Iterator[dict[str, Any]]:
    """The lines of the data frame, and of the CSV file."""
    for row in evaluation.rows:
        for part in map(asdict, row.slices) if slices else [row.scores.to_dict()["metrics"]]:
            yield _setting(row) | flatten(part | _gap(row)) | {"signature": row.scores.signature}


def _setting(row: Row) -> dict[str, Any]:
    results = "scores", "slices", "gap"
    return {f.name: getattr(row, f.name) for f in fields(row) if f.name not in results}


def _gap(row: Row) -> dict[str, Any]:
    return {"gap": row.gap.to_dict()} if row.gap else {}
