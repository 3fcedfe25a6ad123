from dataclasses import replace

import pytest
from correspondence import OWNER, email, linked, mailbox, people

import corefer
from corefer.directory import link_threads

ANN = "{Ann Quill|a} <aq@mill.example>"
BO = "{Bo Roth|b} <bo@mill.example>"


def test_chains_merge_and_get_a_name_and_addresses():
    corpus = mailbox(
        email(ANN, body="{I|a} agree."),
        email(OWNER, "{Quill, Ann|x}", "{Ann|x}, can {you|x} come?"),
        email(OWNER, "bo@mill.example", "Ask {Ann Quill|y}. {She|y} knows."),
    )
    (chain,) = link_threads(corpus.documents, corpus.chains)
    assert (chain.name, chain.addresses, len(chain)) == ("Ann Quill", ("aq@mill.example",), 7)


def test_a_first_name_or_surname_in_a_body_stays_in_its_thread():
    corpus = mailbox(email(ANN), *[email(OWNER, BO, "Ask {Ann|x} or {Mr. Quill|y}.")] * 2)
    assert [len(words) for _, words in linked(corpus)] == [1, 2, 1, 1, 1, 1]


def test_a_plural_stays_in_each_chain_and_joins_none():
    corpus = mailbox(email(ANN, BO, "{We|a+b} agree."), email(BO, ANN))
    assert linked(corpus) == [
        ("Ann Quill", ["Ann Quill", "We", "Ann Quill"]),
        ("Bo Roth", ["Bo Roth", "We", "Bo Roth"]),
    ]


def test_a_span_comes_once_when_its_two_chains_merge():
    corpus = mailbox(email(ANN, "{aq@mill.example|b}", "{We|a+b} agree."))
    assert linked(corpus) == [("Ann Quill", ["Ann Quill", "aq@mill.example", "We"])]


def test_a_chain_that_joins_two_people_is_taken_apart():
    corpus = mailbox(email(ANN, BO.replace("|b", "|a"), "{Bo|a}, {I|a} thank {you|a}."), email(BO))
    assert linked(corpus) == [
        ("Ann Quill", ["Ann Quill", "I"]),
        ("Bo Roth", ["Bo Roth", "Bo", "you", "Bo Roth"]),
    ]


def test_one_wrong_chain_does_not_merge_two_addresses_elsewhere():
    corpus = mailbox(email(ANN, "{x7@forge.example|a}"), email("{x7@forge.example|x}"))
    assert [words for _, words in linked(corpus)][-1] == ["x7@forge.example"]


def test_parts_of_a_header_entry_that_are_not_the_person():
    sender = "{Ann Quill|a} / {HOU|h:LOC} / {Mill|m:ORG}"
    corpus = mailbox(email(sender), email(sender))
    assert linked(corpus) == [
        ("Ann Quill", ["Ann Quill"] * 2),
        ("HOU", ["HOU"]),
        ("Mill", ["Mill"] * 2),
        ("HOU", ["HOU"]),
    ]


def test_a_mention_of_a_whole_list_is_no_single_person():
    corpus = mailbox(email(OWNER, "{aq@mill.example, bo@mill.example|l}"), email(ANN))
    assert len(linked(corpus)) == 2


@pytest.mark.parametrize(
    ("one", "other", "chains"),
    [
        ("{Mill Corp.|a:ORG}", "{MILL|a:ORG}", 1),
        ("{the Loom Guild|a:ORG}", "{Loom Guild, Inc.|a:ORG}", 1),
        ("{North Loom Guild|a:ORG} or {NLG|a:ORG}", "{NLG|a:ORG}", 1),
        ("{Mill|a:ORG}", "{Mill Energy|a:ORG}", 2),
        ("{the Company|a:ORG}", "{the Company|a:ORG}", 2),
        ("{Legal|a:ORG}", "{Legal|a:ORG}", 2),
        ("{Leeds|a:LOC}", "{Leeds|a:LOC}", 2),
        ("{Carl Tarn|a}", "{Tarn, Carl|a}", 1),
        ("{Carl Tarn|a}", "{Carl Yew|a}", 2),
        ("{Carl Tarn|a}", "{Mill CEO Carl Tarn|a}", 1),
        ("{Carl Tarn|a}", "{Carl Tarn, Mill Daily|a}", 1),
        ("{Carl Tarn|a}", "{Carl Tarn, Jane Yew|a}", 2),
        ("{Carl van Tarn|a}", "{van Tarn, Carl|a}", 1),
        ("{MG&E|a:ORG}", "{MGE|a:ORG}", 2),
        ("{MG&E|a:ORG}", "{MG & E Corp.|a:ORG}", 1),
        ("{Tarn & Yew|a:ORG}", "{Tarn and Yew|a:ORG}", 1),
        ("{Vice President|a}", "{Vice President|a}", 2),
        ("{Carl Tarn|a:}", "{Carl Tarn|a:}", 1),
        ("{Mill|a:}", "{Mill Inc.|a:}", 1),
        ("{Annual Plan|a:}", "{Annual Plan|a:}", 2),
    ],
)
def test_names_in_bodies(one, other, chains):
    emails = (email("aq@mill.example", body=f"See {body} now") for body in (one, other))
    assert len(linked(mailbox(*emails))) == chains


def test_an_organisation_gets_its_domain_unless_anybody_can_have_an_address_there():
    corpus = mailbox(email("a@mail.mill.example", "b@gmail.com", "{Mill|a:ORG} or {Gmail|b:ORG}"))
    chains = link_threads(corpus.documents, corpus.chains)
    assert [(c.name, c.addresses) for c in chains] == [("Mill", ("mill.example",)), ("Gmail", ())]


@pytest.mark.parametrize(
    ("wording", "name"),
    [
        ("Mill's Carl Tarn", "Carl Tarn"),
        ("Mill Europe CFO Carl Tarn", "Carl Tarn"),
        ("Carl Tarn, Mill Daily Newswires", "Carl Tarn"),
        ("Carl Tarn, Jr.", "Carl Tarn, Jr."),
    ],
)
def test_a_post_or_an_employer_is_no_part_of_a_name(wording, name):
    assert people(mailbox(email(OWNER, body=f"Ask {{{wording}|a}} now"))) == [(name,)]


def test_a_body_that_lost_its_accents_names_the_person_of_the_header():
    emails = email("Zoë Rüth <z@mill.example>"), email(OWNER, body="{Zo? R?th|a} and {Ren?e|b}")
    assert people(mailbox(*emails, emails[1])) == [("Zoë Rüth", "z@mill.example")]


def test_nothing_to_link():
    assert link_threads([], []) == []


@pytest.mark.parametrize("name", ["cerec/dev.20.conll", "email-seed/train"])
def test_gold_chains_within_threads_survive(real, quiet, name):
    gold = real(name)
    result = replace(gold, chains=link_threads(gold.documents, gold.chains))
    assert len(result.chains) < len(gold.chains)
    assert {m.span for m in result.mentions()} == {m.span for m in gold.mentions()}
    assert corefer.score(gold, result, level="subtopic").to_dict()["metrics"]["conll"]["f1"] > 0.98
