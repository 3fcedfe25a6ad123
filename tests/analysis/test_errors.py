"""Small cases worked out by hand, and properties against the definitions written out slowly."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from marked_mail import encoded_threads
from support import corpus_of, marked

import corefer
from corefer import Chain, CoreferWarning, Corpus, Document, Mention

CLASSES = ("missing_reference", "missing_chain", "incorrectly_chained", "decomposed_chain")

pytestmark = pytest.mark.usefixtures("quiet")


def diagnose(key, response, **options):
    key, response = (corpus_of(*c) if isinstance(c, list) else c for c in (key, response))
    return corefer.errors(key, response, **options).responses[0]


def counts(diagnosis):
    return [diagnosis.count(error) for error in CLASSES]


def breakdown(diagnosis, error):
    found = diagnosis.to_dict()["errors"][error]
    return {name: value for name, value in found.items() if name not in ("gain", "examples")}


def texts(mentions):
    return [mention.text for mention in mentions]


def test_a_missing_reference():
    found = diagnose(["[Ann|a] said [she|a] saw [herself|a]"], ["[Ann|1] said [she|1] saw herself"])
    assert counts(found) == [1, 0, 0, 0]
    (case,) = found.cases
    assert (texts(case.mentions), case.parts) == (["herself"], ("pronoun",))
    assert (case.key_chain.label, case.response_chains[0].label) == ("a", "1")
    # MUC: recall 1/2, precision 1. B³: recall 4/9, precision 1. CEAF-e: 2·2/(3+2).
    assert found.gains["missing_reference"] == pytest.approx(1 - (2 / 3 + 8 / 13 + 4 / 5) / 3)


def test_missing_references_in_mail_by_section_and_type():
    text = "From: {Ann Lee|a}\nTo: {Bo Ray|b}\n\n{Bo|b}, {I|a} left {Acme|c}, {the firm|c}. {Ann|a}"
    key = encoded_threads([text], width=1).corpus
    typed = [
        chain.with_mentions(replace(m, type=type) for m in chain.mentions)
        for chain, type in zip(key.chains, ("PER", "PER", "ORG"), strict=True)
    ]
    key = replace(key, chains=typed)
    kept = ("Ann Lee", "Bo", "Acme")
    response = [c.with_mentions(m for m in c.mentions if key.text_of(m) in kept) for c in typed]
    assert breakdown(diagnose(key, replace(key, chains=response)), "missing_reference") == {
        "count": 4,
        "pronoun": 1,
        "header": 1,
        "other": 2,
        "other_by_type": {"ORG": 1, "PER": 1},
    }


def test_the_context_in_mail_stays_in_its_header_line_or_its_body():
    key = encoded_threads(["From: Ann\nTo: {Bo|b}\nSubject: Hi\n\nDear {Bo|b}, go"], width=1).corpus
    (case,) = diagnose(key, replace(key, chains=[])).cases
    assert [m.in_context() for m in case.mentions] == [("To: ", "Bo", ""), ("Dear ", "Bo", ", go")]


@pytest.mark.parametrize(
    ("facts", "titles"),
    [
        ([{"kind": "entity"}, {"kind": "entity"}], []),
        ([{"kind": "entity"}, {"kind": "event"}], ["entity", "event"]),
        ([{"type": "PER"}, {"type": "PER"}], ["PER"]),
    ],
)
def test_a_key_without_types_gets_no_line_that_only_repeats_another(facts, titles):
    corpus = corpus_of("[Ann|a] [Lee|a] [Ms Lee|a]")
    first, *rest = (chain := corpus.chains[0]).mentions
    typed = [first, *(replace(m, **own) for m, own in zip(rest, facts, strict=True))]
    key, response = (replace(corpus, chains=[chain.with_mentions(m)]) for m in (typed, [first]))
    assert [line.title for line in corefer.errors(key, response).lines if line.depth > 1] == titles


def test_the_country_is_no_pronoun():
    found = diagnose(["[America|a] , the [US|a] , is [us|a]"], ["[America|1] , the US , is us"])
    assert [case.parts[0] for case in found.cases] == ["other", "pronoun"]


def test_missing_chains_by_length():
    key = ["[Ann|a] told [her|a] [dog|d] : [Bo|b] , [he|b] barks"]
    found = diagnose(key, ["[Ann|1] told [her|1] dog : Bo , he barks"])
    assert counts(found) == [0, 2, 0, 0]
    assert breakdown(found, "missing_chain") == {"count": 2, "by_length": {"1": 1, "2": 1}}
    # Precision is 1. Recall is 1/2 in MUC, 2/5 in B³ and 1/3 in CEAF-e.
    assert found.gains["missing_chain"] == pytest.approx(1 - (2 / 3 + 4 / 7 + 1 / 2) / 3)


def test_incorrectly_chained_mentions():
    key = ["[Ann|a] , [Lee|a] , [Ms Lee|a] met [Bo|b] and [his|b] dog today"]
    found = diagnose(
        key, ["[Ann|1] , [Lee|1] , [Ms Lee|1] met [Bo|1] and [his|1] [dog|1] [today|2]"]
    )
    assert counts(found) == [0, 0, 4, 0]
    assert breakdown(found, "incorrectly_chained") == {
        "count": 4,
        "pronoun": 1,
        "other": 3,
        "not_in_key": 2,
    }
    assert [
        (c.mentions[0].text, c.to_dict()["key_chain"], c.to_dict()["stands_for"])
        for c in found.cases
    ] == [("Bo", "b", "a"), ("his", "b", "a"), ("dog", None, "a"), ("today", None, None)]
    assert found.scores.conll_f1 + found.gains["incorrectly_chained"] == pytest.approx(1)


def test_a_tie_goes_to_the_chain_that_starts_earlier_however_the_file_lists_them():
    key = corpus_of("[Ann|a] met [Bo|b] , [him|b] , [herself|a]")
    response = corpus_of("[Ann|1] met [Bo|1] , [him|1] , [herself|1]")
    for chains in (key.chains, key.chains[::-1]):
        found = diagnose(replace(key, chains=chains), response)
        assert [case.mentions[0].text for case in found.cases] == ["Bo", "him"]


def test_decomposed_chains_within_and_across_documents():
    key = ["[Ann|a] , [she|a] , [Bo|b] , [he|b] , [Ray|b]", "[Lee|a] , [Bo|b]"]
    found = diagnose(key, ["[Ann|1] , [she|1] , [Bo|3] , [he|4] , [Ray|5]", "[Lee|2] , [Bo|3]"])
    assert counts(found) == [0, 0, 0, 2]
    assert breakdown(found, "decomposed_chain") == {
        "count": 2,
        "within": 1,
        "across": 1,
        "pieces": 5,
    }
    assert [(c.parts, texts(c.mentions)) for c in found.cases] == [
        (("across",), ["Ann", "Lee"]),
        (("within",), ["Bo", "he", "Ray"]),
    ]
    assert found.scores.conll_f1 + found.gains["decomposed_chain"] == pytest.approx(1)


def test_chains_are_cut_at_the_level_first():
    key, response = ["[Ann|a] , [she|a]", "[Lee|a]"], ["[Ann|1] , [she|1]", "Lee"]
    assert counts(diagnose(key, response)) == [1, 0, 0, 0]
    assert counts(diagnose(key, response, level="document")) == [0, 1, 0, 0]


ALL_FOUR = "[Ann|{}] [Lee|{}] [she|{}] [her|{}] [Bo|{}] [he|{}] [Ray|{}] [Cy|{}] [Di|{}] [x|{}]"


def labelled(labels):
    """`-` is no mention."""
    document, mentions = marked("d", ALL_FOUR.format(*labels))
    return corpus_of((document, [pair for pair in mentions if pair[0] != "-"]))


@pytest.mark.parametrize(
    ("error", "fixed"),
    [
        ("missing_reference", "1121133--3"),
        ("missing_chain", "112-133443"),
        ("incorrectly_chained", "112-433---"),
        ("decomposed_chain", "111-333--3"),
    ],
)
def test_a_gain_is_what_the_scorer_gives_to_the_response_as_mended_by_hand(error, fixed):
    key, response = labelled("aaaabbbcc-"), labelled("112-133--3")
    found = diagnose(key, response)
    assert counts(found) == [1, 1, 2, 2]
    gain = corefer.score(key, labelled(fixed)).conll_f1 - corefer.score(key, response).conll_f1
    assert found.gains[error] == pytest.approx(gain)
    assert gain > 0


def test_dropped_singletons_are_no_errors_of_the_key_and_no_finds_of_the_response():
    key, response = ["[Ann|a] [she|a] [her|a] [Bo|b]"], ["[Ann|1] [she|1] [her|2] Bo"]
    assert counts(diagnose(key, response)) == [0, 1, 0, 1]
    assert counts(diagnose(key, response, singletons="drop")) == [1, 0, 0, 0]


def test_a_shared_span_under_each_policy():
    key, response = ["[Ann|a] [Bo|b] [he|b] [we|a+b]"], ["[Ann|1] [Bo|2] [he|2] [we|2]"]
    assert counts(diagnose(key, response, shared_spans="first")) == [0, 0, 1, 1]
    assert counts(diagnose(key, response, shared_spans="reference")) == [0, 0, 0, 0]
    (case,) = diagnose(key, response, shared_spans="group").cases
    assert (case.error, case.key_chain.label) == ("incorrectly_chained", "a + b")


def test_a_partial_match_keeps_both_sides_mentions():
    key = ["[the old mill|a] , [it|a] , [the dam|b]"]
    response = ["the old [mill|1] , [it|1] , the [dam|1]"]
    assert counts(diagnose(key, response)) == [1, 1, 2, 0]
    (case,) = diagnose(key, response, match="partial").cases
    assert (case.mentions[0].key.tokens, case.mentions[0].response.tokens) == ((6, 7), (7,))


def test_a_response_with_other_tokens_is_shown_in_the_keys():
    key = corpus_of("[Ann|a] ca n't sell [her|a] old mill today")
    (case,) = diagnose(key, ["[Ann|1] can't sell [her|1] [old mill|1] today"]).cases
    (mention,) = case.mentions
    assert (mention.document, mention.response.tokens) == (key.documents[0], (5, 6))
    assert mention.in_context(2) == ("sell her ", "old mill", " today")


def test_words_come_from_the_response_where_the_key_masks_them():
    key = ["[_|a] _ [_|a] _ _"]
    (case,) = diagnose(key, ["[Ann|1] said she was late"]).cases
    assert (case.mentions[0].text, case.parts) == ("she", ("pronoun",))
    with pytest.warns(CoreferWarning, match="masked, so no mention counts as a pronoun"):
        diagnose(key, ["[_|1] _ _ _ _"])


def test_examples_come_from_each_chain_in_turn_and_the_worst_first():
    key = ["[Bo|b] [he|b] [Ann|a] [she|a] [her|a]"]
    found = diagnose(key, ["[Bo|1] he [Ann|2] she her"])
    assert [c.mentions[0].text for c in found.examples("missing_reference")] == ["she", "he", "her"]


WORDS = ["I", "Ann", "we", "mill", "it"]
DOCUMENTS = [Document.from_sentences(f"d{n}", [WORDS], subtopic=str(n // 2)) for n in range(3)]
SPANS = [(d.id, tokens) for d in DOCUMENTS for tokens in ((0,), (1,), (1, 2), (3,), (3, 4))]
LINK = [SPANS[0], SPANS[1]]


def as_corpus(chains):
    mentions = [[Mention(*span, head=span[1][0]) for span in chain] for chain in chains]
    return Corpus(DOCUMENTS, [Chain(str(n), own) for n, own in enumerate(mentions)])


chains = st.lists(st.lists(st.sampled_from(SPANS[2:]), min_size=1, max_size=5), max_size=6)
partitions = st.dictionaries(st.sampled_from(SPANS), st.integers(0, 4), min_size=1).map(
    lambda labels: [[s for s in labels if labels[s] == chain] for chain in set(labels.values())]
)


def options(*policies):
    return st.fixed_dictionaries(
        {
            "level": st.sampled_from(["document", "subtopic", "corpus"]),
            "aggregate": st.sampled_from(["micro", "macro"]),
            "singletons": st.sampled_from(["keep", "drop"]),
            "match": st.sampled_from(["exact", "partial", "head"]),
            "shared_spans": st.sampled_from(policies),
        }
    )


@settings(max_examples=70)
@given(chains, options("first", "group", "reference"))
def test_a_perfect_response_has_no_errors_even_with_shared_spans(key, options):
    key = as_corpus([LINK, *key])
    found = diagnose(key, key, **options)
    assert found.cases == ()
    assert set(found.gains.values()) == {0}


@settings(max_examples=70)
@given(chains, chains, options("first", "group"))
def test_fixing_all_classes_gives_an_f1_of_one(key, response, options):
    key, response = as_corpus([LINK, *key]), as_corpus(response)
    found = diagnose(key, response, **options)
    assert found.scores == corefer.score(key, response, **options)
    assert found.all_fixed_f1 == pytest.approx(1)
    assert bool(found.cases) == (found.scores.conll_f1 < 1 - 1e-9)


@settings(max_examples=30)
@given(chains, chains, options("reference"))
def test_under_the_reference_policy_the_score_is_the_scorers(key, response, options):
    key, response = as_corpus([LINK, *key]), as_corpus(response)
    found = diagnose(key, response, **options)
    assert (
        found.to_dict()["metrics"] == corefer.score(key, response, **options).to_dict()["metrics"]
    )


@settings(max_examples=70)
@given(partitions, partitions)
def test_the_counts_follow_the_definitions(key, response):
    found = diagnose(as_corpus(key), as_corpus(response))
    key = sorted(map(set, key), key=lambda chain: min((d, tokens[0]) for d, tokens in chain))
    response = list(map(set, response))
    given = set().union(*response)
    pieces = [sum(bool(k & r) for r in response) for k in key]
    assert counts(found) == [
        sum(len(k - given) for k in key if k & given),
        pieces.count(0),
        sum(len(r - max(key, key=lambda k: len(k & r))) for r in response),
        sum(count > 1 for count in pieces),
    ]
    assert breakdown(found, "decomposed_chain")["pieces"] == sum(n for n in pieces if n > 1)


def test_each_breakdown_adds_up_on_real_threads(real):
    key = real("cerec/dev.20.conll")
    chains = corefer.resolve(key, resolver="hb2", mentions="gold").chains
    thinned = [c.with_mentions(c.mentions[::2]) for c in chains if len(c) > 1]
    analysis = corefer.errors(key, replace(key, chains=thinned))
    (found,) = analysis.responses
    totals = Counter()
    for line in analysis.lines:
        if line.part not in ("not_in_key", "pieces"):
            totals[line.error, line.depth] += found.count(line)
    assert all(totals[error, 0] == totals[error, 1] > 0 for error in CLASSES)
    missing = breakdown(found, "missing_reference")
    assert sum(missing["other_by_type"].values()) == missing["other"]
    assert found.all_fixed_f1 == pytest.approx(1)
