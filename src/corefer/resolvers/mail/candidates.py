"""For each mention, a bounded number of nodes that were placed before it and might be its like."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from corefer.resolvers.mail.forms import COMPARISONS, Form, compare, keys_of
from corefer.resolvers.mail.messages import CUE, Floats, Ints, Sort
from corefer.resolvers.mail.threads import COPY, FROM, TO, Thread

_BEFORE, _AFTER = 14, 6  # mentions around
_PEOPLE = 12  # of a header
_FORMS_OF_A_KEY, _NODES_OF_A_FORM = 10, 3
_RECENT = 10
_PAIRS = 20_000  # in a batch
_ORG, _DIG = 1, 3


@dataclass(frozen=True)
class Pairs:
    """Sorted by `mention`. `wording` has the comparisons of each pair's forms."""

    mention: Ints
    candidate: Ints
    wording: Floats


def batches_of_pairs(thread: Thread) -> Iterator[Pairs]:
    finder = _Finder(thread)
    pairs: list[tuple[int, int, int]] = []
    for number, node in enumerate(thread.nodes):
        if node.mention is not None:
            pairs += ((number, *found) for found in finder.candidates(number).items())
        finder.add(number)
        if len(pairs) >= _PAIRS or (pairs and number == len(thread.nodes) - 1):
            mention, candidate, rows = np.array(pairs, np.int64).T
            yield Pairs(mention, candidate, np.array(finder.comparisons, np.float32)[rows])
            pairs = []
            finder.forget_comparisons()


class _Finder:
    def __init__(self, thread: Thread) -> None:
        self.thread = thread
        self.by_row: list[int] = thread.node_of_row.tolist()
        self.by_person: list[int] = thread.node_of_person.tolist()
        self.forms: dict[str, deque[Form]] = defaultdict(lambda: deque(maxlen=_FORMS_OF_A_KEY))
        self.nodes: dict[Form, deque[int]] = {}
        self.aliases: dict[Form, list[int]] = defaultdict(list)
        self.recent: dict[object, deque[int]] = defaultdict(lambda: deque(maxlen=_RECENT))
        self.marked: dict[int, list[int]] = defaultdict(list)
        self.headers: dict[int, list[int]] = {}
        self.forget_comparisons()

    def forget_comparisons(self) -> None:
        self.comparisons: list[tuple[float, ...]] = [(0.0,) * COMPARISONS]
        self.rows: dict[tuple[Form, Form], int] = {}

    def add(self, number: int) -> None:
        thread, node = self.thread, self.thread.nodes[number]
        if node.sort <= Sort.PHRASE and node.form.words:
            if node.form not in self.nodes:
                self.nodes[node.form] = deque(maxlen=_NODES_OF_A_FORM)
                for key in keys_of(node.form):
                    self.forms[key].append(node.form)
            if node.sort == Sort.PERSON:
                self.aliases[node.form].append(number)
            else:
                self.nodes[node.form].append(number)
        cues = thread.cues[number]
        is_marked = any(cues[CUE[cue]] for cue in ("greeting", "signature", "from", "to"))
        if node.sort == Sort.GROUP or is_marked:
            self.marked[node.message].append(number)
        if node.mention is not None:
            for kind in self._kinds(number):
                self.recent[kind].append(number)

    def _kinds(self, number: int) -> list[object]:
        node, guesses = self.thread.nodes[number], self.thread.vectors[number]
        if node.sort > Sort.PHRASE:
            sender = int(self.thread.senders[node.message])
            return [node.sort, (node.sort, sender)]
        return [kind for kind, at in (("ORG", _ORG), ("DIG", _DIG)) if guesses[at] > 0.35]

    def candidates(self, number: int) -> dict[int, int]:
        """Each candidate, with its row in `comparisons`."""
        node = self.thread.nodes[number]
        found = self.by_row[max(node.row - _BEFORE, 0) : node.row + _AFTER + 1]
        found += self._header(node.message) + self.marked[node.message][-2 * _RECENT :]
        kinds = self._kinds(number)
        if node.sort >= Sort.YOU:
            kinds += ["DIG"] if node.sort == Sort.IT else ["ORG"]
        if node.sort in (Sort.YOU, Sort.WE, Sort.THEY):
            kinds += [Sort.WE, Sort.EVERYONE]
        for key in kinds:
            found += self.recent[key]
        rows = dict.fromkeys((other for other in found if other < number), 0)
        if node.sort <= Sort.PHRASE:
            related = {form for key in keys_of(node.form) for form in self.forms.get(key, ())}
            # In a thread of many people, namesakes may have crowded out this header's own.
            related.update(self._named(node.message, node.form))
            for form in sorted(related):
                row = self._row(node.form, form)
                rows |= dict.fromkeys((*self.aliases.get(form, ())[:4], *self.nodes[form]), row)
        return rows

    def _named(self, message: int, form: Form) -> Iterator[Form]:
        for person in islice(self.thread.roles[message], _PEOPLE):
            for alias in self.thread.people[person].forms[:2]:
                if alias in self.nodes and alias.words[:1] == form.words[:1]:
                    yield alias

    def _row(self, a: Form, b: Form) -> int:
        row = self.rows.setdefault((a, b), len(self.comparisons))
        if row == len(self.comparisons):
            self.comparisons.append(compare(a, b))
        return row

    def _header(self, message: int) -> list[int]:
        """The first people of a header, and the senders of the messages around it."""
        if message not in self.headers:
            thread = self.thread
            people = [p for role in (FROM, TO, COPY) for p in thread.having(message, role)]
            people = people[:_PEOPLE] + thread.senders[max(message - 2, 0) : message + 2].tolist()
            self.headers[message] = [self.by_person[p] for p in people if p >= 0]
        return self.headers[message]
