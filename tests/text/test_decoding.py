import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefer.text.decoding import decode, decode_text

TEXT = "Zoë said “café”\nand left\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_way_of_saving_gives_the_same_text(encoding, newline):
    assert decode(TEXT.replace("\n", newline).encode(encoding)) == TEXT


def test_joined_files_have_a_byte_order_mark_on_a_later_line():
    assert decode(2 * TEXT.encode("utf-8-sig")) == TEXT * 2


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Zoë Müller said “we sold it”.", "mac-roman"),
        ("田中太郎は工場を買った。田中は満足だ。", "cp932"),
        ("田中太郎は工場を買った。田中は満足だ。", "iso2022_jp"),
        ("王小明星期一买下了工厂。他说他很满意。", "gbk"),
        ("김민수는 월요일에 공장을 샀다. 그는 만족한다고 말했다.", "cp949"),
        ("Мария купила мельницу в понедельник.", "cp1251"),
        ("Paweł kupił młyn w poniedziałek. Mówi, że się cieszy.", "cp1250"),
        ("Ayşe değirmeni pazartesi günü satın aldı.", "cp1254"),  # noqa: RUF001
        ("word " * 100_000 + "café", "utf-8"),
        ("word " * 100_000 + "in the café today", "cp1252"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_an_undeclared_encoding_is_found(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding", "declared"),
    [
        ("Núñez", "latin-1", "ISO-8859-1"),
        ("it’s", "cp1252", "iso-8859-1"),
        ("it’s", "cp1252", "us-ascii"),
        ("Núñez", "utf-8", "iso-8859-1"),
        ("Я", "koi8-r", '"KOI8-R"'),
        ("①", "cp932", "shift_jis"),
        ("ｶﾀｶﾅ", "iso2022_jp_ext", "iso-2022-jp"),
        ("C++ é", "utf-7", "utf-7"),
        ("Zoë", "utf-16-be", "utf-16be"),
        ("é\x01\x02", "cp1252", "windows-1252"),
    ],
)
def test_a_declaration_settles_a_text_too_short_to_judge(text, encoding, declared):
    assert decode_text(text.encode(encoding), declared) == text


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\x1b\ufeff")))
def test_utf8_is_never_taken_for_anything_else(text):
    assert decode_text(text.encode()) == text


def test_half_of_a_surrogate_pair_is_replaced():
    assert decode_text(b"a+2AA-", "utf-7") == "a\ufffd"
