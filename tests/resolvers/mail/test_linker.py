"""The shipped model on mail. The threads are fiction, and it was trained on none."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from marked_mail import described, encoded_threads, linked, partition
from support import wordings

from corefer import Document, resolve, score
from corefer.exceptions import InputError
from corefer.mail.splitting import read_message
from corefer.model.folder import SHIPPED, Model
from corefer.resolvers.mail import MailLinker
from corefer.resolvers.mail.candidates import batches_of_pairs
from corefer.resolvers.mail.threads import Thread

REPLY = """From: {Lee, Ann|ann}
Sent: Tuesday, March 4, 2031 9:00 AM
To: {Roy, Robert|bob}
Subject: RE: Plan

{Bob|bob},

{I|ann} will call {you|bob} on Friday. Send {me|ann} {your|bob} number.

{Ann|ann}"""
FIRST = """From: {robert.roy@mill.example|bob}
Sent: Monday, March 3, 2031 9:00 AM
To: {ann.lee@mill.example|ann}
Subject: Plan

Can {you|ann} call {me|bob}?"""


@pytest.fixture(scope="module")
def linker():
    return MailLinker(Model(SHIPPED).linker("mail"))


def assert_found(*threads):
    key = encoded_threads(*threads, width=2).corpus
    found = resolve(key, workers=1)
    assert partition(found) == partition(key), wordings(found)


@pytest.mark.parametrize("thread", [[REPLY, FIRST], [FIRST, REPLY]])
def test_pronouns_follow_their_header_in_either_order(thread):
    assert_found(thread)


def test_no_link_leaves_its_thread():
    assert_found([REPLY, FIRST], [REPLY, FIRST])


def test_a_plural_joins_each_reader():
    header = "From: {Ann Lee|a}\nTo: {Bo Roy|b}; {Cy Dunn|c}; {Di Fox|d}\nSubject: Plan\n\n"
    assert_found([header + "Please mark {your|b+c+d} calendars."])


def test_namesakes_stay_apart_and_a_first_name_goes_to_the_reader():
    assert_found(
        [
            "From: {Bo Lee|bo}\nTo: {Ann Roy|roy}\nSubject: Re: Plan\n\n"
            "{Ann|roy},\n\nAsk {Ann Dunn|dunn} and {Cy Lee|cy} about it some day.",
            "From: {Ann Lee|lee}\nTo: {Bo Lee|bo}\nSubject: Plan\n\nHere is {my|lee} plan.",
        ],
    )


@pytest.mark.parametrize("step", [1, -1])
def test_without_recipients_you_is_the_last_other_writer(step):
    thread = [
        f"From: {{{name}|{name}}}\nDate: {day} Mar 2031 09:00 +0000\nSubject: Plan\n\n{body}"
        for day, name, body in (
            (5, "Cy Dunn", "{I|Cy Dunn} think {you|Bo Roy} are right."),
            (4, "Bo Roy", "{You|Ann Lee} can wait."),
            (3, "Ann Lee", "What shall {I|Ann Lee} do?"),
        )
    ]
    assert_found(thread[::step])


def test_two_files_stay_two():
    body = "See {plan_north.xls|n} and {plan_south.xls|s}.\n\n<< {plan_north.xls|n} >>"
    assert_found([f"From: {{Ann Lee}}\nTo: {{Bo Roy}}\nSubject: Plan\n\n{body}"])


def test_you_in_a_message_to_one_person_is_not_the_readers_of_an_earlier_one():
    names = ["Bo Roy", "Cy Dunn", "Di Fox", "Ed Gray", "Flo Hart", "Gus Ives"]
    readers, everyone = "; ".join(f"{{{name}|{name}}}" for name in names), "+".join(names)
    assert_found(
        [
            "From: {Ann Lee|a}\nTo: {Hal Jones|h}\nSubject: FW: Move\n\nDo {you|h} have boxes?",
            f"From: {{Ann Lee|a}}\nTo: {readers}\nSubject: Move\n\nPack {{your|{everyone}}} desks.",
        ]
    )


def test_the_company_is_the_one_in_its_own_passage_and_its_spokesman_is_not():
    assert_found(
        [
            "From: {Ann Lee}\nTo: {Bo Roy}\nSubject: Clippings\n\n"
            "{Varnell Corp.|v} cut 300 jobs on Monday. {The company|v} blamed high prices, said"
            " {spokesman Tom Okoro|t}. {He|t} gave no details.\n\n"
            "{Pellam Industries|p} opened a plant in {Ohio}. {The company|p} expects {its|p} sales"
            " to double."
        ]
    )


def found_in(document):
    corpus = resolve([document], workers=1)
    return [corpus.text_of(m) for m in sorted(corpus.mentions(), key=lambda m: m.tokens)]


def test_participants_are_found_by_rule_and_a_list_tag_and_a_footer_are_nobody():
    readers = [f"Reader {letter}ee" for letter in "BCDFGHJ"]
    text = (
        f"From: Ann Lee <ann@mill.example>\nTo: {'; '.join(readers)}\n"
        "Subject: Re: [Mill-Users] hello\n\nI rang Cy Dunn.\n\n"
    )
    whole = text + "If you are not Bo Park, write to ann@mill.example, and we thank you."
    message = replace(read_message(text), footer=(len(text), len(whole)))
    wanted = ["Ann Lee", "ann@mill.example", *readers, "I", "Cy Dunn"]
    assert found_in(Document("m", whole, message=message)) == wanted


def test_nothing_to_link(linker):
    assert linker.link([]) == []
    assert linked(linker, encoded_threads(["", "Hello."], [FIRST.replace("{", "")])).chains == ()


_LINES = st.sampled_from(
    [
        *("From: {Ann Lee}", "From: {ann@mill.example}", "To: {Bo Roy}; {Ann Dunn}", "To: Cy Fox"),
        *("Cc: Di Fox; {Lee, Ann}", "", "{Ann} and {Bo} told {us} that {they} like {it}."),
        *("{I} ask {you}, {all}.", "{!} {🙂} {@} {a.xls}", "{We} met {the board} and {her}."),
    ]
)


@settings(max_examples=60)
@given(st.lists(st.lists(_LINES, max_size=7).map("\n".join), min_size=1, max_size=3))
def test_every_mention_gets_a_chain_and_a_confidence(linker, thread):
    encoded = encoded_threads(thread)
    found = linked(linker, encoded)
    assert {m.span for m in found.mentions()} == {m.span for m in encoded.corpus.mentions()}
    assert all(0 <= mention.confidence <= 1 for mention in found.mentions())
    assert all(len({m.span for m in chain.mentions}) == len(chain) for chain in found.chains)


def test_a_long_thread_with_long_lists_costs_few_pairs(linker):
    syllables = ["ba", "do", "fi", "gu", "ka", "lo", "mi"]
    people = [f"Ann {a.title()}{b}{c}" for a in syllables for b in syllables for c in syllables]
    readers = "; ".join(f"{{{name}|{name}}}" for name in people)
    thread = [
        f"From: {{{name}|{name}}}\nTo: {readers if n < 3 else 'Staff'}\nSubject: Plan\n\n"
        f"{{I|{name}}} told {{{people[-n]}|{people[-n]}}} that {{we}} like {{the plan}}."
        for n, name in enumerate(people[:200])
    ]
    encoded = encoded_threads(thread)
    found = linked(linker, encoded)
    batches = batches_of_pairs(Thread(described(linker, encoded)))
    pairs = sum(len(batch.mention) for batch in batches)
    assert pairs < 80 * 4 * len(thread)
    named = [{text for text in chain if text.startswith("Ann ")} for chain in wordings(found)]
    assert sorted(name for names in named for name in names) == sorted(people)
    assert max(map(len, named)) == 1


@pytest.mark.parametrize("content", [None, b"", b"PK\x03\x04 broken"])
def test_a_missing_or_broken_file_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "linker.npz").write_bytes(content)
    with pytest.raises(InputError, match=r"linker\.npz.*can't be loaded"):
        MailLinker(tmp_path / "linker.npz")


def test_cerec_validation_threads_which_it_never_saw(real, quiet):
    key = real("cerec/dev.20.conll")
    assert score(key, resolve(key, workers=1)).conll_f1 > 0.88
