"""Placing a thread's mentions one by one, each in a chain, in a group of chains, or alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefer.resolvers.mail.candidates import batches_of_pairs
from corefer.resolvers.mail.evidence import Evidence
from corefer.resolvers.mail.forms import CONFLICT, Form, name_two_people
from corefer.resolvers.mail.messages import Floats, Ints, Sort
from corefer.resolvers.mail.opinions import Opinions
from corefer.resolvers.mail.projection import TYPES
from corefer.resolvers.mail.threads import GROUPS, Thread

_PLURAL = (Sort.PHRASE, Sort.EVERYONE, Sort.YOU, Sort.THEY, Sort.WE)
_PERSONAL = (Sort.EVERYONE, Sort.ME, Sort.YOU, Sort.HE, Sort.WE)
_LIKELY = 0.6


class Choice(NamedTuple):
    """A node, its traits, the referents open to it, and a row of evidence for each."""

    node: int
    traits: Floats
    referents: Ints
    evidence: Floats


class Referents:
    """A referent is one chain or several. The first chains are the header's people."""

    def __init__(self, thread: Thread, opinions: Opinions | None = None) -> None:
        self.thread, self._opinions = thread, opinions
        if opinions:
            for number, entries in enumerate(thread.entries):
                for entry in entries:
                    opinions.place(entry, Sort.PERSON, number)
        self.chains: list[tuple[int, ...]] = [(person,) for person in range(len(thread.people))]
        """Of each referent. A single chain has its referent's number."""
        self.of_node = thread.person.copy()
        self._groups: dict[tuple[int, ...], int] = {}
        self._sizes = np.zeros((len(thread.nodes) + 1, 2), np.float32)  # chains, and mentions
        self._sizes[:, 0] = 1
        self._files: dict[int, set[str]] = {}
        self._names: dict[int, set[Form]] = defaultdict(set)
        for number, person in enumerate(thread.people):
            self._names[number].update(form for form in person.forms if len(form.names) > 1)
        self._placed = 0

    def place_all(self, choose: Callable[[Choice], int | None]) -> None:
        """`choose` gives a referent, or None for a new one. A node with no candidate is new."""
        evidence = Evidence(self.thread)
        for pairs in batches_of_pairs(self.thread):
            rows = evidence.of(pairs)
            starts = np.flatnonzero(np.diff(pairs.mention, prepend=-1)).tolist()
            for start, end in zip(starts, (*starts[1:], len(rows)), strict=True):
                node = int(pairs.mention[start])
                self._advance(node)
                referents, pooled = self._options(node, pairs.candidate[start:end], rows[start:end])
                if len(referents):
                    self._put(node, choose(Choice(node, evidence.traits[node], referents, pooled)))
        self._advance(len(self.thread.nodes))

    def _advance(self, stop: int) -> None:
        for number in range(self._placed, stop):
            node = self.thread.nodes[number]
            if node.group == GROUPS.index("list"):
                members = self.of_node[self.thread.node_of_row[list(node.members)]]
                self.of_node[number] = self._group(c for r in members for c in self.chains[r])
            elif node.sort == Sort.GROUP:
                self.of_node[number] = self._group(node.members)
            elif self.of_node[number] < 0:
                self._put(number, None)
        self._placed = stop

    def _put(self, node: int, referent: int | None) -> None:
        if referent is None:
            referent = len(self.chains)
            self.chains.append((referent,))
        self.of_node[node] = referent
        self._sizes[referent, 1] += 1
        sort, _, form, mention, *_ = self.thread.nodes[node]
        if self._opinions and mention:
            self._opinions.place(mention, sort, referent)
        if form.is_file:
            self._files[referent] = set(form.words)
        if self.thread.sort[node] == Sort.FULL_NAME and referent >= len(self.thread.people):
            self._names[referent].add(form)

    def _group(self, members: Iterable[int]) -> int:
        chains = tuple(sorted(set(members)))
        if len(chains) == 1:
            return chains[0]
        referent = self._groups.setdefault(chains, len(self.chains))
        if referent == len(self.chains):
            self.chains.append(chains)
            self._sizes[referent, 0] = len(chains)
        return referent

    def _options(self, node: int, candidates: Ints, rows: Floats) -> tuple[Ints, Floats]:
        referents = self.of_node[candidates]
        order = np.argsort(referents, kind="stable")
        referents, starts, counts = np.unique(
            referents[order], return_index=True, return_counts=True
        )
        pooled = np.maximum.reduceat(rows[order], starts)
        chains, mentions = self._sizes[referents].T
        is_person = referents < len(self.thread.people)
        is_open = self._allowed(node, referents, pooled)
        sizes = (chains > 1, np.log(chains) / 2, np.log1p(mentions) / 2, np.log(counts) / 2)
        return referents[is_open], np.column_stack((pooled, is_person, *sizes))[is_open].astype(
            np.float32
        )

    def _allowed(self, number: int, referents: Ints, evidence: Floats) -> NDArray[np.bool_]:
        """Whatever the evidence, a file is nobody and no other file, and Ann Lee isn't Ann Roy.

        Nor is "you" a group of people who mostly didn't get the message.
        """
        node = self.thread.nodes[number]
        is_person = referents < len(self.thread.people)
        allowed: NDArray[np.bool_] = (self._sizes[referents, 0] == 1) | (node.sort in _PLURAL)
        if node.sort in (Sort.YOU, Sort.EVERYONE) and (readers := self.thread.roles[node.message]):
            for at in np.flatnonzero(self._sizes[referents, 0] > 1):
                people = [c for c in self.chains[referents[at]] if c < len(self.thread.people)]
                allowed[at] &= 2 * sum(person in readers for person in people) >= len(people)
        if node.form.is_file:
            stem = set(node.form.words)
            files = [self._files.get(referent, stem) for referent in referents.tolist()]
            allowed &= ~is_person & [stem <= words or words <= stem for words in files]
        elif node.sort in _PERSONAL:
            allowed &= [referent not in self._files for referent in referents.tolist()]
        elif node.sort == Sort.FULL_NAME:
            is_named = self.thread.vectors[number, TYPES.index("PER")] > _LIKELY
            for at in np.flatnonzero((evidence[:, CONFLICT] > 0) & (is_person | is_named)):
                known = self._names[referents[at]]
                allowed[at] &= not (known and all(name_two_people(node.form, f) for f in known))
        return allowed
