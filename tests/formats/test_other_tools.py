"""PreCo, SciCo, and what fastcoref and Maverick write, in the shapes that their sources give."""

import json

import pytest
from support import corpus_of, wordings

import corefer
from corefer import InputError

WORDS = ["Zoë", "Marsh", "left", ".", "She", "ran", "."]
TEXT = "Zoë Marsh left. She ran."
STRINGS = [["Zoë Marsh", "She"]]
RECORDS = {
    "preco": {
        "id": "dev_00001",
        "sentences": [WORDS[:4], [" "], WORDS[4:]],
        "mention_clusters": [[[0, 0, 2], [2, 0, 1]]],
    },
    "fastcoref": {
        "text": TEXT,
        "clusters": [[[0, 9], None, [16, 19]]],
        "clusters_strings": STRINGS,
    },
    "fastcoref-words": {
        "text": WORDS,
        "clusters": [[[0, 2], [4, 5]]],
        "clusters_strings": [[["Zoë", "Marsh"], ["She"]]],
    },
    "fastcoref-training": {"text": TEXT, "tokens": WORDS, "clusters": [[[0, 1], [4, 4]]]},
    "maverick": {
        "tokens": WORDS,
        "clusters_token_offsets": [[[0, 1], [4, 4]]],
        "clusters_char_offsets": [[[0, 8], [16, 18]]],
        "clusters_token_text": STRINGS,
        "clusters_char_text": None,
    },
}
SCICO = {
    "id": 7,
    "tokens": [["We", "use", "neural", "nets", ".", "Good"], ["ANNs", "learn"]],
    "sentences": [[[0, 5], [5, 6]], [[0, 2]]],
    "mentions": [[0, 2, 3, 0], [1, 0, 0, 0]],
    "relations": [],
}


def lines(*records):
    return "\n".join(map(json.dumps, records))


@pytest.mark.parametrize("tool", RECORDS)
def test_each_tool_counts_spans_in_its_own_way(save, tool):
    corpus = corefer.read(save("out", lines(RECORDS[tool])))
    (document,) = corpus.documents
    assert (wordings(corpus), list(document.words)) == (STRINGS, WORDS)
    assert document.tokens.sentence_starts == (0, 4)


def test_a_mention_may_end_within_a_token_of_ours(save):
    record = {"text": "Leeds's mill", "clusters": [[[0, 4]]], "clusters_strings": [["Leed"]]}
    assert wordings(corefer.read(save("out", lines(record)))) == [["Leed"]]


def test_documents_without_names_pair_by_their_text(save):
    key = corpus_of(
        "[Bo|b] said [he|b] won . It rained", "[Zoë Marsh|z] left . [She|z] ran .", level="document"
    )
    other = {"text": "Bo said he won. It rained", "clusters": [[[0, 2], [8, 10]]]}
    assert corefer.score(key, save("out", lines(RECORDS["fastcoref"], other))).conll_f1 == 1
    with pytest.raises(InputError, match=r"it lacks 1 document \(d0\)"):
        corefer.score(key, save("short", lines(RECORDS["fastcoref"])))


def test_clusters_are_found_after_a_long_text(save):
    record = RECORDS["maverick"] | {"tokens": WORDS * 2000}
    assert wordings(corefer.read(save("out", lines(record)))) == STRINGS


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"text": TEXT, "clusters": [[[0, 1], [5, 6]]]}, "inside the words"),
        (RECORDS["fastcoref"] | {"text": f"Ms {TEXT}"}, "where `clusters_strings` has 'Zoë Marsh'"),
        (RECORDS["preco"] | {"mention_clusters": [[[0, 3, 5]]]}, r"\[0, 3, 5\] isn't within"),
        (SCICO | {"mentions": [[1, 0, 2, 0]]}, r"\[1, 0, 2, 0\] isn't within"),
    ],
)
def test_spans_that_dont_fit(save, record, message):
    with pytest.raises(InputError, match=message):
        corefer.read(save("out", lines(record)))


def test_scico_links_the_paragraphs_of_a_topic(save):
    key = save("dev.jsonl", lines(SCICO, SCICO | {"id": 8}))
    corpus = corefer.read(key)
    assert (corpus.level, wordings(corpus)) == ("topic", [["neural nets", "ANNs"]] * 2)
    first = corpus.documents[0]
    assert (first.id, first.topic, first.text) == ("7/0", "7", "We use neural nets .\nGood")
    apart = SCICO | {"id": 8, "pred_mentions": [[0, 2, 3, 0], [1, 0, 0, 1]]}
    response = save("out", lines(apart, SCICO | {"pred_mentions": SCICO["mentions"]}))
    assert corefer.score(key, response, singletons="drop").muc.recall == 0.5
