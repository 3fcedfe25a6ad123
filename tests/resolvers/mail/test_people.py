import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefer.corpus import Participant
from corefer.resolvers.mail.forms import COMPARISONS, compare, form_of, keys_of
from corefer.resolvers.mail.people import identify


def numbers(*entries):
    """Each entry, `name|address`, is the sender of a message of its own."""
    pairs = (entry.partition("|")[::2] for entry in entries)
    headers = [[Participant(role="from", name=n or None, address=a or None)] for n, a in pairs]
    return [own[0] for own in identify(headers)[1]]


@pytest.mark.parametrize(
    "entries",
    [
        ("Ann Lee|ann@mill.example", "|ann@mill.example", "Ann M. Lee", "LEE ANN"),
        ("Ann Lee", "|ann.lee@mill.example"),
        ("Ann Lee", "|alee@mill.example"),
        ("Ann Whitfield", "|awhitfie@mill.example"),
        ("Bill Roy", "William Roy|wr@mill.example"),
        ("Zoë O'Hara", "Zoe OHara"),
        ("Mary Kay Roy", "|kay.roy@mill.example"),
        ("Ann Lee|ann@mill.example", "Ann Lee|ann@home.example"),
    ],
)
def test_spellings_of_one_person(entries):
    assert set(numbers(*entries)) == {0}


@pytest.mark.parametrize(
    "entries",
    [
        ("Ann Lee", "Ann Roy", "Bo Lee"),
        ("Paul Lee", "Paula Lee"),
        ("John Lee", "Ian Lee"),
        ("Ann B. Lee", "Ann C. Lee"),
        ("Bo Lee Jr.", "Bo Lee Sr."),
        ("|ann@mill.example", "|ann@bank.example"),
        ("Ann|ann@mill.example", "Ann|ann@bank.example"),
        ("|help.desk@mill.example", "|help.desk@bank.example"),
        ("Ann Lee|list@mill.example", "Bo Roy|list@mill.example"),
        ("Chris Lee|cl@mill.example", "Christine Lee|lee@bank.example"),
    ],
)
def test_different_people(entries):
    assert numbers(*entries) == list(range(len(entries)))


@pytest.mark.parametrize(
    "entries",
    [
        ("Ann Lee", "Al Lee", "|alee@mill.example"),
        ("Christine Lee", "Christopher Lee", "Chris Lee"),
        ("Ann B. Lee", "Ann C. Lee", "Ann Lee"),
    ],
)
def test_an_entry_that_fits_two_people_joins_neither(entries):
    assert numbers(*entries) == [0, 1, 2]


@pytest.mark.parametrize(
    ("written", "tokenised"),
    [
        ("ann.o'hara@mill.example", "ann . o ' hara @ mill . example"),
        ("O'Hara, Ann M.", "O ' Hara , Ann M ."),
        ("Q3_plan-2.xls", "Q3 _ plan - 2 . xls"),
        ("Mill's board", "Mill ' s board"),
        ("ann at mill.example", "ann @ mill . example"),
    ],
)
def test_a_form_does_not_depend_on_tokens(written, tokenised):
    assert form_of(written) == form_of(tokenised)


_TEXTS = st.text(max_size=30) | st.text("ab A.,@/'-1", max_size=20)


@given(_TEXTS, _TEXTS)
def test_any_two_texts_compare(a, b):
    values = compare(form_of(a), form_of(b))
    assert len(values) == COMPARISONS
    assert all(0 <= value <= 1 for value in values)
    assert "" not in keys_of(form_of(a))
