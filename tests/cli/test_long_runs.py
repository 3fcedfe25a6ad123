"""What a long run shows, and how it ends when it can't go on."""

import io
import json
import os
import threading
from unittest.mock import Mock

import pytest
from made_up_mail import write_mailbox
from rich.console import Console
from running import run

import corefer
from corefer import cli
from corefer.api.mailboxes import dropped_path
from corefer.cli.meters import Pace, showing_progress
from corefer.formats.output import _temporary_name
from corefer.pipeline import result
from corefer.runner.progress import step


@pytest.fixture
def inbox(tmp_path):
    write_mailbox(path := tmp_path / "inbox.mbox", 6)
    return path


def test_the_rate_and_the_time_left_go_by_recent_work():
    pace = Pace("emails", 100_000, start=0)
    assert pace.figures(1, 50_000, 50_000) == "50,000 emails, 50,000/s, 0:00:01 left"
    assert pace.figures(41, 50_400, 50_400) == "50,400 emails, 10.0/s, 1:22:40 left"
    assert Pace("links", None, start=0).figures(2, 9, 9) == "9 links, 4.5/s"


def test_a_step_fits_80_columns_and_is_the_only_bar(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr("corefer.cli.meters.monotonic", iter([0, 100, 100]).__next__)
    console = Console(file=io.StringIO(), force_terminal=True, width=80, color_system=None)
    with (
        showing_progress(console, "Threading"),
        step("Assembling threads", "threads", 99_000_000) as advance,
    ):
        advance(1_000_000, 1_000_000)
        with step("Writing", "threads", None):  # this draws at once
            assert os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] == "1"
    assert "1,000,000 threads, 10,000/s, 2:43:20 left" in console.file.getvalue()


def test_no_progress_without_a_terminal_even_in_colour(inbox, tmp_path, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "Reading mail" not in run("threads", inbox, "-o", tmp_path / "out.jsonl").stderr


def test_ctrl_c_says_how_to_go_on(inbox, tmp_path, monkeypatch):
    def pressed(*arguments):
        raise KeyboardInterrupt

    command = "threads", inbox, "-o", tmp_path / "out.jsonl"
    with monkeypatch.context() as patched:
        patched.setattr("corefer.mail.threads.building.Threader.bundles", pressed)
        assert "the same command goes on" in run(*command, status=130).stderr
        assert run("threads", inbox, status=130).stderr == "stopped: by Ctrl-C.\n"
    (leftover := tmp_path / _temporary_name(command[-1], "killed")).touch()
    assert "already had 6 of the emails" in run(*command).stderr
    assert not leftover.exists()


@pytest.mark.parametrize("command", ["threads", "resolve"])
def test_outputs_that_cannot_be_written_are_refused_at_once(command, inbox, tmp_path, monkeypatch):
    start = command, inbox, "-o", tmp_path / "out.jsonl", "--run-dir"
    assert "for an output too" in run(*start, tmp_path / "out.jsonl", status=2).stderr
    monkeypatch.setattr(os, "access", lambda path, mode: path != tmp_path)
    assert "its folder is read-only" in run(*start, tmp_path / "run", status=2).stderr
    assert list(tmp_path.iterdir()) == [inbox]


@pytest.mark.parametrize("command", ["threads", "resolve"])
def test_unreadable_input_leaves_no_run_folder_and_spares_an_old_one(command, inbox, save):
    letter, output = save("a.eml", b"%PDF-1.4"), inbox.with_name("out.jsonl")
    assert "holds no email" in run(command, letter, "-o", output, status=2).stderr
    assert set(inbox.parent.iterdir()) == {inbox, letter}
    run("threads", inbox, "-o", output)
    run(command, letter, "-o", output, status=2)
    assert "already had 6 of the emails" in run("threads", inbox, "-o", output).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("example-mail --resolver hb1 --review 2", "hb1 is a baseline"),
        ("inbox.mbox --resolver lemma", "can't find any"),
        ("inbox.mbox --mentions gold", "it has no mentions"),
        ("example-news --format-out cerec", "it isn't mail"),
    ],
)
def test_what_cannot_work_is_refused_before_the_work(arguments, cause, inbox, monkeypatch):
    monkeypatch.chdir(inbox.parent)
    monkeypatch.delattr("corefer.runner.Run.map")
    assert cause in run("resolve", *arguments.split(), "-o", "out.jsonl", status=2).stderr
    assert list(inbox.parent.iterdir()) == [inbox]


def test_the_corpus_directory_mail_in_memory_is_made_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(result, "corpus_directory", made := Mock(wraps=result.corpus_directory))
    outputs = "--directory", "p.csv", "--report", "r.html"
    told = run("resolve", "example-mail", "--resolver", "hb1", "--scope", "corpus", *outputs)
    assert "The directory has" in told.stdout
    assert made.call_count == 1


def test_corrected_threads_survive_another_run(inbox, tmp_path):
    command = "resolve", inbox, "-o", tmp_path / "out.conll", "--format-out", "cerec", "--review", 1
    run(*command)
    fresh = (review := tmp_path / "out.review.conll").read_text()
    for number in (1, 2):
        review.write_text(f"correction {number}")
        assert f"is now out.review.{number}.conll" in run(*command).stderr
        assert "corrections" not in run(*command).stderr
    assert [path.read_text() for path in sorted(tmp_path.glob("out.review.*"))] == [
        "correction 1",
        "correction 2",
        fresh,
    ]


def test_threads_says_so_when_the_suffix_misleads(inbox, tmp_path):
    assert "written as JSON Lines" in run("threads", inbox, "-o", tmp_path / "out.json").stderr
    assert "warning" not in run("threads", inbox, "-o", tmp_path / "out.jsonl").stderr


def test_ctrl_c_while_starting_shows_no_traceback(monkeypatch):
    monkeypatch.setattr(cli, "gc", Mock())
    monkeypatch.setattr(cli, "load_app", Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(SystemExit, match="130"):
        cli.main()


def test_standard_output_that_is_a_file_gets_no_list_beside_it(capfd):
    assert dropped_path("/dev/stdout", None) is None


def test_a_full_disk_does_not_load_a_file_of_threads_into_memory(inbox, tmp_path, monkeypatch):
    def full(*arguments):
        raise OSError(28, "No space left on device")

    corefer.threads(inbox, output=tmp_path / "threads.jsonl")
    monkeypatch.setattr("tempfile.SpooledTemporaryFile.write", full)
    with pytest.raises(corefer.RunError, match="No space left"):
        corefer.resolve_to_disk(tmp_path / "threads.jsonl")


def test_a_full_disk_under_the_output_is_no_fault_of_the_user(inbox, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    failure = run("threads", inbox, "-o", tmp_path / "out.jsonl", status=1).stderr
    assert "out.jsonl: it can't be written (No space left on device)" in failure
    assert "run the command again" in failure


def test_the_summary_has_every_skipped_article(save):
    save("news/ferry.txt", "The ferry left.")
    for number in range(12):
        folder = save(f"news/{number}.xyz", "Some notes.").parent
    own = save("finds_nothing.py", "def resolve(documents, mentions):\n    return []\n")
    command = "resolve", folder, "--resolver", f"{own}:resolve"
    assert "Skipped 12 items of the input." in run(*command).stdout
    skipped = json.loads(run(*command, "--json").stdout)["skipped"]
    assert skipped == [f"news/{number}.xyz (its suffix is no article's)" for number in range(12)]


class Locked:
    def __init__(self):
        self.lock = threading.Lock()

    def resolve(self, documents, mentions=None):
        return [mentions]


class Homesick(Locked):
    def __reduce__(self):
        return __import__, ("a_module_of_this_machine",)


def test_a_resolver_that_cannot_reach_a_worker(monkeypatch):
    with pytest.raises(corefer.UsageError, match=r"Locked: it can't be sent.*Leave out"):
        corefer.resolve("example-news", resolver=Locked(), workers=2)
    monkeypatch.setattr("corefer.runner.running.may_start_workers", lambda: False)
    with pytest.raises(corefer.UsageError, match=r"can't load it.*a_module_of_this_machine"):
        corefer.resolve("example-news", resolver=Homesick(), workers=2)
