"""The figures on public mail. The benchmark has the measures."""

import runpy

import pytest
from mailboxes import read_emails
from support import ROOT

import corefer
from corefer.mail import split_thread

BENCHMARK = runpy.run_path(str(ROOT / "benchmarks" / "mail_accuracy.py"))

# Messages in each English file, model-labelled. A file that isn't listed has one.
CLIENTS = {
    2: "email_1_2 email_1_4 email_1_6 email_1_7 email_2_1 email_2_2 email_2_3 email_bullets"
    " email_one_is_not_on greedy_on email_gmail email_partial_quote_header pathological"
    " android aol apple_mail apple_mail_2 comcast gmail hotmail iphone outlook.eml thunderbird"
    " yahoo apple_forward gmail_forward outlook_forward reply-separated-by-hr"
    " reply-quotations-share-block"
    " apple_reply gmail_reply ios_mail_reply_unescaped_address yahoo_reply_unescaped_address"
    " ms_outlook_2003 ms_outlook_2007 ms_outlook_2010 windows_mail OLK_SRC_BODY_SECTION",
    3: "email_1_3 email_1_8 email_headers_no_delimiter sparrow",
    4: "multiline_on",
    5: "multi_header",
    6: "email_3_1",
    8: "begins_with_signature",
}


@pytest.mark.parametrize(("name", "least"), [("enron", 0.93), ("apache", 0.90)])
def test_zones(data, name, least):
    archive = data / "mail" / "zones" / f"{name}-zones.zip"
    result = BENCHMARK["measure_zones"](archive, "eval", BENCHMARK["ours"])
    assert result["right"] >= least * result["emails"]
    assert result["line_f1"] >= 0.97


def test_message_and_section_of_cerec_tokens(data):
    result = BENCHMARK["measure_features"](data / "cerec" / "dev.20.conll")
    assert min(result.values()) >= 0.97


def test_threading_without_reply_headers(data):
    result = BENCHMARK["measure_threading"](sorted((data / "mail" / "list-archive").glob("*.txt")))
    assert result["emails"] == 280
    assert result["corefer"] >= 0.97


def test_client_files(data):
    expected = {name: count for count, names in CLIENTS.items() for name in names.split()}
    other_languages = ("danish", "swedish", "_ja_", "_nl_", "_pl_", "_sv_", "_de", "_ru", "mailru")
    found = {}
    for path in (data / "mail" / "clients").rglob("*.*"):
        if not any(mark in path.name for mark in other_languages):
            (email,) = read_emails(path)
            found[path] = len(split_thread(email.body))
    assert len(found) > 70
    assert {
        p.name: n for p, n in found.items() if n != expected.get(p.name, expected.get(p.stem, 1))
    } == {}


def test_the_enron_sample(data):
    facts = corefer.threads(data / "mail" / "enron-sample" / "maildir.zip").to_dict()
    assert (facts["messages_read"], facts["emails_kept"]) == (1041, 874)
    assert (
        facts["emails_dropped"]["duplicate"] == 167
    )  # the files that differ only in id and folder


def test_overlap_with_the_seed_threads(data):
    """Of the 44 emails, one is not in CEREC's edition, and one has only a seed thread's name."""
    result = corefer.threads(
        data / "email-seed" / "raw", exclude=data / "cerec" / "seed.43.unified.conll"
    )
    assert result.to_dict()["emails_dropped"]["overlap"] == 42
    everything = corefer.threads(data / "email-seed" / "raw", exclude=data / "email-seed")
    assert everything.to_dict()["emails_dropped"]["overlap"] == 43
