import pytest
from articles import docx, pdf, read_articles, run
from mailboxes import stored, zipped

from corefer import CoreferWarning, InputError
from corefer.formats.articles import input_kind

TRACKED = (
    f"<w:p>{run('Zoë ')}<w:del><w:r><w:delText>stayed</w:delText></w:r></w:del>"
    f"<w:ins>{run('left &lt;b&gt;.')}</w:ins></w:p>"
    f"<w:tbl><w:tr><w:tc><w:p>{run('Ann')}</w:p></w:tc><w:tc><w:p>{run('Lee')}</w:p></w:tc></w:tr>"
    "</w:tbl>"
)
LINK = rb'{\field{\*\fldinst{HYPERLINK "http://x.example"}}{\fldrslt{\ul the mill}}}'
FILES = {
    "a.pdf": pdf("Ann left.", "", "She is back."),
    "b.docx": docx(TRACKED),
    "c.rtf": rb"{\rtf1\ansi\ansicpg1251 \'c0\'ed\'ff saw " + LINK + b".}",
    "d.PDF": pdf("Only printing is locked.", password=""),
}


def test_pdf_docx_and_rtf_are_articles(save):
    path = save("news.zip", zipped(FILES))
    documents = read_articles(path).documents
    assert input_kind(path) == "articles"
    assert {d.id: " ".join(d.text.split()) for d in documents} == {
        "a": "Ann left. She is back.",
        "b": "Zoë left <b>. Ann Lee",
        "c": "Аня saw the mill.",
        "d": "Only printing is locked.",
    }
    assert list(documents[0].metadata["pages_without_text"]) == [2]


REFUSED = {
    "scan.pdf": (pdf(""), "no text, and may be a scan"),
    "locked.pdf": (pdf("Ann left.", password="x"), "encrypted"),
    "cut.pdf": (FILES["a.pdf"][:200], "damaged PDF"),
    "bomb.pdf": (pdf("Ann left.", padding=3_000_000), "200-fold"),
    "small bombs.pdf": (pdf("a", "b", "c", padding=500_000), "200-fold"),
    "cut.docx": (FILES["b.docx"][:200], "damaged DOCX"),
    "locked.docx": (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600), "encrypted"),
    "bomb.docx": (docx(" " * 3_000_000), "200-fold"),
    "entity.docx": (docx(f"<w:p>{run('&a;')}</w:p>", '<!DOCTYPE a [<!ENTITY a "b">]>'), "entity"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_gives_no_text_is_listed_with_the_reason(save, name):
    content, reason = REFUSED[name]
    save("news/good.txt", "Ann left.")
    with pytest.warns(CoreferWarning, match=f"{name}: .*{reason}"):
        assert len(read_articles(save(f"news/{name}", content).parent).documents) == 1


@pytest.mark.parametrize("limit", ["MESSAGE_BYTES", "DOCUMENT_CHARACTERS"])
@pytest.mark.parametrize("name", FILES)
def test_the_limits_on_size_hold(save, monkeypatch, name, limit):
    monkeypatch.setenv(f"COREFER_MAX_{limit}", "10")
    with pytest.raises(InputError, match=limit):
        read_articles(save(name, FILES[name]))


def test_files_that_were_saved_beside_mail_have_no_say(save):
    for name, content in FILES.items():
        save(f"box/{name}", content)
    assert input_kind(save("box/1.eml", stored()).parent) == "mail"
