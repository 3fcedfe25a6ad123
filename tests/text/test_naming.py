from collections import Counter

import pytest

from corefer import Document, Mention
from corefer.text.countries import canonical, countries_in, may_name_one
from corefer.text.names import are_namesakes, name_range, parse_name
from corefer.text.naming import name_from, name_in


@pytest.mark.parametrize(
    ("wordings", "type", "name"),
    [
        ({"Quill": 40, "he": 30, "Tobin Quill": 1}, "PER", "Tobin Quill"),
        ({"Eastmere": 20, "Radio Eastmere": 1}, "LOC", "Eastmere"),
        ({"NWA": 20, "the Northwick Water Authority": 1}, "ORG", "the Northwick Water Authority"),
        ({"the company": 20, "Tarnwell": 1}, "ORG", "Tarnwell"),
        ({"the memos": 20, "Leaked Memos": 1}, "OTHER", "the memos"),
        ({"the Trade Minister": 7, "Dr Quill": 3, "Tobin Quill": 1}, "PER", "Tobin Quill"),
        ({"Novelist Hamid Quill": 1, "Hamid Quill": 1, "Quill": 5}, "PER", "Hamid Quill"),
        ({"the Quill campaign": 20, "the Greens": 1}, "ORG", "the Quill campaign"),
        ({"the Governor-General": 7, "Tobin Quill": 1}, "PER", "Tobin Quill"),
        ({"Democrat": 2, "Quill": 2, "Tobin Quill": 1}, "PER", "Tobin Quill"),
        ({"Tarnwell": 50, "Tarnwell Mills Ltd": 1}, "ORG", "Tarnwell Mills Ltd"),
        ({"GM": 7, "General Mills": 2}, "ORG", "General Mills"),
        ({"Quill's": 8, "Quill's Ratings Service": 2}, "ORG", "Quill's Ratings Service"),
        ({"Childs": 6, "the Childs": 1, "Peter Childs": 1}, "PER", "Peter Childs"),
        ({"Yachtie Peter Quill": 1, "Peter Quill": 2}, "PER", "Peter Quill"),
        ({"GRAIN CONTRACTS": 1, "the contracts": 2}, "OTHER", "the contracts"),
        ({"NORTHWICK BANK": 1, "Bank of Northwick": 1, "the bank": 4}, "ORG", "Bank of Northwick"),
        ({"TARNWELL MILLS": 1, "the company": 4}, "ORG", "TARNWELL MILLS"),
        ({"SWIFT": 5, "a swift system": 1}, "ORG", "SWIFT"),
        ({"miners": 12, "Miners Monday": 1}, "PER", "miners"),
        ({"Greens": 9, "the Greens": 4, "the Crooked Greens": 1}, "PER", "Greens"),
    ],
)
def test_a_chain_is_named_by_its_most_typical_full_name(wordings, type, name):
    assert name_from(Counter(wordings), False, type) == name


@pytest.mark.parametrize(
    ("phrase", "head", "name"),
    [("the Secretary of State", 1, None), ("Secretary of State Tobin Quill", 4, "Tobin Quill")],
)
def test_an_office_is_no_name(phrase, head, name):
    document = Document.from_sentences("d", [words := phrase.split()])
    assert name_in(document, Mention("d", tuple(range(len(words))), head=head, type="PER")) == name


def test_a_country_has_one_name_and_what_only_sounds_like_it_has_another():
    def name(words):
        return canonical(parse_name(tuple(words.split()), is_person=False))

    assert name("Britain") == name("the U.K.") == name("United Kingdom") != name("Ireland")
    assert not may_name_one(name("Niger"), name("Nigeria"))
    assert not may_name_one(name("Guinea"), name("Equatorial Guinea"))
    assert not may_name_one(name("China"), name("Bank of China"))
    assert may_name_one(name("the North"), name("North Korea"))
    assert countries_in(["North", "Korean", "officials"]) == countries_in(["Pyongyang"]) != set()
    assert countries_in(["South", "Korea"]) != countries_in(["North", "Korea"])
    assert countries_in(["Latin", "America"]) == countries_in(["told", "us"]) == set()


def test_a_son_is_not_his_father_with_a_comma_or_without():
    def name(words):
        found = name_range(words.split(), 1, is_person=True)
        return parse_name(tuple(words.split()[found.start : found.stop]), is_person=True)

    assert name("Hugh Pell , Jr.") == name("Hugh Pell Jr.")
    assert are_namesakes(name("Hugh Pell , Jr."), name("Hugh Pell , the mayor"))
    assert not are_namesakes(name("Hugh Pell III"), name("Hugh Pell"))
