"""The lines of the table of errors: each class, and under it its breakdowns."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from corefer.analysis.errors.cases import ErrorCase, ErrorClass

_LENGTHS = {"1": (1, 1), "2": (2, 2), "3 to 5": (3, 5), "6 or more": (6, None)}
NO_TYPE = "no type"
_UNTYPED = {"entity", "event", NO_TYPE}  # alone, such a line would only repeat the one above


@dataclass(frozen=True, slots=True)
class Line:
    """One count. At `depth` 0 it is a whole class, and has no `part`."""

    error: ErrorClass
    part: str | None
    title: str
    depth: int = 1

    def holds(self, case: ErrorCase) -> bool:
        if case.error != self.error:
            return False
        if self.error == "missing_chain" and self.part:
            least, most = _LENGTHS[self.part.removeprefix("length:")]
            return least <= len(case.mentions) <= (most or len(case.mentions))
        return self.part in (None, "pieces", *case.parts)

    def weight(self, case: ErrorCase) -> int:
        """What a case that it holds adds to the count."""
        return len(case.response_chains) if self.part == "pieces" else 1


def types_in(cases: Iterable[ErrorCase]) -> dict[str, int]:
    """The other missing references by type, the commonest first."""
    parts = (part for case in cases for part in case.parts if part.startswith("type:"))
    counts = Counter(part.removeprefix("type:") for part in parts)
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def lines_for(cases: Iterable[ErrorCase], *, has_mail: bool) -> Iterator[Line]:
    unit = "message" if has_mail else "document"
    yield Line("missing_reference", None, "Missing references", 0)
    yield Line("missing_reference", "pronoun", "pronoun")
    if has_mail:
        yield Line("missing_reference", "header", "in a header")
    yield Line("missing_reference", "other", "other")
    if len(types := types_in(cases)) > 1 or not types.keys() <= _UNTYPED:
        yield from (Line("missing_reference", f"type:{type}", type, 2) for type in types)
    yield Line("missing_chain", None, "Missing chains", 0)
    yield from (Line("missing_chain", f"length:{n}", f"of length {n}") for n in _LENGTHS)
    yield Line("incorrectly_chained", None, "Incorrectly chained", 0)
    yield Line("incorrectly_chained", "pronoun", "pronoun")
    yield Line("incorrectly_chained", "other", "other")
    yield Line("incorrectly_chained", "not_in_key", "of both, not in the key")
    yield Line("decomposed_chain", None, "Decomposed chains", 0)
    yield Line("decomposed_chain", "within", f"within a {unit}")
    yield Line("decomposed_chain", "across", f"only across {unit}s")
    yield Line("decomposed_chain", "pieces", "their pieces")
