from email.headerregistry import Address, Group

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefer.mail.participants import combine, read_participants, read_sender


def people(found):
    return [(person.name, person.address) for person in found]


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("Ann Lee <Ann.Lee@mill.example>", [("Ann Lee", "ann.lee@mill.example")]),
        (
            '"Lee, Ann" <a@mill.example>, Bo Diaz',
            [("Ann Lee", "a@mill.example"), ("Bo Diaz", None)],
        ),
        ("ann . lee @ mill . example", [(None, "ann.lee@mill.example")]),
        ("a@mill.example, b@mill.example", [(None, "a@mill.example"), (None, "b@mill.example")]),
        ("Lee , Ann ; Van Dyke Jr . , Bo", [("Ann Lee", None), ("Bo Van Dyke Jr.", None)]),
        ("Ann Lee, Bo Diaz", [("Ann Lee", None), ("Bo Diaz", None)]),
        ("O ' Hara , Ann M .", [("Ann M. O'Hara", None)]),
        (
            "Lee, Ann </O=MILL/CN=ALEE>, Diaz, Bo </O=MILL/CN=BDIAZ>",
            [("Ann Lee", "/O=MILL/CN=ALEE"), ("Bo Diaz", "/O=MILL/CN=BDIAZ")],
        ),
        ("Ann Lee / HOU / MILL @ MILL", [("Ann Lee", "Ann Lee/HOU/MILL@MILL")]),
        ("Lee [ mailto : ann @ mill . example ]", [("Lee", "ann@mill.example")]),
        ("ann at mill.example (Ann Lee)", [("Ann Lee", "ann@mill.example")]),
        ("Ann Lee [ann@mill.example]", [("Ann Lee", "ann@mill.example")]),
        ("Ann <ann.l\n  ee@mill.example>", [("Ann", "ann.lee@mill.example")]),
        (
            "Ann Lee/HOU/MILL@MILL, Bo \nDiaz@MILL",
            [("Ann Lee", "Ann Lee/HOU/MILL@MILL"), ("Bo Diaz", "Bo Diaz@MILL")],
        ),
        ("ann at mill.example (ann at mill.example)", [(None, "ann@mill.example")]),
        ("Ann Lee - Roth; Bo Diaz - MILL", [("Ann Lee-Roth", None), ("Bo Diaz - MILL", None)]),
        ("Ann Lee, CFA", [("Ann Lee CFA", None)]),
        ("Ann <IMCEANOTES-Ann+20Lee_HOU_MILL@mill.example>", [("Ann", "Ann Lee/HOU/MILL")]),
        ("Ann Lee@MILL <IMCEANOTES-Ann+20Lee+40MILL@mill.example>", [("Ann Lee", "Ann Lee@MILL")]),
        ("<IMCEAEX-_O=MILL_CN=ALEE@mill.example>", [(None, "/O=MILL/CN=ALEE")]),
        ('"Lee, Ann - HR Desk" <a@mill.example>', [("Ann Lee - HR Desk", "a@mill.example")]),
        ("\"'Ann Lee' via Mill Users\" <mill@groups.example>", [("Ann Lee", None)]),
        ("Ann Via Lee <a@mill.example>", [("Ann Via Lee", "a@mill.example")]),
        (" ", []),
        ("Sales [mailto:s&d@mill.example]", [("Sales", "s&d@mill.example")]),
        ("Lee, Ann <r&d@mill.example>", [("Ann Lee", "r&d@mill.example")]),
        ('"Zoe Nye <zoe@l.example>" <desk@o.example>', [("Zoe Nye", "desk@o.example")]),
        ('"Ann Lee" <MAILER-DAEMON>', [("Ann Lee", None)]),
        ("Team: Ann Lee, Bo Diaz;, nobody:;", [("Ann Lee", None), ("Bo Diaz", None)]),
    ],
)
def test_participants(field, expected):
    assert people(read_participants(field, "to")) == expected


def test_a_sender_is_one_person():
    assert people(read_sender("van der Lee, Ann Mary")) == [("Ann Mary van der Lee", None)]


def test_ranges_are_offsets_into_the_whole_text():
    assert [p.ranges for p in read_participants(" Ann Lee; Bo", "cc", 100)] == [
        ((101, 108),),
        ((110, 112),),
    ]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (
            "Lee, Ann M.; Diaz, Bo",
            [("Ann M. Lee", "ann.lee@m.example"), ("Bo Diaz", "bd@m.example")],
        ),
        ("Diaz, Bo; Lee, Ann", [("Ann Lee", "ann.lee@m.example"), ("Bo Diaz", "bd@m.example")]),
        (
            "Cy Roth; Bo <bd@m.example>; Ann Lee",
            [("Ann Lee", "ann.lee@m.example"), ("Bo", "bd@m.example"), ("Cy Roth", None)],
        ),
    ],
)
def test_to_pairs_with_x_to_in_any_order(names, expected):
    addresses = read_participants("ann.lee@m.example, bd@m.example", "to")
    assert people(combine(addresses, read_participants(names, "to"))) == expected


def test_an_address_with_only_a_surname_pairs_in_lists_of_unequal_length():
    addresses = read_participants("m..lee@m.example, x@m.example", "to")
    assert people(combine(addresses, read_participants("Lee, Ann M.", "to"))) == [
        ("Ann M. Lee", "m..lee@m.example"),
        (None, "x@m.example"),
    ]


_PLAIN = st.from_regex(
    r"(imceaex-)?[a-z0-9._-]{1,12}@[a-z0-9.-]{1,8}\.[a-z]{2,3}|jr|inc\.", fullmatch=True
)


@given(st.lists(_PLAIN, min_size=1, max_size=4))
def test_a_list_of_bare_addresses_is_read_like_any_other(addresses):
    field = ", ".join(addresses)  # a blank at its end sends it the general way
    assert read_participants(field, "to", 7) == read_participants(f"{field} ", "to", 7)


_NAMES = st.text('Ab ,;:<>@()[]"\\.', max_size=12)
_MAILBOXES = st.builds(
    Address,
    _NAMES,
    st.from_regex(r"[a-z&#%!$*/=?^_{|}~+-]{1,6}", fullmatch=True),
    st.just("m.example"),
)
_GROUPS = st.builds(Group, _NAMES.map("Team{}".format), st.lists(_MAILBOXES, max_size=3))


@given(st.lists(_MAILBOXES | _GROUPS, min_size=1, max_size=4))
def test_any_list_that_the_standard_library_writes_is_read_back(entries):
    mailboxes = [m for entry in entries for m in getattr(entry, "addresses", [entry])]
    found = read_participants(", ".join(map(str, entries)), "to")
    assert [person.address for person in found] == [mailbox.addr_spec for mailbox in mailboxes]
