import sys
import zlib
from email.message import EmailMessage

import msgspec
import pytest
from compressed_rtf import compress
from mailboxes import outcomes, read_emails, zipped

import corefer
from corefer.corpus import Source
from corefer.formats.articles import input_kind
from corefer.mail.sources import Raw, decode
from corefer.mail.sources.mapi import Item, Tag, as_mime, no_email
from corefer.mail.sources.msg import read_msg
from corefer.mail.threads.copies import copies_in
from corefer.text.limits import Limits

EXCHANGE = "/O=MILL/OU=EAST/CN=RECIPIENTS/CN=ALEE"


def properties(encoding="utf-16-le", **values):
    """`subject="x"` becomes that property, in Unicode or else in the encoding."""

    def stored(value):
        if isinstance(value, str):
            return 0x1F if encoding == "utf-16-le" else 0x1E, f"{value}\0".encode(encoding)
        return (0x102, value) if isinstance(value, bytes) else (3, value.to_bytes(8, "little"))

    return {int(Tag[name.upper()]): stored(value) for name, value in values.items()}


def read(item):
    raw = Raw("outlook", msgspec.msgpack.encode(item), name="a.msg")
    return decode(raw, Source(), Limits())


@pytest.mark.parametrize(
    ("text", "encoding", "pages"),
    [
        ("Привет", "cp1251", {"message_codepage": 1251, "internet_codepage": 65001}),
        ("Привет", "cp1251", {"internet_codepage": 20866}),
        ("会議の予定", "cp932", {"internet_codepage": 50220}),
        ("會議記錄", "cp950", {"message_codepage": 950}),
        ("Grüße für 5 €", "cp1252", {"message_codepage": 1252, "internet_codepage": 28591}),
        ("Grüße aus Köln", "cp1252", {"message_codepage": 12345}),
        ("Grüße 👍", "utf-16-le", {"message_codepage": 1251}),
    ],
)
def test_code_pages(text, encoding, pages):
    email = read(Item(properties(encoding, subject=text, body=text, sender_name=text, **pages)))
    assert (email.header("subject"), email.header("from"), email.body) == (text, text, text)


WRAPPED = (
    rb"{\rtf1\ansi\ansicpg1252\fromhtml1{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}}"
    rb"{\*\htmltag64 <div>}\htmlrtf {\f1 \htmlrtf0 \'c4\'e0\htmlrtf }\par\htmlrtf0 "
    rb"{\*\htmltag72 </div><blockquote>}caf\'e9 {\*\htmltag84 &lt;}\htmlrtf <\htmlrtf0 3"
    rb"{\*\htmltag104 </blockquote>}}"
)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"html": "<p>Привет</p>".encode("koi8-r"), "internet_codepage": 20866}, "Привет"),
        ({"html": "<meta charset=koi8-r><p>Zoë</p>", "body": " "}, "Zoë"),
        ({"rtf_compressed": compress(rb"{\rtf1\ansi Caf\'e9 at noon}")}, "Café at noon"),
        ({"rtf_compressed": compress(WRAPPED)}, "Да > café <3"),
    ],
)
def test_a_body_in_only_html_or_rtf(values, words):
    assert read(Item(properties(**values))).body.split() == words.split()


def test_an_email_that_never_left_exchange():
    ann = properties(recipient_type=3, email_address=EXCHANGE.lower(), smtp_address="ann@x.example")
    bob = properties(recipient_type=1, display_name="Roth, Bob", search_key=b"SMTP:BOB@X.EXAMPLE\0")
    cy = properties(recipient_type=2, display_name="Cy Wu", email_address=f"{EXCHANGE[:-4]}CWU")
    di = properties(recipient_type=2, display_name="di@x.example", email_address="/O=MILL/CN=DI")
    values = properties(
        sender_name="Lee, Ann",
        sender_email_address=EXCHANGE,
        subject="\x01\x05RE: Plan",
        client_submit_time=116444736000000000 + 1420452000 * 10**7,
    )
    message = copies_in(read(Item(values, [bob, cy, di, ann])))[0].message
    assert [(p.role, p.name, "@" in p.address and p.address) for p in message.participants] == [
        ("from", "Ann Lee", "ann@x.example"),
        ("to", "Bob Roth", "bob@x.example"),
        ("cc", "Cy Wu", False),
        ("cc", None, "di@x.example"),
        ("bcc", None, "ann@x.example"),
    ]
    assert (message.subject, message.date) == ("RE: Plan", "Mon, 05 Jan 2015 10:00:00 +0000")


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("IPM.Contact.Custom", "contact"),
        ("IPM.Appointment", "appointment"),
        ("IPM.Task", "other_item"),
        ("IPM.TaskRequest", None),
        ("IPM.Schedule.Meeting.Request", None),
        ("REPORT.IPM.Note.NDR", None),
    ],
)
def test_which_items_are_emails(name, kind):
    assert no_email(properties(message_class=name)) == kind


def test_a_missing_extra_is_named(save, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypff", None)
    with pytest.raises(corefer.InputError, match=r"pip install '\.\[outlook\]'"):
        corefer.threads(save("a.ost", b"!BDN" + bytes(600)), workers=1)


@pytest.fixture
def real(data):
    if not (data / "mail/outlook").is_dir():
        pytest.skip("needs the Outlook files")
    return data / "mail/outlook"


def test_real_files_in_a_zip(real, save):
    files = {path.name: path.read_bytes() for path in real.iterdir() if path.suffix != ".txt"}
    path = save("all.zip", zipped(files))
    result = corefer.threads(path, attachments=True, workers=1)
    facts = result.to_dict()
    assert input_kind(path) == "mail"
    assert (facts["messages_read"], facts["emails_kept"], facts["dropped"]["encrypted"]) == (
        14,
        13,
        1,
    )
    assert facts["items_passed_over"] == {"contact": 2, "appointment": 1, "other_item": 1}
    first = {d.source.file.removeprefix("all.zip/"): d for d in reversed(result.corpus.documents)}
    assert first["testPST.pst/2097188"].message.sender.name == "Jörn Kottmann"
    assert first["unsent draft.msg"].message.sender is None
    assert "经过汇总" in first["chinese message.msg"].text
    texts = "".join(document.text for document in result.corpus.documents)
    assert "This is a testmail." in texts  # attached to another
    assert "City of Towers Errata" in texts  # a PDF in a signed email


def test_the_rtf_of_a_real_email_says_what_its_plain_text_does(real):
    item = read_msg((real / "chinese message.msg").read_bytes(), Limits())
    plain = item.properties.pop(Tag.BODY)[1].decode("utf-16-le")
    assert read(item).body.split() == plain.replace("\0", "").split()


def test_a_msg_is_read_when_attached_and_is_a_copy_of_its_eml(real, save):
    data, outer = (real / "nested simple mail.msg").read_bytes(), EmailMessage()
    outer.add_attachment(data, "application", "vnd.ms-outlook", filename="a.msg")
    assert "Mail in mail." in outcomes(save("outer.eml", bytes(outer)))[0]
    paths = save("a.msg", data), save("a.eml", as_mime(read_msg(data, Limits()), Limits()))
    assert corefer.threads(paths, workers=1).to_dict()["dropped"]["duplicate"] == 1


def test_folders_and_attached_messages_in_a_store(real, monkeypatch):
    """The only such messages at hand are the changed dates of a recurring appointment."""
    with pytest.raises(corefer.InputError, match="no email, only 2 contacts, 1 appointment"):
        corefer.threads(real / "dist-list.pst", workers=1)
    for module in ("pst", "mapi"):
        monkeypatch.setattr(f"corefer.mail.sources.{module}.no_email", lambda _: None)
    email = next(read_emails(real / "dist-list.pst"))
    assert (email.mailbox, email.folders) == ("dist-list", ("Calendar",))
    assert ("This is the appointment at 9" in email.body) == (sys.platform != "win32")


def test_what_can_be_read_of_a_damaged_store_is_read(real, save):
    data = (real / "testPST.pst").read_bytes()
    whole, cut = outcomes(real / "testPST.pst"), outcomes(save("a.pst", data[:200_000]))
    assert "cut off after 200,000 of 271,360 bytes" in cut[0]
    assert 3 < len(set(cut) & set(whole)) < 6
    assert all(text.startswith("!") for text in set(cut) - set(whole))


def test_an_encrypted_store_is_named(real, save):
    data = bytearray((real / "testPST.pst").read_bytes())
    data[513] = 0x10  # MS-PST: encrypted with Windows Information Protection; then both checksums
    for at, size in ((4, 471), (524, 516)):
        checksum = zlib.crc32(data[8 : 8 + size], 0xFFFFFFFF) ^ 0xFFFFFFFF
        data[at : at + 4] = checksum.to_bytes(4, "little")
    assert "an encrypted Outlook mailbox" in outcomes(save("a.pst", bytes(data)))[0]


def test_the_limit_on_size_holds_in_a_store(real):
    found = outcomes(real / "testPST.pst", Limits(message_bytes=20_000))
    assert 0 < sum("larger than 20,000 bytes" in text for text in found) < 6
