import pytest

from corefer import Chain, Corpus, Document, Mention, UsageError
from corefer.corpus import merge
from corefer.resolvers.certainty import LeastCertain, certainty


def thread(name, *chains):
    """A chain gives the confidence of each token that it has."""
    document = Document.from_sentences(name, [["a", "b", "c"]], subtopic=name)
    linked = (
        Chain(f"{name}{n}", [Mention(name, (at,), confidence=c) for at, c in chain.items()])
        for n, chain in enumerate(chains)
    )
    return Corpus((document,), tuple(linked))


def least_certain(count, *corpora):
    review = LeastCertain(count)
    for corpus in corpora:
        review.offer(corpus)
    return [each.name for each in review.threads()]


def test_certainty_is_the_mean_over_spans():
    assert certainty(thread("t", {0: 0.9, 1: 0.5}, {1: 0.3, 2: None})) == pytest.approx(0.6)
    assert certainty(thread("t", {0: None})) is None


def test_the_least_certain_come_first_and_ties_keep_their_order():
    threads = [thread(name, {0: c}) for name, c in zip("abcd", (0.9, 0.5, 0.2, 0.5), strict=True)]
    assert least_certain(2, *threads) == ["c", "b"]
    assert least_certain(9, merge(threads, "all"), thread("empty")) == ["empty", *"cbda"]


def test_what_cannot_be_ranked_is_refused():
    with pytest.raises(UsageError, match="doesn't say how certain"):
        least_certain(1, thread("t", {0: None}))
    with pytest.raises(UsageError, match="Give 1 or more"):
        LeastCertain(0)
