"""Which key chain each response chain stands for, the errors that follow, and their fixes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from corefer.analysis.errors.cases import ErrorClass
from corefer.metrics.arrays import Ints, Mask, is_lowest, number_pairs, renumber, value_by_id
from corefer.metrics.side import Side

NONE = -1


@dataclass(frozen=True)
class Linkage:
    """A key that has each span once, and a response. Both number `spans` spans alike.

    Ties go to the chain with the lower number.
    """

    key: Side
    response: Side
    spans: int

    @classmethod
    def of(cls, key: Side, response: Side, spans: int) -> Linkage:
        """A span that the key repeats is right in any of its chains.

        It counts for the chain that its response chain stands for, or else for its first.
        """
        if not key.repeats:
            return cls(key, response, spans)
        key = Side(*np.unique((key.span, key.chain), axis=1))
        held = _chain_of(response, spans)[key.span]
        stands_for = np.append(cls(key, response, spans).stands_for, NONE)
        rank = np.where(stands_for[held] == key.chain, NONE, key.chain)
        return cls(key.where(is_lowest(key.span, rank)), response, spans)

    @cached_property
    def key_chain(self) -> Ints:
        """The key chain of each span."""
        return _chain_of(self.key, self.spans)

    @cached_property
    def response_chain(self) -> Ints:
        return _chain_of(self.response, self.spans)

    @cached_property
    def pieces(self) -> tuple[Ints, Ints, Ints]:
        """The key chain, response chain and size of each overlap between two chains."""
        held = self.response_chain[self.key.span]
        row, column = self.key.chain[held != NONE], held[held != NONE]
        piece, count = number_pairs(row, column)
        sizes = np.bincount(piece, minlength=count)
        return value_by_id(piece, row, count), value_by_id(piece, column, count), sizes

    @cached_property
    def stands_for(self) -> Ints:
        """For each response chain, the key chain with which it shares most mentions."""
        row, column, size = self.pieces
        return _best(column, row, size, len(self.response.sizes))

    @cached_property
    def home(self) -> Ints:
        """For each key chain, the response chain with its largest piece.

        Those that stand for it come before all others.
        """
        row, column, size = self.pieces
        merit = size + self.spans * (self.stands_for[column] == row)
        return _best(row, column, merit, len(self.key.sizes))

    @property
    def missing_references(self) -> Mask:
        """Mark the key's mentions that the response lacks, although it has part of their chain."""
        is_missing = self.response_chain[self.key.span] == NONE
        return np.asarray(is_missing & ~self.missing_chains[self.key.chain])

    @property
    def missing_chains(self) -> Mask:
        return np.asarray(self.home == NONE)

    @property
    def incorrectly_chained(self) -> Mask:
        """Mark the response's mentions that aren't in the key chain that their chain stands for."""
        gold = self.key_chain[self.response.span]
        return np.asarray((gold == NONE) | (gold != self.stands_for[self.response.chain]))

    @property
    def decomposed_chains(self) -> Mask:
        return np.bincount(self.pieces[0], minlength=len(self.key.sizes)) > 1

    def fixed(self, error: ErrorClass) -> Linkage:
        """The same key, and the response with the errors of one class mended."""
        span, chain = self.response.span, self.response.chain
        gold, unused = self.key_chain[span], len(self.response.sizes)
        match error:
            case "missing_reference":  # each joins its chain's home
                added = self.missing_references
                span = np.append(span, self.key.span[added])
                chain = np.append(chain, self.home[self.key.chain[added]])
            case "missing_chain":  # each is added whole
                added = self.missing_chains[self.key.chain]
                span = np.append(span, self.key.span[added])
                chain = np.append(chain, unused + self.key.chain[added])
            case "incorrectly_chained":  # each piece leaves as one; what the key lacks is deleted
                apart = unused + number_pairs(chain, gold - NONE)[0]
                chain = np.where(self.incorrectly_chained, apart, chain)
                span, chain = span[gold != NONE], chain[gold != NONE]
            case "decomposed_chain":  # each piece moves to its chain's home
                chain = np.where(gold == NONE, chain, np.append(self.home, NONE)[gold])
        return replace(self, response=Side(span, renumber(chain)[0]))

    def all_fixed(self) -> Linkage:
        """Mend all errors. Chains are split first, so that later steps add to correct chains."""
        parted = self.fixed("incorrectly_chained")
        return parted.fixed("decomposed_chain").fixed("missing_reference").fixed("missing_chain")


def _chain_of(side: Side, spans: int) -> Ints:
    chain = np.full(spans, NONE)
    chain[side.span] = side.chain
    return chain


def _best(chooser: Ints, choice: Ints, merit: Ints, choosers: int) -> Ints:
    """Each chooser's choice of greatest merit, and the lowest of equals."""
    best = np.full(choosers, NONE)
    taken = is_lowest(chooser, choice - merit * (choice.max(initial=0) + 1))
    best[chooser[taken]] = choice[taken]
    return best
