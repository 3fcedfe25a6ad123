import sys
from dataclasses import replace

import pytest
import samples
from support import corpus_of, marked

import corefer

pytestmark = pytest.mark.usefixtures("quiet")


def values(evaluation, *names):
    return [list(dict.fromkeys(getattr(row, name) for row in evaluation.rows)) for name in names]


def test_news_is_shown_in_every_setting():
    evaluation = corefer.evaluate("example-news")
    assert values(evaluation, "resolver", "kind", "level", "singletons") == [
        ["lemma", "lemma-clustered"],
        ["all", "event", "entity"],
        ["document", "subtopic", "topic", "corpus"],
        ["keep", "drop"],
    ]
    assert len(evaluation.rows) == 2 * 3 * 2 * (3 * 2 + 1)  # one group has no macro average
    assert all(row.scope == row.level for row in evaluation.rows)


def test_no_level_is_wider_than_the_gold_chains_reach(save):
    assert values(corefer.evaluate("example-mail"), "resolver", "kind", "level") == [
        ["lemma", "hb1", "hb2"],
        ["all"],
        ["document", "subtopic"],
    ]
    conll = save("file", samples.CONLL_2012)
    assert values(corefer.evaluate(conll), "resolver", "level") == [["lemma"], ["document"]]


@pytest.mark.parametrize("kind", ["all", "event"])
def test_a_row_is_what_resolve_and_score_give(kind):
    setting = {"level": "corpus", "singletons": "drop", "aggregate": "micro", "kind": kind}
    (row,) = corefer.evaluate("example-news", resolver="lemma", scope="subtopic", **setting).rows
    response = corefer.resolve("example-news", resolver="lemma", scope="subtopic", kind=kind)
    scores = corefer.score("example-news", response, **setting)
    assert row.scores.to_dict() == scores.to_dict() | {
        "signature": f"{scores.signature}|scope:subtopic|mentions:gold"
    }


def test_corpora_with_the_same_file_name_stay_apart(save):
    paths = [save(f"{folder}/dataset.conll", samples.UNIFIED) for folder in "ab"]
    assert values(corefer.evaluate(paths), "corpus") == [list(map(str, paths))]


def test_a_level_within_which_the_gold_has_no_link_is_left_out():
    assert values(corefer.evaluate(corpus_of("[a|1] [b|2]", "[a|1]")), "level") == [["corpus"]]


def test_a_resolver_runs_once_for_each_input_that_differs():
    calls = []

    def first_words(documents, mentions):
        calls.append(len(documents))
        return [[corefer.Mention(document.id, [0]) for document in documents]]

    corefer.evaluate("example-news", resolver=first_words, mentions="predicted")
    assert calls == [1] * 12 + [3] * 4 + [6] * 2 + [12]


def test_an_evaluation_as_a_data_frame():
    evaluation = corefer.evaluate("example-mail", resolver="hb2", by="size")
    frame = evaluation.to_frame()
    assert frame.conll_f1.tolist() == [row.scores.conll_f1 for row in evaluation.rows]
    assert frame.muc_recall.tolist() == [row.scores.muc.recall for row in evaluation.rows]
    kept = evaluation.to_frame(slices=True).query("level == 'subtopic' and singletons == 'keep'")
    spans = {mention.span for mention in corefer.read("example-mail").mentions()}
    assert kept.key_mentions.sum() == len(spans)


def test_a_data_frame_says_that_it_needs_pandas(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(corefer.CoreferError, match="pandas"):
        corefer.evaluate(corpus_of("[a|1] [a|1]")).to_frame()


def test_subtopics_that_are_the_gold_chains_are_not_shown():
    def excerpt(id, label):
        document, labelled = marked(id, f"[fire|{label}]", topic="t", subtopic=label)
        return replace(document, tokens=replace(document.tokens, places=[(3, 4)])), labelled

    corpus = corpus_of(*map(excerpt, "abcd", "1122"))
    assert values(corefer.evaluate(corpus), "level") == [["corpus"]]
    with pytest.warns(corefer.CoreferWarning, match="give the answer away"):
        corefer.evaluate(corpus, scope="subtopic")
