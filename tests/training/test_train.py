from dataclasses import replace

import msgspec
import pytest
import stand_ins
from running import run
from support import cells

import corefer
from corefer.model import folder as models
from corefer.model.chains import chains_in
from corefer.model.session import open_session
from corefer.text.tokens import with_tokens
from corefer.training import shipped

QUICK = {"hidden": 48, "max_span": 6, "learning_rate": 0.015, "encoder_rate": 0.002}


@pytest.mark.parametrize("example", ["example-news", "example-mail"])
def test_a_model_learns_a_users_corpus_with_a_linker(tiny, quiet, tmp_path, example):
    corefer.train(example, output=tmp_path / "model", encoder=tiny, epochs=20, **QUICK)
    assert models.Model(tmp_path / "model").has_linker
    key = corefer.read(example)
    result = corefer.resolve(key, resolver=tmp_path / "model", mentions="predicted")
    assert result.metadata["trained_on"] == [example]
    assert corefer.score(key, result).mentions.f1 > 0.6
    linked = corefer.score(key, corefer.resolve(key, resolver=str(tmp_path / "model")))
    assert linked.conll_f1 > corefer.score(key, corefer.resolve(key, resolver="lemma")).conll_f1


def test_fine_tuning_starts_from_the_shipped_network(save, quiet, tmp_path):
    """One step on three words can't teach it whom "she" stands for."""
    run("train", save("a.conll", cells("d", "(1)", "-", "(1)")), "--epochs=1", "-o", tmp_path / "m")
    model = models.Model(tmp_path / "m")
    assert {"a.conll", "gum", "gap"} <= set(model.manifest.trained_on)
    assert model.manifest.licence == "CC-BY-SA-4.0"
    text = with_tokens(corefer.Document("d", "Tom rang Maria, and she thanked him."))
    chains = [chain for chain in chains_in(open_session(model), [text]) if len(chain) > 1]
    assert [list(map(text.text_of, c.mentions)) for c in chains] == [
        ["Tom", "him"],
        ["Maria", "she"],
    ]


def test_rebuilding_reads_the_catalogue(tiny, quiet, tmp_path, monkeypatch):
    stand_ins.lay_out_catalogue(tmp_path / "data")
    small = msgspec.structs.replace(shipped.SETTINGS, hidden=16, segment=128)
    monkeypatch.setattr(shipped, "SETTINGS", small)
    monkeypatch.setattr(
        shipped, "load_fiction", lambda name: replace(stand_ins.corpus("mail" in name), name=name)
    )
    last_epoch = [part._replace(first_epoch=0, passes=1) for part in shipped.INGREDIENTS]
    monkeypatch.setattr(shipped, "INGREDIENTS", last_epoch)
    options = {"encoder": tiny, "epochs": 1, "data_dir": tmp_path / "data"}
    model = models.Model(corefer.train(rebuild="full", output=tmp_path / "model", **options))
    assert model.manifest.trained_on == models.Model(models.SHIPPED).manifest.trained_on
    assert model.linkers == ["full", "loose", "mail", "strict"]


def test_rebuilding_one_scheme_fits_its_linker_to_the_shipped_network(quiet, tmp_path):
    stand_ins.lay_out_catalogue(tmp_path / "data")
    folder = corefer.train(rebuild="loose", output=tmp_path / "model", data_dir=tmp_path / "data")
    assert models.Model(folder).linkers == ["loose"]
    assert corefer.resolve(list(stand_ins.TEXTS), resolver=folder).chains


def test_the_seed_decides_the_model(tiny, quiet, tmp_path):
    def manifest(name):
        folder = corefer.train(
            "example-mail", output=tmp_path / name, encoder=tiny, epochs=1, seed=3, **QUICK
        )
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
