import resource
import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
import torch
from running import run
from safetensors.torch import load_file, save_file
from support import cells

import corefer
from corefer.model import folder as models
from corefer.training import fitting, trainer
from corefer.training.pretrained import load_transformer


@pytest.fixture
def refusal(tiny, tmp_path, monkeypatch):
    """No step is taken, and nothing is left behind."""
    monkeypatch.setattr(trainer, "loss_of", None)

    def refuse(*arguments, corpus="example-mail", method="spanbert", encoder=tiny):
        before = set(tmp_path.iterdir())
        named = ("--encoder", encoder) if encoder else ()
        command = "train", corpus, "--method", method, *named, "-o", tmp_path / "model"
        shown = run(*command, *arguments, status=2).stderr
        assert set(tmp_path.iterdir()) == before
        return shown

    return refuse


def test_corpora_that_cannot_teach(refusal, save):
    blank = save("a.conll", cells("d", "-", "-"))
    assert "it has no chains" in refusal(corpus=blank)
    assert "it has no chains" in refusal("--dev", blank)
    assert "both articles and mail" in refusal("--dev", "example-news")
    long = save("b.conll", cells("d", "(1", "1)", "(1", "1)"))
    assert "Raise --max-span" in refusal("--max-span", 1, corpus=long)


def test_a_wrong_model_name(refusal, tiny, tmp_path):
    assert "encoder a/b/c: it is neither a folder nor a name" in refusal(encoder="a/b/c")
    for lacking in ("config.json", "model.safetensors", "vocab.txt"):
        copy = shutil.copytree(tiny, tmp_path / lacking, ignore=shutil.ignore_patterns(lacking))
        assert "it can't be loaded" in refusal(encoder=copy, method="c2f")
    assert "is not one of" in refusal(method="bert")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no word vectors"),
        ("a 1 2\nb 1 x\n", "line 2"),
        ("a 1 2 3\nb 1", "line 2"),
        ("a", "line 1"),
    ],
)
def test_word_vectors_that_are_none(refusal, save, content, message):
    assert message in refusal("--word-vectors", save("v.txt", content), method="c2f", encoder=None)


def test_options_that_cannot_work(refusal, tmp_path):
    assert "--epochs: 0 is out of range" in refusal("--epochs", 0)
    assert "out of range" in refusal("--learning-rate", "nan")
    assert "--rev: it is for --method c2f and spanbert" in refusal("--rev", method="default")
    assert "has its own" in refusal("--hidden", 8, method="default", encoder=None)
    assert "it is for c2f" in refusal("--word-vectors", "v.txt")
    assert "learns nothing" in refusal("--freeze-encoder", "--encoder-rate", 0.1)
    assert "PyTorch can't use 'cuda:99'" in refusal("--device", "cuda:99")
    assert "in the model's folder" in refusal("--run-dir", tmp_path / "model" / "run")
    assert "can't be made" in refusal("--run-dir", tmp_path / "no" / "run")


def test_a_missing_extra(monkeypatch, tmp_path):
    folder = Path(__file__).parents[1] / "resolvers" / "version-1" / "c2f"
    monkeypatch.setattr(models, "find_spec", lambda name: None)
    for command in (
        ("train", "example-mail", "--method", "c2f", "-o", tmp_path / "model"),
        ("ablate", "example-mail"),
        ("resolve", "example-mail", "--resolver", folder),
    ):
        assert ".[train]" in run(*command, status=2).stderr


def test_a_damaged_model_folder(trained, tmp_path):
    folder = shutil.copytree(trained("spanbert"), tmp_path / "model")

    def refusal(*arguments):
        return run("resolve", "example-mail", "--resolver", folder, *arguments, status=2).stderr

    needless = run("resolve", "example-mail", "--resolver", folder, "--encoder", tmp_path)
    assert "--encoder isn't needed" in needless.stderr
    (folder / "network" / "words.onnx.gz").write_text("")
    assert "network/words.onnx.gz has changed" in refusal()
    models.write_manifest(folder, models.read_manifest(folder))
    assert "the model can't be loaded" in refusal()


def test_a_damaged_checkpoint(mail, tiny, tmp_path):
    def interrupt(line):
        if line.startswith("epoch"):
            raise KeyboardInterrupt

    options = {"output": tmp_path / "model", "method": "c2f", "encoder": tiny, "hidden": 8}
    with pytest.raises(KeyboardInterrupt):
        corefer.train(mail, progress=interrupt, **options)
    (checkpoint,) = (tmp_path / "model.run").iterdir()
    checkpoint.write_bytes(checkpoint.read_bytes()[:-9])
    with pytest.raises(corefer.InputError, match="the checkpoint is damaged"):
        corefer.train(mail, **options)


@pytest.mark.parametrize("failing", ["vectors", "checkpoint", "encoder"])
def test_a_full_disk(tiny, tmp_path, monkeypatch, quiet, failing):
    limits, save = resource.getrlimit(resource.RLIMIT_FSIZE), fitting.save_network

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, limits[1]))

    command = "train", "example-mail", "--method=spanbert", "--encoder", tiny, "--epochs=1"
    command += ("--hidden=8", "--max-span=2", "-o", tmp_path / "model")
    command += ("--freeze-encoder",) * (failing == "vectors")
    with monkeypatch.context() as patch:
        if failing == "encoder":
            patch.setattr(fitting, "save_network", lambda *given: fill() or save(*given))
        else:
            patch.setattr(trainer, "triangle", lambda *steps: fill() or (lambda step: 1))
        try:
            shown = run(*command, status=1).stderr
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "it can't be written (File too large)" in shown
    assert [path.name for path in tmp_path.iterdir()] == ["model.run"]
    assert ("resuming after step 3" in run(*command).stderr) == (failing == "encoder")


def test_a_model_file_that_cannot_be_read(trained, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied")

    folder = trained("c2f")
    monkeypatch.setattr(models, "_digest", refuse)
    shown = run("resolve", "example-mail", "--resolver", folder, status=2).stderr
    assert "it can't be read (Permission denied)" in shown


def test_a_dev_corpus_that_is_all_test(mail, tiny, tmp_path):
    dev = replace(mail, documents=tuple(replace(d, split="test") for d in mail.documents))
    with pytest.raises(corefer.InputError, match="--dev: it has no chains outside a test split"):
        corefer.train(mail, dev=dev, output=tmp_path / "model", method="c2f", encoder=tiny)


def test_an_encoder_that_lacks_weights(tiny, tmp_path):
    file = shutil.copytree(tiny, tmp_path / "copy") / "model.safetensors"
    weights = {name: own.clone() for name, own in load_file(file).items() if "pooler" not in name}
    save_file(weights, file)
    load_transformer(str(file.parent))
    del weights["embeddings.word_embeddings.weight"]
    save_file(weights, file)
    with pytest.warns(corefer.CoreferWarning, match=r"no weights for embeddings\.word_emb"):
        load_transformer(str(file.parent))


def test_a_full_gpu(tiny, tmp_path, monkeypatch):
    def fail(*given):
        raise torch.cuda.OutOfMemoryError

    monkeypatch.setattr(trainer, "loss_of", fail)
    command = "train", "example-mail", "--method=c2f", "--encoder", tiny, "-o", tmp_path / "model"
    assert "its memory is full" in run(*command, status=1).stderr


def test_a_run_that_is_stopped_and_changed(tiny, tmp_path, monkeypatch):
    """Its warnings come in time to stop it, and its checkpoint doesn't outlast the next run."""
    steps, loss_of = count(), trainer.loss_of

    def failing(*given):
        if next(steps) == 3:
            raise KeyboardInterrupt
        return loss_of(*given)

    monkeypatch.setattr(trainer, "loss_of", failing)
    command = "train", "example-mail", "--method=spanbert", "--freeze-encoder", "--encoder", tiny
    command += ("--hidden=8", "--epochs=2", "-o", tmp_path / "model")
    lines = run(*command, "--max-span=1", status=130).stderr.splitlines()
    assert [line.split(":")[0] for line in lines] == ["warning", "progress", "progress", "stopped"]
    assert "goes on from the checkpoint" in lines[-1]
    assert "starting anew" in run(*command, "--max-span=3").stderr
    assert [path.name for path in tmp_path.iterdir()] == ["model"]
