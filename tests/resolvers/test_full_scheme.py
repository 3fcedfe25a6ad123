"""The shipped network on ordinary text. The texts are fiction, and it was trained on none."""

import json

import pytest
from accuracy import is_met

import corefer
from corefer.datasets.fiction import FICTION, load_fiction
from corefer.model import decoding
from corefer.resolvers.neural import default_resolver
from corefer.resolvers.options import ModelOptions
from corefer.text.tokens import with_tokens


def chains_of(*texts, **options):
    corpus = corefer.resolve(list(texts), workers=1, **options)
    return [[corpus.text_of(mention) for mention in chain.mentions] for chain in corpus.chains]


@pytest.mark.parametrize(
    ("text", "chains"),
    [
        ("Peter wrote to Susan, but she never answered him.", [["Peter", "him"], ["Susan", "she"]]),
        (
            "Tarnwell Ltd lost money last year. The firm blames its suppliers.",
            [["Tarnwell Ltd", "The firm", "its"]],
        ),
        ("Joan and Paul married in June. They live in Hull.", [["Joan and Paul", "They"]]),
        (
            "The old bridge over the river fell on Monday. It will be rebuilt.",
            [["The old bridge over the river", "It"]],
        ),
    ],
)
def test_whole_phrases_are_linked(text, chains):
    assert [chain for chain in chains_of(text) if len(chain) > 1] == chains


def test_a_group_is_not_named_after_its_first_member():
    text = "Norway, Chile and Kenya signed the treaty. They met in May, and Norway paid."
    document = with_tokens(corefer.Document("d", text))
    in_memory = default_resolver(ModelOptions()).resolve([document])
    for chains in (corefer.resolve([text], workers=1).chains, in_memory):
        names = [chain.name for chain in chains if len(chain.mentions) > 1]
        assert sorted(names) == ["Norway", "Norway, Chile and Kenya"]
        assert all(mention.head is not None for chain in chains for mention in chain.mentions)


def test_every_referring_phrase_is_a_mention_and_events_are_their_words():
    corpus = corefer.resolve(["A storm damaged the roof of the old school on Friday."])
    assert [(corpus.text_of(m), m.type) for m in corpus.mentions()] == [
        ("storm", "EVENT"),
        ("damaged", "EVENT"),
        ("the roof of the old school", "OTHER"),
        ("the old school", "LOC"),
        ("Friday", "TIME"),
    ]


def test_two_names_never_join_through_a_surname_or_a_description():
    texts = [
        f"{first} Quill won the marathon in Eastmere. Quill, the champion, thanked {their} coach."
        for first, their in (("Tobin", "his"), ("Marisol", "her"), ("Tobin", "his"))
    ]
    people = [set(chain) for chain in chains_of(*texts) if "Quill" in chain]
    assert sorted(sorted(n for n in names if n.endswith(" Quill")) for names in people) == [
        ["Marisol Quill"],
        ["Tobin Quill"],
    ]


def test_a_chain_carries_across_windows_and_beyond_the_reach(monkeypatch):
    monkeypatch.setattr(decoding, "_BLOCK", 32)
    monkeypatch.setattr(decoding, "_REACH", 32)
    filler = " ".join(f"Lot {n} of the catalogue fetched {n + 7} pounds." for n in range(150))
    text = f"Odile Farrant opened the sale. {filler} Farrant said she was pleased."
    corpus = corefer.resolve([text])
    (chain,) = (chain for chain in corpus.chains if chain.name == "Odile Farrant")
    assert list(map(corpus.text_of, chain.mentions))[-2:] == ["Farrant", "she"]


def test_a_corpus_that_is_annotated_across_documents_keeps_strict(quiet):
    def spans(**options):
        result = corefer.resolve("example-news", mentions="predicted", workers=1, **options)
        return {mention.span for mention in result.mentions()}

    assert spans() == spans(scheme="strict") != spans(scheme="full")


def test_four_in_five_of_the_cases_that_once_failed(data):
    lines = (data.parent / "cases" / "text.jsonl").read_text().splitlines()
    assert sum(is_met(json.loads(line)) for line in lines) >= 0.8 * len(lines)


@pytest.mark.parametrize("name", FICTION)
def test_the_invented_training_texts_are_whole_and_say_what_they_are(name):
    fiction = load_fiction(name)
    assert fiction.metadata == {"fiction": True, "labels": "model-labelled"}
    assert len(fiction.documents) > 30
    assert not any(set("{|}") & set(document.text) for document in fiction.documents)
