import base64
import email.policy
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mailboxes import outcomes, read_emails, stored

from corefer.text.limits import Limits

TOO_DEEP = "!its parts are nested more than 200 deep; if you trust it, raise COREFER_MAX_NESTING"

RUSSIAN = "Добрый день! Отправляю вам новый договор, прошу подписать его до пятницы.\n"  # noqa: RUF001
JAPANESE = "お世話になっております。来週の会議の資料をお送りしますので、ご確認ください。\n"
CHINESE = "你好。下周的会议改到星期三下午。请大家准时参加并且带上自己的工作报告。\n"
FRENCH = "Zoë a dit « déjà vu » – c’est ça\n"


@pytest.fixture
def read(save):
    def one(data):
        (item,) = read_emails(save("mail", data))
        return item

    return one


def multipart(kind, *parts, boundary="b"):
    body = "".join(f"--{boundary}\n{part}\n" for part in parts) + f"--{boundary}--\n"
    return f'Content-Type: multipart/{kind}; boundary="{boundary}"\n\n{body}'


def plain(text):
    return f"Content-Type: text/plain\n\n{text}"


def html(text):
    return f"Content-Type: text/html\n\n{text}"


WORDS = st.lists(st.text("abcXYZ019éüжщ語,", min_size=1, max_size=12), min_size=1, max_size=20)
LINES = st.lists(st.text("ab =-.>:\téж語😀", max_size=120), max_size=6)


@given(
    WORDS.map(" ".join),
    LINES.map(lambda lines: "\n".join(["Hi", *lines, ""])),
    st.lists(WORDS.map("_".join), max_size=2),
    st.sampled_from(["8bit", "base64", "quoted-printable"]),
    st.booleans(),
    st.sampled_from(["\n", "\r\n"]),
)
def test_what_the_standard_library_writes_comes_back(
    tmp_path_factory, subject, body, names, encoding, with_html, newline
):
    message = EmailMessage(email.policy.default.clone(linesep=newline))
    message["From"] = "ann@x.example"
    message["Subject"] = "Re: " + subject.replace(" ", "_")
    message.set_content(body, cte=encoding)
    if with_html:
        message.add_alternative("<p>other</p>", subtype="html")
    for name in names:
        message.add_attachment(b"\0\1", "application", "pdf", filename=name)
    path = tmp_path_factory.getbasetemp() / "written.eml"
    path.write_bytes(message.as_bytes())
    (found,) = read_emails(path)
    assert found.header("subject") == message["Subject"]
    assert (found.body, found.attachments) == (body, tuple(names))


@pytest.mark.parametrize(
    ("text", "actual", "declared"),
    [
        (FRENCH, "cp1252", "iso-8859-1"),
        (FRENCH, "cp1252", "us-ascii"),
        (FRENCH, "cp1252", "utf-8"),
        (FRENCH, "utf-8", "iso-8859-1"),
        (FRENCH, "utf-8", "utf-16"),
        (FRENCH, "utf-8", "x-unknown"),
        (FRENCH, "cp1252", "unicode_escape"),
        (FRENCH, "cp1252", "hex"),
        (FRENCH, "utf-16", "utf-16"),
        (FRENCH, "utf-7", "unicode-1-1-utf-7"),
        ("Dzień dobry, proszę\n", "iso-8859-2", "ISO-8859-2"),
        ("Cena: 5 €\n", "iso-8859-15", "latin9"),
        (RUSSIAN, "koi8-r", "koi8-r"),
        (RUSSIAN, "koi8-r", ""),
        (RUSSIAN, "cp1251", ""),
        (RUSSIAN, "cp1251", "utf-8"),
        (JAPANESE, "iso-2022-jp", "iso-2022-jp"),
        (JAPANESE, "iso-2022-jp", ""),
        (JAPANESE, "shift_jis", ""),
        (JAPANESE, "euc-jp", ""),
        (CHINESE, "gbk", ""),
        ("會議\n", "gbk", "gb2312"),
        ("안녕하세요\n", "cp949", "ks_c_5601-1987"),
    ],
)
def test_charsets_right_wrong_and_missing(read, text, actual, declared):
    body = base64.encodebytes(text.encode(actual))
    kind = f"text/plain; charset={declared}"
    assert read(stored(body, Content_Type=kind, Content_Transfer_Encoding="base64")).body == text


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("=?iso-8859-1?Q?Caf=E9_menu?= today", "Café menu today"),
        ("=?utf-8?q?Caf=C3?=\n =?UTF-8?Q?=A9?=", "Café"),
        ("=?utf-8?b?Q2Fmw6k?= =?koi8-r?b?xME=?=", "Caféда"),  # noqa: RUF001
        ("Re:=?nonsense?Q?Caf=C3=A9?=", "Re:Café"),
        ("=?utf-8*fr?Q?a=0D=0Ab?=", "a b"),
        ("=?utf-8?x?broken", "=?utf-8?x?broken"),
        ("Voilà", "Voilà"),
        ("Café".encode("cp1252"), "Café"),
        ("one\n\ttwo\n three", "one two three"),
        ("wrapped\nwithout indent", "wrapped without indent"),
    ],
)
def test_header_values(read, raw, expected):
    found = read(stored(Subject=raw, X_Folder="inbox"))
    assert (found.header("subject"), found.body) == (expected, "Hello\n")


def test_a_raw_header_takes_the_charset_of_the_body(read):
    data = stored(Subject="Счёт".encode("koi8-r"), Content_Type="text/plain; charset=koi8-r")
    assert read(data).header("subject") == "Счёт"


def test_the_blank_line_may_hold_spaces(read):
    assert (
        read(stored("Note: one\n\ntwo\n").replace(b"\n\n", b"\n \n", 1)).body
        == "Note: one\n\ntwo\n"
    )


def test_fields_keep_their_order_and_repeats(read):
    found = read(b"Received: b\nReceived: a\nFrom: ann@x.example\nNo blank line here\n")
    assert found.headers == (("Received", "b"), ("Received", "a"), ("From", "ann@x.example"))
    assert found.body == "No blank line here\n"


@pytest.mark.parametrize(
    ("encoding", "body", "expected"),
    [
        ("quoted-printable", "one =\r\ntwo=20\r\n=09a=3Db", "one two \n\ta=b"),
        ("Quoted-Printable", "a == b, x=y, soft= \nbreak", "a == b, x=y, softbreak"),
        ("7bit", "left=20alone=\n", "left=20alone=\n"),
        ("base64", "SGVsbG8K\n-- \nList footer\n", "Hello\n-- \nList footer\n"),
        ("base64", "SGk=\nIHlvdQ==\n", "Hi you"),
        ("base64", "SGVsbG8gd", "Hello "),
        ("base64", "It was decoded already.\n", "It was decoded already.\n"),
    ],
)
def test_transfer_encodings(read, encoding, body, expected):
    assert read(stored(body, Content_Transfer_Encoding=encoding)).body == expected


@pytest.mark.parametrize(
    ("options", "body", "expected"),
    [
        ("", "one \ntwo\nthree\n", "one two\nthree\n"),
        ("; DelSp=Yes", "Donau \ndampf  \nship\n", "Donaudampf ship\n"),
        ("", ">> deep \n>> er \n> less \n> so\nnone\n", ">> deep er \n> less so\nnone\n"),
        ("", "bye \n-- \nAnn\n", "bye \n-- \nAnn\n"),
        ("", " From here\n  indented\n", "From here\n indented\n"),
        ("", "end \n\nnext\n", "end \n\nnext\n"),
        ("", "> > a \n> > b\n> \n> c\n", ">> a b\n>\n> c\n"),
    ],
)
def test_flowed_text(read, options, body, expected):
    assert read(stored(body, Content_Type=f"text/plain; format=flowed{options}")).body == expected


PICTURE = "Content-Type: image/png; name=logo.png\nContent-Transfer-Encoding: base64\n\nAAAA"
RELATED = multipart("related", html("<p>rich</p>"), PICTURE, boundary="bb")


@pytest.mark.parametrize(
    ("data", "body", "attachments"),
    [
        (multipart("alternative", html("rich"), plain("poor")), "poor", ()),
        (multipart("alternative", plain(" "), html("a<blockquote>b")), "a\n> b\n", ()),
        (multipart("alternative", plain("poor"), RELATED), "poor", ("logo.png",)),
        (multipart("mixed", RELATED), "rich\n", ("logo.png",)),
        (multipart("mixed", plain("a"), PICTURE, "\nb"), "a\n\nb", ("logo.png",)),
        (multipart("mixed", "\na", "Content-Type: text/plain; name=n.txt\n\nb"), "a", ("n.txt",)),
        (multipart("mixed", "Content-Disposition: inline; filename=m.txt\n\na"), "a", ()),
        (multipart("mixed", "Content-Disposition: attachment; filename=m\n\na"), "", ("m",)),
        (multipart("mixed", "Content-Type: application/pdf\n\n%PDF"), "", ("unnamed.pdf",)),
        (multipart("signed", "\na", "Content-Type: application/pgp-signature\n\nx"), "a", ()),
        (multipart("mixed", PICTURE, plain("cut off here"))[:-12], "cut off", ("logo.png",)),
        ("Content-Type: multipart/mixed; boundary=gone\n\nflat\n", "flat\n", ()),
        ('Content-Type: image/png; name="=?utf-8?q?=C3=A9.png?="\n\nx', "", ("é.png",)),
    ],
)
def test_parts(read, data, body, attachments):
    found = read(data)
    assert (found.body, found.attachments) == (body, attachments)


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("\n  <HTML>\n<TD ALIGN=RIGHT>Gas &amp; oil<br>Up</TD></HTML>  \n", "Gas & oil\nUp\n"),
        ('<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.0//EN">\n<p>Bill</p>', "Bill\n"),
        ("<html><b>x</b></html>\nWhy isn't this bold?", None),
        ("Use <html> and <br>", None),
        ("<html@x.example> wrote to <bo@x.example>", None),
        ("<html>" + "<blockquote>" * 300, None),
    ],
    ids=["page", "doctype", "a sample", "tags in prose", "an address", "too deep"],
)
def test_plain_text_is_read_as_html_only_if_it_is_a_whole_page(read, text, body):
    assert read(plain(text)).body == (body or text)


def test_an_attached_email_becomes_a_forward(read):
    inner = "To: cy@x.example\nSubject: =?utf-8?q?Caf=C3=A9?=\nFrom: Bo <bo@x.example>\n"
    inner += "Date: Mon, 5 Jan 2015 10:00:00 +0000\n"
    inner += multipart("mixed", plain("Inside"), PICTURE, boundary="c")
    found = read(multipart("mixed", plain("See below"), f"Content-Type: message/rfc822\n\n{inner}"))
    assert found.attachments == ("logo.png",)
    assert found.body == (
        "See below\n\n---------- Forwarded message ----------\nFrom: Bo <bo@x.example>\n"
        "Date: Mon, 5 Jan 2015 10:00:00 +0000\nSubject: Café\nTo: cy@x.example\n\nInside"
    )


@pytest.mark.parametrize(("depth", "expected"), [(200, "core"), (201, TOO_DEEP)])
def test_nesting(save, depth, expected):
    data = plain("core")
    for level in range(depth):
        data = multipart("mixed", data, boundary=f"b{level}")
    assert outcomes(save("deep.eml", data)) == [expected]


def test_nested_forwards_and_quotes_count_as_nesting(save):
    forwards = save("a.eml", "Content-Type: message/rfc822\n\n" * 5000)
    assert outcomes(forwards) == [TOO_DEEP]
    quotes = save("b.eml", html("<blockquote>" * 4 + "x"))
    assert outcomes(quotes, Limits(nesting=3)) == [
        "!its quotes are nested more than 3 deep; if you trust it, raise COREFER_MAX_NESTING"
    ]


def encoded(kind, data):
    text = base64.encodebytes(data).decode()
    return f"Content-Type: {kind}\nContent-Transfer-Encoding: base64\n\n{text}"


def der(tag, *contents):
    """A value in ASN.1's encoding, shorter than 128 bytes."""
    return bytes([tag, len(b"".join(contents))]) + b"".join(contents)


def pkcs7(kind, *contents):
    """RFC 5652's ContentInfo. Kind 1 is data, 2 signed data and 3 enveloped data."""
    oid = der(6, bytes.fromhex("2a864886f70d0107"), bytes([kind]))
    return der(0x30, oid, der(0xA0, *contents))


def tnef(attribute, value):
    length = len(value).to_bytes(4, "little")
    return b"\x78\x9f\x3e\x22\0\0\1" + bytes.fromhex(attribute) + length + value + b"\0\0"


RTF = rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}}Caf\'e9 at noon \u-10179?\u-9139?}"
# MS-OXRTFCP's example of compressed RTF, which says "hello world".
HELLO = bytes.fromhex(
    "2d0000002b0000004c5a4675f1c5c7a703000a007263706731323542320af32068656c"
    "090020627705b06c647d0a800fa0"
)
SIGNED = pkcs7(
    2, der(0x30, der(2, b"\1"), der(0x31), pkcs7(1, der(4, plain("At noon").encode())), der(0x31))
)
INVITATION = (
    "Content-Type: text/calendar; method=REQUEST\n\nBEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:Lunch\n"
    "DESCRIPTION;LANGUAGE=en:Bring bread\\, and\n  cheese\\nAnn\n"
    "BEGIN:VALARM\nDESCRIPTION:Reminder\nEND:VALARM\nEND:VEVENT\nEND:VCALENDAR"
)
PGP = "-----BEGIN PGP MESSAGE-----\n\nhQEM\n-----END PGP MESSAGE-----\n"


@pytest.mark.parametrize(
    ("data", "body"),
    [
        (encoded("text/rtf", RTF), "Café at noon 👍"),
        (multipart("mixed", plain("Hi"), encoded("application/rtf; name=rtf-body.rtf", RTF)), "Hi"),
        (multipart("mixed", plain(""), encoded("application/rtf; name=cv.rtf", RTF)), ""),
        (encoded("application/ms-tnef", tnef("0c800200", b"At noon\0")), "At noon"),
        (
            encoded(
                "application/ms-tnef",
                tnef("03900600", bytes.fromhex("01000000 02010910 01000000 31000000") + HELLO),
            ),
            "hello world",
        ),
        (encoded("application/x-pkcs7-mime", SIGNED), "At noon"),
        (
            multipart("mixed", encoded("application/octet-stream; name=smime.p7m", SIGNED)),
            "At noon",
        ),
        (INVITATION, "Lunch\n\nBring bread, and cheese\nAnn"),
        (
            multipart("alternative", plain("Lunch"), INVITATION),
            "Lunch\n\nBring bread, and cheese\nAnn",
        ),
        (multipart("alternative", plain("View it in a browser."), html("At noon")), "At noon\n"),
        (
            multipart("alternative", plain("At noon"), html("At noon<br>or two")),
            "At noon\nor two\n",
        ),
        (
            multipart("alternative", plain("At noon\nAnn"), html("At noon or two")),
            "At noon or two\n\nAnn",
        ),
        (multipart("alternative", plain("*At* noon"), html("<b>A</b>t noon")), "*At* noon"),
        ("Content-Type: text/markdown\n\n# At noon", "# At noon"),
        (encoded('text/plain (text); charset="koi8-r" (Russian)', "Да".encode("koi8-r")), "Да"),
        (multipart("mixed", plain(("QUJD" * 16 + "\n") * 200)), ("QUJD" * 16 + "\n") * 200),
    ],
    ids=range(16),
)
def test_a_body_is_found_where_it_is(read, data, body):
    assert read(data).body == body


@pytest.mark.parametrize(
    "data",
    [
        encoded("application/pkcs7-mime", pkcs7(3, der(0x30))),
        multipart("encrypted", "Content-Type: application/pgp-encrypted\n\nVersion: 1", plain(PGP)),
        plain(PGP),
        multipart("mixed", plain("Open it."), encoded("application/x; name=message.rpmsg", b"v")),
    ],
    ids=["S/MIME", "PGP/MIME", "inline PGP", "rights management"],
)
def test_an_encrypted_email_is_reported_as_such(read, data):
    assert read(data).is_encrypted


@pytest.mark.parametrize(
    "kind", ["message/rfc822", "application/octet-stream", "text/plain; name=a.eml"]
)
def test_an_attached_email_of_any_type(read, kind):
    found = read(multipart("mixed", plain("See"), encoded(kind, stored("Inside"))))
    assert found.body.endswith("From: ann@x.example\nSubject: Plan\n\nInside")


def test_a_journal_report_gives_its_email_and_the_blind_recipients(read):
    envelope = "Sender: ann@x.example\nSubject: Plan\nMessage-Id: <1@x.example>\nTo: Bo@x.example\n"
    envelope += "To: cy@x.example, Expanded: all@x.example\nBcc: di@x.example\n"
    inner = encoded("message/rfc822", stored(To="Bo <bo@x.example>"))
    found = read(multipart("mixed", plain(envelope), inner))
    assert (found.header("from"), found.body) == ("ann@x.example", "Hello\n")
    assert found.header("bcc") == "cy@x.example, di@x.example"
