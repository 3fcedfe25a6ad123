import importlib.util
import runpy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, corpus_of

from corefer import Chain, Corpus, Document, Mention, UsageError
from corefer.text.head_rules import find_head
from corefer.text.heads import with_heads
from corefer.text.lexicon import STOP_WORDS, lemma_of, word_set
from corefer.text.tokens import tokenize


@pytest.mark.parametrize(
    ("phrase", "kind", "head"),
    [
        ("the old stone bridge", "entity", "bridge"),
        ("a convoy of forty lorries", "entity", "convoy"),
        ("farmers seeking help", "entity", "farmers"),
        ("the letter that she sent", "entity", "letter"),
        ("Marsh , the mayor", "entity", "Marsh"),
        ("the mayor 's office", "entity", "office"),
        ("the mayor 's", "entity", "mayor"),
        ("in the harbour", "entity", "harbour"),
        ("Prime Minister May", "entity", "May"),
        ("political and legal trouble", "entity", "trouble"),
        ("a run - of - the - mill case", "entity", "case"),
        ("more than a year of doubt", "entity", "year"),
        ("Mill Holdings Inc.", "entity", "Holdings"),
        ('" the plan "', "entity", "plan"),
        ("the road I took", "entity", "road"),
        ("those who stayed", "entity", "those"),
        ("Marsh et al. , 2020", "entity", "Marsh"),
        ("towns such as Leeds", "entity", "towns"),
        ("a bridge built in spring", "entity", "bridge"),
        ("rooms available on request", "entity", "rooms"),
        ("the vote yesterday", "entity", "vote"),
        ("the Port of Leeds 's new crane", "entity", "crane"),
        ("a heat pump ( HP ) grant", "entity", "grant"),
        ("30 to 40 boats", "entity", "boats"),
        ("12 % of voters", "entity", "%"),
        ("to close the plant", "event", "close"),
        ("has been formally charged with fraud", "event", "charged"),
        ("pleaded guilty", "event", "pleaded"),
        ("checked into", "event", "checked"),
        ("the council meeting", "event", "meeting"),
        ("?", None, "?"),
    ],
)
def test_heads_by_rule(phrase, kind, head):
    words = phrase.split()
    assert words[find_head(words, kind)] == head


TRICKY = st.sampled_from(sorted(word_set("the of 's ( ) US - to 3 those I made in has % , Bank")))


@given(st.lists(TRICKY, min_size=1), st.sampled_from(["event", "entity", None]))
def test_any_words_have_a_head_among_them(words, kind):
    assert 0 <= find_head(words, kind) < len(words)


def test_agreement_with_the_gold_syntax_of_held_out_gum(data, real):
    benchmark = runpy.run_path(str(ROOT / "benchmarks" / "head_agreement.py"))
    gum, starts = real("gum/gum-cc-by.zip"), benchmark["name_starts"](data / "gum/gum-cc-by.zip")
    results = benchmark["judged"](gum, starts)
    held_out = [right for m, right in results if gum.document(m.document).split != "train"]
    assert sum(held_out) / len(held_out) >= 0.94


def lemmas(sentence, kind):
    document = Document.from_sentences("d", [sentence.split()])
    mentions = [Mention("d", [n], kind=kind) for n in range(len(document.words))]
    return [m.lemma for m in with_heads(Corpus([document], [Chain("c", mentions)])).mentions()]


def test_names_stay_and_other_words_are_lemmatised():
    assert lemmas("Workers Pence US us memos", "entity") == ["worker", "Pence", "US", "we", "memo"]
    assert lemmas("Dies KILLED shot arrests", "event") == ["die", "kill", "shoot", "arrest"]


def test_what_the_file_says_is_kept():
    document = Document.from_sentences("d", [["big", "dogs"]])
    given = [Mention("d", (0, 1), head=0), Mention("d", (0, 1), lemma="hound")]
    found = with_heads(Corpus([document], [Chain("c", given)])).mentions()
    assert [(m.head, m.lemma) for m in found] == [(0, "big"), (1, "hound")]


def test_spacy_without_its_pipeline_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("corefer.text.heads._PIPELINE", "en_absent_sm")
    with pytest.raises(UsageError, match="spacy download en_absent_sm"):
        with_heads(corpus_of("[the dog|a]"), "spacy")


@pytest.mark.skipif(not importlib.util.find_spec("en_core_web_sm"), reason="needs en_core_web_sm")
def test_spacy_heads_come_from_the_parse():
    corpus = corpus_of("It rained .\n[The dogs of the farm|a] [were barking loudly|b] .")
    found = [(m.head, m.lemma) for m in with_heads(corpus, "spacy").mentions()]
    assert found == [(4, "dog"), (9, "bark")]


def test_the_stop_list_is_as_long_as_nltks():
    assert len(STOP_WORDS) == 179


def test_tokens_point_into_the_text():
    text = "Dam bursts\nIt didn't  hold. We ran."
    document = Document("d", text, tokens=tokenize(text))
    sentences = [[document.words[n] for n in s] for s in document.tokens.sentences]
    assert sentences == [["Dam", "bursts"], ["It", "did", "n't", "hold", "."], ["We", "ran", "."]]


def test_a_word_with_half_a_character_is_its_own_lemma():
    assert lemma_of("mills\ud800") == "mills\ud800"
