from email.message import EmailMessage

import pytest
from articles import docx, pdf, run
from mailboxes import mbox
from running import run as command

import corefer

REPORT = pdf("Ann Lee signed.")


def email(number, files):
    message = EmailMessage()
    message["From"], message["To"] = "ann@x.example", "bob@x.example"
    message["Subject"], message["Date"] = "Plan", f"{number} Jan 2015 10:00:00 +0000"
    message["Message-ID"], message["In-Reply-To"] = f"<{number}@x>", f"<{number - 1}@x>"
    message.set_content(f"Here is draft number {number}.")
    for name, content in files.items():
        message.add_attachment(content, "application", "octet-stream", filename=name)
    return bytes(message)


@pytest.fixture
def box(save):
    first = {"report.pdf": REPORT, "logo.png": b"\x89PNG", "scan.pdf": pdf("")}
    second = {"again.pdf": REPORT, "notes.docx": docx(f"<w:p>{run('Bob agreed.')}</w:p>")}
    return save("box.mbox", mbox(email(2, second), email(1, {}), email(1, first)))


def test_attachments_are_documents_of_their_thread(box):
    result = corefer.threads(box, attachments=True, workers=1)
    reply, first, report, notes = result.corpus.documents
    assert [
        (d.text, d.metadata["attachment"], d.metadata["attached_to"]) for d in (report, notes)
    ] == [
        ("Ann Lee signed.\n", "report.pdf", first.id),
        ("Bob agreed.\n", "notes.docx", reply.id),
    ]
    assert (report.subtopic, report.metadata["date"]) == (
        first.subtopic,
        "2015-01-01T10:00:00+00:00",
    )
    assert report.message.sender is None
    assert "scan" in first.metadata["attachments_not_read"]["scan.pdf"]
    facts = result.to_dict()
    assert (facts["attachments_read"], facts["attachments_not_read"]) == (3, 2)


def test_the_summary_says_what_was_not_read(box, tmp_path):
    arguments = "threads", box, "--workers", "1", "-o", tmp_path / "out.jsonl"
    assert "5 attachments not read" in command(*arguments).stdout
    assert len(corefer.read(tmp_path / "out.jsonl").documents) == 2
    again = command(*arguments, "--attachments")  # in the same run folder
    assert "Of 5 attachments: 3 read, 1 without" in again.stdout
    assert "scan.pdf: it has no text" in " ".join(again.stderr.split())


def test_a_resolver_gets_the_attachments(box):
    with pytest.warns(corefer.CoreferWarning, match="scan.pdf"):
        corpus = corefer.resolve(box, attachments=True, resolver=lambda *_: [], workers=1)
    assert [d.text for d in corpus.documents[2:]] == ["Ann Lee signed.\n", "Bob agreed.\n"]
