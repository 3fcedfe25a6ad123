from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefer import Document, Mention
from corefer.model.anchors import Span, spans_of
from corefer.model.discourse import discourse_of
from corefer.model.reading import Proposals
from corefer.model.spans import nested


@given(st.dictionaries(st.integers(6, 24), st.tuples(st.integers(0, 6), st.integers(0, 6))))
def test_no_two_spans_cross_and_each_keeps_its_anchor(widths):
    spans = [Span(at, at - before, at + after) for at, (before, after) in widths.items()]
    kept = nested(spans, Proposals(np.linspace(0, 1, 31), None, None, None))
    edges = sorted((span.first, span.last) for span in kept)
    assert not any(a < c <= b < d for (a, b), (c, d) in combinations(edges, 2))
    assert len(set(edges)) == len(edges)
    assert all(span.first <= span.anchor <= span.last for span in kept)
    assert all(any(span.first <= at <= span.last for span in kept) for at in widths)


@pytest.mark.parametrize(
    ("phrase", "head", "anchor"),
    [
        ("Ann Lee", 0, "Lee"),  # as GUM heads it
        ("Ann Lee", None, "Lee"),
        ("the Bank of England", 1, "Bank"),
        ("Ann Lee and Bo", 0, "and"),
        ("the mill that Ann and Bo built", None, "mill"),
    ],
)
def test_corpora_that_disagree_on_a_head_agree_on_its_anchor(phrase, head, anchor):
    document = Document.from_sentences("d", [phrase.split()])
    mention = Mention("d", tuple(range(len(document.words))), head=head)
    (span,) = spans_of(discourse_of([document]), [document], [mention])
    assert document.words[span.anchor] == anchor
