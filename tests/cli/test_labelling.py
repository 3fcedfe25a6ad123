"""The loop of docs/training.md: label threads, correct the least certain, and train on both."""

import re
from dataclasses import replace

from running import run

import corefer
from corefer.corpus import cut
from corefer.resolvers.certainty import certainty
from corefer.training.mail import train_mail_linker


def test_labelled_threads_are_reviewed_corrected_and_trained_on(quiet, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(train_mail_linker.__kwdefaults__, "members", 1)  # an eighth of the work
    corefer.write(replace(corefer.read("example-mail"), chains=()), "threads.jsonl")
    options = ["resolve", "threads.jsonl", "--format-out", "cerec"]
    run(*options, "-o", "labelled.conll", "--review", 1)

    labelled, resolved = corefer.read("labelled.conll"), corefer.resolve("threads.jsonl")
    assert labelled.metadata == {
        "labels": "model-labelled",
        "resolver": "default",
        "model": resolved.metadata["model"],
    }
    threads = cut(resolved, "subtopic")
    assert len(labelled.chains) == sum(len(thread.chains) for thread in threads)
    assert {"PER", "ORG"} <= {m.type for m in labelled.mentions()} <= {"PER", "ORG", "LOC", "DIG"}
    review = tmp_path / "labelled.review.conll"
    (doubted,) = cut(corefer.read(review), "subtopic")
    assert len(threads) > 1
    assert doubted.documents[0].subtopic == min(threads, key=certainty).documents[0].subtopic

    # One mention moves to a chain of its own, in a spreadsheet that pads rows and saves UTF-16.
    text = review.read_text().replace("model-labelled", "corrected")
    text = re.sub(r"(?m)^(I\t.*\t)\(\d+\)$", r"\1(999)", text, count=1)
    review.write_bytes(text.replace("\n", "\t\t\r\n").encode("utf-16"))
    corrected = corefer.read(review)
    assert corrected.metadata["labels"] == "corrected"
    assert len(corrected.chains) == len(doubted.chains) + 1

    told = run(
        "train", "labelled.conll", review, "--epochs=2", "--freeze-encoder", "-o", "my-model"
    ).stderr
    assert "left out 1 model-labelled thread" in " ".join(told.split())
    run(*options, "--resolver", "my-model", "-o", "relabelled.conll")
    again = corefer.read("relabelled.conll")
    assert again.metadata["resolver"] == "my-model"
    assert again.metadata["model"] != labelled.metadata["model"]
    assert corefer.score(labelled, again).mentions.f1 > 0.6
