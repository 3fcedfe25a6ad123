import sys
from dataclasses import replace

import pytest
from support import corpus_of, marked

import corefer
from corefer import CoreferWarning, UsageError

ONE = {"singletons": "keep", "aggregate": "micro"}
NEWS = corpus_of("[a|1] [b|1]", "[a|1]", name="news")
OWN = """
def together(documents, mentions=None):
    return [mentions]

class Model:
    name = "tuned"
    trained_on = "NEWS"
    def resolve(self, documents, mentions=None):
        return [mentions]

def make():
    return Model()

model = Model()
number = 3
"""


def together(documents, mentions):
    return [mentions]


def values(evaluation, *names):
    return list(dict.fromkeys(tuple(getattr(r, name) for name in names) for r in evaluation.rows))


@pytest.fixture
def own(save, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.chdir(save("own_system.py", OWN).parent)
    yield
    sys.modules.pop("own_system", None)


def test_a_function_is_a_resolver():
    evaluation = corefer.evaluate(NEWS, resolver=together, level="corpus", **ONE)
    assert [(row.resolver, row.scores.conll_f1) for row in evaluation.rows] == [("together", 1)]


@pytest.mark.parametrize("source", ["own_system", "own_system.py"])
@pytest.mark.parametrize("name", ["together", "Model", "make", "model"])
def test_own_code_by_module_or_file(own, source, name):
    (row,) = corefer.evaluate(NEWS, resolver=f"{source}:{name}", level="corpus", **ONE).rows
    expected = ("together", False) if name == "together" else ("tuned", True)
    assert (row.resolver, row.trained_on, row.scores.conll_f1) == (*expected, 1)


@pytest.mark.parametrize(
    ("resolver", "message"),
    [
        ("own_system:absent", "own_system has no absent"),
        ("own_system:number", "3 is no resolver"),
        ("own_system:", "names no Python object"),
        (".own_system:make", "names no Python object"),
        ("absent.py:make", "there is no file absent.py"),
        ("absent_module:make", "No module named 'absent_module'"),
        ("json.py:make", "another module is called json"),
        (lambda documents: [], "is no resolver"),
    ],
)
def test_what_is_no_resolver_is_refused(own, save, resolver, message):
    save("json.py", OWN)
    with pytest.raises(UsageError, match=message):
        corefer.evaluate(NEWS, resolver=resolver)


def test_resolvers_of_one_name_stay_apart_and_a_repeat_runs_once():
    resolvers = ["lemma", "lemma", lambda _, m: [m], lambda _, m: [[each] for each in m]]
    evaluation = corefer.evaluate(NEWS, resolver=resolvers, level="corpus", **ONE)
    assert [row.resolver for row in evaluation.rows] == ["lemma", "<lambda>", "<lambda> (2)"]


def test_a_resolver_is_left_out_where_it_declines(quiet):
    with pytest.warns(CoreferWarning, match="left out hb2 on example-news: it reads email"):
        evaluation = corefer.evaluate(resolver="hb2")
    assert values(evaluation, "corpus") == [("example-mail",)]
    assert [(s.corpus, s.resolver) for s in evaluation.skipped] == [("example-news", "hb2")]


@pytest.mark.parametrize("match", ["exact", "partial", "head"])
def test_predictions_are_scored_as_by_score(tmp_path, quiet, match):
    path = tmp_path / "out.jsonl"
    corefer.resolve("example-news", resolver="lemma", scope="subtopic", output=path)
    evaluation = corefer.evaluate("example-news", predictions={"mine": path}, match=match, **ONE)
    rows = [row for row in evaluation.rows if row.resolver == "mine"]
    assert {(row.scope, row.mentions) for row in rows} == {("subtopic", "gold")}
    assert len(rows) == 3 * 4
    for row in rows:
        options = {"level": row.level, "kind": row.kind, "match": match}
        scores = corefer.score("example-news", path, **options)
        signature = f"{scores.signature}|scope:subtopic|mentions:gold"
        assert row.scores == replace(scores, signature=signature)


def test_predictions_of_one_kind_are_scored_on_that_kind(quiet):
    events = corefer.read("example-news", kind="event")
    evaluation = corefer.evaluate("example-news", predictions={"mine": events}, **ONE)
    assert {(r.kind, r.scores.conll_f1) for r in evaluation.rows if r.resolver == "mine"} == {
        ("event", 1)
    }
    assert "every kind but events" in evaluation.skipped[0].reason


def test_predictions_may_cover_more_than_the_split():
    key = corpus_of(marked("a", "[x|1] [y|1]", split="test"), marked("b", "[x|2]", split="dev"))
    row = corefer.evaluate(key, predictions={"mine": key}, split="test").rows[-1]
    assert (row.resolver, row.split, row.scores.conll_f1) == ("mine", "test", 1)


def test_a_folder_holds_predictions_for_each_corpus(tmp_path):
    corpora = [NEWS, replace(NEWS, name="dev.20.conll"), replace(NEWS, name="dev.30.conll")]
    with pytest.raises(UsageError, match="nothing in them is named after a corpus"):
        corefer.evaluate(corpora, predictions={"mine": tmp_path})
    corefer.write(replace(NEWS, metadata={"trained_on": ["news"]}), tmp_path / "News.jsonl")
    corefer.write(corpus_of("[a b|1]", "[a|1]"), tmp_path / "dev.20.jsonl")
    with pytest.warns(CoreferWarning, match="mine on dev.30.conll: it has no predictions"):
        evaluation = corefer.evaluate(corpora, resolver=together, predictions={"mine": tmp_path})
    assert [
        v[1:]
        for v in values(evaluation, "resolver", "corpus", "mentions", "trained_on")
        if v[0] == "mine"
    ] == [
        ("news", "gold", True),
        ("dev.20.conll", "predicted", False),
    ]
    corefer.write(NEWS, tmp_path / "news.json")
    with pytest.raises(UsageError, match=r"News\.jsonl, news\.json all fit news"):
        corefer.evaluate(corpora, predictions={"mine": tmp_path})


def test_training_on_another_edition_of_the_texts_is_marked():
    corpora = [replace(NEWS, name=name) for name in ("email-seed", "gvc", "NewsWCL50.conll")]
    declared = {"lemma": ["cerec", "newswcl50"]}
    evaluation = corefer.evaluate(corpora, resolver="lemma", trained_on=declared)
    assert [mark for _, mark in values(evaluation, "corpus", "trained_on")] == [True, False, True]
