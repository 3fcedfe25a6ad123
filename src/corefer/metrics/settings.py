"""The choices that change a score, and the signature that records them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from corefer.corpus import KindChoice, Level
from corefer.exceptions import UsageError, check_choice
from corefer.version import __version__

Aggregate = Literal["micro", "macro"]
Singletons = Literal["keep", "drop"]
Match = Literal["exact", "partial", "head"]
SharedSpans = Literal["first", "group", "reference"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    level: Level
    aggregate: Aggregate = "micro"
    singletons: Singletons = "keep"
    match: Match = "exact"
    shared_spans: SharedSpans = "first"

    def __post_init__(self) -> None:
        check_choice("level", self.level, Level)
        check_choice("aggregate", self.aggregate, Aggregate)
        check_choice("singletons", self.singletons, Singletons)
        check_choice("match", self.match, Match)
        check_choice("shared_spans", self.shared_spans, SharedSpans)

    def signature(self, kind: KindChoice, fingerprint: str) -> str:
        return (
            f"corefer:{__version__}|level:{self.level}|aggregate:{self.aggregate}"
            f"|singletons:{self.singletons}|match:{self.match}|shared-spans:{self.shared_spans}"
            f"|kind:{kind}|key:{fingerprint}"
        )


def shared_signature(signatures: Iterable[str]) -> str:
    """The signature of several scores, with a star for each part in which they differ."""
    parts = zip(*(signature.split("|") for signature in signatures), strict=True)
    return "|".join(p[0] if len(set(p)) == 1 else p[0].partition(":")[0] + ":*" for p in parts)


def signature_of_sum(first: str, second: str) -> str:
    """The settings of both, and a key fingerprint that doesn't depend on the order of adding."""
    ours, theirs = (dict(part.split(":", 1) for part in s.split("|")) for s in (first, second))
    if differing := [n for n in ours | theirs if n != "key" and ours.get(n) != theirs.get(n)]:
        raise UsageError(
            "scores",
            f"they can't be added, as they differ in {' and '.join(differing)}",
            "Score every batch with the same settings",
        )
    digits = len(ours["key"])
    ours["key"] = f"{(int(ours['key'], 16) + int(theirs['key'], 16)) % 16**digits:0{digits}x}"
    return "|".join(map(":".join, ours.items()))
