import pytest
from correspondence import OWNER, email, linked, mailbox, people
from hypothesis import given
from hypothesis import strategies as st

from corefer.directory import directory_of

EXCHANGE = "/O=MILL/OU=NA/CN=RECIPIENTS/CN="


def senders(*names):
    return mailbox(*map(email, names))


@pytest.mark.parametrize(
    "other",
    [
        "Quill, Robert",
        "ROBERT QUILL",
        "Dr. Robert Quill",
        "Robert T. Quill",
        "Bob Quill",
        "R. Quill",
        "Róbert Quill - Sales Desk",
        "Robert.Quill@MILL.example",
        "robert.quill+lists@mill.example",
        "robert_quill@mail.mill.example",
        "rquill@mill.example",
        "rquill",
        f"Quill, Robert <{EXCHANGE}RQUILL>",
        "Robert Quill/HOU/Mill@Mill",
        "IMCEANOTES-Robert+20Quill_HOU_Mill+40Mill@mill.example",
        "<IMCEANOTES-+22R+22+20+3Crobert+2Equill+40mill+2Eexample+3E+40MILL@gate.example>",
        "Robert Quill <walker77@gmail.com>",
        "'Robert Quill' via Looms <looms@weave.example>",
        "Robert Quill <notifications@forge.example>",
    ],
)
def test_forms_of_one_person(other):
    found = people(senders("Robert Quill <robert.quill@mill.example>", other))
    assert len(found) == 1
    assert "robert.quill@mill.example" in found[0]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann Quill <ann@mill.example>", "Ann Roth <aroth@mill.example>"),
        ("Ann Quill <aq@mill.example>", "Bo Quill <bq@mill.example>"),
        ("Ann Quill <aq@mill.example>", "Alma Quill"),
        ("Ann Quill <aq@mill.example>", "Ann"),
        ("Ann", "Ann"),
        ("Ann <ann@mill.example>", "Ann <ann@forge.example>"),
        ("Ann Quill <ann.quill@mill.example>", "Ann Quill <ann.quill@forge.example>"),
        ("Ann Quill <aq@mill.example.com>", "Ann Quill <aq@forge.example.com>"),
        ("Ann Quill <aquill@mill.example>", "Ann Quill <aquill2@mill.example>"),
        ("Ann B. Quill <abq@mill.example>", "Ann M. Quill <amq@mill.example>"),
        ("Bo Quill Jr. <bq@mill.example>", "Bo Quill Sr."),
        (f"Quill, Ann <{EXCHANGE}AQUILL>", f"Quill, Ann <{EXCHANGE}ANNQ>"),
        ("John Smith <js@mill.example>", "John Smith <js77@gmail.com>"),
        ("Mike Quill <mike.quill@mill.example>", "Michael Quill <michael.quill@mill.example>"),
        ("Ann Quill <notifications@forge.example>", "Bo Roth <notifications@forge.example>"),
        ("Ann Quill <notifications@forge.example>", "Ann Roth <notifications@forge.example>"),
        ("Ann Quill via Looms <l@weave.example>", "Ann Roth via Looms <l@weave.example>"),
        ("Ann Quill <quills@home.example>", "Bo Quill <quills@home.example>"),
        ("Ann Quill <aq@mill.example>", "Ann Quill <support@shop.example>"),
    ],
)
def test_two_people(one, other):
    assert len(people(senders(one, other))) == 2


def test_a_shared_address_is_nobodys():
    corpus = mailbox(
        email("Ann Quill <notifications@forge.example>"),
        email("Bo Roth <notifications@forge.example>"),
        email(OWNER, "notifications@forge.example"),
    )
    assert people(corpus) == [("Ann Quill",), ("Bo Roth",)]
    assert [e.name for e in directory_of(corpus).organisations] == ["notifications@forge.example"]


def test_accents_that_are_typed_apart():
    assert len(people(senders("Zoë Rô-Lee <z@mill.example>", "Zoe\u0308 Ro\u0302-Lee"))) == 1


def test_a_name_that_an_archive_mangled():
    assert len(people(senders("Ann Rösler <a7@mill.example>", "Ann R?sler"))) == 1


def test_a_new_surname_keeps_the_mailbox():
    assert len(people(senders("Ann Quill <a7@mill.example>", "Ann Roth <a7@mill.example>"))) == 1


def test_namesakes_in_one_header_are_two():
    both = "Ann Quill <ann.quill@mill.example>, Ann Quill <annq@mill.example>"
    assert len(people(mailbox(email(OWNER, both)))) == 2


def test_a_name_without_an_initial_does_not_bridge_namesakes():
    names = "Ann B. Quill <abq@mill.example>", "Ann M. Quill <amq@mill.example>", "Ann Quill"
    assert people(senders(*names)) == [
        ("Ann B. Quill", "abq@mill.example"),
        ("Ann M. Quill", "amq@mill.example"),
        ("Ann Quill",),
    ]


def test_correspondents_decide_between_namesakes():
    corpus = mailbox(
        email("Ann Quill <aq@mill.example>", "bo@mill.example"),
        email("Ann Quill <aq@forge.example>", "cy@forge.example"),
        email("Quill, Ann", "cy@forge.example"),
    )
    sent = {entry.addresses: entry.sent for entry in directory_of(corpus) if entry.sent}
    assert sent == {("aq@mill.example",): 1, ("aq@forge.example",): 2}


def test_an_initial_that_fits_two_joins_neither():
    names = "Ann Quill <ann@mill.example>", "Abe Quill <abe@mill.example>"
    assert len(people(senders(*names, "A. Quill", "aquill@mill.example"))) == 4


def test_both_addresses_of_a_stored_header_count():
    corpus = mailbox(
        email("m..quill@mill.example", X_From=f"Quill, Ann M. <{EXCHANGE}AQ7>"),
        email(f"<{EXCHANGE.lower()}aq7>"),
        email("e-mail <.bo@mill.example>", X_From="Bo Roth (E-mail) <bo@forge.example>"),
    )
    assert people(corpus) == [
        ("Ann M. Quill", f"{EXCHANGE}AQ7", "m..quill@mill.example"),
        ("Bo Roth", "bo@forge.example"),
    ]


@pytest.mark.parametrize(
    ("sender", "name", "type"),
    [
        ("ann.quill@mill.example", "Ann Quill", "PER"),
        ("ann quill <a7@mill.example>", "Ann Quill", "PER"),
        ("A. Quill <ann.quill@mill.example>", "Ann Quill", "PER"),
        ("a7@mill.example", "a7@mill.example", "PER"),
        ("Orsolya Quill <oq@orsolyaquill.example>", "Orsolya Quill", "PER"),
        ("王小明 <w@mill.example>", "王小明", "PER"),
        ("Mill Sales A/Es", "Mill Sales A/Es", "ORG"),
        ("Loom Team <lt@mill.example>", "Loom Team", "ORG"),
        ("Woollen Socks <sales@shop.example>", "Woollen Socks", "ORG"),
        ("noreply@mill.example", "noreply@mill.example", "ORG"),
    ],
)
def test_name_and_type(sender, name, type):
    (entry,) = (entry for entry in directory_of(senders(sender)) if entry.sent)
    assert (entry.name, entry.type) == (name, type)


@pytest.mark.parametrize(("given", "count"), [("Jane", 2), ("Johnny", 1), ("J.", 1)])
def test_one_login_at_two_hosts_of_an_employer(given, count):
    both = senders("John Quill <jquill@a.mill.example>", f"{given} Quill <jquill@b.mill.example>")
    assert len(people(both)) == count


BITS = ["Ann", "Quill", "via", "Jr.", "Dr", "q", "mill.example", "7", "ª", "é", *" .,;@<>/=-'()"]


@given(st.lists(st.lists(st.sampled_from(BITS), min_size=1, max_size=9).map("".join), max_size=4))
def test_any_header_gives_entries_with_names(fields):
    fields = [tidied for field in fields if (tidied := " ".join(field.split()))]
    emails = (email(field, field, f"{{{field}|a}} and {{{field}|b:ORG}}") for field in fields)
    assert all(entry.name and entry.threads for entry in directory_of(mailbox(*emails)))


NOTES = "{0}@MILL <IMCEANOTES-{1}+40MILL@mill.example>"
NICKNAME = "Bob Quill- Chairman of the Board@MILL", "bo@mill.example"
FULL_NAME = "Robert Quill <robert.quill@mill.example>", "cy@mill.example"


@pytest.mark.parametrize(
    ("surname", "body", "count"),
    [
        ("Quill", "{Robert Quill|a} spoke, and we thank {Bob Quill|a}.", 1),
        ("Quill", "{Robert Quill|a} spoke, and we thank {Bob Quill|b}.", 2),
        ("Smith", "{Robert Quill|a} spoke, and we thank {Bob Quill|a}.", 2),
    ],
)
def test_a_nickname_that_the_mail_uses_for_the_full_name(surname, body, count):
    emails = (NICKNAME, FULL_NAME, (OWNER, OWNER, body))
    corpus = mailbox(*(email(*(part.replace("Quill", surname) for part in e)) for e in emails))
    assert sum(bool(e.sent and surname in e.name) for e in directory_of(corpus)) == count


@pytest.mark.parametrize(("domain", "count"), [("mill", 1), ("forge", 2)])
def test_a_name_that_fits_two_look_alikes_at_one_employer_is_one_chain(domain, count):
    news = email("news@daily.example", "x@y.example", "{Orla Tarn|a} spoke.")
    one = email("Orla Tarn <ot5@mill.example>", "gus@a.example")
    other = email(f"Orla Tarn <tarn@{domain}.example>", "hal@b.example")
    assert len(linked(mailbox(one, other, news, news))) == count


def test_a_guess_in_one_thread_is_no_evidence_in_the_next():
    corpus = mailbox(
        email("Ann K. Lee <alee@mill.example>", "bo@mill.example"),
        email("Ann K. Lee", "Ann Lee <al70@gmail.com>"),
        email("Ann K. Lee", "cy@forge.example"),
    )
    sent = {entry.addresses: entry.sent for entry in directory_of(corpus) if entry.sent}
    assert sent[("alee@mill.example",)] == 2


@pytest.mark.parametrize("form", [NOTES, "<IMCEANOTES-{1}+40MILL@mill.example>"])
def test_those_who_send_from_one_address_stay_apart(form):
    names = "Ann Quill-", "Bo Roth", "Public Relations", "Wellness"
    fields = (form.format(name, name.replace(" ", "+20")) for name in names)
    found = directory_of(mailbox(*(email("40mill@mill.example", X_From=f) for f in fields)))
    assert sorted(e.name_forms for e in found if e.sent) == [(n.strip("-"),) for n in names]
    assert not any("40mill@mill.example" in entry.addresses for entry in found.people)


@pytest.mark.parametrize(
    ("name", "type"),
    [
        ("Dorvald Metals lme Dealers", "ORG"),
        ("Dorvald Looms", "ORG"),
        ("Dorvald Quennik", "PER"),
        ("Loom Crew Team <loomcrew@dorvald.example>, loomcrew@dorvald.example", "ORG"),
    ],
)
def test_a_list_is_no_person(name, type):
    staff = ", ".join(f"u{n}@dorvald.example" for n in range(3))
    found = directory_of(mailbox(email(OWNER, staff), email(OWNER, name)))
    assert [entry.type for entry in found if name.startswith(entry.name)] == [type]
