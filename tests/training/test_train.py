from dataclasses import replace

import pytest
from running import run
from support import cells

import corefer
from corefer.resolvers.learned import models


@pytest.mark.parametrize("example", ["example-news", "example-mail"])
def test_a_model_learns_a_users_corpus(encoder, quiet, tmp_path, example):
    run("train", example, "--method", "default", "-o", tmp_path / "model")
    key = corefer.read(example)
    result = corefer.resolve(key, resolver=tmp_path / "model", mentions="predicted")
    assert result.metadata["trained_on"] == [example]
    assert corefer.score(key, result).mentions.f1 > 0.6
    linked = corefer.score(key, corefer.resolve(key, resolver=str(tmp_path / "model")))
    assert linked.conll_f1 > corefer.score(key, corefer.resolve(key, resolver="lemma")).conll_f1


def test_the_seed_decides_the_model(encoder, tmp_path):
    def manifest(name):
        folder = corefer.train("example-mail", output=tmp_path / name, seed=3)
        return (folder / "model.json").read_text()

    assert manifest("a") == manifest("b")


def test_what_cannot_work_is_refused_before_any_work(save, tmp_path, monkeypatch):
    def refusal(*arguments, output=tmp_path / "model"):
        return run("train", *arguments, "-o", output, status=2).stderr

    assert "it has no chains" in refusal(save("a.conll", cells("d", "-", "-")))
    assert "no two mentions" in refusal(save("b.conll", cells("d", "(1)", "(2)")))
    assert "both articles and mail" in refusal("example-news", "example-mail")
    assert "either corpora or --rebuild" in refusal()
    assert "neither a folder nor a name" in refusal("example-mail", "--encoder", "a/b/c")
    assert "already exists" in refusal("example-mail", output=tmp_path)
    news = corefer.read("example-news")
    test_set = replace(news, documents=[replace(d, split="test") for d in news.documents])
    with pytest.raises(corefer.InputError, match="never trained on"):
        corefer.train(test_set, output=tmp_path / "model")
    monkeypatch.setattr(models, "find_spec", lambda name: None)
    assert ".[train]" in refusal("example-mail")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.conll", "b.conll"]
