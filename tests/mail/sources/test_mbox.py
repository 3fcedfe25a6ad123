import gzip
import mailbox
import random
import re
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mailboxes import SEPARATOR, mbox, outcomes, read_emails, stored

from corefer.mail.sources.mbox import split_mbox, unwrap
from corefer.text.limits import Limits

TWO = mbox(stored("one\n"), stored("two\n"))


@pytest.mark.parametrize(
    "separator",
    [
        "From 1524@xxx Mon Jan 05 10:00:00 +0000 2015",
        "From - Mon Jan  5 10:00:00 2015",
        "From ann at x.example  Mon Jan  5 10:00:00 2015",
        "From ???@??? Mon Jan 05 10:00 EST 2015",
        'From "Ann Lee"@x.example Mon Jan  5 10:00:00 2015 -0500',
        "From ann@x.example Mon, 5 Jan 2015 10:00:00 +0100",
        "From ann@x.example 2015-01-05 10:00:00",
        "From MAILER-DAEMON",
        "From ",
    ],
)
@pytest.mark.parametrize("newline", [b"\n", b"\r\n", b"\r"])
def test_separators(save, separator, newline):
    data = mbox(stored("one\n"), stored("two\n"), separator=f"{separator}\n".encode())
    assert outcomes(save("box", data.replace(b"\n", newline))) == ["one\n", "two\n"]


@pytest.mark.parametrize(
    "text",
    [
        "From here on it is easy.\n",
        "From the log:\nDate: today\nFrom: bo@x.example\n",
        "From Mon Jan  5 10:00:00 2015 on we are closed\nNote: really\n",
        "From bo@x.example Mon Jan  5 10:00:00 2015\nis how an mbox starts\n",
        f"From {'0' * 40} Mon Sep 17 00:00:00 2001\nFrom: bo@x.example\nSubject: [PATCH]\n",
    ],
)
def test_a_body_line_that_starts_with_from_is_no_separator(save, text):
    path = save("box", mbox(stored(f"Hi\n\n{text}"), stored("two\n")))
    assert outcomes(path) == [f"Hi\n\n{text}", "two\n"]


@pytest.mark.parametrize("size", [7, 1500, 100_000])
@pytest.mark.parametrize(("error", "count"), [(0, 2), (1, 2), (-9, 4), (30, 4), (10**6, 4)])
def test_a_content_length_that_fits_overrules_a_separator(size, error, count):
    body = b"Look:\n\n" + SEPARATOR + stored("x" * 3000 + "\n")
    data = mbox(*[stored(body, Content_Length=str(len(body) + error))] * 2)
    entries = list(split_mbox([data[at : at + size] for at in range(0, len(data), size)], 10**7))
    assert (len(entries), b"".join(entry.data for entry in entries)) == (count, data)


def test_escapes(save):
    email = stored(">From a\n>>From b\n> From c\n")
    assert outcomes(save("rd", mbox(email))) == ["From a\n>From b\n> From c\n"]
    pipermail = mbox(email, separator=SEPARATOR.replace(b"@", b" at "))
    assert outcomes(save("o", pipermail)) == ["From a\n>>From b\n> From c\n"]


def test_the_standard_library_writes_what_we_read(tmp_path):
    box = mailbox.mbox(tmp_path / "box")
    bodies = ["From me\n\nFrom you\n", "", "last\n\n"]
    for body in bodies:
        box.add(stored(body))
    box.close()
    assert outcomes(tmp_path / "box") == bodies


LINE = st.sampled_from(
    [b"\n", b"From x\n", b">From x\n", SEPARATOR, b"To: x\n", b"y" * 700 + b"\n"]
)


@given(st.lists(st.lists(LINE, max_size=8), min_size=1, max_size=5), st.integers(1, 3000))
def test_entries_do_not_depend_on_chunks(bodies, size):
    emails = [stored(b"".join(lines)) for lines in bodies]
    data = mbox(*(re.sub(rb"(?m)^(>*From )", rb">\1", email) for email in emails))
    chunks = [data[at : at + size] for at in range(0, len(data), size)]
    entries = list(split_mbox(chunks, len(data)))
    assert [unwrap(entry.data) for entry in entries] == emails
    assert [data[start:end] for start, end, _ in entries] == [entry.data for entry in entries]
    assert list(split_mbox(chunks, 900)) == [
        (start, end, held if len(held) <= 900 else None) for start, end, held in entries
    ]


def test_sources_have_ranges(save):
    sources = [email.source for email in read_emails(save("box.mbox", b"\n" + TWO))]
    half = len(TWO) // 2
    assert [(s.file, s.range) for s in sources] == [
        ("box.mbox", (1, 1 + half)),
        ("box.mbox", (1 + half, 1 + 2 * half)),
    ]


def test_gmail_labels_are_folders(save):
    labels = 'Inbox,"Work, old",=?UTF-8?Q?Entw=C3=BCrfe?=,Clients/Acme'
    (email,) = read_emails(save("All mail.mbox", mbox(stored(X_Gmail_Labels=labels))))
    assert email.folders == ("Inbox", "Work, old", "Entwürfe", "Clients/Acme")


def test_pipermail_notes_become_attachments(save):
    def note(what, *lines):
        start = f"{'-' * 14} next part {'-' * 14}\n{what} was scrubbed..."
        return "\n".join([start, *lines, "URL: <http://lists.example/a.bin>\n"])

    body = "Text\n" + note("An HTML attachment")
    body += note("A non-text attachment", "Name: plan.pdf", "Type: application/pdf", "Size: 4")
    body += note("An embedded and charset-unspecified text", "Name: log.txt")
    body += note("A non-text attachment", "Name: not available", "Type: application/pgp-signature")
    (email,) = read_emails(save("2015.txt", mbox(stored(body))))
    assert (email.body, email.attachments) == ("Text\n", ("plan.pdf", "log.txt"))


def test_a_cut_anywhere_accounts_for_both_entries(save):
    half, header = len(TWO) // 2, TWO.index(b"two")
    for end in range(half + len("From ann@"), len(TWO)):
        first, second = outcomes(save("box", TWO[:end]))
        assert first == "one\n"
        assert second == (
            "two\n"[: end - header]
            if end >= header
            else "!the message is cut off in its header; get a new copy"
        )


def test_an_mbox_without_its_start(save):
    lost, *rest = outcomes(save("part", b"end of an earlier one\n\n" + TWO))
    assert lost.startswith("!this text precedes the first message")
    assert rest == ["one\n", "two\n"]


def test_gzip_of_several_members(save):
    assert outcomes(save("a.gz", gzip.compress(TWO) * 2 + b"\0\0")) == ["one\n", "two\n"] * 2


@pytest.mark.parametrize("count", [20, 2000])
def test_a_truncated_gzip_keeps_what_is_there(save, count):
    bodies = [random.Random(n).randbytes(200).hex() + "\n" for n in range(count)]
    data = gzip.compress(mbox(*map(stored, bodies)))
    *whole, _, rest = outcomes(save("a.gz", data[: len(data) // 2]))
    assert len(whole) > 0.4 * count
    assert whole == bodies[: len(whole)]
    assert rest == "!the gzip file is cut off, and the rest is missing; get a new copy"


def test_reading_may_stop_early_in_a_damaged_file(save):
    emails = read_emails(save("a.gz", gzip.compress(TWO)[:-4]))
    assert next(emails).body == "one\n"
    emails.close()


def test_neither_a_large_mbox_nor_an_oversized_entry_is_held(save):
    filler = "x" * 99 + "\n"
    path = save("box", mbox(stored(filler * 80_000), *[stored(filler * 200)] * 400))
    tracemalloc.start()
    items = read_emails(path, Limits(message_bytes=1 << 20))
    first, rest = next(items), sum(email.body == filler * 200 for email in items)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert first.reason.startswith("the message is larger than 1 MB")
    assert rest == 400
    assert peak < 3 << 20
