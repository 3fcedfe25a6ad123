import base64
import csv
import json
import random
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from running import line_with, run

import corefer
from corefer.mail import token_features

START = datetime(2021, 5, 3, 9, 0, tzinfo=UTC)
WHEEL = "The wheel of the mill has been turning slowly since the flood came down the valley."
STONES = "I will have the stones dressed before the harvest, if the mason can spare a day."
BARGE = "Our barge is loaded with barley and should reach the lower lock by Thursday night."


def mail(body, sender="Ann Lee", to="Bo Diaz", subject="Mill", hours=0, **fields):
    def person(name):
        return f"{name} <{name.lower().replace(' ', '.')}@m.example>"

    date = format_datetime(START + timedelta(hours=hours))
    fields = {"From": person(sender), "To": person(to), "Subject": subject, "Date": date, **fields}
    return "".join(f"{k.replace('_', '-')}: {v}\n" for k, v in fields.items()) + f"\n{body}\n"


def answer(body, hours=1, subject="Re: Mill", **fields):
    return mail(body, "Bo Diaz", "Ann Lee", subject, hours, **fields)


def outlook(body, sender="Lee, Ann", to="Diaz, Bo", subject="Mill", hours=0):
    sent = (START + timedelta(hours=hours - 5)).strftime("%A, %B %d, %Y %I:%M %p")
    fields = f"From: {sender}\nSent: {sent}\nTo: {to}\nSubject: {subject}"
    return f"\n\n-----Original Message-----\n{fields}\n\n{body}"


@pytest.fixture
def box(save, tmp_path):
    def write(*emails, folder="inbox"):
        for number, text in enumerate(emails):
            save(f"mail/ann/{folder}/{number}.eml", text)
        return tmp_path / "mail"

    return write


def bodies(result):
    threads = {}
    for d in result.corpus.documents:
        body = d.text[slice(*d.message.body)] if d.message.body else None
        threads.setdefault(d.subtopic, []).append(body)
    return list(threads.values())


def reasons(result):
    return [thread.reason for thread in result.dropped]


def test_reply_headers_tie_a_thread_whatever_the_subjects(box):
    result = corefer.threads(
        box(
            mail("One", Message_ID="<1@m>", References="<lost@m>"),
            answer("Two", 2000, "Other", Message_ID="<2@m>", In_Reply_To="<1@m> (Ann's message)"),
            answer("Three", 3000, "Third", References="<lost@m>"),
            answer("Apart", 1, References="<else@m>"),
        )
    )
    assert bodies(result) == [["Three", "Two", "One"], ["Apart"]]


def test_a_message_that_is_stored_and_quoted_ten_times_appears_once(box):
    wrapped = "> " + WHEEL.replace("since ", "since\n> ")
    quotes = [
        outlook(WHEEL),
        f"\n\nOn Mon, May 3, 2021 at 11:00 AM Ann Lee <ann.lee@m.example> wrote:\n{wrapped}",
        "\n\nAnn Lee wrote:\n> turning slowly since the flood",
        "\n\nOn 03/05/2021 10:00, Ann Lee wrote:\n> the flood",
        f"\n\n{wrapped}",
    ]
    replies = [answer(f"Reply {n}.{quotes[n % 5]}", n + 1) for n in range(10)]
    result = corefer.threads(box(*replies, mail(WHEEL)), chronological=True)
    assert bodies(result) == [[WHEEL, *(f"Reply {n}." for n in range(10))]]
    assert not any(document.metadata["quoted"] for document in result.corpus.documents)


def test_a_message_that_is_only_quoted_ties_its_replies(box):
    result = corefer.threads(
        box(answer(STONES + outlook(WHEEL)), answer(BARGE + outlook(WHEEL), 900, "Barge"))
    )
    assert bodies(result) == [[BARGE, STONES, WHEEL]]
    quoted = result.corpus.documents[2]
    assert (quoted.metadata["quoted"], quoted.message.sender.name) == (True, "Ann Lee")
    assert quoted.text[slice(*quoted.message.sender.ranges[0])] == "Lee, Ann"


def test_comments_written_into_a_quoted_message_are_not_lost(box):
    original = f"{WHEEL} {BARGE} Tell me what you think of all this when you have the time."
    edited = original.replace(BARGE, f"[Bo: {STONES}] {BARGE}")
    result = corefer.threads(box(mail(original), answer("See below." + outlook(edited))))
    assert sorted(*bodies(result)) == sorted(["See below.", edited, original])


def test_interleaved_replies_become_whole_messages(box):
    body = "On 3 May 2021 09:00, Ann Lee wrote:\n> Can you come?\nYes.\n> And pay?\nNo."
    assert bodies(corefer.threads(box(answer(body)))) == [
        ["Yes.\n\nNo.", "Can you come?\n\nAnd pay?"]
    ]


@pytest.mark.parametrize(
    ("second", "count"),
    [
        (answer("Yes", 2, "Re: Lunch"), 1),
        (answer("Yes", 2, "Lunch"), 1),
        (answer("Yes", 24 * 30, "Lunch"), 2),
        (answer("Yes", 24 * 30, "Re: Lunch"), 2),
        (mail("Again?", subject="Lunch", hours=24), 2),
        (mail("Yes", "Cy Roth", "Di Vale", "Re: Lunch", 2), 2),
        (mail("Yes", "Ann Vale", "Bo Roth", "Re: Lunch", 2), 2),
        (answer("Yes" + outlook(BARGE, subject="Lunch", hours=48), 50, "Re: Lunch"), 2),
        (answer("Yes", 2, "Re: Lunch", Date="soon"), 1),
    ],
)
def test_a_shared_subject_is_not_enough(box, second, count):
    assert corefer.threads(box(mail("At noon?", subject="Lunch"), second)).threads_kept == count


def test_short_messages_and_banners_tie_no_threads(box):
    banner = "\n----- Forwarded by Bo Diaz/MILL on 05/03/2021 10:00 AM -----"
    emails = [
        answer(banner + outlook("Thanks", subject=subject), subject=f"Fw: {subject}")
        for subject in ("Wheel", "Barge")
    ]
    assert bodies(corefer.threads(box(*emails))) == [[None, None, "Thanks"]] * 2


def test_a_quoted_attribution_keeps_its_author(box):
    body = f"Yes\nBo Diaz wrote:\n> On 03.05.2021 08:13, cy roth wrote:\n>> {WHEEL}\n> {STONES}"
    oldest = corefer.threads(box(mail(body))).corpus.documents[-1]
    assert oldest.message.sender.name == "cy roth"


def test_a_reply_loop_and_a_bad_date_stop_nothing(box):
    result = corefer.threads(
        box(
            mail("One", Message_ID="<1@m>", In_Reply_To="<2@m>", Date="Mon, 99 Foo"),
            answer("Two", Message_ID="<2@m>", In_Reply_To="<1@m>", References="<2@m>"),
        )
    )
    assert bodies(result) == [["Two", "One"]]


def test_an_answer_follows_its_parent_though_a_clock_is_wrong(box):
    emails = mail("One", Message_ID="<1@m>"), answer("Two", -30, In_Reply_To="<1@m>")
    assert bodies(corefer.threads(box(*emails), chronological=True)) == [["One", "Two"]]


def test_duplicates_across_folders_and_users(box, save):
    save("mail/bo/inbox/1.eml", mail(WHEEL, Message_ID="<other@m>"))
    box(mail(WHEEL, Message_ID="<1@m>"), folder="sent")
    path = box(mail(WHEEL, Message_ID="<1@m>"))
    result = corefer.threads(path)
    assert (bodies(result), reasons(result)) == ([[WHEEL]], ["duplicate"] * 2)
    assert result.dropped[0].detail == "a copy of mail/ann/inbox/0.eml"
    assert bodies(corefer.threads(path, drop_duplicates=False)) == [[WHEEL]] * 3


@pytest.mark.parametrize(
    "other",
    [
        mail(WHEEL, to="Cy Roth"),
        mail(WHEEL, sender="Ann Vale"),
        mail(WHEEL, hours=1),
        mail(WHEEL + " Not!"),
        mail(BARGE, Message_ID="<1@m>"),
        mail("Стена мельницы упала"),
        mail(WHEEL + " 👍", Message_ID="<1@m>"),
        mail(WHEEL.replace("mill", "míll"), Message_ID="<1@m>"),
        mail(WHEEL.replace(".", "?")),
        mail(WHEEL + " <https://m.example>"),
        mail(WHEEL, subject="Re: Mill"),
        mail(WHEEL, Cc="cy@m.example", Message_ID="<1@m>"),
        mail(WHEEL, To="Bo Diaz <bo.diaz@z.example>"),
        mail(WHEEL, From="Ann Quill <ann.lee@m.example>"),
    ],
)
def test_a_like_email_is_no_duplicate(box, other):
    result = corefer.threads(box(mail(WHEEL, Message_ID="<1@m>"), other))
    assert (result.emails_kept, len(result.corpus.documents)) == (2, 2)


def test_emails_that_differ_in_a_link_or_in_a_file_are_no_duplicates(box):
    pages = [mail(f'<a href="/{n}">Pay</a>', Content_Type="text/html") for n in "ab"]
    files = [mail(n, Content_Type="application/pdf; name=a.pdf") for n in "ab"]
    assert corefer.threads(box(*pages, *files)).emails_kept == 4


LIST_FOOTER = "____\nflour mailing list\nflour@m.example"
WITH_FILE = f"--b\n\n{WHEEL}\n--b\nContent-Type: application/pdf; name=plan.pdf\n\n%PDF\n--b--"


@pytest.mark.parametrize("order", [1, -1])
def test_true_copies_are_merged(box, order):
    copies = [
        mail(WHEEL, To="Bo Diaz", Bcc="di@m.example", Message_ID="<1@m>"),
        mail(WITH_FILE, Content_Type="multipart/mixed; boundary=b", Message_ID="<1@m>"),
        mail(WHEEL, Bcc="Cy Roth <cy@m.example>", Message_ID="<1@m>"),
        mail(f"{WHEEL}\n{LIST_FOOTER}", subject="[flour] Mill", Message_ID="<1@m>"),
    ]
    (document,) = corefer.threads(box(*copies[::order])).corpus.documents
    message = document.message
    assert sorted((p.role, document.text[slice(*p.ranges[0])]) for p in message.recipients) == [
        ("bcc", "Cy Roth <cy@m.example>"),
        ("bcc", "di@m.example"),
        ("to", "Bo Diaz <bo.diaz@m.example>"),
    ]
    assert message.attachments == ("plan.pdf",)
    assert [document.text[slice(*r)] for r in (message.body, message.footer)] == [
        WHEEL,
        LIST_FOOTER,
    ]


@pytest.mark.parametrize(
    "fields",
    [
        {"X_Original_Sender": "pia@d.example"},
        {"Reply_To": "Talk <talk@l.example>, Pia Norr <pia@d.example>"},
        {"Reply_To": "pia@d.example", "List_Id": "<talk.l.example>"},
        {"Cc": "Pia Norr <pia@d.example>", "Reply_To": "talk@l.example"},
        {"From": "Talk <talk@l.example>", "X_Original_From": "Pia Norr <pia@d.example>"},
    ],
)
def test_the_author_behind_a_lists_address(box, fields):
    relayed = mail(WHEEL, **{"From": "Pia Norr via Talk <talk@l.example>", **fields})
    sender = corefer.threads(box(relayed)).corpus.documents[0].message.sender
    assert (sender.name, sender.address) == ("Pia Norr", "pia@d.example")


def test_what_is_not_read_is_counted_with_its_reason(box, save):
    path = box(
        mail(WHEEL),
        mail("MIAG", Content_Type="application/pkcs7-mime; smime-type=enveloped-data"),
        mail(BARGE, X_Mozilla_Status="0009"),
    )
    save("mail/ann/Inbox.msf", "// <!-- <mdb:mork:z v='1.4'/> -->")
    save("mail/ann/.notes", "Buy flour")
    save("mail/ann/.old/1.eml", mail(STONES))
    result = run("threads", path, "--json")
    facts = json.loads(result.stdout)
    assert (facts["messages_read"], facts["emails_kept"]) == (4, 2)
    assert {r: n for r, n in facts["emails_dropped"].items() if n} == {
        "encrypted": 1,
        "expunged": 1,
    }
    assert facts["files_passed_over"] == {"hidden": 1, "side_file": 1}
    assert "1 encrypted email" in result.stderr
    assert "Passed over 1 hidden file and 1 side file" in run("threads", path).stdout


def history(*texts):
    return answer(texts[0] + "".join(outlook(t, hours=-n) for n, t in enumerate(texts[1:])))


BLOB = base64.encodebytes(random.Random(0).randbytes(600)).decode()
SPANISH = "La rueda del molino gira muy despacio desde que llegó la inundación al valle."
BANNER = "\n----- Forwarded by Cy Roth/MILL on 05/0{}/2021 10:00 AM -----"


@pytest.mark.parametrize(
    ("email", "reason", "switch"),
    [
        (history(WHEEL, STONES, BARGE), "too_short", {"min_messages": 3}),
        (history(WHEEL, "", "", ""), "no_content", {"drop_no_content": False}),
        (
            history(WHEEL, STONES, BARGE, BLOB),
            "invalid_attachment",
            {"drop_invalid_attachments": False},
        ),
        (history(WHEEL, STONES, BARGE, "0fa3" * 200), "invalid_attachment", {"preset": None}),
        (history(WHEEL, STONES, BARGE, SPANISH), "not_english", {"drop_non_english": False}),
    ],
)
def test_each_filter_of_the_preset_can_be_switched(box, email, reason, switch):
    assert reasons(corefer.threads(box(email), preset="cerec")) == [reason]
    assert corefer.threads(box(email), **{"preset": "cerec", **switch}).threads_kept == 1


@pytest.mark.parametrize(
    "email",
    [
        history(WHEEL, STONES, "", ""),
        answer(WHEEL + "".join(map(BANNER.format, (1, 2, 3)))),
        history(WHEEL, STONES, "Gracias, Ann", "Jose Molino  Rio Seco  12,5  14,0\n" * 9),
        history(WHEEL, STONES, BARGE, f"-----BEGIN PGP SIGNATURE-----\n{BLOB}-----END PGP-----"),
    ],
)
def test_what_the_preset_keeps(box, email):
    assert reasons(corefer.threads(box(email), preset="cerec")) == []


def test_the_preset_skips_the_papers_folders(box):
    path = box(history(WHEEL, STONES, BARGE, "Hi"), folder="Sent_Items")
    assert reasons(corefer.threads(path, preset="cerec")) == ["skipped_folder"]
    assert corefer.threads(path, preset="cerec", skip_folders=()).threads_kept == 1


def test_partial_overlap_with_a_tokenised_test_set(box, save, tmp_path):
    test_set = tmp_path / "test.conll"
    corefer.threads(save("one.eml", mail(WHEEL)), output=test_set)
    path = box(answer(STONES + outlook(WHEEL)), mail(BARGE, subject="Barge"))
    result = corefer.threads(path, exclude=test_set)
    assert (bodies(result), reasons(result)) == ([[BARGE]], ["overlap"])


NOTICE = "This message is confidential and privileged. Delete it if you are not its recipient."


def test_token_features_and_cerec_columns(box, tmp_path):
    path = box(answer("Yes" + outlook(f"Come?\n\n{NOTICE}")))
    output = tmp_path / "threads.conll"
    documents = corefer.threads(path, output=output, chronological=True).corpus.documents
    assert documents[0].tokens is None
    features = {token.word: token[1:] for token in token_features(documents)}
    assert [features[word] for word in ("Sent", "Come", "Delete", "Date", "Yes")] == [
        (1, "header", "Ann"),
        (1, "body", "Ann"),
        (1, "footer", "SYSTEM"),
        (2, "header", "Bo"),
        (2, "body", "Bo"),
    ]
    assert "\nDelete\t\t1\t\t3\t\tSYSTEM\t\t-\t\t-\t\t-\n" in output.read_text()
    assert list(token_features(corefer.read(output).documents)) == list(token_features(documents))


def test_the_command_accounts_for_every_email(box, save, tmp_path):
    path = box(mail(WHEEL, subject="=SUM(A1)"), mail(WHEEL, subject="=SUM(A1)"), answer(BARGE))
    save("mail/ann/inbox/photo", b"\x89PNG\r\n\x1a\n\0\0\0")
    output = tmp_path / "threads.jsonl"
    result = run("threads", path, "-o", output, "--json")
    facts = json.loads(result.stdout)
    assert (facts["messages_read"], facts["threads_kept"]) == (4, 2)
    assert {r: n for r, n in facts["dropped"].items() if n} == {"unreadable": 1, "duplicate": 1}
    assert "inbox/photo" in result.stderr
    assert corefer.read(output) == corefer.threads(path).corpus
    with (tmp_path / "threads.dropped.csv").open() as stream:
        rows = [(row["reason"], row["subject"], row["email"]) for row in csv.DictReader(stream)]
    assert rows == [
        ("duplicate", "'=SUM(A1)", "mail/ann/inbox/1.eml"),
        ("unreadable", "", "mail/ann/inbox/photo"),
    ]
    table = run("threads", path, "--min-messages", 2, "--keep-duplicates").stdout
    assert (line_with(table, "too short")[2:], line_with(table, "all")[1:]) == (
        ["3", "3"],
        ["4", "4"],
    )


def test_bad_usage(box, save, tmp_path):
    path = box(mail(WHEEL))
    eml = path / "ann" / "inbox" / "0.eml"
    assert "overwrite input" in run("threads", path, "-o", eml, status=2).stderr
    assert "no such file" in run("threads", tmp_path / "none", status=2).stderr
    assert "scanpst" in run("threads", save("a.pst", b"!BDN" + bytes(99)), status=2).stderr
    with pytest.raises(corefer.UsageError, match="Give 1 or more"):
        corefer.threads(path, min_messages=0)


PIECES = ["Hi", "\n> ", "\nAnn Lee wrote:\n> ", outlook(""), BANNER.format(3), NOTICE, "\nFrom: "]
emails = st.builds(
    mail,
    st.lists(st.sampled_from([*PIECES, WHEEL, outlook(STONES)]), max_size=8).map("".join),
    sender=st.sampled_from(["Ann Lee", "Bo Diaz"]),
    subject=st.sampled_from(["", "Mill", "Re: Mill"]),
    hours=st.integers(0, 2),
    Message_ID=st.sampled_from(["<1@m>", "<2@m>", ""]),
    In_Reply_To=st.sampled_from(["<1@m>", "<2@m>", ""]),
)


@settings(max_examples=60)
@given(st.lists(emails, min_size=1, max_size=6), st.integers(1, 3))
def test_every_email_is_kept_or_dropped(tmp_path_factory, texts, least):
    folder = tmp_path_factory.mktemp("mail")
    for number, text in enumerate(texts):
        (folder / f"{number}.eml").write_text(text)
    result = corefer.threads(folder, min_messages=least)
    kept = [d.source.file for d in result.corpus.documents if not d.metadata["quoted"]]
    dropped = [source.file for thread in result.dropped for source in thread.emails]
    assert sorted(kept + dropped) == [f"{folder.name}/{n}.eml" for n in range(len(texts))]
    assert (result.messages_read, result.emails_kept) == (len(texts), len(kept))


SIGNATURE = (
    "\n\nAnn Lee\nHead Miller, Millton Water Mill Limited\n12 River Road, Millton, MT1 2AB\n"
    "Phone 555 0100, mobile 555 0101, fax 555 0102\nOpen Monday to Friday from nine until five"
)
QUESTIONS = f"{WHEEL}\nCan you come?\n{STONES}\nLevel 3."


def gmail(body, sender="Ann Lee", hours=0):
    sent = (START + timedelta(hours=hours)).strftime("%a, %b %d, %Y at %I:%M %p")
    return f"\n\nOn {sent} {sender} wrote:\n> " + body.replace("\n", "\n> ")


@pytest.mark.parametrize(
    ("original", "edited"),
    [
        (QUESTIONS, QUESTIONS.replace("come?", "come? No.")),
        (QUESTIONS, QUESTIONS.replace("3", "9")),
        (QUESTIONS, f"{QUESTIONS}\nBo: too high"),
        ("Lunch?", "Lunch?\n\nYes, at noon."),
        *(
            (QUESTIONS, QUESTIONS.replace("come?", f"come? {answer}"))
            for answer in (
                "B",
                "J",
                "the mill",
                "👍",
                "???",
                "€",
                "<di@k.example>",
                "www.k.example",
            )
        ),
        (QUESTIONS, QUESTIONS.replace("come?", "come?\nmill")),
        (QUESTIONS, QUESTIONS.replace("Level 3", "Level -3")),
        (QUESTIONS, QUESTIONS.replace("has been turning", "has turning")),
        (f"{WHEEL}\nA or B?\nBest, Ann", f"{WHEEL}\nA or B?\nB"),
    ],
)
def test_not_one_word_written_into_or_below_a_quote_is_lost(box, original, edited):
    result = corefer.threads(box(mail(original), answer("See below." + outlook(edited))))
    assert sorted(*bodies(result)) == sorted(["See below.", edited, original])


@pytest.mark.parametrize(
    "quoted",
    [
        QUESTIONS.replace("turning", "tur\nning").replace("Can", "*Can*"),
        QUESTIONS.replace("mason", "mason<https://mason.example/home> [snip]"),
        f"CAUTION: This email originated from outside.\nDo not click links.\n\n{QUESTIONS}",
        f"{QUESTIONS}\n\nThis email is confidential and for the addressee.",
        f"{QUESTIONS}\n____\nflour at m.example\nmailing list https://m.example/mailman/listinfo/flour",
        QUESTIONS.replace(STONES, "[...]"),
    ],
)
def test_what_programs_add_to_a_quote_makes_no_second_message(box, quoted):
    result = corefer.threads(box(mail(QUESTIONS), answer("Fine." + outlook(quoted))))
    assert bodies(result) == [["Fine.", QUESTIONS]]


def test_a_gateway_may_lose_accents_and_outlook_a_smiley(box):
    quoted = outlook(f"{WHEEL} Zoe's caf? J")
    result = corefer.threads(box(mail(f"{WHEEL} Zoe’s café :)"), answer("Fine." + quoted)))
    assert len(result.corpus.documents) == 2


def test_an_answer_below_a_quoted_notice_stays(box):
    text = f"{WHEEL}\n\n{NOTICE}"
    result = corefer.threads(box(mail(text), answer("Below." + outlook(f"{text} AGREED"))))
    assert sum("AGREED" in document.text for document in result.corpus.documents) == 1


def test_a_number_after_an_equals_sign_is_no_encoded_blank(box):
    text = "Run it with --turns=20\nSee https://m.example/?id=2034&day=09"
    assert bodies(corefer.threads(box(mail(text)))) == [[text]]


def test_a_new_line_among_quoted_ones_stays(box):
    reply = answer(f"> {WHEEL}\n> {STONES}\n> grind(fast)\n\nIt fails.")
    assert bodies(corefer.threads(box(mail(f"{WHEEL}\n{STONES}"), reply)))[0][0] == (
        "> grind(fast)\n\nIt fails."
    )


@pytest.mark.parametrize("quote", [gmail, lambda body: outlook(body, subject="Barge")])
def test_a_long_signature_ties_no_threads(box, quote):
    reply = answer("Noted." + quote(f"No thanks.{SIGNATURE}"), subject="Re: Barge")
    assert bodies(corefer.threads(box(mail(f"Yes please.{SIGNATURE}"), reply))) == [
        [f"Yes please.{SIGNATURE}"],
        ["Noted.", f"No thanks.{SIGNATURE}"],
    ]


@pytest.mark.parametrize(
    ("emails", "expected"),
    [
        pytest.param(
            [
                mail(WHEEL),
                mail(WHEEL, to="Cy Roth", hours=0.01),
                answer("Bo" + gmail(WHEEL)),
                mail("Cy" + gmail(WHEEL), "Cy Roth", "Ann Lee", "Re: Mill", 2),
            ],
            [["Bo", WHEEL], ["Cy", WHEEL]],
            id="a form letter",
        ),
        pytest.param(
            [
                mail("A", From="info@a.example"),
                mail("Z", From="info@z.example", hours=1),
                answer("Paid", 2, To="info@a.example"),
            ],
            [["Paid", "A"], ["Z"]],
            id="two firms' info",
        ),
        pytest.param(
            [mail(name, name, To="undisclosed-recipients:;") for name in ("Cy Roth", "Di Vale")],
            [["Cy Roth"], ["Di Vale"]],
            id="circulars",
        ),
        pytest.param(
            [mail(word, subject=word, In_Reply_To="<null>") for word in "AB"],
            [["A"], ["B"]],
            id="no real id",
        ),
        pytest.param(
            [
                answer(n, subject=n, In_Reply_To=f"Message from <ann.lee@m.example> <{n}@m>")
                for n in "AB"
            ],
            [["A"], ["B"]],
            id="an address before the id",
        ),
        pytest.param(
            [
                mail("A", Message_ID="<1@m>"),
                mail("B", subject="Barge", hours=900, Message_ID="<1@m>"),
                answer("C", 901, "Re: Barge", In_Reply_To="<1@m>"),
            ],
            [["A"], ["C", "B"]],
            id="one id for all mail",
        ),
        pytest.param(
            [
                mail("A", Thread_Index="AdAAAQIDBAUGBwgJCgsMDQ4PEBESEw=="),
                answer("B", 2000, Thread_Index="AdAAAQIDBAUGBwgJCgsMDQ4PEBESEwAAAAEB"),
                answer("C", 4000, Thread_Index="AdBBAQIDBAUGBwgJCgsMDQ4PEBESEw=="),
            ],
            [["B", "A"], ["C"]],
            id="Outlook's conversations",
        ),
        pytest.param([mail("👍"), mail("👎")], [["👍"], ["👎"]], id="no words"),
        pytest.param(
            ["Yes" + gmail(WHEEL), "Good" + gmail("Yes" + gmail(WHEEL), "Bo Diaz", 1)],
            [["Good", "Yes", WHEEL]],
            id="pasted at two stages",
        ),
    ],
)
def test_who_answers_whom(box, emails, expected):
    assert bodies(corefer.threads(box(*emails))) == expected
