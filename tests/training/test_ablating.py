import json
from dataclasses import replace
from itertools import permutations, product

import pytest
import torch
from running import run

import corefer
from corefer.corpus import cut
from corefer.training import ablating, trainer
from corefer.training.ablations import FEATURES, Combination
from corefer.training.encoders import Transformer


def test_all_eight_combinations_and_resuming(quiet, tiny, tmp_path, monkeypatch):
    read, taught, encode, loss_of = [], set(), Transformer._read, trainer.loss_of

    def spy(network, *given):
        taught.add(tuple(getattr(network.settings, feature) for feature in FEATURES))
        return loss_of(network, *given)

    def reading(encoder, window):
        read.append(tuple(window["ids"].tolist()))
        return encode(encoder, window)

    monkeypatch.setattr(Transformer, "_read", reading)
    monkeypatch.setattr(trainer, "loss_of", spy)
    command = "ablate", "example-mail", "--encoder", tiny, "--run-dir", tmp_path / "run"
    command += ("--seeds", 2, "--epochs", 1, "--hidden", 8, "--max-span", 3)
    result = json.loads(run(*command, "--json").stdout)
    assert taught == set(product((False, True), repeat=3))
    assert len(read) == len(set(read)) >= 3 * 2  # each thread once in each order
    assert result["threads"] == {"train": 2, "dev": 0, "test": 1}
    assert {(row["mi"], row["si"], row["rev"]) for row in result["rows"]} == taught
    assert all([own["seed"] for own in row["runs"]] == [0, 1] for row in result["rows"])
    monkeypatch.setattr(trainer, "loss_of", None)
    assert json.loads(run(*command, "--json").stdout) == result
    assert "spanbert on tiny (frozen)" in run(*command).stdout
    assert len(run(*command, "--table", "csv").stdout.splitlines()) == 1 + 16


def test_effects_and_their_intervals():
    def scores(f1):
        score = corefer.Score(f1, f1, f1)
        names = "mentions", "muc", "bcub", "ceafm", "ceafe", "blanc", "lea"
        return corefer.Scores(signature="", **dict.fromkeys(names, score))

    rows = []
    for switches in product((0, 1), repeat=3):
        mean = 0.5 + 0.005 * switches[0] + 0.04 * switches[1] - 0.02 * switches[2]
        features = tuple(name for name, is_on in zip(FEATURES, switches, strict=True) if is_on)
        rows.append(Combination(features, tuple(scores(mean + off) for off in (-0.01, 0, 0.01))))
    facts = {"method": "c2f", "encoder": "<e>", "frozen": True, "threads": (1, 1, 1)}
    ablation = corefer.Ablation(seeds=(0, 1, 2), rows=tuple(rows), **facts)
    mi, si, rev = ablation.effects
    assert "c2f on &lt;e&gt;" in ablation._repr_html_()
    assert [own.verdict for own in (mi, si, rev)] == ["within the spread", "helps", "hurts"]
    # Twelve runs on each side, a deviation of 0.01, and 2.120 from the table of t for 16 degrees.
    assert si.difference == pytest.approx(0.04)
    assert si.high - si.difference == pytest.approx(2.120 * 0.01 * (2 / 12) ** 0.5, rel=1e-3)


def test_what_cannot_be_studied(tiny):
    def refusal(*arguments):
        return run("ablate", *arguments, "--encoder", tiny, status=2).stderr

    assert "it isn't mail" in refusal("example-news")
    assert "shares a message" in refusal("example-mail", "--test", "example-mail")
    assert "out of range" in refusal("example-mail", "--seeds", 0)
    assert "--workers: 0 is too few" in refusal("example-mail", "--workers", 0)


def test_the_scored_part_is_annotated_where_it_can_be(tiny):
    *annotated, third = cut(replace(corefer.read("example-mail"), metadata={}), "subtopic")
    weak = replace(third, metadata={"labels": "model-labelled"})
    for corpora in permutations([*annotated, weak]):
        taught, (scored,) = ablating._taught_and_scored(corpora, [])
        assert scored.name != weak.name
        assert len(taught) == 2
    with pytest.warns(corefer.CoreferWarning) as caught:
        corefer.ablate(annotated, test=weak, encoder=tiny, seeds=1, epochs=1, hidden=8, max_span=2)
    assert "the scores are on 1 model-labelled thread," in str(caught[0].message)


def test_workers_change_no_score(quiet, tiny):
    command = "ablate", "example-mail", "--encoder", tiny, "--method=c2f", "--seeds=1", "--json"
    command += ("--epochs=8", "--hidden=16", "--max-span=3", "--learning-rate=0.05")
    threads = torch.get_num_threads()
    one, two = (json.loads(run(*command, "--workers", count).stdout) for count in (1, 2))
    assert one == two
    assert len({row["mean"] for row in one["rows"]}) > 4
    assert torch.get_num_threads() == threads
