import pickle

import pytest
from support import corpus_of

import corefer
from corefer import UsageError, score, score_batch

KEYS = "[a|1] [b|1] [c|1] [d|2]", "[a|3] [b|4] [c|4]", "[a|5] b"
RESPONSES = "[a|1] [b|1] [c|2] [d|2]", "[a|3] [b|3] c", "[a|5] [b|6]"


def figures(scores):
    return [rate for rates in scores.to_dict()["metrics"].values() for rate in rates.values()]


@pytest.mark.parametrize("aggregate", ["micro", "macro"])
def test_the_sum_of_batches_is_the_score_of_all_documents(aggregate, quiet):
    options = {"level": "document", "aggregate": aggregate}
    pairs = zip(KEYS, RESPONSES, strict=True)
    parts = [score(corpus_of(key), corpus_of(response), **options) for key, response in pairs]
    whole = score(corpus_of(*KEYS), corpus_of(*RESPONSES), **options)
    total = pickle.loads(pickle.dumps(sum(parts)))
    assert figures(total) == pytest.approx(figures(whole))
    assert total.signature == sum(reversed(parts)).signature != parts[0].signature


def test_counts_are_those_of_vilain_et_al_and_a_batch_without_gold_costs_precision():
    first = score_batch([list("abcd")], [list("ab"), list("cd")])
    assert first.counts["muc"] == corefer.Count(2, 3, 2, 2)
    total = first + score_batch([], [list("xyz")]) + score_batch([[]], [])
    assert total.counts["muc"] == (2, 3, 2, 4)
    assert (total.muc.precision, total.mentions.precision) == (0.5, 4 / 7)


def test_scores_with_other_settings_dont_add_up():
    with pytest.raises(UsageError, match="differ in singletons"):
        score_batch([1, 1], [1, 1]) + score_batch([1, 1], [1, 1], singletons="drop")
