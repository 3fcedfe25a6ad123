"""However the work is divided, stopped or added to, the output is the same."""

import json
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from made_up_mail import write_mailbox
from running import run
from support import numbered

import corefer
from corefer.formats.output import _temporary_name
from corefer.resolvers import load_resolver, run_resolver
from corefer.resolvers.neural import NeuralResolver

EMAILS = 60


@pytest.fixture(scope="module")
def inbox(tmp_path_factory):
    write_mailbox(path := tmp_path_factory.mktemp("mail") / "inbox.mbox", EMAILS)
    return path


@pytest.fixture(scope="module")
def alone(inbox):
    """What one worker writes."""
    return written(inbox, inbox.parent, "--workers", 1)


def arguments(inbox, folder):
    more = "--directory", folder / "people.csv", "--tables", folder, "--graph", folder / "g.graphml"
    return ["resolve", inbox, "-o", folder / "out.jsonl", *more]


def written(inbox, folder, *more):
    printed = run(*arguments(inbox, folder), "--json", *more).stdout
    names = "out.jsonl people.csv g.graphml chains.csv documents.csv mentions.csv"
    return printed, *((folder / name).read_bytes() for name in names.split())


def started(inbox, folder, *more, **options):
    command = [sys.executable, "-m", "corefer", *map(str, [*arguments(inbox, folder), *more])]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **options)


def test_every_email_is_accounted_for(inbox, alone):
    account = json.loads(alone[0])
    mail = account["mail"]
    assert mail["messages_read"] == inbox.read_bytes().count(b"\nMessage-ID: ") == EMAILS
    assert mail["emails_kept"] + mail["duplicates"] + mail["unreadable"] == EMAILS
    corpus = corefer.read(inbox.parent / "out.jsonl")
    assert (account["documents"], account["chains"]) == (len(corpus.documents), len(corpus.chains))
    assert (
        f"Of {EMAILS} emails: {mail['emails_kept']} in"
        in run(*arguments(inbox, inbox.parent)).stdout
    )


def test_the_stream_writes_what_a_corpus_in_memory_would(tmp_path):
    write_mailbox(inbox := tmp_path / "inbox.mbox", 8)
    streamed = corefer.resolve(inbox, output=tmp_path / "out.jsonl")
    whole = run_resolver(load_resolver("default"), streamed, "corpus", "predicted")
    assert whole == numbered(streamed)
    corefer.write(streamed, tmp_path / "whole.jsonl")
    assert (tmp_path / "whole.jsonl").read_bytes() == (tmp_path / "out.jsonl").read_bytes()


def test_a_cluster(inbox, alone, cluster, tmp_path):
    assert written(inbox, tmp_path, "--cluster", cluster.address) == alone


def test_a_file_of_threads_gives_the_same_chains(inbox, alone, tmp_path):
    corefer.threads(inbox, output=tmp_path / "threads.jsonl")
    same = "--run-dir", inbox.parent / "out.jsonl.run"
    assert written(tmp_path / "threads.jsonl", tmp_path, *same)[1:] == alone[1:]


def test_two_workers_that_are_killed_and_resumed(inbox, alone, tmp_path):
    log = tmp_path / "out.jsonl.run" / "corefer-run.sqlite-wal"
    directory = log.with_name("scratch")
    process = started(inbox, tmp_path, "--workers", 2)
    while not list(directory.glob("*-result.sqlite")):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)
    size = log.stat().st_size
    while log.stat().st_size == size:  # until the first threads are being kept
        time.sleep(0.005)
    workers = psutil.Process(process.pid).children()
    for worker in workers:  # or they might finish the rest during the wait
        worker.suspend()
    time.sleep(0.3)
    process.kill()
    for worker in workers:
        worker.resume()
    assert process.wait() == -signal.SIGKILL
    _, alive = psutil.wait_procs(workers, timeout=10)
    assert len(workers) >= 2
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)
    assert not (tmp_path / "out.jsonl").exists()
    resumed = corefer.resolve_to_disk(inbox, output=tmp_path / "out.jsonl", workers=1)
    assert resumed.reused > 0 < resumed.resolved
    assert (tmp_path / "out.jsonl").read_bytes() == alone[1]


def test_a_full_disk(inbox, tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))

    process = started(inbox, tmp_path, "--workers", 1, preexec_fn=limit)
    message = process.communicate()[1].decode()
    assert process.returncode == 1
    assert "can't be written" in message
    assert "Traceback" not in message


def test_added_mail_costs_only_its_threads(inbox, alone, tmp_path):
    output = tmp_path / "out.jsonl"
    shutil.copytree(inbox.parent / "out.jsonl.run", tmp_path / "out.jsonl.run")
    corefer.resolve_to_disk(write_mailbox(tmp_path / inbox.name, EMAILS - 4), output=output)
    (leftover := output.with_name(_temporary_name(output, "killed"))).touch()
    after = corefer.resolve_to_disk(inbox, output=output, workers=1)
    assert 1 <= after.resolved <= 4
    assert output.read_bytes() == alone[1]
    assert not leftover.exists()


def test_articles_are_kept_one_by_one_and_linked_as_in_memory(cluster, tmp_path):
    news, output = corefer.read("example-news"), tmp_path / "out.jsonl"
    texts = [document.text for document in news.documents[:4]]
    corefer.resolve(texts[1:], output=output)
    account = corefer.resolve_to_disk(texts, output=output, workers=1)
    assert (account.resolved, account.reused) == (1, len(texts) - 1)
    result = corefer.read(output)
    assert result == corefer.resolve(texts, cluster=cluster.address)
    assert (
        numbered(result).chains
        == run_resolver(load_resolver("default"), result, "corpus", "predicted").chains
    )
    assert corefer.resolve_to_disk(texts, output=output, scheme="loose").reused == 0


def test_a_model_folder_and_a_baseline_reach_the_cluster(cluster, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[1] / "resolvers" / "version-3")
    for resolver in ("./mail", "hb2"):
        there = corefer.resolve("example-mail", resolver=resolver, cluster=cluster.address)
        assert there == corefer.resolve("example-mail", resolver=resolver)


def test_a_thread_that_the_model_fails_on_is_listed_and_the_rest_goes_on(tmp_path, monkeypatch):
    write_mailbox(inbox := tmp_path / "inbox.mbox", 8)
    resolve_thread, calls = NeuralResolver.resolve_thread, iter(range(99))

    def failing(*arguments):
        return resolve_thread(*arguments) if next(calls) else 1 / 0

    monkeypatch.setattr(NeuralResolver, "resolve_thread", failing)
    with pytest.warns(corefer.CoreferWarning, match=r"failed on 1 item.*inbox.mbox@0 \(ZeroDiv"):
        result = corefer.resolve(inbox, workers=1, run_dir=tmp_path / "run")
    bare = {d.subtopic for d in result.documents} - {
        result.document(mention.document).subtopic for mention in result.mentions()
    }
    assert bare == {"inbox.mbox@0"}
    again = corefer.resolve_to_disk(inbox, workers=1, run_dir=tmp_path / "run")
    assert (again.resolved, again.failed, again.skipped) == (1, (), ())


def test_a_span_ranker_labels_a_mailbox_alike_on_a_cluster(cluster, tmp_path):
    write_mailbox(inbox := tmp_path / "inbox.mbox", 8)
    ranker = Path(__file__).parents[1] / "resolvers" / "version-1" / "c2f"
    here = corefer.resolve(inbox, resolver=ranker)
    assert here.chains
    assert corefer.resolve(inbox, resolver=ranker, cluster=cluster.address) == here
