"""A command whose output lies in the folder that it reads can be run again."""

import json
import re
import shutil
from pathlib import Path

import pytest
from made_up_mail import write_mailbox
from running import run
from support import corpus_of

import corefer


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (tmp_path / "in").mkdir()
    monkeypatch.chdir(tmp_path / "in")


def files():
    return {str(path): path.read_bytes() for path in Path().glob("[!.]*") if path.is_file()}


def twice(command):
    first, before = run(*command.split(), "--json"), files()
    second = run(*command.split(), "--json")
    assert (second.stdout, files()) == (first.stdout, before)
    return json.loads(second.stdout), " ".join(second.stderr.split())


@pytest.mark.parametrize("output", ["threads.jsonl", "threads.conll", "thrëads%20.txt"])
def test_threads(output):
    write_mailbox(Path("inbox.mbox"), 6)
    account, notes = twice(f"threads . -o {output}")
    assert account["messages_read"] == 6
    assert "already had 6 of the emails" in notes


def test_resolving_mail_with_every_output():
    write_mailbox(Path("inbox.mbox"), 6)
    run("threads", ".", "-o", "threads.jsonl")
    account, notes = twice("resolve . -o c.jsonl --directory p.csv --report r.html --review 1")
    assert account["mail"]["messages_read"] == 6
    assert re.search(r"already had (\d+) of \1 ", notes)
    run("resolve", ".", "-o", "c.jsonl", "--review", 2)
    assert list(Path().glob("*.conll")) == [Path("c.review.conll")]


@pytest.mark.parametrize("output", ["chains.jsonl", "chains.parquet"])
def test_resolving_articles(quiet, output):
    Path("mill.txt").write_text("Ann Lee bought a mill. Later she sold the mill.")
    account, notes = twice(f"resolve . -o {output} --report report.html")
    assert (account["documents"], account["skipped"]) == (1, [])
    assert re.search(r"already had (\d+) of \1 ", notes)


def test_a_corpus_and_a_baseline_which_has_no_run_folder(tmp_path, monkeypatch):
    corefer.write(corpus_of("[Ann|a] , [Ann|a]"), "key.jsonl")
    Path("out").mkdir()
    run("resolve", ".", "--resolver", "lemma", "-o", "out/chains.jsonl")
    monkeypatch.chdir(shutil.copytree(".", tmp_path / "copy", copy_function=shutil.copy))
    assert twice("resolve . --resolver lemma -o out/chains.jsonl")[0]["documents"] == 1
    assert corefer.read("out").metadata["resolver"] == "lemma"


def test_input_is_never_overwritten(tmp_path):
    write_mailbox(Path("inbox.mbox"), 6)
    write_mailbox(tmp_path / "far.mbox", 2)
    Path("link.mbox").symlink_to(tmp_path / "far.mbox")
    run("threads", ".", "-o", "a.jsonl")
    run("threads", ".", "-o", "b.jsonl")
    shutil.copy("inbox.mbox", "a.jsonl")
    before = files()
    for command in (
        "threads . -o inbox.mbox",
        "threads . -o link.mbox",
        "threads . -o a.jsonl",
        "resolve . -o c.jsonl --directory inbox.mbox",
        "resolve . b.jsonl -o b.jsonl",
    ):
        assert "would overwrite input" in run(*command.split(), status=2).stderr
    assert files() == before
    assert corefer.threads(".").messages_read == 6 + 2 + 6


def test_a_run_that_stops_just_before_or_after_renaming(monkeypatch):
    rename = Path.replace

    def stop(path, target):
        if emails != 3:
            rename(path, target)
        raise KeyboardInterrupt

    for emails in (2, 3, 4):
        write_mailbox(Path("inbox.mbox"), emails)
        with monkeypatch.context() as patched:
            patched.setattr(Path, "replace", stop)
            run("threads", ".", "-o", "threads.jsonl", status=130)
    assert twice("threads . -o threads.jsonl")[0]["messages_read"] == 4
