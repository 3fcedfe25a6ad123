"""What each line of the corrections did, so that one that changes nothing can say so."""

from collections import defaultdict

from corefer.directory.corrections import Correction, Corrections, Side
from corefer.exceptions import line_of, listing, warn

_ALREADY = {
    "merge": "these are one without it",
    "split": "these are apart without it, or every mention of one has the other too",
    "rename": "that is the name already",
    "type": "that is the type already",
    "drop": "an earlier line has dropped it",
}


class Outcomes:
    """The directory and then the chains note here what they did with the `corrections`.

    `changed` has numbers of lines. `in_directory` has the sides that the directory has dealt with,
    and `merged_into` the id of the entry that a line's merge gave. If it `is_quiet`, nobody will
    be warned, so the work of finding the lines that change nothing is saved.
    """

    def __init__(self, corrections: Corrections, *, is_quiet: bool = False) -> None:
        self.corrections, self.is_quiet = corrections, is_quiet
        self.changed: set[int] = set()
        self.in_directory: set[tuple[int, Side]] = set()
        self.merged_into: dict[int, str] = {}
        self._matched: dict[int, set[Side]] = defaultdict(set)
        self._problems: dict[tuple[int, Side], str] = {}

    def match(self, entry: Correction, side: Side, *, in_directory: bool = False) -> None:
        """Note that a `side` of an `entry` names something, `in_directory` or among the chains."""
        self._matched[entry.line].add(side)
        if in_directory:
            self.in_directory.add((entry.line, side))

    def refuse(self, entry: Correction, side: Side, problem: str, ids: list[str]) -> None:
        """Note the `problem` with a `side` of an `entry`, and the `ids` of which it speaks."""
        self._problems[entry.line, side] = problem + f" ({listing(ids)})" * bool(ids)

    def warn(self) -> None:
        """Give a warning for each side that was passed over, and each line that changed nothing."""
        for entry in () if self.is_quiet else self.corrections.entries:
            place, matched = line_of(self.corrections.place, entry.line), self._matched[entry.line]
            passed_over = []
            for phrase in (phrase for phrase in entry.phrases if phrase not in matched):
                parts = entry.parts_of(phrase)
                left = [side for side in parts if side not in matched]
                passed_over += [phrase] if left == parts else left
            for side in passed_over:
                problem = self._problems.get((entry.line, side), "matches no name, address or id")
                warn(f"{place}: {side.text} {problem}, and is passed over.")
            if not passed_over and entry.line not in self.changed:
                warn(f"{place}: it changes nothing, since {_ALREADY[entry.action]}.")
