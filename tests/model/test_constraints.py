import pytest

from corefer import Document
from corefer.model.anchors import Span
from corefer.model.constraints import Constraints
from corefer.model.discourse import discourse_of


@pytest.mark.parametrize(
    ("chain", "others", "is_allowed"),
    [
        (["Ann Lee", "Ms. Lee"], [], True),
        (["Ann Lee", "Birdie"], [], True),  # an alias, in the same sentence
        (["Ann Lee", "Birdie"], ["Birdie"], False),
        (["Ann Lee", "she", "Birdie"], [], False),
        (["Ann Lee", "Bo Lee"], [], False),
        (["Ann Lee", "the manager", "Bo Roy"], [], False),  # an apposition to a wrong link
        (["Ann Lee", "her pen name", "Bo Roy"], [], True),
        (["Lee", "she", "Mr. Lee"], [], False),
        (["Lee", "Ann Lee"], [], True),
        (["Mayor Lee", "Ann Lee"], [], False),
        (["Mayor Lee", "Mayor Bo Lee"], [], True),
        (["Lee", "Lee", "Lee", "Ann Lee"], [], False),
    ],
)
def test_whether_the_last_mention_may_follow_the_one_before(chain, others, is_allowed):
    words, spans = [], []
    for phrase in (*others, *chain):
        first = len(words)
        words += [*phrase.split(), ","]
        spans.append(Span(len(words) - 2, first, len(words) - 2))
    discourse, last = discourse_of([Document.from_sentences("d", [words])]), len(spans) - 1
    constraints = Constraints(discourse, spans, [None] * len(spans), ["PER"] * len(spans))
    for number in range(last):
        constraints.join(number, min(number, len(others)))
    assert constraints.allow(last, len(others), [(last - 1, 0.99)]) == is_allowed
