"""Corrections in `resolve`. Those that link a mailbox's people are tested with the directory."""

import pytest
from support import csv_rows

import corefer

pytestmark = pytest.mark.usefixtures("by_surname")

TEXTS = ["so Ann Lee saw the fire and Bo Lee", "ask Ann Lee or Diaz", "met Roth and Lee"]


@pytest.fixture
def corrected(save):
    def resolve(*lines, inputs=TEXTS, **options):
        fixes = save("fixes.csv", "\n".join(lines))
        return corefer.resolve(inputs, corrections=fixes, workers=1, **options)

    return resolve


def chains_of(corpus):
    return {chain.name: list(map(corpus.text_of, chain.mentions)) for chain in corpus.chains}


def test_each_kind_of_line_on_articles_and_the_ids_stay(corrected):
    ids = {chain.name: chain.label for chain in corrected().chains}
    result = corrected(
        "merge Diaz; roth",
        "split Bo Lee; Ann Lee",
        "rename Roth; Diaz, Roth and Co.",
        "type Diaz, Roth and Co.; organisation",
        f"drop {ids['the fire']}",
    )
    assert chains_of(result) == {
        "Ann Lee": ["Ann Lee", "Ann Lee", "Lee"],
        "Bo Lee": ["Bo Lee"],
        "Diaz, Roth and Co.": ["Diaz", "Roth"],
    }
    ann, _, firm = result.chains
    assert (ann.label, firm.label) == (ids["Ann Lee"], ids["Diaz"])
    assert {mention.type for mention in firm.mentions} == {"ORG"}


def test_a_pronoun_follows_the_name_that_is_split_off_an_id(corrected):
    texts = ["ask Ann Lee , Ann Lee", "so Ann Lee met Bo Lee and she left"]
    (chain,) = corrected(inputs=texts).chains
    result = corrected(f"split {chain.label}; Bo Lee", inputs=texts)
    assert chains_of(result) == {"Ann Lee": ["Ann Lee"] * 3, "Bo Lee": ["Bo Lee", "she"]}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("merge Ann Lee; Bo Lee", "it changes nothing, since these are one"),
        ("split Diaz; Roth", "it changes nothing, since these are apart"),
        ("rename diaz; Diaz", "it changes nothing, since that is the name"),
        ("drop Yew", "Yew matches no name"),
    ],
)
def test_a_line_that_changes_nothing_says_so(corrected, line, message):
    with pytest.warns(corefer.CoreferWarning, match=f"fixes.csv, line 1: {message}"):
        assert chains_of(corrected(line)) == chains_of(corefer.resolve(TEXTS))


def test_mail_is_corrected_in_the_chains_the_tables_and_the_stored_directory(corrected, inbox):
    mail = inbox(
        (5, "Ann Lee <ann@mill.example>", "bo@forge.example", "ask Carl Tarn about the fire"),
        (6, "junk@spam.example", "Ann Lee <ann@mill.example>", "so Ann Lee and Carl Tarn"),
    )
    ids = {chain.name: chain.label for chain in corrected(inputs=mail).chains}
    result = corrected(
        "rename ann@mill.example; Ann Roth",
        "type Carl Tarn; ORG",
        "drop junk@spam.example",
        f"merge bo@forge.example; {ids['the fire']}",
        inputs=mail,
        tables="t",
    )
    rows = csv_rows("t/chains.csv")
    assert [(row["name"], row["type"], row["mentions"]) for row in rows] == [
        ("Carl Tarn", "ORG", "2"),
        ("bo@forge.example", "PER", "1"),
        ("Ann Roth", "PER", "1"),
    ]
    assert [row["sender"] for row in csv_rows("t/documents.csv")] == [ids["Ann Lee"], ""]
    assert {(entry.id, entry.name, entry.type) for entry in corefer.directory(result)} == {
        (row["id"], row["name"], row["type"]) for row in rows
    }
