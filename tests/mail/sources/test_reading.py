import email
import gzip
import io
import os
import random
import tarfile
import zipfile
from collections import Counter
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mailboxes import mbox, outcomes, read_emails, stored, zipped

from corefer.exceptions import InputError
from corefer.mail.stored import Email
from corefer.text.limits import Limits

NOISE = random.Random(0).randbytes(3000)


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "\n  Thanks, Zoë!\n\nOn Monday Bo wrote:\n> Hi\n",
        "From: Lee, Ann\nSent: Monday, January 5, 2015 10:00 AM\nTo: Bo\nSubject: Plan\n\nHi\n",
        "From: Ann\nTo: Bo\nNo blank line\n",
        "From: Ann\nTo: Bo\nNote: this is the text\n",
        "From: the top\n\nit looks fine\n",
        "From Monday on:\nAnn: early\nBo: late\n",
        "From ann@x.example we heard nothing",
        "References: two\nSalary: open\n",
        "<ann@x.example> wrote:\n> <p> is a tag\n",
    ],
)
def test_pasted_text_is_all_body(save, text):
    (found,) = read_emails(save("pasted.eml", text))
    assert (found.headers, found.body) == ((), text)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("start", ["", "\n", "From - Mon Jan  5 10:00:00 2015\n"])
def test_any_way_of_saving_gives_the_same_email(save, start, encoding, newline):
    text = f"{start}From: Zoë\nDate: never\nSubject: a\n b\n\n“Hi”\nyou\n"
    (found,) = read_emails(save("a.txt", text.replace("\n", newline).encode(encoding)))
    assert found.headers == (("From", "Zoë"), ("Date", "never"), ("Subject", "a b"))
    assert found.body == "“Hi”\nyou\n"


def test_saved_html_and_apple_mail(save):
    page = "<html><meta charset=koi8-r><p>Да</p><blockquote>Hi</blockquote>".encode("koi8-r")
    assert outcomes(save("page", page)) == ["Да\n\n> Hi\n"]
    apple = b"%d   \n%s<?xml version='1.0'?><plist/>" % (len(stored()), stored())
    assert outcomes(save("1.emlx", apple)) == ["Hello\n"]


def test_archives_in_archives(save):
    files = {"lee-a/deals/1.": stored("one"), "lee-a/._1": b"\0", "b.gz": gzip.compress(stored())}
    inner = {"a.tar.gz": gzip.compress(tarred(files)), "b.zip": zipped({"box": mbox(stored())})}
    found = list(read_emails(save("all.zip", zipped({**inner, "__MACOSX/x": b"\0"}))))
    assert [(each.source.file, each.body) for each in found] == [
        ("all.zip/a.tar.gz/lee-a/deals/1.", "one"),
        ("all.zip/a.tar.gz/b.gz", "Hello\n"),
        ("all.zip/b.zip/box", "Hello\n"),
    ]
    assert (found[0].mailbox, found[0].folders) == ("lee-a", ("deals",))


def _wrapped(times):
    return zipped({"z": _wrapped(times - 1)}) if times else stored()


BAD = {
    "pst": (b"!BDN" + NOISE, "damaged Outlook mailbox"),
    "msg": (bytes.fromhex("d0cf11e0a1b11ae1") + NOISE, "damaged Outlook message"),
    "binary": (NOISE, "binary"),
    "binary like UTF-16": (b"\xff\xfe" + NOISE, "binary"),
    "zeros": (bytes(100), "binary"),
    "empty": (b"", "no text"),
    "blank": (b" \r\n", "no text"),
    "pdf": (b"%PDF-1.4\n", "PDF"),
    "docx": (zipped({"[Content_Types].xml": "<a/>", "word/a.xml": "<b/>"}), "office document"),
    "cut zip": (zipped({"a": stored()})[:-30], "can't be read"),
    "bad gzip": (b"\x1f\x8b" + NOISE, "can't be read"),
    "zip bomb": (zipped({"a": b"a" * 3_000_000}), "200-fold"),
    "zip of small bombs": (zipped(dict.fromkeys("abcd", b"a" * 900_000)), "200-fold"),
    "gzip bomb": (gzip.compress(b"a" * 3_000_000), "200-fold"),
    "gzip in gzip": (gzip.compress(gzip.compress(b"a" * 3_000_000)), "200-fold"),
    "zips all the way": (_wrapped(6), "nested more than 4"),
    "deep html": (b"<div>" * 100_000, "nested more than 200"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_file_has_a_reason_and_the_run_goes_on(save, tmp_path, kind):
    content, reason = BAD[kind]
    for name, data in [("a", stored()), ("b", content), ("c", stored())]:
        save(f"box/{name}", data)
    before, bad, after = read_emails(tmp_path / "box")
    assert before.body == after.body == "Hello\n"
    assert bad.source.file.startswith("box/b")
    assert reason in bad.reason


def test_limits_are_settings(save):
    assert outcomes(save("a", stored("x" * 2000)), Limits(message_bytes=1000)) == [
        "!the message is larger than 1,000 bytes; remove its attachments,"
        " or raise COREFER_MAX_MESSAGE_BYTES"
    ]
    bomb = save("b", BAD["zip bomb"][0])
    assert outcomes(bomb, Limits(expansion=2000)) == ["a" * 3_000_000]


def test_one_damaged_or_encrypted_member(save):
    data = bytearray(zipped({"a": stored(), "b": stored(), "c": stored()}))
    data[40] ^= 0xFF
    data[data.rindex(b"PK\1\2") + 8] |= 1
    damaged, whole, encrypted = outcomes(save("a.zip", bytes(data)))
    assert damaged.startswith("!it can't be read")
    assert whole == "Hello\n"
    assert encrypted.startswith("!it is encrypted")


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_links_and_pipes(save, tmp_path):
    box = save("box/a", stored()).parent
    (box / "dangling").symlink_to(tmp_path / "gone")
    (box / "loop").symlink_to(box)
    os.mkfifo(box / "pipe")
    whole, dangling, pipe = outcomes(box)
    assert whole == "Hello\n"
    assert dangling.startswith("!it can't be read (No such file")
    assert pipe == "!it is a pipe, a socket or a device"


def test_only_an_input_that_cannot_be_opened_is_an_error(save, tmp_path):
    with pytest.raises(InputError, match="no such file or folder"):
        read_emails(tmp_path / "gone")
    with pytest.raises(InputError, match=r"cut\.zip: it can't be read \(.*\)\. Get a new copy\."):
        list(read_emails(save("cut.zip", BAD["cut zip"][0])))


RICH = stored(
    "--b\nContent-Type: text/html; charset=utf-7\nContent-Transfer-Encoding: quoted-printable\n\n"
    "<ol><li>a+2AA-=3D</ol>\n--b\nContent-Type: message/rfc822\n\nSubject: =?utf-8?b?w6k=?=\n"
    "Content-Type: text/plain; format=flowed; name*0*=utf-8''%C3; name*1*=%A9\n\n> a \n--b--\n",
    Content_Type='multipart/mixed; boundary="b"',
    X_Gmail_Labels='a,"b"',
)
SEEDS = [
    RICH,
    mbox(RICH, RICH),
    gzip.compress(RICH, mtime=0),
    zipped({"a/b": RICH}),
    tarred({"a": RICH}),
]


@given(
    st.sampled_from(SEEDS),
    st.lists(st.tuples(st.integers(0, 999), st.binary(max_size=3), st.integers(0, 3)), max_size=5),
)
def test_damage_never_raises(tmp_path_factory, seed, changes):
    data = bytearray(seed)
    for at, new, length in changes:
        data[at % len(seed) : at % len(seed) + length] = new
    box = tmp_path_factory.getbasetemp() / "damaged-mailbox"
    box.mkdir(exist_ok=True)
    (box / "a").write_bytes(data)
    (box / "b").write_bytes(stored())
    found = outcomes(box)
    assert found[-1] == "Hello\n"
    assert "\r" not in "".join(found).encode().decode()


def letters(text):
    return "".join(filter(str.isalnum, text))


class Page(HTMLParser):
    shown = ""

    def handle_data(self, data):
        if self.lasttag not in ("script", "style", "title"):
            self.shown += data


def test_the_enron_sample_agrees_with_the_standard_library(data):
    path = data / "mail/enron-sample/maildir.zip"
    found = list(read_emails(path))
    assert len(found) == 1041
    pages = 0
    with zipfile.ZipFile(path) as archive:
        for each in found:
            name = each.source.file.removeprefix("maildir.zip/")
            assert [each.mailbox, *each.folders] == name.split("/")[:-1]
            message = email.message_from_bytes(archive.read(name))
            assert [key for key, _ in each.headers] == message.keys()
            text = message.get_payload(decode=True).decode("cp1252")
            if text.lstrip().lower().startswith(("<html", "<!doctype html")):
                page = Page()
                page.feed(text)
                assert letters(each.body) == letters(page.shown)
                pages += 1
            else:
                assert each.body.split() == text.split()
    assert pages == 4


def test_the_list_archive(data):
    found = list(read_emails(data / "mail/list-archive"))
    assert len({each.header("message-id") for each in found}) == len(found) == 280
    assert sum("\nFrom within R" in each.body for each in found) == 1
    assert not any("\nA non-text attachment was" in each.body for each in found)


def test_the_files_of_mail_clients(data):
    found = [each for each in read_emails(data / "mail/clients") if isinstance(each, Email)]
    kinds = Counter((each.source.file.rpartition(".")[2], bool(each.headers)) for each in found)
    assert (kinds["eml", True], kinds["html", False], kinds["txt", False]) == (13, 24, 67)
    assert not any("<div" in each.body for each in found if each.source.file.endswith("html"))
