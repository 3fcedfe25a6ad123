import json
import shutil
from dataclasses import replace
from functools import partial

import msgspec
import pytest
import torch
from running import run
from safetensors.torch import load_file

import corefer
from corefer.corpus import cut
from corefer.model.chains import chains_in
from corefer.model.folder import Model
from corefer.model.session import open_session
from corefer.resolvers import load_resolver
from corefer.training import fitting, texts, trainer, workspace
from corefer.training.examples import Annotation
from corefer.training.export import stored_weights
from corefer.training.graphs import session_of

METHODS = pytest.mark.parametrize("method", ["c2f", "spanbert"])
QUICK = {"hidden": 16, "max_span": 4}


def spans(chains):
    return {frozenset(mention.span for mention in chain.mentions) for chain in chains}


def confidences(chains):
    return [mention.confidence for chain in chains for mention in chain.mentions]


@METHODS
def test_a_small_corpus_is_learned_by_heart(trained, mail, method):
    resolver = load_resolver(trained(method))
    for thread in cut(mail, "subtopic"):
        found = resolver.resolve_thread(thread.documents)
        assert spans(found) == spans(thread.chains)
        assert all(0.3 < m.confidence <= 1 for chain in found for m in chain.mentions)
    for mentions in ("gold", "predicted"):
        result = corefer.resolve(mail, resolver=trained(method), mentions=mentions)
        assert corefer.score(mail, result).conll_f1 == 1
    assert result.metadata["trained_on"] == ["two-threads"]
    assert "Priya Ramaswell" in {chain.name for chain in result.chains}
    assert not trained(method).with_name(f"{method}.run").exists()


def test_a_mention_gets_only_a_type_that_its_kind_had_in_training(tiny, tmp_path):
    news = corefer.read("example-news")
    names = {"event": "ACTION", "entity": "THING"}
    typed = replace(
        news,
        chains=[
            chain.with_mentions(replace(m, type=names[m.kind]) for m in chain.mentions)
            for chain in news.chains
        ],
    )
    options = {"encoder": tiny, "epochs": 1, "learning_rate": 1e-6, **QUICK}
    folder = corefer.train(typed, output=tmp_path / "model", method="c2f", **options)
    given = [replace(mention, type=None) for mention in news.mentions()]
    chains = chains_in(open_session(Model(folder)), news.documents, given)
    assert {(m.kind, m.type) for chain in chains for m in chain.mentions} == set(names.items())


def test_fine_tuning_changes_the_encoder(trained, tiny):
    name = "encoder.layer.0.output.dense.weight"
    after = stored_weights(Model(trained("spanbert")))[f"encoder.model.{name}"]
    assert 0 < (after - load_file(tiny / "model.safetensors")[name]).abs().max() < 0.5


@METHODS
def test_the_chains_are_the_same_after_saving_and_loading(
    mail, tiny, tmp_path, monkeypatch, method
):
    sessions, save = [], fitting.save_network

    def spy(network, vocabulary, folder):
        sessions.append(session_of(network, vocabulary))
        return save(network, vocabulary, folder)

    monkeypatch.setattr(fitting, "save_network", spy)
    copy = shutil.copytree(tiny, tmp_path / "copy")
    options = {"epochs": 10, "learning_rate": 0.02, "mi": True, "rev": True, **QUICK}
    folder = corefer.train(mail, output=tmp_path / "model", method=method, encoder=copy, **options)
    shutil.rmtree(copy)
    assert {p.suffix for p in folder.rglob("*") if p.is_file()} == {".json", ".gz", ".npz"}
    assert folder.stat().st_mode & 0o077 == 0  # it has learned private mail
    loaded = open_session(Model(folder.rename(tmp_path / "moved")))
    for thread in cut(corefer.read("example-mail"), "subtopic"):
        for given in (None, list(thread.mentions())):
            ours, theirs = (chains_in(s, thread.documents, given) for s in (loaded, sessions[0]))
            assert spans(ours) == spans(theirs)
            assert confidences(ours) == pytest.approx(confidences(theirs), abs=2e-3)
        assert sorted(m.span for c in ours for m in c.mentions) == sorted({m.span for m in given})


@pytest.mark.parametrize(
    ("options", "stop"),
    [
        ({"method": "c2f"}, 4),
        ({"method": "spanbert"}, 5),
        ({"method": "spanbert", "freeze_encoder": True}, 3),
    ],
)
def test_a_resumed_run_ends_with_the_same_weights(mail, tiny, tmp_path, monkeypatch, options, stop):
    dev = cut(corefer.read("example-mail"), "subtopic")[2]
    lines, steps, loss_of = [], [], trainer.loss_of

    def train(name, **more):
        every = {"encoder": tiny, "dev": dev, "epochs": 4, **QUICK, **options, **more}
        folder = corefer.train(mail, output=tmp_path / name, progress=lines.append, **every)
        return json.loads((folder / "model.json").read_text())["files"]

    def failing(*given):
        steps.append(given)
        if len(steps) == stop + 1:
            raise KeyboardInterrupt
        return loss_of(*given)

    unbroken = train("unbroken")
    monkeypatch.setattr(trainer, "_SAVE", 0)  # checkpoints within an epoch too
    monkeypatch.setattr(trainer, "loss_of", failing)
    with pytest.raises(KeyboardInterrupt):
        train("broken")
    assert not (tmp_path / "broken").exists()
    assert train("other", seed=1, run_dir=tmp_path / "broken.run") != unbroken
    assert any(line.startswith("starting anew") for line in lines)
    done = len(steps)
    assert train("broken") == unbroken
    assert len(steps) - done == 8 - stop
    assert any(line.startswith(f"resuming after step {stop},") for line in lines)


def test_training_stops_early_and_keeps_the_best_epoch(mail, tiny, tmp_path, monkeypatch):
    scores, weights, lines = iter([0.2, 0.5, 0.4, 0.45, 0.9]), [], []

    def score(network, **given):
        weights.append(network.tags["shapes"].weight.detach().clone())
        return next(scores)

    monkeypatch.setattr(workspace, "conll_f1", score)
    dev = cut(corefer.read("example-mail"), "subtopic")[2]
    options = {"encoder": tiny, "dev": dev, "patience": 2, "progress": lines.append, **QUICK}
    folder = corefer.train(mail, output=tmp_path / "model", method="c2f", **options)
    assert len(weights) == 4
    assert lines[-1] == "keeping epoch 2, with dev CoNLL F1 50.0"
    assert torch.equal(stored_weights(Model(folder))["tags.shapes.weight"], weights[1])


def test_articles_with_word_vectors_from_a_file(quiet, save, tmp_path):
    news = corefer.read("example-news")
    words = sorted({word.lower() for document in news.documents for word in document.words})
    table = torch.randn(len(words), 24, generator=torch.Generator().manual_seed(0)).tolist()
    rows = (f"{word} {' '.join(map(str, row))}\r\n" for word, row in zip(words, table, strict=True))
    glove = save("glove.txt", f"\ufeff{len(words)} 24\r\n" + "".join(rows))
    options = ["--method=c2f", "--hidden=32", "--max-span=4", "--epochs=25", "--learning-rate=0.02"]
    shown = run("train", "example-news", "--word-vectors", glove, *options, "-o", tmp_path / "m")
    assert "epoch 25 of 25: loss" in shown.stderr
    result = corefer.resolve(news, resolver=tmp_path / "m", mentions="predicted")
    assert corefer.score(news, result).mentions.f1 > 0.7
    assert {mention.kind for mention in result.mentions()} == {"event", "entity"}
    assert any(len({m.document for m in chain.mentions}) > 1 for chain in result.chains)


def test_singletons_are_optional_output(trained, mail):
    session = open_session(Model(trained("c2f")))
    thread = cut(mail, "subtopic")[0]
    linked = [chain for chain in thread.chains if len(chain) > 1]
    assert len(linked) < len(thread.chains)
    settings = msgspec.structs.replace(session.settings, singletons="drop")
    assert spans(chains_in(replace(session, settings=settings), thread.documents)) == spans(linked)


def test_no_part_of_a_long_thread_is_left_out(trained, mail, tiny, tmp_path, monkeypatch):
    monkeypatch.setattr(texts, "Annotation", partial(Annotation, passage=60))
    monkeypatch.setattr("corefer.model.decoding._BLOCK", 5)
    result = corefer.resolve(mail, resolver=trained("c2f"), mentions="predicted")
    assert {m.document for m in result.mentions()} == {d.id for d in mail.documents}
    assert corefer.score(mail, result).conll_f1 > 0.7
    with pytest.warns(corefer.CoreferWarning) as caught:
        corefer.train(mail, output=tmp_path / "m", method="c2f", encoder=tiny, epochs=1, max_span=2)
    told = " ".join(str(warning.message) for warning in caught)
    longer = sum(len(mention.tokens) > 2 for mention in mail.mentions())
    assert told.startswith(f"{longer} mention")
    assert "learned in parts" in told


def test_odd_text(trained, mail):
    texts = ["", " ", "\x1b[31m " + "x" * 5000 + " " + "a.b" * 500]
    message = corefer.Message()
    odd = [
        corefer.Document(str(n), t, subtopic=str(n), message=message) for n, t in enumerate(texts)
    ]
    alone = corefer.resolve(mail, resolver=trained("spanbert"), mentions="predicted")
    both = replace(mail, documents=(*odd, *mail.documents))
    result = corefer.resolve(both, resolver=trained("spanbert"), mentions="predicted")
    assert spans(alone.chains) <= spans(result.chains)
    with pytest.warns(corefer.CoreferWarning, match="wasn't trained on articles"):
        corefer.resolve("example-news", resolver=trained("spanbert"))
