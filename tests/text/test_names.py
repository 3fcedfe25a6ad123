import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefer.text.names import (
    Fit,
    are_forms_of_one,
    are_namesakes,
    full_name,
    name_range,
    organisation_words,
    parse_name,
)


def names(is_person, *written):
    return [parse_name(tuple(name.split()), is_person) for name in written]


@pytest.mark.parametrize(
    ("one", "other", "is_person"),
    [
        ("Secretary of State Ann Lee", "Ms. Lee", True),
        ("Robert T. Roy", "Bob Roy", True),
        ("Martin Luther King Jr.", "King", True),
        ("Kim Jong-un", "Kim", True),
        ("Nathan O'Hara", "Nate O’Hara", True),
        ("José Peña", "Jose Pena", True),
        ("Bo Roy Sr.", "Bo Roy", True),
        ("the United States", "U.S.", False),
        ("Ferrant Marine Inc.", "Ferrant", False),
        ("the Defence Centre", "Defense Center", False),
        ("Mt. Eastmere", "Mount Eastmere", False),
        ("the United States", "USA", False),
        ("Israeli Government", "Israel Government", False),
        ("University of Leeds", "Leeds University", False),
    ],
)
def test_forms_of_one_name(one, other, is_person):
    assert are_forms_of_one(*names(is_person, one, other))
    assert not are_namesakes(*names(is_person, other, one))


@pytest.mark.parametrize(
    ("one", "other", "is_person"),
    [
        ("Ann Lee", "Bo Lee", True),
        ("Bo Roy Jr.", "Bo Roy", True),
        ("Ali Wali Noor", "Ali Shah Noor", True),
        ("North Ossetia", "South Ossetia", False),
    ],
)
def test_namesakes(one, other, is_person):
    assert are_namesakes(*names(is_person, one, other))


def test_a_title_alone_is_no_name():
    assert names(True, "President", "Secretary of State", "Mr.", "Trade Minister") == [None] * 4
    assert names(True, "Aaron Judge")[0].parts == ("aaron", "judge")


def test_a_role_before_a_given_name_is_no_part_of_the_name():
    assert (
        len(set(names(True, "Scientist Ann Lee", "German Ann Lee", "PM Ann Lee", "Ann Lee"))) == 1
    )
    assert names(True, "Park Sun-ho")[0].parts[0] == "park"


@pytest.mark.parametrize(
    ("one", "other", "is_person"),
    [
        ("Bush", "Bo Ulford", True),
        ("UN", "United Nations Relief Agency", False),
        ("Londoners", "London", False),
        ("Roy Jr.", "Bo Roy", True),
    ],
)
def test_names_that_only_start_alike(one, other, is_person):
    assert not are_forms_of_one(*names(is_person, one, other))


@pytest.mark.parametrize(
    ("phrase", "head", "is_person", "name"),
    [
        ("Senator Ann Lee of Ohio", 2, True, "Senator Ann Lee"),
        ("Ann 's friend", 2, True, ""),
        ("Ida and Rolf Berg", 0, True, ""),
        ("St. Mary 's Hospital in Leeds", 3, False, "St. Mary 's Hospital"),
        ("the Office for Health and Safety", 1, False, "Office for Health and Safety"),
        ("the Mining , Forestry and Energy Union", 6, False, "Mining , Forestry and Energy Union"),
        ("the Council on Trade and Aid", 1, False, "Council on Trade and Aid"),
        ("Congress on Monday", 0, False, "Congress"),
        ("rainy western Norway", 2, False, "western Norway"),
        ("the painter van Dorn", 3, True, "van Dorn"),
        ("Apollo 13", 0, False, "Apollo 13"),
        ("Acme , which makes pumps and valves", 0, False, "Acme"),
    ],
)
def test_the_name_at_a_head(phrase, head, is_person, name):
    words = phrase.split()
    assert [words[at] for at in name_range(words, head, is_person)] == name.split()


def test_an_initial_is_not_every_name_that_starts_with_it():
    assert not are_forms_of_one(*names(True, "Robert T. Roy", "Mr. Tate"))


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Ann Lee-Roth", ("ann", (), "leeroth", "")),
        ("Lee - Roth , Ann", ("ann", (), "leeroth", "")),
        ("Dr. Ann M. van Lee, Ph.D.", ("ann", ("m",), "vanlee", "")),
        ("Roy, Bo, Jr.", ("bo", (), "roy", "jr")),
        ("Roy, J.R.", ("j", ("r",), "roy", "")),
        ("Ann Lee, MD", ("ann", (), "lee", "")),
        ("Ann King Lee", ("ann", ("king",), "lee", "")),
        ("Mill CFO Zoë O'Hara", ("zoe", (), "ohara", "")),
        ("Governor Lee", None),
        ("Senior Vice President", None),
        ("Ann L.", None),
    ],
)
def test_full_names(text, parts):
    assert full_name(text) == parts


@pytest.mark.parametrize(
    ("one", "other", "fit"),
    [
        ("Ann M. Lee", "Lee, Ann", Fit.SAME),
        ("Nate Lee", "Nathan Lee", Fit.VARIANT),
        ("Matt Lee", "Matthias Lee", Fit.VARIANT),
        ("Bill Lee", "William Lee", Fit.VARIANT),
        ("A. Lee", "Ann Lee", Fit.INITIAL),
        ("John Lee", "Ian Lee", Fit.NONE),
        ("Ann Lee", "Nancy Lee", Fit.NONE),
        ("Paul Lee", "Paula Lee", Fit.NONE),
        ("Ann Lee-Roth", "Ann Roth", Fit.NONE),
        ("Bo Lee Jr.", "Bo Lee Sr.", Fit.NONE),
    ],
)
def test_how_two_full_names_fit(one, other, fit):
    assert full_name(one).fit(full_name(other)) == full_name(other).fit(full_name(one)) == fit


@pytest.mark.parametrize("name", ["The Mill Company", "MILL, L.L.C.", "Mill.com Inc.", "Mill GmbH"])
def test_an_organisation_is_known_without_its_legal_form(name):
    assert organisation_words(name) == ("mill",)


@given(st.lists(st.sampled_from(["Ann", "Jr.", "Dr", "of", "King", "van", *",.-'é7"]), max_size=6))
def test_any_words_parse(words):
    parse_name(tuple(words), True)
    name = full_name(" ".join(words))
    assert name is None or name.fit(name) > Fit.NONE
