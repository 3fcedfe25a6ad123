import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefer
from corefer.mail import split_thread
from corefer.mail.splitting import cut_thread, read_message

OUTLOOK = "From: Lee, Ann\nSent: Monday, May 03, 2021 1:05 PM\nTo: Diaz, Bo\nSubject: Mill"
NOTES = "To: Bo Diaz/HOU/MILL@MILL\ncc:  \n\nSubject: Mill"
STAMP = "05/03/2001 01:05 PM"
HEADERS = {
    "outlook": (f"-----Original Message-----\n{OUTLOOK}", "Monday, May 03, 2021 1:05 PM"),
    "outlook, ruled": (f"{'_' * 32}\n{OUTLOOK}", "Monday, May 03, 2021 1:05 PM"),
    "outlook, bare": (OUTLOOK, "Monday, May 03, 2021 1:05 PM"),
    "outlook, bold": (re.sub(r"(?m)^(\w+:)", r"*\1*", OUTLOOK), "Monday, May 03, 2021 1:05 PM"),
    "outlook, one line": (
        "-----Original Message----- " + OUTLOOK.replace("\n", " "),
        "Monday, May 03, 2021 1:05 PM",
    ),
    "outlook, German": (
        "Von: Ann Lee\nGesendet: 3. Mai 2021 13:05\nAn: Bo Diaz\nBetreff: Mill",
        "3. Mai 2021 13:05",
    ),
    "notes": (f"Ann Lee@MILL\n{STAMP}\n{NOTES}", STAMP),
    "notes, outsider": (
        f'"Lee, Ann" <ann@m.example> on {STAMP}\nPlease respond to <x@m.example>\n{NOTES}',
        STAMP,
    ),
    "notes, letterhead": (f"Mill Corp.\n\t\n\tFrom:  Ann Lee     {STAMP}\n\t\n\n{NOTES}", STAMP),
    "notes, sent by": (f"Ann Lee\n\tSent by: Cy Roth\n\t{STAMP}\n\t\t\n{NOTES}", STAMP),
    "notes, one line": (f"Ann Lee {STAMP}   To: Bo Diaz  cc:   Subject: Mill", STAMP),
    "notes, undecoded": (
        f"Ann Lee\n=09{STAMP}\n=09=09 To: Bo Diaz\n=09cc:=20\nSubject: Mill",
        STAMP,
    ),
    "notes, columns": (
        '"Lee, Ann"\n'
        "                    <ann.lee@mil        To:     Bo Diaz\n"
        "                    l.example>          cc:\n"
        "                    05/03/2001          Subject:     Mill\n"
        "                    01:05 PM",
        STAMP,
    ),
    "hotmail": ("Subject: Mill\nFrom: Ann Lee\nTo: Bo Diaz\nDate: 3 May 2021", "3 May 2021"),
    "yahoo": (
        "--- On Mon, 5/3/21, Ann Lee <ann@m.example> wrote:\n\n"
        "From: Ann Lee <ann@m.example>\nSubject: Mill\nTo: Bo Diaz\nDate: 3 May 2021",
        "3 May 2021",
    ),
    "gmail forward": (
        "---------- Forwarded message ---------\n"
        "From: Ann Lee <ann@m.example>\nDate: 3 May 2021\nSubject: Mill\nTo: Bo Diaz",
        "3 May 2021",
    ),
    "zoho forward": (
        "==== Forwarded message ====\nFrom: Ann Lee\nTo: Bo Diaz\nDate: 3 May 2021\nSubject: Mill\n"
        "==== Forwarded message ====",
        "3 May 2021",
    ),
    "apple forward": (
        "Begin forwarded message:\n\nFrom: Ann Lee\nSubject: Mill\nDate: 3 May 2021\nTo: Bo Diaz",
        "3 May 2021",
    ),
}
ATTRIBUTIONS = {
    "On Mon, May 3, 2021 at 1:05 PM Ann Lee <ann@m.example> wrote:": "Mon, May 3, 2021 at 1:05 PM",
    "On Mon, May 3, 2021 at 1:05 PM, Ann Lee <\nann@m.example>\nwrote:": (
        "Mon, May 3, 2021 at 1:05 PM"
    ),
    "On 3 May 2021, at 13:05, Ann Lee <ann@m.example>wrote:": "3 May 2021, at 13:05",
    "On 05/03/2021 01:05 PM, Ann Lee wrote:": "05/03/2021 01:05 PM",
    "2021-05-03 13:05 GMT+02:00 Ann Lee <ann@m.example>:": "2021-05-03 13:05 GMT+02:00",
    "Am 03.05.2021 um 13:05 schrieb Ann Lee:": "03.05.2021 um 13:05",
    "Le 03/05/2021 13:05, Ann Lee a écrit :": "03/05/2021 13:05",
    "At 01:05 PM 5/3/01 -0600, Ann Lee wrote:": "01:05 PM 5/3/01 -0600",
    '"Ann Lee" <ann@m.example> wrote on 05/03/2021 01:05 PM:': "05/03/2021 01:05 PM",
    '--- "Lee, Ann" <ann@m.example>\nwrote:': None,
    "Ann Lee wrote:": None,
    "Quoting Ann Lee <ann@m.example>:": None,
}


def quoted(text, marks="> "):
    return "\n".join(marks + line for line in text.split("\n"))


def bodies(text):
    return [[text[a:b] for a, b in message.body_parts] for message in split_thread(text)]


@pytest.mark.parametrize("marks", ["", "> ", ">>> ", "> > "])
@pytest.mark.parametrize("client", HEADERS)
def test_a_block_of_fields_at_any_depth(client, marks):
    header, date = HEADERS[client]
    indent = " " * 20 * client.endswith("columns")
    text = "Yes, I can.\n\n" + quoted(f"{indent}{header}\n\nCan you come?", marks)
    first, second = split_thread(text)
    assert bodies(text) == [["Yes, I can."], ["Can you come?"]]
    assert (first.header, first.footer, first.sender) == (None, None, None)
    assert text[slice(*second.header)].replace(f"\n{marks}", "\n") == header
    assert (second.sender.name, second.date, second.subject) == ("Ann Lee", date, "Mill")
    assert [(person.role, person.name) for person in second.recipients] == [("to", "Bo Diaz")]
    assert text[slice(*second.recipients[0].ranges[0])].startswith(("Bo Diaz", "Diaz, Bo"))


@pytest.mark.parametrize("marks", ["", "> "])
@pytest.mark.parametrize("line", ATTRIBUTIONS)
def test_an_attribution(line, marks):
    text = "On it.\n" + quoted(f"{line}\n> Can you come?", marks)
    _, second = split_thread(text)
    assert bodies(text) == [["On it."], ["Can you come?"]]
    assert (second.sender.name, second.date) == ("Ann Lee", ATTRIBUTIONS[line])


def test_groupwise():
    text = "Yes.\n\n>>> Ann Lee <ann@m.example> 05/03/01 01:05PM >>>\nCan you come?"
    assert bodies(text) == [["Yes."], ["Can you come?"]]
    assert split_thread(text)[1].sender.address == "ann@m.example"


def test_a_notes_header_in_boxes():
    text = (
        "See below.\n|--------+--------------->\n|        |   Ann Lee     |\n"
        "|        |   05/03/01    |\n"
        "|        |   01:05 PM    |\n|--------+--------------->\n  >--------------------|\n"
        "  |    To:  Bo Diaz    |\n  |    cc:             |\n  |    Subject: Mill   |\n"
        "  >--------------------|\n\nCan you come?"
    )
    assert bodies(text) == [["See below."], ["Can you come?"]]
    assert (split_thread(text)[1].sender.name, split_thread(text)[1].subject) == ("Ann Lee", "Mill")


@pytest.mark.parametrize("ending", [" -----", " \n-----------", "=20\n-----"])
def test_a_notes_banner_is_a_message_with_no_body(ending):
    text = (
        f"----- Forwarded by Cy Roth/HOU/MILL on {STAMP}{ending}\n\nAnn Lee\n{STAMP}\n{NOTES}\n\nHi"
    )
    banner, message = split_thread(text)
    assert (banner.sender.name, banner.date, banner.body) == ("Cy Roth", STAMP, None)
    assert (message.sender.name, text[slice(*message.body)]) == ("Ann Lee", "Hi")


@pytest.mark.parametrize(
    "body",
    [
        "On Sunday we went to the mill.\nAnn said this:\nnothing.",
        "On Sunday I wrote:\nthe first chapter.",
        "On 3 May 2021 the judge wrote:\n\nThe mill must close.",
        "On Sunday at 10:30 we met, and afterwards my aunt wrote:\nThank you.",
        "From: the way she spoke, I knew.\nIt was late.",
        "From: Boston\nTo: Denver\nDate: 3 May 2021\n\nBook it.",
        "Subject: to approval, we start.\nThanks",
        "To: whom it may concern\nDate: today",
        "Write to ann@m.example about this:\nthe mill.",
        "The original message\nwas lost. Forwarded by whom?",
        "Try this:\n> library(mill)\n> grind()\nIt works.",
    ],
)
def test_what_only_looks_like_a_header_stays_body(body):
    assert bodies(f"Hi\n\n{body}") == [[f"Hi\n\n{body}"]]


@pytest.mark.parametrize("mark", [">", "|"])
def test_replies_between_quoted_lines_go_to_their_author(mark):
    text = (
        "Hi,\nOn 3 May 2021 13:05, Ann Lee wrote:\n> On 2 May 2021 09:00, Cy Roth wrote:\n"
        "> > Who drives?\n> I do.\n> Can you come?\nYes.\n> > Who pays?\n> Will you?\n\nNo.\nBo"
    ).replace(">", mark)
    assert bodies(text) == [
        ["Hi,", "Yes.", "No.\nBo"],
        [f"I do.\n{mark} Can you come?", "Will you?"],
        ["Who drives?", "Who pays?"],
    ]


def test_marks_under_outlooks_fields_quote_their_message_unless_it_is_a_reply():
    text = f"See below.\n-----Original Message-----\n{OUTLOOK}\n\n> Come?\nYes."
    assert bodies(text) == [["See below.", "Yes."], ["Come?"]]
    assert bodies(text.replace("Mill", "Re: Mill")) == [["See below."], ["Come?\nYes."]]


def test_a_reply_below_the_quote_is_still_the_first_message():
    assert bodies("On 3 May 2021 13:05, Ann Lee wrote:\n> Come?\nYes.") == [["Yes."], ["Come?"]]


def test_a_quoted_line_that_was_wrapped_without_marks_is_no_reply():
    long = "We have looked at the mill from every side, and we think that the wheel is"
    text = f"Yes.\nAnn Lee wrote:\n> {long}\nsound\n> enough."
    assert bodies(text) == [["Yes."], [f"{long}\nsound\n> enough."]]


def test_wrapped_recipients_and_subject():
    subject = "The mill, its wheel, its stones and all that we agreed about them on the"
    text = (
        "> From: ann@m.example\n> To: bo@m.example, Cy\n> Roth <cy@m.example>,\n> di@m.example\n"
        f"> Subject: {subject}\n> telephone\n>\n> Hi"
    )
    (message,) = split_thread(text)
    assert [p.name or p.address for p in message.recipients] == [
        "bo@m.example",
        "Cy Roth",
        "di@m.example",
    ]
    assert (message.subject, text[slice(*message.body)]) == (f"{subject} telephone", "Hi")


NOTICE = (
    "This e-mail is confidential and is meant only for its intended\n"
    "recipient. If you have received it in error, please notify the sender and delete it."
)


@pytest.mark.parametrize(
    "footer",
    [
        NOTICE,
        f"*******\nDisclaimer:\n\n{NOTICE}\n*******",
        "________\nDo You Yahoo!?\nGet a mill at http://mill.example",
        "________\nmill-users mailing list\nmill-users@m.example",
    ],
)
def test_a_notice_or_advertisement_is_footer_and_a_signature_is_body(footer):
    body = "It is confidential, Bo.\n--\nAnn Lee\nMiller"
    text = f"{body}\n\n{footer}\n\n{OUTLOOK}\n\nHi"
    first, second = split_thread(text)
    assert (text[slice(*first.body)], text[slice(*first.footer)]) == (body, footer)
    assert second.footer is None


@pytest.mark.parametrize(
    "body", ["This message is confidential, so keep it.\nAnn", f"{NOTICE}\n" + "So it read. " * 40]
)
def test_a_person_may_write_of_confidence(body):
    assert split_thread(body)[0].footer is None


def test_a_stored_header_names_each_person_once():
    text = (
        "From : ann @ mill . example\nTo : bo @ mill . example\nSubject : RE : To : do\n"
        "X - From : Lee , Ann\nX - To : Bo Diaz\nX - bcc :\nX - Folder : \\ Diaz , Bo\nHello , Bo"
    )
    message = read_message(text)
    assert (message.sender.name, message.sender.address) == ("Ann Lee", "ann@mill.example")
    assert [[text[a:b] for a, b in person.ranges] for person in message.recipients] == [
        ["bo @ mill . example", "Bo Diaz"]
    ]
    assert (message.subject, text[slice(*message.body)]) == ("RE : To : do", "Hello , Bo")


def test_windows_line_ends_and_no_text():
    assert bodies(f"Yes.\n\n{OUTLOOK}\n\nCome?\n".replace("\n", "\r\n")) == [["Yes."], ["Come?"]]
    assert split_thread("") == split_thread(" \n>\n") == []
    with pytest.raises(corefer.UsageError, match="given bytes"):
        split_thread(b"Hi")


PIECES = [
    *'<>()[]",;@/:.|*= \t\n\n\n-a',
    *["From:", "To:", "cc:", "Subject:", "Sent by:", "X-From:", " at ", "On ", " wrote:", " on "],
    *["-----Original Message-----", "--- Forwarded by ", STAMP, "a@m.example", " " * 30, ">>>"],
    *[NOTICE, OUTLOOK, NOTES, "Ann Lee", "=20", "\n> ", "Quoting "],
]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@given(texts)
def test_every_word_is_in_exactly_one_section(text):
    for split in (split_thread, cut_thread):
        messages = split(text)
        ranges = [r for m in messages for r in (m.header, *m.body_parts, m.footer) if r]
        assert all(0 <= start < end <= len(text) for start, end in ranges)
        for word in re.finditer("Lee|Mill|wrote|example", text):
            assert sum(start <= word.start() < end for start, end in ranges) == 1
        for message in messages:
            for start, end in (r for person in message.participants for r in person.ranges):
                assert message.header[0] <= start < end <= message.header[1]


@given(st.lists(st.sampled_from(sorted(HEADERS.keys() - {"notes, columns"})), max_size=6))
def test_any_series_of_clients(clients):
    text = "Body 0." + "".join(
        f"\n\n{HEADERS[client][0]}\n\nBody {n}." for n, client in enumerate(clients, 1)
    )
    assert bodies(text) == [[f"Body {n}."] for n in range(len(clients) + 1)]


def said(text):
    return [
        (m.sender and m.sender.name, m.date, [text[a:b] for a, b in m.body_parts])
        for m in split_thread(text)
    ]


@pytest.mark.parametrize(
    ("header", "date"),
    [
        ("On 3 May 2021 at 10:00:00 UTC-5 Ann Lee wrote:", "3 May 2021 at 10:00:00 UTC-5"),
        *(
            (f"{rule} Original Message {rule}\nOn 3 May 2021, Ann Lee wrote:", "3 May 2021")
            for rule in ("-------", "\u2010" * 7)
        ),
        (
            f"Ann Lee/HOU/MILL wrote on {STAMP}:\n\n> From: Ann Lee/HOU/MILL@MILL\n> To: Bo Diaz"
            f"\n> Date: {STAMP}\n> Subject: Mill\n>",
            STAMP,
        ),
    ],
)
def test_google_groups_proton_mail_and_notes_write_one_header(header, date):
    assert said(f"Yes.\n\n{header}\n> Lunch?") == [
        (None, None, ["Yes."]),
        ("Ann Lee", date, ["Lunch?"]),
    ]


def test_a_thread_copied_from_gmails_print_view():
    text = (
        "Ann Lee <ann@m.example>\tMon, May 3, 2021 at 9:00 AM\nTo: Bo Diaz <bo@m.example>\nLunch?\n"
        "Bo Diaz <bo@m.example>\t3 May 2021 at 11:00\nTo: Ann Lee <ann@m.example>\nYes."
    )
    assert said(text) == [
        ("Ann Lee", "Mon, May 3, 2021 at 9:00 AM", ["Lunch?"]),
        ("Bo Diaz", "3 May 2021 at 11:00", ["Yes."]),
    ]


@pytest.mark.parametrize(
    "words",
    [
        "The information in this report is confidential. Notify legal before we distribute copies.",
        "Please add me to the mailing list\nand send me the minutes.",
        "To unsubscribe Cy, run the script.",
        "As Cy wrote:\n> fine",
    ],
)
def test_a_persons_own_words_are_neither_footer_nor_header(words):
    text = f"Bo,\n\n{words}\n\nAnn"
    assert said(text) == [(None, None, [text])]


@pytest.mark.parametrize("blank", ["\f", "\u2028", "\u3000", "\x1f"])
def test_any_white_space_makes_a_blank_line(blank):
    text = f"{OUTLOOK}\n{blank}\n> Lunch?\n{blank}\nYes."
    assert said(text)[-1][2] == [f"Lunch?\n{blank}\nYes."]
