"""What `corefer.errors` returns."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, zip_longest
from typing import TYPE_CHECKING, Any

from corefer.analysis.errors.cases import CLASSES, ErrorCase, ErrorClass
from corefer.analysis.errors.lines import Line, lines_for, types_in
from corefer.corpus import Corpus, KindChoice
from corefer.corpus.displayed import Displayed
from corefer.exceptions import UsageError, check_choice
from corefer.metrics import Scores, Settings
from corefer.metrics.frames import to_frame
from corefer.metrics.settings import shared_signature

if TYPE_CHECKING:
    from pandas import DataFrame

EXAMPLES = 3


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Diagnosis(Displayed):
    """One response's errors, class by class and in text order.

    `gains` has the CoNLL F1 that fixing each class alone would add, and `all_fixed_f1` is the
    CoNLL F1 after fixing all four.
    """

    name: str
    scores: Scores
    cases: tuple[ErrorCase, ...]
    gains: Mapping[ErrorClass, float]
    all_fixed_f1: float

    def __repr__(self) -> str:
        return f"<Diagnosis of {self.name}: {len(self.cases)} errors>"

    def cases_of(self, line: Line | ErrorClass) -> list[ErrorCase]:
        """The cases of a class, or of a line of the table."""
        return list(filter(_as_line(line).holds, self.cases))

    def count(self, line: Line | ErrorClass) -> int:
        return sum(map(_as_line(line).weight, self.cases_of(line)))

    def examples(self, error: ErrorClass, count: int = EXAMPLES) -> list[ErrorCase]:
        """Cases from the chains that have most mentions at fault, one from each in turn."""
        if count < 0:
            raise UsageError("examples", f"{count!r} can't be used", "Give a whole number from 0")
        by_chain: dict[object, list[ErrorCase]] = {}
        for case in self.cases_of(error):
            is_stray = error == "incorrectly_chained"
            by_chain.setdefault(case.response_chains if is_stray else case.key_chain, []).append(
                case
            )
        worst = sorted(by_chain.values(), key=lambda same: -len(same) * len(same[0].mentions))
        return list(islice(filter(None, chain.from_iterable(zip_longest(*worst))), count))

    def to_dict(self, *, examples: int = EXAMPLES) -> dict[str, Any]:
        """One of the responses that `corefer errors --json` prints."""
        return {
            "name": self.name,
            **self.scores.to_dict(),
            "errors": {
                error: {
                    "count": self.count(error),
                    **self._breakdown(error),
                    "gain": self.gains[error],
                    "examples": [case.to_dict() for case in self.examples(error, examples)],
                }
                for error in CLASSES
            },
            "all_fixed_f1": self.all_fixed_f1,
        }

    def _breakdown(self, error: ErrorClass) -> dict[str, Any]:
        def counts(*parts: str) -> dict[str, int]:
            return {part: self.count(Line(error, part, part)) for part in parts}

        match error:
            case "missing_reference":
                return counts("pronoun", "header", "other") | {
                    "other_by_type": types_in(self.cases)
                }
            case "missing_chain":
                lengths = Counter(len(case.mentions) for case in self.cases_of(error))
                return {"by_length": {str(length): lengths[length] for length in sorted(lengths)}}
            case "incorrectly_chained":
                return counts("pronoun", "other", "not_in_key")
            case "decomposed_chain":
                return counts("within", "across", "pieces")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ErrorAnalysis(Displayed):
    """The errors of each response to one key, in one setting. `key` is the part that was scored."""

    key: Corpus
    settings: Settings
    kind: KindChoice
    responses: tuple[Diagnosis, ...]

    def __repr__(self) -> str:
        names = ", ".join(response.name for response in self.responses)
        return f"<ErrorAnalysis of {names} on {self.key.name}>"

    @property
    def signature(self) -> str:
        return shared_signature(response.scores.signature for response in self.responses)

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """The lines of the table, which are the same for each response."""
        cases = [case for response in self.responses for case in response.cases]
        shown = (mention.document for case in cases for mention in case.mentions)
        has_mail = any(document.message for document in chain(self.key.documents, shown))
        return tuple(lines_for(cases, has_mail=has_mail))

    def to_dict(self, *, examples: int = EXAMPLES) -> dict[str, Any]:
        """The object that `corefer errors --json` prints, with so many examples of each class."""
        return {
            "key": self.key.name,
            "signature": self.signature,
            "responses": [response.to_dict(examples=examples) for response in self.responses],
        }

    def records(self) -> Iterator[dict[str, Any]]:
        """A flat record for each response and line. Only a whole class has a gain."""
        for response in self.responses:
            for line in self.lines:
                yield {
                    "response": response.name,
                    "error": line.error,
                    "part": line.part or "all",
                    "count": response.count(line),
                    "gain": None if line.part else response.gains[line.error],
                    "conll_f1": response.scores.conll_f1,
                    "signature": response.scores.signature,
                    **response.scores.mark,
                }

    def to_frame(self) -> "DataFrame":
        """The records as a pandas data frame."""
        return to_frame(self.records())


def _as_line(line: Line | ErrorClass) -> Line:
    if isinstance(line, Line):
        return line
    check_choice("error", line, ErrorClass)
    return Line(line, None, line, 0)
