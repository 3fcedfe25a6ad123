import pytest
from correspondence import OWNER, corrections, email, linked, mailbox, people

from corefer import CoreferWarning, InputError
from corefer.directory import directory_of, read_corrections

TWO = mailbox(email("Ann Quill <aq@mill.example>"), email("Nan Roth <nr@forge.example>"))
ONE = mailbox(email("Ann Quill <aq@mill.example>"), email("Ann Quill <walker@gmail.com>"))


@pytest.mark.parametrize(
    "line",
    [
        "merge Ann Quill; Nan Roth",
        "Merge: ann quill, nan roth  # she married",
        "merge Quill, Ann; Roth, Nan;",
        "MERGE\tAnn Quill\tNR@forge.example",
        "merge aq@mill.example nr@forge.example",
        "merge aq@mill.example and nr@forge.example",
        "merge Ann Quill = Nan Roth",
        "merge Ann Quill <aq@mill.example>, “Nan Roth”",
        'merge,"Quill, Ann",nr@forge.example,,',
        '"merge";"Ann Quill";"Nan Roth"',
        '"merge Ann Quill; Nan Roth"',
        '"merge Quill, Ann; Roth, Nan","She married, says Ida Vane; see ""May"""',
        "merge Ann Quill; Nan Roth,she married",
        "merge Quill,Ann; Roth,Nan",
        'merge "Ann; Quill" <aq@mill.example> -> Nan Roth',
        "merge,Ann Quill,Nan Roth,duplicate",
        'name, action, other, notes\n"Quill, Ann", merge, Nan Roth, Ida Vane',
        "merge,Ann Quill,Nan Roth,was ida@home.example until May",
        "merge\tAnn Quill; Nan Roth\tsame person",
        'merge,Ann Quill,Nan Roth,"one line,\nand another"',
        "sep=;\nAction;A;B;My remarks\n# checked;;;\nmerge;Ann Quill;Nan Roth;Ida Vane",
        '"Note","Correction"\n"Ida Vane","merge Ann Quill; Nan Roth"\n"",""',
    ],
)
def test_ways_to_type_a_merge(line):
    found = people(TWO, *line.split("\n"))
    assert [entry[1:] for entry in found] == [("aq@mill.example", "nr@forge.example")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(save, encoding):
    path = save("fixes.txt", "# mine\r\n\r\nsplit Zoë Quill; Ann Quill\r\n".encode(encoding))
    (entry,) = read_corrections(path).entries
    assert ([side.text for side in entry.sides], entry.line) == (["Zoë Quill", "Ann Quill"], 3)


@pytest.mark.parametrize(
    "line",
    [
        "split aq@mill.example; walker@gmail.com",
        "split Ann Quill; walker@gmail.com",
        "split Ann Quill <aq@mill.example>; Ann Quill <walker@gmail.com>",
    ],
)
def test_split(line):
    assert len(people(ONE)) == 1
    assert people(ONE, line) == [
        ("Ann Quill", "aq@mill.example"),
        ("Ann Quill", "walker@gmail.com"),
    ]


def test_a_split_by_name_holds_at_one_address():
    corpus = mailbox(email("Ann Quill <a7@mill.example>"), email("Ann Roth <a7@mill.example>"))
    assert [entry[0] for entry in people(corpus, "split Ann Quill; Ann Roth")] == [
        "Ann Quill",
        "Ann Roth",
    ]


def test_a_split_holds_against_a_chain():
    corpus = mailbox(
        email("{Ann Quill|a} <aq@mill.example>", "{x7@forge.example|a}", "{I|a} owe {you|a}.")
    )
    assert len(linked(corpus)) == 1
    assert linked(corpus, "split Ann Quill; x7@forge.example") == [
        ("Ann Quill", ["Ann Quill", "I"]),
        ("x7@forge.example", ["x7@forge.example", "you"]),
    ]


def test_a_merge_overrules_the_evidence():
    names = "Ann B. Quill <aquill@mill.example>", "Ann M. Quill <aquill2@mill.example>"
    assert len(people(mailbox(*map(email, names)), "merge Ann B. Quill; Ann M Quill")) == 1


def test_names_in_bodies_can_be_corrected():
    corpus = mailbox(
        email(OWNER, body="{Mill|m:ORG} and {Tarn|t}"),
        email(OWNER, body="{Mill Energy|m:ORG} and {Carl Tarn|t}"),
        email(OWNER, body="{Cy Yew|y} or {Cyril Yew|y}"),
    )
    lines = "merge Mill; Mill Energy", "merge Tarn; Carl Tarn", "split Cy Yew; Cyril Yew"
    assert [words for _, words in linked(corpus, *lines)] == [
        ["Mill", "Mill Energy"],
        ["Tarn", "Carl Tarn"],
        ["Cy Yew"],
        ["Cyril Yew"],
    ]


@pytest.mark.parametrize("employer", ["Mill Corp.", "mill.example"])
def test_a_split_from_an_employer(employer):
    corpus = mailbox(
        email("Ann Quill <aq@mill.example>", body="{Mill Corp.|m:ORG}"),
        email("Bo Yew <by@mill.example>"),
    )
    found = {e.name: e for e in directory_of(corpus, corrections(f"split Ann Quill; {employer}"))}
    assert [found[name].organisation for name in ("Ann Quill", "Bo Yew")] == [None, "Mill Corp."]
    assert found["Mill Corp."].sent == 1
    renamed = directory_of(corpus, corrections(f"rename {employer}; Forge"))
    assert {entry.organisation for entry in renamed.people} == {"Forge", "home.example"}


def test_a_merge_by_ids():
    ann, nan = (entry.id for entry in directory_of(TWO) if entry.sent)
    assert len(people(TWO, f"merge {ann}; {nan}")) == 1


@pytest.mark.parametrize(
    ("corpus", "line"),
    [
        (ONE, "merge aq@mill.example; walker@gmail.com"),
        (TWO, "split Ann Quill; Nan Roth"),
        (TWO, "split Ann Quill; aq@mill.example"),
        (TWO, "split Ann Quill; forge.example"),
        (TWO, "type Ann Quill; person"),
    ],
)
def test_a_line_that_changes_nothing_says_so(corpus, line):
    with pytest.warns(CoreferWarning, match="line 1: it changes nothing"):
        assert people(corpus, line) == people(corpus)


def test_an_entry_that_matches_nobody_is_a_warning_and_the_rest_is_obeyed():
    with pytest.warns(CoreferWarning, match=r"fixes\.txt, line 2: Zed Yew matches no name"):
        assert len(people(TWO, "", "merge Zed Yew; Ann Quill; Nan Roth")) == 1


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["", "join Ann Quill; Nan Roth"], "line 2: .* starts with none of merge, split, rename"),
        (["rename Ann Quill"], "line 1: a rename needs a name, address or id, and a new name"),
        (["type Ann Quill; boss"], "line 1: 'boss' is no type"),
        (["merge"], "line 1: a merge needs two different names or addresses"),
        (["merge Ann Quill Nan Roth"], "line 1: .* semicolons"),
        (["split aq@mill.example; AQ@mill.example"], "line 1: a split needs two different"),
        (["merge Ann Quill; nr@"], "line 1: 'nr@' is no address"),
        (
            ["merge Ann Quill; Bo Yew", "split Ann Quill; Cy Tarn", "merge Cy Tarn; bo yew"],
            "line 2: it splits Ann Quill from Cy Tarn, who are merged by lines 1, 3",
        ),
    ],
)
def test_bad_lines(lines, message):
    with pytest.raises(InputError, match=rf"^fixes\.txt, {message}"):
        corrections(*lines)


def test_a_contradiction_that_only_the_mail_shows():
    with pytest.raises(InputError, match=r"line 2: in this mail, it merges .* line 1 splits"):
        people(TWO, "split Ann Quill; Nan Roth", "merge aq@mill.example; nr@forge.example")


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_corrections(tmp_path / "fixes.txt")
