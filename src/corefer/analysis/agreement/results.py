"""What `corefer.agree` returns."""

from dataclasses import asdict, dataclass
from typing import Any

import msgspec

from corefer.analysis.agreement.coefficients import Coefficients, Counts
from corefer.analysis.agreement.mentions import AgreementMatch
from corefer.corpus import KindChoice, Level
from corefer.corpus.displayed import Displayed
from corefer.metrics.frames import to_frame


@dataclass(frozen=True, kw_only=True)
class Coverage:
    """What of one annotation went into a pair's figures. Spans count once each.

    `mentions_left_out` are in paired documents, but in text that the other annotation lacks or
    didn't annotate.
    """

    mentions_compared: int
    mentions_left_out: int
    unpaired_documents: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class PairAgreement:
    """Two annotations. `mentions` counts tokens, and `links` pairs of the `shared_mentions`."""

    a: str
    b: str
    mentions: Counts
    links: Counts
    shared_mentions: int
    documents: tuple[tuple[str, str], ...]
    coverage_a: Coverage
    coverage_b: Coverage


@dataclass(frozen=True, kw_only=True)
class ChainWording:
    """A chain's mentions in the compared text: their number, and their distinct phrases."""

    annotation: str
    label: str
    name: str | None
    mentions: int
    phrases: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class ChainGroup:
    """Chains that correspond. `identical`: each annotation has one, and with the same spans."""

    identical: bool
    chains: tuple[ChainWording, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class Agreement(Displayed):
    """`mentions` and `links` are means over the `pairs`. `groups` has the largest first."""

    annotations: tuple[str, ...]
    level: Level
    match: AgreementMatch
    kind: KindChoice
    mentions: Coefficients
    links: Coefficients
    pairs: tuple[PairAgreement, ...]
    groups: tuple[ChainGroup, ...]

    def __repr__(self) -> str:
        kappas = (self.mentions.kappa, self.links.kappa)
        mentions, links = ("undefined" if k is None else f"{k:.3f}" for k in kappas)
        names = ", ".join(self.annotations)
        return f"<Agreement of {names}: kappa {mentions} on mentions, {links} on links>"

    def to_dict(self) -> dict[str, Any]:
        """What `corefer agree --json` prints."""
        result: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(asdict(self)))
        return result

    def records(self) -> list[dict[str, Any]]:
        """For each pair of annotations, a row on mentions and a row on links."""
        settings = {"level": self.level, "match": self.match, "kind": self.kind}
        return [
            {"a": pair.a, "b": pair.b, "on": on, **asdict(getattr(pair, on)), **settings}
            for pair in self.pairs
            for on in ("mentions", "links")
        ]

    def to_frame(self) -> Any:
        """The records as a pandas data frame."""
        return to_frame(self.records())
