"""The directory states only what it has evidence for."""

from pathlib import Path

import pytest
from correspondence import OWNER, email, linked, mailbox, people

import corefer
from corefer.directory import directory_of


def listed(*bodies, sender=OWNER):
    """The entries of all who are in no header."""
    found = directory_of(mailbox(*(email(sender, body=body) for body in bodies)))
    return {e.name: e for e in found if e.mentions}


def test_headers_that_mislead():
    found = corefer.directory(corefer.threads(Path(__file__).with_name("people.mbox")).corpus)
    senders = sorted((e.name, *e.addresses) for e in found.people if e.sent)
    assert senders == [
        ("Ann Lee",),
        ("Ann Quill",),
        ("Bo Diaz", "bo@forge.example"),
        ("Cy Roth", "cy@forge.example"),
        ("Eva Moss", "eva@loom.example"),
        ("Ida Wren", "ida@loom.example"),
        ("John Smith", "js88@cablenorth.example"),
        ("John Smith", "smithy@cablenorth.example"),
        ("Lars Andersson", "la88.no.such.user@gmail.com"),
        ("Lars Andersson", "lars@dye.example"),
        ("Mary Jones",),
        ("Mary Jones", "mary.jones@dye.example"),
        ("Zoe Nye", "desk@other.example"),
    ]
    assert not found.organisations


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann Lee <tracker@mill.example>", "Ann Quill <tracker@mill.example>"),
        ("Ann <crew@mill.example>", "Bob <crew@mill.example>"),
        ("Orla Tarn <ot5@cable.example>", "Orla Tarn <orla.tarn@cable.example>"),
        ("Orla Tarn <ot5@gmail.com>", "Orla Tarn <orla@dye.example>"),
        ("Orla Tarn <noreply@hub.example>", "Orla Tarn <orla@dye.example>"),
        ("Orla Tarn <noreply@hub.example>", "Orla Tarn <noreply@shop.example>"),
    ],
)
def test_strangers_stay_two(one, other):
    found = directory_of(mailbox(email(one, "gus@a.example"), email(other, "hal@b.example")))
    assert [entry.sent for entry in found.people if entry.sent] == [1, 1]


@pytest.mark.parametrize(
    ("field", "sender"),
    [
        ('"Bo Diaz on behalf of Cy Roth" <x7@forge.example>', ("Bo Diaz", "x7@forge.example")),
        ("Bo Diaz on behalf of Cy Roth <bdiaz@forge.example>", ("Bo Diaz", "bdiaz@forge.example")),
        ('"Bo Diaz on behalf of Cy Roth" <cy@forge.example>', ("Cy Roth", "cy@forge.example")),
        ("Bo Diaz on behalf of Cy Roth <x7@forge.example>", ("Cy Roth", "x7@forge.example")),
        ("Bo Diaz <bo@forge.example> On Behalf Of Cy Roth", ("Cy Roth",)),
    ],
)
def test_a_delegates_address_is_not_the_principals(field, sender):
    assert people(mailbox(email(field))) == [sender]


@pytest.mark.parametrize(
    ("body", "type"),
    [
        ("We asked {Carl Dorvald} about it.", "PER"),
        ("We asked the auditors at {Carl Dorvald} about it.", "ORG"),
        ("We asked {Carl Dorvald} & Co. about it.", "ORG"),
        ("We asked {Carl Dorvald}. A Carl Dorvald analyst came.", "ORG"),
        ("We had dinner at {Carl Dorvald}'s house.", "PER"),
        ("We had a look at {Carl Dorvald} and liked {him}.", "PER"),
    ],
)
def test_a_firm_that_is_named_after_a_person(body, type):
    assert listed(body.replace("}", "|a}"))["Carl Dorvald"].type == type


@pytest.mark.parametrize(
    "body",
    [
        "They will dig up {Willow Lane|a} in May.",
        "We moved to 12 {Carl Street|a} last year.",
        "{Senior Account Manager|a}",
        "We need a new {Technical Project Manager|a:ORG} for this.",
        "{FRONT PAGE|a:ORG}\nNothing happened.",
        "{Quarterly Results|a:ORG}\nNothing happened.",
        "Bo Roth, Sales, {Leeds\nCarl Dorvald|a}, Legal",
        "{Leeds\tCarl Dorvald|a}",
        "Please {RSVP|a:ORG} by noon.",
    ],
)
def test_nobody(body):
    assert not listed(body, body)


@pytest.mark.parametrize(
    ("sender", "body", "domains"),
    [
        ("x@texas.example", "We wrote to the {Texas Utility Commission|a:ORG} today.", ()),
        ("x@texas.example", "Bo\n{Texas Utility Commission|a:ORG}\n", ()),
        ("x@dorvald.example", "We wrote to {Dorvald Mining Inc.|a:ORG} today.", ()),
        ("x@dorvald.example", "Bo\n{Dorvald Mining Inc.|a:ORG}\n", ("dorvald.example",)),
        ("x@dorvald.example", "We wrote to {Dorvald Inc.|a:ORG} today.", ("dorvald.example",)),
    ],
)
def test_a_domain_needs_evidence(sender, body, domains):
    (entry,) = listed(body, sender=sender).values()
    assert entry.addresses == domains


def test_an_acronyms_mentions_count_for_its_entry():
    found = listed(
        "The {Dorvald Loom Guild|a:ORG} ({DLG|b:ORG}) met.",
        "{Mill Corp.|a:ORG} sued, and {DLG|a:ORG} lost.",
    )
    assert {name: (e.name_forms, e.mentions, e.threads) for name, e in found.items()} == {
        "Dorvald Loom Guild": (("DLG", "Dorvald Loom Guild"), 3, 2),
        "Mill Corp.": (("Mill Corp.",), 1, 1),
    }


@pytest.mark.parametrize(
    ("body", "chains"),
    [
        ("{Carl Dorvald|a} met {Jane Dorvald|a}.", 2),
        ("{Carl Dorvald|a} speaks for {Mill Corp.|a:ORG} now.", 2),
        ("{Carl Dorvald|a} is spelled {Carl Dorwald|a} there.", 1),
    ],
)
def test_a_chain_with_two_names(body, chains):
    assert len(linked(mailbox(email(OWNER, body=body)))) == chains


def test_an_entry_lists_the_threads_that_it_counts():
    mail = mailbox(
        email("a@mail.mill.example"), email(OWNER, body="{Mill Corp.|m:ORG}"), email(OWNER)
    )
    (mill,) = directory_of(mail).organisations
    assert (mill.threads, mill.thread_starts) == (2, ("d0", "d1"))


@pytest.mark.parametrize(
    ("name", "is_listed"),
    [
        ("Dorvex", True),
        ("DORVAQ", True),
        ("Brant Dorvex", True),
        ("MyLoom", False),
        ("Heating Oil", False),
        ("Dorvex Plaza", False),
    ],
)
def test_a_name_that_is_typed_as_an_organisation_in_thread_after_thread(name, is_listed):
    body = f"We talked to {{{name}|a:ORG}} about it."
    assert list(listed(body, body, body)) == [name] * is_listed
    assert not listed(body)


def test_a_ticker_symbol_stays_in_its_firms_chain():
    body = "We like {Mill Corp.|a:ORG} ({MLQ|a:ORG}) a lot."
    found = listed(body, body, body, "We talked about {MLQ|a:ORG} a lot.")
    assert {name: entry.mentions for name, entry in found.items()} == {"Mill Corp.": 6}


def test_one_title_does_not_make_a_person_of_a_firm():
    body = "We talked to {Brant Dorvex|a:ORG} about it."
    found = listed(body, body, "The news said {Brant Dorvex|a:ORG} would come.")
    assert found["Brant Dorvex"].type == "ORG"


def test_a_sender_at_a_domain_of_its_name_that_the_mail_treats_as_a_firm():
    sender = "Dorvex Investor <7@dorvexinvestornetwork.example>"
    found = listed("Read more at {Dorvex Investor|a:ORG} today.", sender=sender)
    assert found["Dorvex Investor"].type == "ORG"


def test_an_employers_name_is_no_given_name():
    body = "He said {Dorvex Metals|a:ORG} would come."
    found = listed(body, body, body, sender="dorvex.sweeper@dorvex.example")
    assert found["Dorvex Metals"].type == "ORG"
