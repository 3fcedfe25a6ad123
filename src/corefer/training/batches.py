"""Which examples each step of training learns from."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from corefer.training.examples import Example

_SORTED = 48  # examples that are sorted by length, so that a batch needs little padding
_TOPIC_WORDS = 600  # in a batch of articles that are compared with each other
_MIXED, _MIXED_STORIES = 0.35, 3  # the share of topics whose stories are mixed, if they are so few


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
        if examples[0].annotation.crosses_articles:
            for count in range(round(passes)):
                batches += _by_topic(examples, np.random.default_rng([seed, number, epoch, count]))
            continue
        start, stop = (round(passes * len(examples) * done) for done in (epoch, epoch + 1))
        rounds = range(start // len(examples), stop // len(examples) + 1)
        order = [
            np.random.default_rng([seed, number, n]).permutation(len(examples)) for n in rounds
        ]
        drawn = np.concatenate(order)[start % len(examples) :][: stop - start]
        batches += _by_length([examples[at] for at in drawn], words)
    return [batches[at] for at in np.random.default_rng([seed, epoch]).permutation(len(batches))]


def _by_length(examples: Sequence[Example], words: int) -> list[list[Example]]:
    batches: list[list[Example]] = []
    for first in range(0, len(examples), _SORTED):
        batches.append([])
        for example in sorted(examples[first : first + _SORTED], key=lambda e: len(e.discourse)):
            if batches[-1] and (len(batches[-1]) + 0.5) * len(example.discourse) > words:
                batches.append([])
            batches[-1].append(example)
    return batches


def _by_topic(examples: Sequence[Example], random: np.random.Generator) -> Iterator[list[Example]]:
    """A batch has articles of one topic: mostly of one story, and at times of look-alike ones."""
    topics: dict[str | None, list[Example]] = defaultdict(list)
    for at in random.permutation(len(examples)):
        topics[examples[at].story[0]].append(examples[at])
    for articles in topics.values():
        ranks = {story: random.random() for story in dict.fromkeys(e.story for e in articles)}
        if len(ranks) > _MIXED_STORIES or random.random() > _MIXED:
            articles.sort(key=lambda example: ranks[example.story])
        count = round(sum(len(example.discourse) for example in articles) / _TOPIC_WORDS)
        for part in np.array_split(range(len(articles)), max(min(count, len(articles) // 2), 1)):
            yield [articles[at] for at in part]
