"""How certain a resolver is of a thread, and which threads a person should look at first."""

from bisect import insort
from statistics import fmean

from corefer.corpus import Corpus, Span, cut
from corefer.exceptions import UsageError


def certainty(thread: Corpus) -> float | None:
    """The mean confidence of the mentions, or None where none has one.

    A span in several chains counts once, as it does in a score.
    """
    spans: dict[Span, float] = {}
    for mention in thread.mentions():
        if mention.confidence is not None:
            spans[mention.span] = min(mention.confidence, spans.get(mention.span, 1.0))
    return fmean(spans.values()) if spans else None


class LeastCertain:
    """Keeps the `count` least certain of the threads that pass by. Ties go to the earlier one."""

    def __init__(self, count: int) -> None:
        if count < 1:
            raise UsageError("--review", f"{count} is not a number of threads", "Give 1 or more")
        self._count = count
        self._kept: list[tuple[float, Corpus]] = []
        self._has_mentions = self._has_confidences = False

    def offer(self, corpus: Corpus) -> None:
        """Consider one whole thread, or several. One in which nothing was found comes first."""
        for thread in cut(corpus, "subtopic"):
            value = certainty(thread)
            self._has_mentions |= bool(thread.chains)
            self._has_confidences |= value is not None
            insort(self._kept, (value or 0.0, thread), key=lambda pair: pair[0])
            del self._kept[self._count :]

    def threads(self) -> list[Corpus]:
        """The least certain first."""
        if self._has_mentions and not self._has_confidences:
            raise UsageError(
                "--review",
                "the resolver doesn't say how certain it is of any mention",
                "Use default or a trained model",
            )
        return [thread for _, thread in self._kept]
