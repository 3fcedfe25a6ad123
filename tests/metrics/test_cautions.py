import sys

import pytest
from support import corpus_of

import corefer
from corefer import CoreferWarning, UsageError

WITH, WITHOUT = corpus_of("[a|1] [b|1] [c|2]"), corpus_of("[a|1] [b|1] c")


@pytest.mark.parametrize(
    ("pair", "side"), [((WITH, WITHOUT), "key"), ((WITHOUT, WITH), "response")]
)
def test_singletons_on_one_side_get_a_warning_unless_they_are_dropped(pair, side):
    with pytest.warns(CoreferWarning, match=f"the {side} has 1 singleton and the .* has none"):
        corefer.score(*pair)
    assert corefer.score(*pair, singletons="drop").conll_f1 == 1


def test_labels_for_the_same_mentions_get_none():
    assert corefer.score([1, 1, 2], [1, 1, 1]).muc.recall == 1


@pytest.mark.parametrize(
    ("singletons", "why", "f1"),
    [("keep", "MUC counts links", 2 / 3), ("drop", "leaves nothing", 0)],
)
def test_a_key_without_links_is_explained(singletons, why, f1):
    key = corpus_of("[a|1] [b|2]", "[c|1]")
    with pytest.warns(CoreferWarning, match=f"singleton at document level.*{why}"):
        assert corefer.score(key, key, level="document", singletons=singletons).conll_f1 == f1


def test_a_response_that_is_dropped_whole_is_explained():
    with pytest.warns(CoreferWarning, match="only singletons to drop"):
        corefer.score(WITH, corpus_of("[a|1] [b|2] c"), singletons="drop")


def test_scores_as_a_data_frame(monkeypatch):
    scores = corefer.score([1, 1, 2], [1, 1, 1])
    frame = scores.to_frame().set_index("metric")
    assert (frame.precision["muc"], frame.f1["conll"]) == (0.5, scores.conll_f1)
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(UsageError, match="pip install pandas"):
        scores.to_frame()


@pytest.mark.parametrize(
    ("level", "cause"),
    [("subtopic", "no subtopics"), ("topic", "no topics"), ("corpus", "within each document only")],
)
def test_a_level_that_the_key_cant_express_is_refused(level, cause):
    key = corpus_of("[a|1] [b|1]", "[c|2] [d|2]", level="document")
    for run in (
        lambda: corefer.score(key, key, level=level),
        lambda: corefer.evaluate(key, level=level),
    ):
        with pytest.raises(UsageError, match=f"{cause}. Use --level document"):
            run()
