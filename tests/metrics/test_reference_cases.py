"""Against the outputs of the reference scorer 8.01 and coval, and against published scores."""

import json

import pytest
from support import DATA

import corefer
from corefer.metrics import Settings, compare_corpora

pytestmark = pytest.mark.usefixtures("scorer_cases", "quiet")


def cases(name):
    path = DATA / "scorer-cases" / name
    if not path.exists():
        return [None]  # the fixture skips or fails it
    lines = map(json.loads, path.read_text().splitlines())
    return [
        pytest.param(
            (path.parent / case["key"], path.parent / case["response"], case), id=case["response"]
        )
        for case in lines
    ]


def check_against_reference(key, response, expected, shared_spans):
    metrics = corefer.score(key, response, shared_spans=shared_spans).to_dict()["metrics"]
    counts = compare_corpora(corefer.read(key), corefer.read(response)).counts(
        Settings(level="document", shared_spans=shared_spans)
    )
    blanc = expected.pop("blanc")
    for name, fractions in expected.items():
        totals = counts[name].sum(axis=0).tolist()
        assert totals == pytest.approx(fractions["recall"] + fractions["precision"], abs=1e-9), name
        for rate, (numerator, denominator) in fractions.items() if name in metrics else ():
            assert metrics[name][rate] == pytest.approx(numerator / (denominator or 1), abs=1e-9)
    for rate in ("recall", "precision"):
        assert metrics["blanc"][rate] == pytest.approx(blanc[rate], abs=1e-9)
    assert int(metrics["blanc"]["f1"] * 10000) / 100 == blanc["f1_printed"]


@pytest.mark.parametrize("shared_spans", ["first", "reference"])
@pytest.mark.parametrize("case", cases("conll/expected.jsonl"))
def test_reference_scorer(case, shared_spans):
    key, response, expected = case
    check_against_reference(key, response, dict(expected["reference"]), shared_spans)


@pytest.mark.parametrize("case", cases("conll/expected-key-repeats.jsonl"))
def test_reference_scorer_on_keys_with_shared_spans(case):
    key, response, expected = case
    check_against_reference(key, response, dict(expected["reference"]), "reference")


@pytest.mark.parametrize(
    "case", [case for case in cases("conll/expected.jsonl") if not case or "coval" in case[0][0][2]]
)
def test_coval(case):
    key, response, expected = case
    for source, singletons in (("coval", "keep"), ("coval_without_singletons", "drop")):
        metrics = corefer.score(key, response, singletons=singletons).to_dict()["metrics"]
        for name, rates in expected.get(source, {}).items():
            assert metrics[name] == pytest.approx(rates, abs=1e-9), (source, name)


@pytest.mark.parametrize("case", cases("published/expected.jsonl"))
def test_published_scores(case):
    key, response, expected = case
    metrics = corefer.score(key, response).to_dict()["metrics"]
    for name, rates in expected["percent"].items():
        percent = {rate: 100 * value for rate, value in metrics[name].items()}
        assert percent == pytest.approx(rates, abs=0.01), name
    assert 100 * metrics["conll"]["f1"] == pytest.approx(expected["conll"], abs=0.01)


@pytest.mark.parametrize("case", cases("corefud/expected.jsonl"))
def test_corefud_scorer(case):
    key, response, expected = case
    singletons = "keep" if expected["singletons"] else "drop"
    scores = corefer.score(key, response, match=expected["match"], singletons=singletons)
    for name, rates in expected["percent"].items():
        percent = {rate: 100 * value for rate, value in scores.to_dict()["metrics"][name].items()}
        assert percent == pytest.approx(rates, abs=0.01), name
