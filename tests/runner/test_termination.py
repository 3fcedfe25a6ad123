"""A temporary run folder holds mail, so it must go however its run ends."""

import os
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager

import pytest

from corefer.runner import open_run
from corefer.runner.folder import RunFolder
from corefer.runner.temporary import remove_abandoned_folders, temporary_folder

WAITING = """
import sys
from corefer.runner import Item, open_run

with open_run(None, workers=int(sys.argv[1])) as run:
    list(run.map("Copying", bytes, [Item(b"key", b"private", 1)]))
    print(run.path, flush=True)
    sys.stdin.read()
"""
IN_A_ROW = """
from corefer.runner import Item, open_run

for _ in range(150):
    with open_run(None, workers=1) as run:
        list(run.map("Copying", bytes, [Item(b"key", b"private", 1)]))
"""


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


@contextmanager
def waiting(workers=1):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", WAITING, str(workers)], **pipes) as process:
        assert os.listdir(process.stdout.readline().strip())  # noqa: PTH208 (bytes)
        yield process


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_removes_the_folder(temporary, workers):
    with waiting(workers) as process:
        process.terminate()
        assert (process.wait(), process.stderr.read()) == (143, b"")
    assert not list(temporary.iterdir())


def test_the_next_run_removes_a_killed_runs_folder_and_no_other(temporary):
    with open_run(temporary / "corefer-mine") as run:
        list(run.map("Nothing", bytes, []))
        (run.path / "notes").touch()
    with waiting():
        others = set(temporary.iterdir())
        with waiting() as killed:
            killed.kill()
        assert len(set(temporary.iterdir()) - others) == 1
        with open_run(None):
            pass
        assert set(temporary.iterdir()) == others
        assert len(others) == 2


def test_a_run_leaves_the_folder_of_one_in_the_same_process(temporary):
    with open_run(None) as outer, open_run(None):
        assert outer.path.is_dir()


def test_a_folder_is_its_runs_own_between_its_last_result_and_its_removal(temporary):
    with temporary_folder() as path:
        folder = RunFolder(path)
        folder.put("Copying", [(b"key", (b"private", False))])
        folder.close()
        before = sorted(temporary.rglob("*"))
        remove_abandoned_folders()
        assert sorted(temporary.rglob("*")) == before
    assert not list(temporary.iterdir())


def test_runs_side_by_side_end_well_and_leave_nothing(temporary):
    command = [sys.executable, "-c", IN_A_ROW]
    processes = [subprocess.Popen(command, stderr=subprocess.PIPE) for _ in range(3)]
    assert [process.communicate()[1] for process in processes] == [b""] * 3
    assert not list(temporary.iterdir())


@pytest.mark.parametrize("handler", [signal.SIG_DFL, signal.SIG_IGN, print])
def test_the_programs_own_handling_of_sigterm_stays(temporary, handler):
    before = signal.signal(signal.SIGTERM, handler)
    try:
        with open_run(None):
            assert (signal.getsignal(signal.SIGTERM) == handler) == (handler != signal.SIG_DFL)
        assert signal.getsignal(signal.SIGTERM) == handler
    finally:
        signal.signal(signal.SIGTERM, before)
