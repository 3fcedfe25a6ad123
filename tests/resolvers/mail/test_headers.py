from dataclasses import replace

import pytest

from corefer import Document
from corefer.mail.splitting import read_message
from corefer.resolvers.mail.headers import addresses_in, entries_in
from corefer.text.tokens import with_tokens


def email(text):
    return with_tokens(Document("m", text, message=read_message(text)))


def tokenised(text):
    document = Document.from_sentences("m", map(str.split, text.splitlines()))
    return replace(document, message=read_message(document.text))


def texts(document, spans):
    tokens = document.tokens
    return [document.text[tokens.starts[span[0]] : tokens.ends[span[-1]]] for span in spans]


@pytest.mark.parametrize(
    ("field", "wanted"),
    [
        ("Ann Lee <ann@mill.example>", ["ann@mill.example", "Ann Lee"]),
        ('"Lee, Ann" <ann@mill.example>; Bo Park', ["ann@mill.example", "Lee, Ann", "Bo Park"]),
        ("Lee, Ann M. </O=MILL/OU=NA/CN=RECIPIENTS/CN=ALEE>", ["Lee, Ann M."]),
        ("Ann Lee/HQ/Mill@Mill, Bo Park/HQ/Mill@Mill", ["Ann Lee", "Bo Park"]),
        ("Ann Lee (E-mail) <ann@mill.example>", ["ann@mill.example", "Ann Lee"]),
        ("ann.lee at lists.example.org (Ann Lee)", ["ann.lee at lists.example.org", "Ann Lee"]),
        ("Zoë Brontë <zoë@mill.example>", ["zoë@mill.example", "Zoë Brontë"]),
        ("undisclosed-recipients:;", []),
    ],
)
def test_names_and_addresses_of_recipients(field, wanted):
    document = email(f"From: Cy Dunn\nTo: {field}\nSubject: Flour\n\nHello")
    found = [part for _, parts in entries_in(document) for part in parts]
    assert texts(document, found) == ["Cy Dunn", *wanted]


def test_an_address_that_is_cut_into_tokens_is_found_whole():
    document = tokenised(
        "From : Lee , Ann [ mailto : ann . lee @ mail . mill . example ]\nTo : Bo Park\n"
        "Subject : Flour\nWrite to bo _ park @ mill . example . Thanks"
    )
    address = "ann . lee @ mail . mill . example"
    assert texts(document, next(entries_in(document))[1]) == [address, "Lee , Ann"]
    assert texts(document, addresses_in(document)) == [address, "bo _ park @ mill . example"]


def test_the_word_at_in_a_sentence_makes_no_address():
    document = email("Please look at shop.example.org today.\n--\nann at lists.example.org")
    assert texts(document, addresses_in(document)) == ["ann at lists.example.org"]
