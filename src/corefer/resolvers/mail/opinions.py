"""What the network says of a thread's mentions, as a second opinion beside the linker's evidence.

The linker isn't trained on this, since the network knows its training threads by heart. The two
probabilities are multiplied.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from corefer.corpus import Mention
from corefer.model.settings import coarse_type
from corefer.resolvers.mail.messages import Floats, Ints, Sort

_SURE = 0.6
_FLOOR = 0.03  # the probability of a link that the network didn't consider
_NEGLIGIBLE, _KEPT = 0.01, 40  # the least probability of a mention's like, and the most likes
_OTHER_TYPE = 0.02  # the odds of a person and a thing being one


class Opinions:
    """For each mention, the probability of some others ending in its chain."""

    def __init__(
        self, mentions: Sequence[Mention], antecedents: Iterable[Sequence[tuple[int, float]]]
    ) -> None:
        """`antecedents` has for each of the `mentions` the numbers of earlier ones, with shares."""
        self._numbers = {mention.span: number for number, mention in enumerate(mentions)}
        self._likes: list[dict[int, float]] = []
        for number, candidates in enumerate(antecedents):
            likes: dict[int, float] = defaultdict(float)
            for antecedent, share in candidates:
                likes[antecedent] += share
                if share > _NEGLIGIBLE:
                    for other, probability in self._likes[antecedent].items():
                        likes[other] += share * probability
            likely = [(other, p) for other, p in likes.items() if p > _NEGLIGIBLE]
            self._likes.append(
                dict(sorted(likely, key=lambda like: -like[1] - like[0] / 1e4)[:_KEPT])
            )
            for other, probability in self._likes[-1].items():
                if len(self._likes[other]) < 2 * _KEPT:
                    self._likes[other][number] = probability
        self._referents: dict[int, int] = {}
        self._types: dict[int, Counter[bool]] = defaultdict(Counter)

    def place(self, mention: Mention, sort: int, referent: int) -> None:
        """Note the referent that a mention went to."""
        if (number := self._numbers.get(mention.span)) is not None:
            self._referents[number] = referent
        if Sort.PERSON < sort <= Sort.PHRASE and (type := coarse_type(mention.type)):
            self._types[referent][type == "PER"] += 1

    def weigh(self, mention: Mention, sort: int, referents: Ints, scored: Floats) -> Floats:
        """The probability of each of some referents, and last of a new one, given the linker's.

        The headers alone decide "I" and "you". Where the network is sure of a description, it
        decides alone: to the linker, each "the company" looks like the one before.
        """
        number = self._numbers.get(mention.span)
        if number is None or sort in (Sort.ME, Sort.YOU):
            return scored
        best: dict[int, float] = defaultdict(float)
        for other, probability in self._likes[number].items():
            if (referent := self._referents.get(other)) is not None:
                best[referent] = max(best[referent], probability)
        shares = [best[referent] for referent in referents.tolist()]
        odds = np.array([*shares, 1 - min(max(shares), 1)], np.float32) + _FLOOR
        if (sort <= Sort.PHRASE or sort == Sort.HE) and (type := coarse_type(mention.type)):
            is_person = type == "PER" or sort == Sort.HE
            clashes = [
                self._types[r][not is_person] > 2 * self._types[r][is_person]
                for r in referents.tolist()
            ]
            odds[:-1][clashes] *= _OTHER_TYPE
        if sort != Sort.PHRASE or odds[:-1].max() < _SURE:
            odds *= scored
        return np.asarray(odds / odds.sum())
