"""Which examples each step of training learns from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corefer.training.examples import Example

_SORTED = 48  # examples that are sorted by length, so that a batch needs little padding


class Source(NamedTuple):
    """The examples of one corpus, and how often each epoch from `first_epoch` on goes over them."""

    examples: Sequence[Example]
    passes: float = 1.0
    first_epoch: int = 0


def batches_of(sources: Sequence[Source], words: int, seed: int, epoch: int) -> list[list[Example]]:
    """An epoch's steps. Each has one example, or about `words` words, of one source."""
    batches: list[list[Example]] = []
    for number, (examples, passes, first_epoch) in enumerate(sources):
        if epoch < first_epoch:
            continue
        start, stop = (round(passes * len(examples) * done) for done in (epoch, epoch + 1))
        rounds = range(start // len(examples), stop // len(examples) + 1)
        order = [
            np.random.default_rng([seed, number, n]).permutation(len(examples)) for n in rounds
        ]
        drawn = [
            examples[at] for at in np.concatenate(order)[start % len(examples) :][: stop - start]
        ]
        for first in range(0, len(drawn), _SORTED):
            batches.append([])
            for example in sorted(drawn[first : first + _SORTED], key=lambda e: len(e.discourse)):
                if batches[-1] and (len(batches[-1]) + 0.5) * len(example.discourse) > words:
                    batches.append([])
                batches[-1].append(example)
    return [batches[at] for at in np.random.default_rng([seed, epoch]).permutation(len(batches))]
