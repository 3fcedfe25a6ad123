from pathlib import Path

import numpy as np
import pytest
import samples
from hypothesis import given
from hypothesis import strategies as st

import corefer
from corefer import (
    Chain,
    Corpus,
    Document,
    InputError,
    Mention,
    Message,
    Participant,
    Source,
    Tokens,
)

VERSION_1 = Path(__file__).parent / "version-1.jsonl"
"""A stored file that uses every field. Never change it: every release must read it whole."""

SAMPLE = Corpus(
    [
        Document(
            "a",
            "From: Ann\nTo: b@mill.example\nI took it over.\nPrivate",
            topic="inbox",
            subtopic="t",
            split="dev",
            metadata={"flags": [1]},
            source=Source(file="in.mbox", range=(5, 90), block="t", position=4),
            message=Message(
                header=(0, 28),
                body=(29, 44),
                footer=(45, 52),
                sender=Participant(role="from", name="Ann", ranges=[(6, 9)]),
                recipients=[Participant(role="to", address="b@mill.example")],
                date="1 May",
                subject="Mill",
                speaker="Ann",
                gaps=[(36, 38)],
                attachments=["deed.pdf"],
            ),
            annotated=[(29, 44)],
            tokens=Tokens((29, 31, 36, 39), (30, 35, 38, 43), (0,)),
        ),
        Document("b", "takeover", tokens=Tokens((0,), (8,), (0,), places=[(3, 7)])),
        Document("c", "Not tokenised."),
    ],
    [
        Chain(
            "deal",
            [
                Mention(
                    "a", (1, 3), head=1, lemma="take", kind="event", type="ACTION", confidence=0.5
                ),
                Mention("b", (0,)),
            ],
            name="the takeover",
            addresses=["deal@mill.example"],
        )
    ],
    name="sample",
    level="subtopic",
    metadata={"fiction": True},
)


def round_trip(corpus, folder):
    corefer.write(corpus, folder / "out")
    return corefer.read(folder / "out")


def test_version_1_is_read_whole():
    assert corefer.read(VERSION_1) == SAMPLE


def test_the_writer_gives_version_1(tmp_path):
    corefer.write(SAMPLE, tmp_path / "out")
    assert (tmp_path / "out").read_text() == VERSION_1.read_text()


@pytest.mark.parametrize("dialect", samples.ALL)
def test_every_dialect_survives(save, tmp_path, dialect):
    corpus = corefer.read(save("file", samples.ALL[dialect]))
    assert round_trip(corpus, tmp_path) == corpus


@given(st.lists(st.lists(st.text(), min_size=1), min_size=1), st.text(), st.data())
def test_any_text_survives(tmp_path_factory, sentences, name, data):
    document = Document.from_sentences(name, sentences, annotated=(), metadata={name: name})
    positions = data.draw(st.sets(st.sampled_from(range(len(document.words))), min_size=1))
    corpus = Corpus([document], [Chain(name, [Mention(name, sorted(positions))])], name=name)
    assert round_trip(corpus, tmp_path_factory.getbasetemp()) == corpus


def test_numpy_numbers_are_stored_as_numbers(tmp_path):
    mention = Mention("b", np.array([0]), confidence=np.float32(0.25))
    corpus = Corpus(SAMPLE.documents, [Chain("c", [mention])])
    assert round_trip(corpus, tmp_path) == corpus


def test_a_failed_write_leaves_the_earlier_file(save):
    path = save("out", earlier := '{"format":"corefer"}')
    with pytest.raises(InputError, match="document d: it can't be stored as JSON"):
        corefer.write(Corpus([Document("d", "", metadata={"x": object()})]), path)
    assert [(p.name, p.read_text()) for p in path.parent.iterdir()] == [("out", earlier)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version":1', '"version":99,"new":0', "format version 99.* Upgrade corefer"),
        ('"chains":1', '"chains":2', "announces 2 chains, but it has 1"),
        ('"Not tokenised."}', '"Not tok', "line 4: the JSON is broken"),
        ('"topic"', '"topik"', "line 2: object contains unknown field `topik`"),
        ('"tokens":[1,3]', '"tokens":[3,1]', "line 5, a mention in a: .* not token positions"),
        ('"tokens":[0]', '"tokens":[9]', r"file \(sample, chain deal\): a mention ends at token 9"),
    ],
)
def test_broken_files(save, old, new, message):
    with pytest.raises(InputError, match=message):
        corefer.read(save("file", VERSION_1.read_text().replace(old, new)))
