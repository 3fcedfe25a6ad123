from dataclasses import replace

import pytest
from hostile import ATTACKS, hostile_corpus
from selectolax.lexbor import LexborHTMLParser
from support import corpus_of

import corefer
from corefer import Chain, Document, Mention, Message


def parsed(result):
    page = LexborHTMLParser(result._repr_html_())
    page.strip_tags(["style"])
    return page


def words(result):
    return " ".join(parsed(result).text(separator=" ").split())


def test_each_result_shows_its_figures(save, tmp_path, quiet):
    key = corpus_of("[Ann|a] saw [herself|a] and [her|a] dog", name="key")
    response = corpus_of("[Ann|a] saw [herself|a] and [her|b] dog", name="response")
    evaluation, analysis = corefer.evaluate(key, resolver="lemma"), corefer.errors(key, response)
    people = corefer.directory("example-mail")
    mailbox = save("one.eml", "From: ann@mill.example\nSubject: Hi\n\nHello there.\n")
    resolution = corefer.resolve_to_disk(key, resolver="lemma", output=tmp_path / "lemma.jsonl")
    shown = [
        (corefer.score(key, response), "MUC 50.00 100.00 66.67"),
        (corefer.compare("example-news", ["example-news"], resamples=100), "95% interval"),
        (evaluation, "phrasing diversity"),
        (evaluation.rows[0], evaluation.rows[0].scores.signature),
        (corefer.profile(key), "mentions 3"),
        (corefer.agree(key, response), "links 3 0.333"),
        (analysis, "Decomposed chains all 1"),
        (analysis.responses[0], "decomposed chain count 1"),
        (analysis.responses[0].cases[0], "herself and [her] dog"),
        (people, "tomas.eklind@larkfield.example"),
        (people.people[0], "name Tomas Eklind"),
        (corefer.threads(mailbox), "messages read 1"),
        (corefer.convert(key, output=tmp_path / "key.jsonl"), "mentions 3"),
        (resolution, "documents 1 mentions 3"),
        (resolution, "Ann Ann (1) 1 1"),
        (corefer.list_data()[0], "licence"),
    ]
    for result, expected in shown:
        assert expected in words(result)


def test_a_corpus_shows_its_largest_chains_and_its_mentions_in_brackets():
    corpus = corpus_of("[Ann|a] 's dog saw [us|a+b]")
    corpus = replace(corpus, chains=[*corpus.chains, Chain("c", [Mention("d0", (0, 1, 2))])])
    assert "1 document, 4 mentions, 3 chains" in words(corpus)
    assert "Ann (1), us (1)" in words(corpus)
    assert parsed(corpus).css_first(".text").text() == "[[Ann]1 's dog]3 saw [us]1+2"
    crowd = corpus_of(f"[you|{'+'.join(map(str, range(56)))}]")
    assert parsed(crowd).css_first(".text").text() == "[you]1 +55 more"


def test_a_message_has_its_footer_folded_and_a_long_text_is_cut():
    message = Message(body=(0, 6), footer=(6, 14), subject="Hi")
    page = parsed(Document("m", "Hello\nPrivate.", message=message))
    assert page.css_first("details:not([open]) .text").text() == "Private."
    assert "5,000 more characters are left out" in words(Document("long", "x" * 25_000))


@pytest.mark.parametrize("show", [lambda c: c, lambda c: c.documents[1], corefer.profile])
def test_hostile_text_stays_text(show):
    result = show(hostile_corpus(ATTACKS[1]))
    assert ATTACKS[1] in words(result)
    assert not parsed(result).css("script, img, [onerror], [onfocus]")
    assert b"\x1b" not in result._repr_html_().encode()
