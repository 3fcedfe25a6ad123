"""A system's output beside the gold chains is never scored as gold against gold."""

import json

import numpy as np
import pytest

import corefer
from corefer import InputError

pytestmark = pytest.mark.usefixtures("quiet")

GOLD = [[[0, 0], [3, 3]], [[2, 2], [4, 4]]]
WRONG = [[[0, 0], [4, 4]], [[2, 2], [3, 3]]]
THIRD = pytest.approx(1 / 3)  # MUC 0, B³ 1/2 and CEAF-e 1/2


def line(**fields):
    words = [["Ann", "saw", "Bo", "she", "him"]]
    return json.dumps({"doc_key": "d", "sentences": words, "clusters": GOLD} | fields)


@pytest.mark.parametrize(
    "fields",
    [
        *({name: WRONG} for name in ("predicted_clusters", "predict_clusters", "predClusters")),
        *({name: WRONG} for name in ("predictions", "sys_clusters", "clusters_token_offsets")),
        {"gold_clusters": GOLD, "clusters": WRONG},
        {"pred_clusters": WRONG, "predicted_mentions": [[0, 0]], "predicted_antecedents": [-1]},
    ],
)
def test_the_key_is_gold_and_the_response_predicted(save, fields):
    both = save("both", line(**fields))
    assert corefer.score(save("key", line()), both).conll_f1 == THIRD
    assert corefer.score(both, both).conll_f1 == THIRD
    assert corefer.score(both, both, format="jsonlines").conll_f1 == THIRD


def test_evaluate_tells_them_apart_too(save):
    both = save("both", line(pred_clusters=WRONG))
    rows = corefer.evaluate(both, predictions={"mine": both}, singletons="keep").rows
    assert [row.scores.conll_f1 for row in rows if row.resolver == "mine"] == [THIRD]


def test_empty_predictions_score_nothing(save):
    both = save("both", line(pred_clusters=[]))
    assert corefer.score(both, both).conll_f1 == 0


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"run_7": WRONG}, "run_7"),
        ({"predictions": {"clusters": WRONG}}, "predictions"),
        ({"pred_labels": [0, 1, 1, 0]}, "pred_labels"),
        ({"pred_clusters": None}, "pred_clusters"),
        ({"pred_a": WRONG, "pred_b": GOLD}, "pred_a, pred_b"),
    ],
)
def test_an_unclear_field_is_named(save, fields, named):
    with pytest.raises(InputError, match=named):
        corefer.score(save("key", line()), save("response", line(**fields)))


@pytest.mark.parametrize("words", [{"tokens_text": ["x"]}, {"mention_context": ["x"] * 4}])
def test_a_list_of_mentions_with_predicted_chains(save, words):
    records = [
        {"doc_id": "d", "sent_id": 0, "tokens_number": [n], **words}
        | {"coref_chain": n // 2, "predicted_coref_chain": n % 2}
        for n in range(4)
    ]
    both = save("both", json.dumps(records))
    assert corefer.score(both, both).conll_f1 == THIRD


def test_labels_in_two_dimensions_are_not_clusters():
    key, response = np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1])
    for shape in ((4, 1), (1, 4)):
        assert corefer.score(key.reshape(shape), response.reshape(shape)).conll_f1 == THIRD
    with pytest.raises(InputError, match=r"2-D array of shape \(2, 2\)"):
        corefer.score(key.reshape(2, 2), response.reshape(2, 2))
    with pytest.raises(InputError, match="as rows of labels do"):
        corefer.score([[0, 0, 1], [0, 1, 1]], [[0, 1, 0], [1, 1, 0]])
