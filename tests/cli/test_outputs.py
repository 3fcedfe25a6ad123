"""`--report` and `--figures`, as the commands pass them on. Their content is tested elsewhere."""

import pytest
from running import run
from support import corpus_of

import corefer

FIGURES = {"lemmas-by-size", "pd-by-size", "pd-by-lemmas", "chain-sizes", "diversity-ambiguity"}


@pytest.fixture(autouse=True)
def key(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    corefer.write(corpus_of("[Ann|a] , [Lee|a] , [Bo|b] , [Bo|b] , [Cy|c]"), "key.jsonl")


def test_evaluate_writes_its_report_and_adds_the_score_to_the_figures(tmp_path):
    run("evaluate", "key.jsonl", "--resolver", "lemma", "--report", "r.html", "--figures", "out")
    assert {p.name for p in tmp_path.glob("out/*")} == {
        f"{n}.svg" for n in {*FIGURES, "score-by-pd"}
    }
    assert "lemma" in (tmp_path / "r.html").read_text()


def test_errors_writes_its_report(tmp_path):
    run("errors", "key.jsonl", "key.jsonl", "--report", "r.html")
    assert "Decomposed chains" in (tmp_path / "r.html").read_text()


def test_profile_draws_all_corpora_together(tmp_path):
    corefer.write(corpus_of("[Di|d] , [she|d]"), "other.jsonl")
    run("profile", "key.jsonl", "other.jsonl", "--figures", "out", "--figure-format", "pdf")
    assert {path.name for path in tmp_path.glob("out/*")} == {f"{name}.pdf" for name in FIGURES}
    assert (tmp_path / "out" / "chain-sizes.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("evaluate absent --report nowhere/r.html", "nowhere"),
        ("evaluate absent --predictions key.jsonl --report key.jsonl", "key.jsonl"),
        ("evaluate absent --figures key.jsonl", "a folder is needed"),
        ("errors absent key.jsonl --report key.jsonl", "key.jsonl"),
        ("profile absent --figures out --report out", "two outputs"),
        ("profile absent --figure-format png", "Add --figures"),
    ],
)
def test_bad_outputs_are_refused_before_the_input_is_read(arguments, cause):
    assert cause in run(*arguments.split(), status=2).stderr
