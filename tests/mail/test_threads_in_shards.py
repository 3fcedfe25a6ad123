"""However the work is divided, stopped or added to, the threads are the same."""

import csv
import json
import pickle
import re
import resource
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from made_up_mail import write_mailbox
from mailboxes import mbox, stored
from running import run

import corefer
from corefer.formats.conll.cerec_writer import write_cerec
from corefer.mail.threads import groups, tally_of
from corefer.pipeline import spooling
from corefer.report import threads as report
from corefer.runner import reporting

EMAILS = 450  # three shards
QUESTION = "Will the stones be dressed before the harvest, if the mason can spare a day?"


@pytest.fixture(scope="module")
def inbox(tmp_path_factory):
    return write_mailbox(tmp_path_factory.mktemp("mail") / "inbox.mbox", EMAILS)


@pytest.fixture(scope="module")
def alone(inbox):
    """What one worker writes."""
    return written(inbox, inbox.parent, "--workers", 1)


def written(inbox, folder, *more):
    printed = run("threads", inbox, "-o", folder / "out.jsonl", "--json", *more).stdout
    return printed, (folder / "out.jsonl").read_bytes(), (folder / "out.dropped.csv").read_bytes()


def started(inbox, folder, *more, **options):
    command = [sys.executable, *more, "-m", "corefer", "threads", inbox, "-o", folder / "out.jsonl"]
    return subprocess.Popen(
        [*command, "--workers", "1"], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **options
    )


def note(number, subject="Plan", **fields):
    fields = {"Message_ID": f"<{number}@x.example>", "Subject": subject, **fields}
    return stored(f"Note {number}\n", **fields)


def test_the_counts_are_those_of_the_made_up_mail(inbox, alone):
    facts, mail = json.loads(alone[0]), inbox.read_bytes()
    sent = set(re.findall(rb"\nDate: .*\nFrom: .*", mail))
    assert (facts["messages_read"], facts["emails_kept"]) == (EMAILS, len(sent))
    assert facts["emails_dropped"]["duplicate"] == EMAILS - len(sent) == alone[2].count(b"\n") - 1
    assert len(corefer.read(inbox.parent / "out.jsonl").documents) == facts["messages_kept"]


def test_a_cluster(inbox, alone, cluster, tmp_path):
    assert written(inbox, tmp_path, "--cluster", cluster.address) == alone


def test_a_run_that_is_killed_goes_on_with_two_workers(inbox, alone, tmp_path):
    log = tmp_path / "out.jsonl.run" / "corefer-run.sqlite-wal"
    with started(inbox, tmp_path) as process:
        while not (log.exists() and log.stat().st_size > 800_000):  # more than one shard fills
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.01)
        process.kill()
    assert not (tmp_path / "out.jsonl").exists()
    result = corefer.threads(inbox, output=tmp_path / "out.jsonl", workers=2)
    assert tally_of(result).emails_reused > 0
    assert (tmp_path / "out.jsonl").read_bytes() == alone[1]


def test_a_full_disk(inbox, tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    process = started(inbox, tmp_path, preexec_fn=limit)
    message = process.communicate()[1].decode()
    assert (process.returncode, message.count("\n")) == (1, 1)
    assert "run the command again" in message
    assert not (tmp_path / "out.jsonl").exists()


def test_a_second_run_does_nothing_again(inbox, alone, tmp_path):
    shutil.copytree(inbox.parent / "out.jsonl.run", tmp_path / "kept")
    result = run("threads", inbox, "--run-dir", tmp_path / "kept", "--json")
    threads = json.loads(alone[0])["threads_kept"]
    assert result.stdout == alone[0]
    assert f"already had {EMAILS} of the emails, and {threads} threads" in result.stderr


def test_added_mail_costs_only_its_thread_and_renames_none(save, tmp_path):
    emails = [note(0, "Mill"), note(1, "Lock"), note(2, "Barge")]
    output = tmp_path / "out.jsonl"
    before = corefer.threads(save("a.mbox", mbox(*emails)), output=output).corpus.documents
    path = save("a.mbox", mbox(*emails, note(3, "Re: Lock", In_Reply_To="<1@x.example>")))
    result = corefer.threads(path, output=output)
    after = result.corpus.documents
    assert (tally_of(result).emails_reused, tally_of(result).threads_reused) == (3, 2)
    assert (after[0], after[3]) == (before[0], before[2])
    assert after[1].subtopic == after[2].subtopic == before[1].subtopic
    assert result == corefer.threads(path)


@pytest.mark.parametrize(
    "options", [{"min_messages": 2}, {"chronological": True}, {"skip_folders": "inbox"}]
)
def test_other_settings_are_not_mixed_with_earlier_results(save, tmp_path, options):
    save("ann/inbox/1.eml", note(1))
    save("ann/sent/2.eml", note(2, In_Reply_To="<1@x.example>"))
    save("ann/sent/3.eml", note(3, "Lock"))
    first = corefer.threads(tmp_path / "ann", run_dir=tmp_path / "run")
    second = corefer.threads(tmp_path / "ann", run_dir=tmp_path / "run", **options)
    assert first != second == corefer.threads(tmp_path / "ann", **options)


def test_an_email_that_was_changed_or_moved_is_read_again(save, tmp_path):
    def kept():
        (document,) = corefer.threads(tmp_path / "ann", run_dir=tmp_path / "run").corpus.documents
        return document.text[-6:], document.metadata["folders"]

    path = save("ann/inbox/1.eml", note(1))
    assert kept() == ("Note 1", ["inbox"])
    path.write_bytes(note(2))
    assert kept() == ("Note 2", ["inbox"])
    path.parent.rename(tmp_path / "ann" / "sent")
    assert kept() == ("Note 2", ["sent"])


def test_a_run_folder_inside_the_mailbox_is_no_mail(save, tmp_path):
    folder = save("mail/1.eml", note(1)).parent
    assert corefer.threads(folder, output=folder / "out.jsonl").messages_read == 1


def test_the_run_folder_cannot_be_the_output(save, tmp_path):
    with pytest.raises(corefer.UsageError, match="--run-dir"):
        corefer.threads(save("1.eml", note(1)), output=tmp_path / "x", run_dir=tmp_path / "x")


def test_a_result_outlasts_its_run_and_can_be_pickled(save, monkeypatch):
    monkeypatch.setattr(spooling, "_IN_MEMORY", 10)
    result = corefer.threads(save("a.mbox", mbox(note(1), note(1))))
    assert not {"corpus", "dropped"} & vars(result).keys()
    copy = pickle.loads(pickle.dumps(result))
    assert (len(copy.corpus.documents), copy.dropped[0].reason) == (1, "duplicate")
    assert copy == result


def test_the_list_of_dropped_emails_has_one_heading(save, tmp_path, monkeypatch):
    monkeypatch.setattr(report, "_ROWS_AT_ONCE", 2)
    corefer.threads(save("a.mbox", mbox(*[note(1)] * 6)), dropped=tmp_path / "dropped.csv")
    with (tmp_path / "dropped.csv").open() as stream:
        assert [row["thread"] for row in csv.DictReader(stream)] == list("12345")


def test_streamed_cerec_is_what_the_corpus_gives(tmp_path):
    path = write_mailbox(tmp_path / "a.mbox", 12)
    write_cerec(corefer.threads(path, output=tmp_path / "a.conll").corpus, tmp_path / "b.conll")
    assert (tmp_path / "a.conll").read_bytes() == (tmp_path / "b.conll").read_bytes()


@pytest.mark.parametrize(
    "tie",
    [
        lambda n: note(n, In_Reply_To="<absent@x.example>"),
        lambda n: note(n, f"Plan {n}") + f"\nBo Diaz wrote:\n> {QUESTION}\n".encode(),
    ],
)
def test_a_thread_that_grows_too_large_is_cut_and_loses_nothing(save, monkeypatch, tie):
    path = save("a.mbox", mbox(*map(tie, range(7))))
    assert corefer.threads(path).threads_kept == 1
    monkeypatch.setattr(groups, "LARGEST", 3)
    with pytest.warns(corefer.CoreferWarning, match="more than 3 emails"):
        result = corefer.threads(path)
    own = [d for d in result.corpus.documents if not d.metadata["quoted"]]
    assert sorted(d.text[-6:] for d in own) == [f"Note {n}" for n in range(7)]
    assert max(thread.emails for thread in tally_of(result).longest) == 3


def test_progress_has_a_total_for_reading_and_reaches_it(save):
    steps = {}

    @contextmanager
    def meter(label, unit, total):
        amounts = []
        yield lambda items, amount: amounts.append(amount)
        steps[label] = sum(amounts), total

    with reporting(meter):
        corefer.threads(save("a.mbox", mbox(note(1), note(1), note(2, "Lock"))))
    assert steps["Reading mail"] == (3, 3)
    assert steps["Matching quotes"] == steps["Assembling threads"] == (2, 2)


def test_no_tokeniser_is_loaded(save, tmp_path):
    process = started(save("1.eml", note(1)), tmp_path, "-X", "importtime")
    modules = set(re.findall(r"\| +(\w+)", process.communicate()[1].decode()))
    assert (process.returncode, "msgspec" in modules) == (0, True)
    assert not modules & {"spacy", "scipy", "torch", "onnxruntime"}
