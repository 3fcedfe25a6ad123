import pytest

from corefer.text.names import are_forms_of_one, are_namesakes, name_range, parse_name


def names(is_person, *written):
    return [parse_name(tuple(name.split()), is_person) for name in written]


@pytest.mark.parametrize(
    ("one", "other", "is_person"),
    [
        ("Secretary of State Ann Lee", "Ms. Lee", True),
        ("Robert T. Roy", "Bob Roy", True),
        ("Martin Luther King Jr.", "King", True),
        ("Kim Jong-un", "Kim", True),
        ("Bo Roy Sr.", "Bo Roy", True),
        ("the United States", "U.S.", False),
        ("Ferrant Marine Inc.", "Ferrant", False),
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
        ("North Ossetia", "South Ossetia", False),
    ],
)
def test_namesakes(one, other, is_person):
    assert are_namesakes(*names(is_person, one, other))


def test_a_title_alone_is_no_name():
    assert names(True, "President", "Secretary of State", "Mr.") == [None] * 3


@pytest.mark.parametrize(
    ("phrase", "head", "is_person", "name"),
    [
        ("Senator Ann Lee of Ohio", 2, True, "Senator Ann Lee"),
        ("Ann 's friend", 2, True, ""),
        ("Ida and Rolf Berg", 0, True, ""),
        ("St. Mary 's Hospital in Leeds", 3, False, "St. Mary 's Hospital"),
        ("the Office for Health and Safety", 1, False, "Office for Health and Safety"),
        ("Apollo 13", 0, False, "Apollo 13"),
        ("Acme , which makes pumps and valves", 0, False, "Acme"),
    ],
)
def test_the_name_at_a_head(phrase, head, is_person, name):
    words = phrase.split()
    assert [words[at] for at in name_range(words, head, is_person)] == name.split()


def test_an_initial_is_not_every_name_that_starts_with_it():
    assert not are_forms_of_one(*names(True, "Robert T. Roy", "Mr. Tate"))
