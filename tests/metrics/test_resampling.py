"""Against a jackknife and a full permutation test that call `score` for every resample."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy import stats
from support import corpus_of, marked

import corefer
from corefer import CoreferWarning, UsageError, compare


def clusterings(seed, *noise, units=12):
    """A key and responses, each with a row of labels for each unit."""
    random = np.random.default_rng(seed)
    key = random.integers(2, size=(units, 8))

    changed = [
        np.where(random.random(key.shape) < n, random.integers(3, size=key.shape), key)
        for n in noise
    ]
    key[:, :3] = (0, 0, 1)  # the responses link all three, which joins the unit
    for response in changed:
        response[:, 1:3] = response[:, :1]
    return key, *changed


def flat(rows):
    return (rows + 10 * np.arange(len(rows))[:, None]).ravel()


def documents(rows, **groups):
    """A document for each row of labels. `groups` says how many make a topic or subtopic."""
    texts = (" ".join(f"[w|{label}]" if label >= 0 else "w" for label in row) for row in rows)
    return corpus_of(
        *(
            marked(f"d{n}", text, **{name: str(n // size) for name, size in groups.items()})
            for n, text in enumerate(texts)
        )
    )


def apart(rows):
    return flat(rows).reshape(rows.shape)


@pytest.mark.parametrize(
    ("groups", "settings", "unit", "size"),
    [
        ({"topic": 2}, {"level": "corpus"}, "topic", 2),
        ({"topic": 6, "subtopic": 2}, {"level": "corpus", "singletons": "drop"}, "subtopic", 2),
        ({}, {"level": "corpus", "match": "head"}, "document", 1),
        ({"topic": 2}, {"level": "topic", "aggregate": "macro"}, "topic", 2),
    ],
)
def test_intervals_agree_with_scoring_each_resample_whole(groups, settings, unit, size, quiet):
    key, response = clusterings(1, 0.6)
    key = apart(key)
    key[::3, -1] = -1  # the response has mentions that the key lacks,
    response[:, 3:6] += 10 * np.arange(12)[:, None]  # and chains that cross all units

    def f1(kept):
        scores = corefer.score(
            *(documents(rows[kept], **groups) for rows in (key, response)), **settings
        )
        return scores.conll_f1, scores.blanc.f1, scores.ceafe.f1

    count = 12 // size
    left_out = np.array([f1(np.arange(12) // size != n) for n in range(count)])
    pseudo_values = count * np.array(f1(slice(None))) - (count - 1) * left_out
    expected = stats.t.interval(0.95, count - 1, f1(slice(None)), stats.sem(pseudo_values))
    result = compare(documents(key, **groups), [documents(response, **groups)], **settings)
    assert (result.unit, result.units) == (unit, count)
    found = map(result.responses[0].estimates.get, ("conll", "blanc", "ceafe"))
    assert np.allclose([(e.low, e.high) for e in found], np.clip(np.transpose(expected), 0, 1))


@pytest.mark.parametrize(("level", "tolerance"), [("document", 0.01), ("corpus", 0.03)])
def test_p_agrees_with_scoring_every_exchange(level, tolerance, quiet):
    key, first, second = clusterings(2, 0.7, 0.3, units=6)

    def gain(swaps):
        swaps = np.array(swaps)[:, None]
        pair = np.where(swaps, second, first), np.where(swaps, first, second)
        before, after = (corefer.score(flat(key), flat(side)).conll_f1 for side in pair)
        return after - before

    gains = np.array(list(map(gain, product((False, True), repeat=6))))
    gold, *responses = (documents(apart(rows)) for rows in (key, first, second))
    result = compare(gold, responses, level=level, resamples=20_000)
    difference = result.responses[1].differences["conll"]
    assert difference.f1 == pytest.approx(gains[0])
    exact = np.mean(abs(gains) >= abs(gains[0]))
    assert difference.p_value == pytest.approx(exact, abs=tolerance)


def test_a_response_that_lumps_everything_is_compared_by_the_keys_chains():
    key = np.arange(60) // 2
    result = compare(key, [np.zeros(60, int), key])
    assert (result.unit, result.units, result.batches) == ("chain", 30, 10)
    assert result.responses[1].differences["conll"].p_value < 0.01


def test_a_response_doesnt_differ_from_itself_even_in_its_invented_chains():
    key = [[n, -n] for n in range(1, 20)]
    response = [*key[:12], *([n, -n] for n in range(30, 40))]
    difference = compare(key, [response, response[::-1]]).responses[1].differences["conll"]
    assert (difference.low, difference.high, difference.p_value) == (0, 0, 1)


def test_the_seed_decides():
    key, *responses = map(flat, clusterings(3, 0.6, 0.2))
    first, again, other = (compare(key, responses, seed=seed) for seed in (1, 1, 2))
    assert first == again != replace(other, seed=1)


@pytest.mark.parametrize("singletons", ["keep", "drop"])
@pytest.mark.parametrize("key", [[1, 1, 1], [1, 2, 3]])
def test_a_key_too_small_for_a_test_still_gets_its_scores(key, singletons, quiet):
    with pytest.warns(CoreferWarning, match="too few for a p below 0.05"):
        result = compare(key, [[1, 1, 2], key], singletons=singletons)
    assert result.responses[0].scores == corefer.score(key, [1, 1, 2], singletons=singletons)
    assert result.responses[1].differences["conll"].p_value > 0.2


def test_a_dominant_unit_gets_a_warning():
    key = [0] * 42 + [n // 2 for n in range(2, 30)]
    with pytest.warns(CoreferWarning, match="holds 63% of its mentions"):
        compare(key, [key])


def test_names_and_the_data_frame():
    key, *responses = map(flat, clusterings(3, 0.6, 0.2))
    assert [r.name for r in compare(key, responses).responses] == ["response 1", "response 2"]
    frame = compare(key, dict(zip("ab", responses, strict=True))).to_frame()
    conll = frame[frame.metric == "conll"].set_index("response")
    assert conll.difference["b"] == pytest.approx(conll.f1["b"] - conll.f1["a"])


@pytest.mark.parametrize(
    "arguments", [{"resamples": 0}, {"resamples": 1e3}, {"seed": -1}, {"responses": []}]
)
def test_bad_arguments(arguments):
    with pytest.raises(UsageError, match=next(iter(arguments))):
        compare([1, 1], **{"responses": [[1, 1]]} | arguments)
