"""The numbers on which a mention is placed: of the mention itself, and of each candidate."""

from collections import Counter
from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import NDArray

from corefer.resolvers.mail.candidates import Pairs
from corefer.resolvers.mail.messages import CUE, Floats, Ints, Sort
from corefer.resolvers.mail.projection import AXES, PROBES, TYPES
from corefer.resolvers.mail.threads import COPY, FROM, GROUPS, TO, Thread

_SORTS = np.eye(len(Sort), dtype=np.float32)
_SHOWN = [CUE[cue] for cue in ("subject", "address", "file", "link", "document", "plural", "upper")]
_IN_MESSAGE = [CUE[cue] for cue in ("greeting", "signature", "from", "to", "called", "subjective")]


def _numbers(values: Iterable[Hashable]) -> Ints:
    """Equal values get equal numbers, and empty ones -1."""
    known: dict[Hashable, int] = {}
    return np.array([known.setdefault(v, len(known)) if v else -1 for v in values], np.int64)


def _same(a: Ints, b: Ints) -> NDArray[np.bool_]:
    return np.asarray((a == b) & (a >= 0))


class Evidence:
    """A chain's evidence is the maximum over its candidates, so 0 always means "not so"."""

    def __init__(self, thread: Thread) -> None:
        self.thread = thread
        nodes, self.stride = thread.nodes, len(thread.people) + 1
        roles = sorted(
            (message * self.stride + person, role)
            for message, header in enumerate(thread.roles)
            for person, role in header.items()
        )
        self.codes, self.roles = np.array([*roles, (2**62, 0)], np.int64).T
        self.counts = np.array(
            [[len(thread.having(n, r)) for r in (TO, COPY)] for n in range(len(thread.messages))]
        )
        self.lemmas = _numbers(n.mention and (n.mention.lemma or "").lower() for n in nodes)
        domains = [person.domain for person in thread.people]
        labels = [n.form.words[0] if n.mention and n.form.words else "" for n in nodes]
        owners = {domain[:5] for domain in domains}
        numbered = _numbers(
            [*(d[:5] for d in domains), "", *(w[:5] * (w[:5] in owners) for w in labels)]
        )
        self.domains, self.companies = numbered[: self.stride], numbered[self.stride :]
        self.traits = self._traits()

    def _role(self, message: Ints, person: Ints) -> Ints:
        code = message * self.stride + person
        at = np.searchsorted(self.codes, code)
        return np.where((self.codes[at] == code) & (person >= 0), self.roles[at], 0)

    def _traits(self) -> Floats:
        thread = self.thread
        to, copies = self.counts[thread.message].T
        repeats = Counter(node.form for node in thread.nodes if node.mention)
        greeted = np.zeros(len(thread.messages))
        np.add.at(greeted, thread.message, thread.cues[:, CUE["greeting"]] * (thread.row >= 0))
        outside = np.array(
            [
                len({*self.domains[list(roles)].tolist()} - {-1}) > 1 if roles else False
                for roles in thread.roles
            ]
        )
        columns = (
            thread.senders[thread.message] < 0,
            *(to == 0, to == 1, to == 2, np.log1p(to) / 3, copies > 0),
            greeted[thread.message] == 1,
            greeted[thread.message] > 1,
            outside[thread.message],
            np.log([max(repeats[node.form], 1) for node in thread.nodes]) / 3,
        )
        parts = (_SORTS[thread.sort], thread.cues, thread.vectors[:, : len(PROBES)])
        return np.column_stack((*parts, *columns)).astype(np.float32)

    def of(self, pairs: Pairs) -> Floats:
        i, j = pairs.mention, pairs.candidate
        columns = (pairs.wording, *self._header(i, j), *self._place(i, j), *self._meaning(i, j))
        return np.column_stack(columns).astype(np.float32)

    def _header(self, i: Ints, j: Ints) -> list[NDArray[np.generic]]:
        thread = self.thread
        here, there, person = thread.message[i], thread.message[j], thread.person[j]
        writer = thread.senders[here]
        author = np.where(there >= 0, thread.senders[there], -1)
        role, sort, to = self._role(here, person), thread.sort[j], self.counts[here, 0]
        is_sender, is_reader = role & FROM > 0, role & TO > 0
        is_alike, by_writer = sort == thread.sort[i], _same(writer, author)
        by_reader = self._role(here, author) & TO > 0
        by_colleague = _same(self.domains[writer], self.domains[author])
        signs = thread.cues[j, CUE["signature"]] > 0
        is_we = sort == Sort.WE
        last = len(thread.messages) - 1
        return [
            is_sender,
            is_reader,
            is_reader / np.maximum(to, 1),
            role & COPY > 0,
            is_sender & (thread.sort[i] == Sort.ME),
            is_reader & (thread.sort[i] == Sort.YOU) & (to == 1),
            _same(person, thread.senders[np.maximum(here - 1, 0)]) & (here > 0),
            _same(person, thread.senders[np.minimum(here + 1, last)]) & (here < last),
            is_alike & by_writer,
            is_alike & by_reader,
            is_alike & by_colleague,
            is_alike & (self._role(there, writer) & (TO | COPY) > 0),
            is_we & by_writer,
            is_we & by_reader,
            signs & by_writer,
            signs & by_reader,
            _same(self.companies[j], self.domains[writer]),
            self.companies[j] >= 0,
            *((thread.group[j] == group) & (here == there) for group in range(len(GROUPS))),
        ]

    def _place(self, i: Ints, j: Ints) -> list[NDArray[np.generic]]:
        thread = self.thread
        is_placed = thread.place[j] >= 0
        apart = thread.message[i] - thread.message[j]
        here = is_placed & (apart == 0)
        steps = thread.place[i] - thread.place[j]
        near = 1 / np.maximum(abs(steps), 1)
        (start, end, sentence), (other_start, other_end, other) = (
            thread.spots[i].T,
            thread.spots[j].T,
        )
        is_alike = thread.sort[i] == thread.sort[j]
        gap = np.maximum(start - other_end, other_start - end)
        before = here & (steps > 0)
        return [
            here,
            before * near,
            before * np.exp(-np.maximum(gap, 0) / 200),
            (here & (steps < 0)) * near,
            here & (sentence == other),
            here & (sentence == other + 1),
            here & (gap < 0),
            before & (gap >= 0) & (gap < 5),
            here & (steps < 0) & (gap >= 0) & (gap < 5),
            here & is_alike,
            (here & is_alike) * near,
            here & is_alike & (sentence == other),
            is_alike,
            is_alike * thread.cues[i, CUE["subject"]] * thread.cues[j, CUE["subject"]] * ~here,
            is_placed * (apart > 0) / np.maximum(abs(apart), 1),
            is_placed * (apart < 0) / np.maximum(abs(apart), 1),
            _SORTS[thread.sort[j]],
            _SORTS[thread.sort[j]][:, Sort.EVERYONE :] * here[:, None],
            thread.cues[j][:, _SHOWN],
            thread.cues[j][:, _IN_MESSAGE] * (apart == 0)[:, None],
        ]

    def _meaning(self, i: Ints, j: Ints) -> list[NDArray[np.generic]]:
        thread = self.thread
        a, b = thread.vectors[i], thread.vectors[j]
        products = a * b
        cosines = products[:, len(PROBES) :].reshape(-1, 3, AXES).sum(-1).clip(0)
        is_worded = (thread.sort[j] <= Sort.PHRASE)[:, None]
        genders = [CUE["he"], CUE["she"]]
        return [
            cosines * is_worded,
            cosines[:, 2] * ~is_worded[:, 0],
            b[:, : len(PROBES)] * is_worded,
            products[:, : len(TYPES)].sum(1) * is_worded[:, 0],
            _same(self.lemmas[i], self.lemmas[j]),
            (thread.cues[i][:, genders] * thread.cues[j][:, genders[::-1]]).sum(1),
        ]
