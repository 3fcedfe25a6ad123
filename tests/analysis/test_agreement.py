import json
from dataclasses import replace
from itertools import combinations

import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st
from running import line_with, run
from support import cells, corpus_of, marked

import corefer
from corefer import Chain, Corpus, Document, Mention
from corefer.api.agreeing import agree

STORY = "the ferry left the north pier at noon and came back to the harbour after dark"


def table(counts):
    return counts.both, counts.only_a, counts.only_b, counts.neither


def on_words(size, *chains):
    document = Document.from_sentences("d", [[f"w{n}" for n in range(size)]])
    found = ([Mention("d", (n,)) for n in sorted(chain)] for chain in chains if chain)
    return Corpus([document], [Chain(str(n), mentions) for n, mentions in enumerate(found)])


@pytest.mark.parametrize(
    ("counts", "observed", "kappa", "pabak"),
    [  # Observed agreement and kappa are scikit-learn's accuracy_score and cohen_kappa_score.
        ((20, 5, 10, 15), 0.70, 0.4, 0.4),
        ((45, 15, 25, 15), 0.60, 0.130435, 0.2),
        ((25, 35, 5, 35), 0.60, 0.259259, 0.2),
        ((40, 9, 6, 45), 0.85, 0.699519, 0.7),
        ((80, 10, 5, 5), 0.85, 0.318182, 0.7),
        ((0, 3, 4, 2), 2 / 9, -0.615385, -5 / 9),
    ],
)
def test_coefficients_on_tokens(counts, observed, kappa, pabak):
    both, only_a, only_b, _ = counts
    a = on_words(sum(counts), range(both + only_a))
    b = on_words(sum(counts), [*range(both), *range(both + only_a, both + only_a + only_b)])
    (pair,) = agree(a, b).pairs
    assert table(pair.mentions) == counts
    found = pair.mentions.observed, pair.mentions.kappa, pair.mentions.pabak
    assert found == pytest.approx((observed, kappa, pabak), abs=1e-6)


CHAINS = st.lists(st.sets(st.integers(0, 8), min_size=1), min_size=1, max_size=4)


@given(CHAINS, CHAINS)
def test_links_equal_a_listing_of_all_pairs_even_with_shared_spans(a, b):
    answers = [
        tuple(any({x, y} <= chain for chain in side) for side in (a, b))
        for x, y in combinations(set().union(*a) & set().union(*b), 2)
    ]
    forth, back = agree(on_words(9, *a), on_words(9, *b)), agree(on_words(9, *b), on_words(9, *a))
    assert table(forth.pairs[0].links) == tuple(
        map(answers.count, [(1, 1), (1, 0), (0, 1), (0, 0)])
    )
    assert (forth.links, forth.mentions) == (back.links, back.mentions)


def test_three_annotations_give_each_pair_and_the_mean():
    a, b, c = on_words(4, [0, 1], [2]), on_words(4, [0, 1, 2]), on_words(4, [0], [1])
    result = agree([a, b, c])
    assert result.annotations == ("corpus (1)", "corpus (2)", "corpus (3)")
    assert [pair.mentions.observed for pair in result.pairs] == [1, 3 / 4, 3 / 4]
    assert [pair.links.observed for pair in result.pairs] == [1 / 3, 0, 0]
    assert (result.mentions.observed, result.links.observed) == pytest.approx((5 / 6, 1 / 9))
    frame = result.to_frame()
    assert list(frame[frame.on == "links"].observed) == [1 / 3, 0, 0]


def test_what_is_undefined_is_none_and_not_zero():
    all_one = agree(on_words(2, [0, 1]), on_words(2, [0, 1]))
    assert (all_one.links.observed, all_one.links.kappa, all_one.links.pabak) == (1, None, 1)
    assert agree(on_words(2, [0]), on_words(2, [1])).links.observed is None


def test_documents_pair_by_text_and_not_by_id():
    other = "[Cy|c] sold a red kite to [her|c] neighbour last spring"
    a = corpus_of(
        marked("1", f"[Ann|a] said {STORY}"), marked("2", other), marked("3", "[Bo|b] won")
    )
    b = corpus_of(marked("1", other), marked("x", f"Breaking : [Ann|a] said {STORY} ( photo )"))
    (pair,) = agree(a, b).pairs
    assert pair.documents == (("1", "x"), ("2", "1"))
    assert (pair.coverage_a.unpaired_documents, pair.coverage_b.unpaired_documents) == (("3",), ())
    assert table(pair.mentions) == (3, 0, 0, 25)


def test_documents_left_over_on_both_sides_are_a_warning():
    with pytest.warns(corefer.CoreferWarning, match="left out: in .*d1; in .*d1"):
        agree(corpus_of("[a|a] b", "one text"), corpus_of("[a|a] b", "another"))


def test_copies_of_one_text_pair_by_id_or_with_a_warning():
    a = corpus_of(marked("x", "[a|a] b"), marked("y", "a [b|a]"))
    b = corpus_of(marked("t/y", "a [b|a]"), marked("t/x", "[a|a] b"))
    assert agree(a, b).mentions.kappa == 1
    with pytest.warns(corefer.CoreferWarning, match="paired in their order: x with d0"):
        agree(a, corpus_of("[a|a] b", "a [b|a]"))


def test_masked_words_pair_by_id_and_position():
    assert (
        agree(corpus_of("[Ann|a] saw [herself|a]"), corpus_of("[-|a] - [-|a]")).mentions.kappa == 1
    )


def test_other_tokens_are_compared_in_runs_that_are_whole_in_both():
    a = corpus_of("[Ann|a] did n't see [the well - known inn|b] , [she|a] said")
    b = corpus_of("[Ann|a] didn't see [the well-known inn|b] , [she|a] said")
    for pair in (agree(a, b).pairs[0], agree(b, a).pairs[0]):
        assert (table(pair.mentions), table(pair.links)) == ((5, 0, 0, 4), (1, 0, 0, 2))


def test_text_that_one_side_didnt_annotate_is_no_disagreement():
    a = corpus_of(marked("d", "[Ann|a] won\nShe left", annotated=[(0, 7)]))
    b = corpus_of("[Ann|a] won\n[She|a] left")
    (pair,) = agree(a, b).pairs
    assert table(pair.mentions) == (1, 0, 0, 1)
    assert (pair.coverage_b.mentions_compared, pair.coverage_b.mentions_left_out) == (1, 1)
    with pytest.raises(corefer.InputError, match="none of its mentions"):
        agree(a, corpus_of("Ann won\n[She|a] left"))


def test_heads_match_where_spans_dont():
    a = corpus_of("the old [ferry|a] sank and [it|a] stayed in [the bay|b]")
    b = corpus_of("[the old ferry|a] sank and [it|a] stayed in [the bay|b]")
    assert table(agree(a, b).pairs[0].links) == (0, 0, 0, 1)
    assert table(agree(a, b, match="head").pairs[0].links) == (1, 0, 0, 2)


def test_links_are_judged_within_the_level():
    a = corpus_of("[Ann|a] and [she|a]", "[Lee|a] won")
    b = corpus_of("[Ann|a] and [she|a]", "[Lee|b] won")
    assert table(agree(a, b).pairs[0].links) == (1, 2, 0, 0)
    assert table(agree(a, b, level="document").pairs[0].links) == (1, 0, 0, 0)
    within = replace(b, level="document")
    assert agree(a, within).level == "document"
    with pytest.raises(corefer.UsageError, match="Use --level document"):
        agree(a, within, level="corpus")


def test_chains_stand_beside_those_that_they_share_most_with():
    a = corpus_of("[Bo|x] will [play|p] and [replace|r] Cy , to [play|p] [well|w]", name="strict")
    b = corpus_of("[Bo|y] will [play|j] and [replace|j] Cy , to [play|j] well", name="loose")
    groups = [
        (g.identical, [(c.annotation, c.label, c.mentions, *c.phrases) for c in g.chains])
        for g in agree(a, b).groups
    ]
    assert groups == [
        (
            False,
            [
                ("strict", "p", 2, "play"),
                ("strict", "r", 1, "replace"),
                ("loose", "j", 3, "play", "replace"),
            ],
        ),
        (True, [("strict", "x", 1, "Bo"), ("loose", "y", 1, "Bo")]),
        (False, [("strict", "w", 1, "well")]),
    ]


def test_what_cant_be_compared_is_refused():
    a = corpus_of("[Ann|a] won")
    with pytest.raises(corefer.UsageError, match="two or more"):
        agree(a)
    with pytest.raises(corefer.InputError, match="no two of their documents are alike"):
        agree(a, corpus_of(f"[Bo|a] said {STORY}"))
    with pytest.raises(corefer.InputError, match="no mentions"):
        agree(a, corpus_of("Ann won"))
    with pytest.raises(corefer.UsageError, match="exact, head"):
        agree(a, a, match="partial")
    (document,) = a.documents
    excerpt = replace(document, tokens=replace(document.tokens, places=[(0, 0), (4, 2)]))
    with pytest.raises(corefer.InputError, match="only the words of its mentions"):
        agree(a, replace(a, documents=[excerpt]))


def test_the_command(save):
    a = save("ann/x.conll", cells("d", "(1)", "(1)", "(2)", "-", "-"))
    b = save("bo/x.conll", cells("d", "(1)", "(1)", "(1)", "(3)", "-"))
    text = run("agree", a, b).stdout
    assert f"{a} / {b}" in text
    assert line_with(text, "mentions") == ["mentions", "5", "0.800", "0.545", "0.600"]
    assert line_with(text, "links") == ["links", "3", "0.333", "0.000", "-0.333"]
    assert "w0; w1; w2" in text and "w0; " not in run("agree", a, b, "--chains", 0).stdout
    assert line_with(run("agree", a, b, a).stdout.split("\nmean")[1], "mentions")[1] == "0.867"
    assert json.loads(run("agree", a, b, "--json").stdout) == agree(a, b).to_dict()
    assert run("agree", a, b, "--table", "csv").stdout.startswith(
        "a,b,on,observed,kappa,pabak,both"
    )
    assert "| 0.800 | 0.545 |" in run("agree", a, b, "--table", "markdown").stdout
    assert "two or more" in run("agree", a, status=2).stderr


def test_ecbplus_against_its_reannotation(real, data):
    result = agree(real("ecbplus"), real("ecbplus-reannotated"))
    (pair,) = result.pairs
    # The mention table of the reannotation names each article's ECB+ file.
    named = pyarrow.parquet.read_table(data / "ecbplus-reannotated" / "all_mentions.parquet")
    assert {a for a, _ in pair.documents} == set(named["doc_id"].to_pylist())
    assert len(pair.documents) == 25
    assert pair.coverage_b.mentions_left_out > pair.coverage_b.mentions_compared
    jeffs = next(g for g in result.groups if any("Warren Jeffs" in c.phrases for c in g.chains))
    strict, loose = (set(chain.phrases) for chain in jeffs.chains)
    # As in Table 1 of Zhukova et al. (2022)
    assert {"he", "head", "leader Warren Jeffs"} <= strict - loose
    assert {"Jeffs", "polygamist sect leader Warren Jeffs"} <= strict & loose
