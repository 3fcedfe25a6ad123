import numpy as np
import pytest

import corefer
from corefer import CoreferError, CoreferWarning


@pytest.mark.parametrize(
    ("key", "response"),
    [
        ([[0, 1, 2], [3]], [{0, 1}, (), frozenset({2, 3})]),
        ([[[0, 0], [1, 1], [2, 4]], [[5, 5]]], [[(0, 0), (1, 1)], [(2, 4), (5, 5)]]),
        ([np.array([0, 1, 2]), np.array([3])], list(np.array([[0, 1], [2, 3]]))),
        ((chain for chain in (["a", "b", "c"], ["d"])), [["a", "b"], ["c", "d"]]),
        ([0, 0, 0, 1], [5, 5, 9, 9]),
        (np.array([10**12, 10**12, 10**12, -1]), np.array([0, 0, 1, 1], dtype=np.uint8)),
        (["x", "x", "x", "y"], np.array([0.0, 0.0, 1.0, 1.0])),
    ],
)
def test_all_forms_give_the_same_scores(key, response):
    scores = corefer.score(key, response)
    assert (scores.muc.f1, scores.bcub.recall, scores.bcub.precision) == pytest.approx(
        (1 / 2, 2 / 3, 3 / 4)
    )


@pytest.mark.parametrize(
    ("key", "response", "message"),
    [
        ([], [[1]], "key: it is empty"),
        ([[]], [[1]], "its clusters are empty"),
        ([0, 1], [0], "2 and 1 labels"),
        ([[0, 1]], [0, 1], "one has clusters and the other labels"),
        ([[0], 1], [[0]], "mixes clusters and labels"),
        ([0, None], [0, 0], "position 1: the label is None"),
        (np.array([0, np.nan]), [0, 0], "the label is nan"),
        ([[1, 2]], [["1", "2"]], "no mention can match"),
        ([[{}]], [[1]], "can't be compared"),
        ({"a": 0}, {"a": 0}, "of type dict"),
        ("key.conll", [[1]], "one is a corpus or a path"),
    ],
)
def test_what_cant_be_compared_is_refused(key, response, message):
    with pytest.raises(CoreferError, match=message):
        corefer.score(key, response)


@pytest.mark.parametrize("response", [[], [[3, 4]]])
def test_a_deserved_zero_is_not_silent(response):
    with pytest.warns(CoreferWarning, match="every score is zero"):
        assert corefer.score([[1, 2]], response).conll_f1 == 0


def test_plain_data_has_no_levels():
    with pytest.raises(CoreferError, match="no levels"):
        corefer.score([[1]], [[1]], level="topic")
