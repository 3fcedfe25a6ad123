"""Figures that mean different things look different, and those that mean nothing aren't given."""

from dataclasses import replace

import pytest
from support import corpus_of, marked

import corefer
from corefer import CoreferWarning, Mention, UsageError


def together(documents, mentions):
    return [mentions or [Mention(d.id, (n,)) for d in documents for n in range(len(d.words))]]


@pytest.mark.parametrize("shape", [{"summary": True}, {"summary": False}, {"paper": True}])
def test_scope_and_mentions_show_in_signatures_and_in_the_cells_of_tables(shape):
    key, found = corpus_of("[a|1] [b|1]", "[c|2] [d|2]"), set()
    for options in ({}, {"scope": "corpus"}, {"mentions": "predicted"}):
        result = corefer.evaluate(key, resolver=together, level="document", **options)
        lines = corefer.tabulate(result, "latex", **shape).splitlines()
        found |= {result.rows[0].scores.signature, "".join(x for x in lines if x[:1] != "%")}
    assert len(found) == 6


@pytest.mark.parametrize("word", ["___", "WORD", "36_1ecb_{}"])
def test_masked_words_are_not_resolved_or_profiled(word, quiet):
    key = corpus_of(" ".join(f"[{word.format(n)}|{n // 2}]" for n in range(6)))
    for function in (corefer.evaluate, corefer.resolve):
        with pytest.raises(UsageError, match="masks its words"):
            function(key, resolver="lemma")
    with pytest.warns(CoreferWarning, match="masks its words"):
        result = corefer.evaluate(key, predictions={"mine": key})
    assert {row.resolver for row in result.rows} == {"mine"}
    diversity = result.profiles[0].with_singletons
    assert (diversity.chain_size, diversity.lemma_baseline_f1) == (2, None)


def test_the_lemma_baseline_isnt_given_subtopics_that_are_the_gold_chains():
    key = corpus_of(*(marked(f"d{n}", f"[fire|{n // 2}]", subtopic=str(n // 2)) for n in range(20)))
    # One chain for ten pairs: MUC 20/29, B³ 2/11, CEAF-e 4/121.
    expected = (20 / 29 + 2 / 11 + 4 / 121) / 3
    assert corefer.profile(key).with_singletons.lemma_baseline_f1 == pytest.approx(expected)


@pytest.mark.parametrize(("word", "level"), [("Ann", "topic"), ("fire", "corpus")])
def test_errors_are_by_topic_where_nobody_linked_namesakes_across_topics(word, level):
    key = corpus_of(*(marked(t, f"[{word}|{t}] and [{word}|{t}]", topic=t) for t in "ab"))
    (analysis,) = corefer.evaluate(key, resolver="lemma").errors
    response = corefer.resolve(key, resolver="lemma")
    assert analysis.settings.level == corefer.errors(key, response).settings.level == level
    assert corefer.errors(key, response, level="corpus").responses[0].cases
    linked = replace(key, chains=response.chains)
    assert corefer.errors(linked, response).settings.level == "corpus"


def test_newswcl50_was_annotated_by_topic(real, quiet):
    from corefer.analysis.annotation import annotated_level

    assert annotated_level(real("newswcl50/NewsWCL50.conll")) == "topic"
