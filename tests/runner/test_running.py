import multiprocessing
import shutil
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from itertools import count, islice
from pathlib import Path

import psutil
import pytest
from shard_jobs import (
    allowed_growth,
    die,
    die_once,
    doubtful,
    fussy,
    is_deaf,
    items,
    nested,
    nesting,
    process_id,
    square,
    squares,
)

import corefer
from corefer.runner import Counts, open_run, reporting, run_folder_for, versions

NUMBERS = range(20)
SQUARES = [number * number for number in NUMBERS]
VERSION_1 = Path(__file__).with_name("version-1.run")


def counts(folder, numbers, **options):
    with open_run(folder, workers=1) as run:
        assert squares(run, numbers, **options) == [number * number for number in numbers]
        return run.counts["Squaring"]


def test_workers_keep_the_order_and_pass_on_limits_warnings_and_errors(tmp_path, monkeypatch):
    with open_run(tmp_path / "run", workers=2) as run:
        assert squares(run, NUMBERS) == SQUARES
        assert squares(run, NUMBERS, is_deaf, settings=b"from the start") == [1] * 20
        assert squares(run, [77], allowed_growth)[0] > 100 << 30  # or loky restarts it for a model
        assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, ())
        monkeypatch.setenv("COREFER_MAX_NESTING", "17")  # after the workers have started
        assert squares(run, [1], nesting) == [17]
        with pytest.warns(corefer.CoreferWarning, match="negative") as caught:
            assert squares(run, range(-9, 0), fussy)[0] == 81
        assert len(caught) == 1
        with pytest.raises(corefer.InputError, match="item 10: it is too round"):
            squares(run, NUMBERS, fussy)


def test_workers_can_end_between_two_stages(tmp_path):
    with open_run(tmp_path / "run", workers=2) as run:
        (worker,) = squares(run, [77], process_id)
        run.end_workers()
        assert not psutil.pid_exists(worker)
        assert squares(run, NUMBERS) == SQUARES


def test_only_what_is_new_is_done(tmp_path):
    assert counts(tmp_path / "run", NUMBERS) == Counts(done=20, reused=0)
    assert counts(tmp_path / "run", [50, *NUMBERS, 51]) == Counts(done=2, reused=20)


def test_other_settings_limits_or_code_reuse_nothing(tmp_path, monkeypatch):
    counts(tmp_path / "run", NUMBERS)
    assert counts(tmp_path / "run", NUMBERS, settings=b"other").reused == 0
    monkeypatch.setenv("COREFER_MAX_NESTING", "17")
    assert counts(tmp_path / "run", NUMBERS, settings=b"other").reused == 0
    monkeypatch.setattr("corefer.runner.running.installation", lambda: b"a later release")
    assert counts(tmp_path / "run", NUMBERS, settings=b"other").reused == 0


def test_another_release_of_a_library_is_another_installation(monkeypatch):
    def installed(**releases):
        monkeypatch.setattr(versions, "version", lambda name: releases.get(name, "1"))
        return versions.installation.__wrapped__()

    assert installed(selectolax="2") != installed() == installed(dask="2")


def test_warnings_come_again_with_a_result_that_is_reused(tmp_path):
    for reused in (0, 2):
        with pytest.warns(corefer.CoreferWarning, match="negative"):
            assert counts(tmp_path / "run", [-1, 2], function=fussy).reused == reused
    assert counts(tmp_path / "run", [2], function=fussy).reused == 1


def test_a_provisional_result_is_done_again(tmp_path):
    counts(tmp_path / "run", [3, *NUMBERS], function=doubtful)
    assert counts(tmp_path / "run", NUMBERS) == Counts(done=1, reused=19)


def test_a_run_within_a_shard_and_in_a_thread():
    with ThreadPoolExecutor(1) as threads:
        assert threads.submit(counts, None, NUMBERS, function=nested).result().done == 20


def test_a_worker_of_the_users_own_pool_does_the_work_itself(monkeypatch):
    monkeypatch.setitem(multiprocessing.current_process()._config, "daemon", True)
    with open_run(None, workers=2) as run:
        assert squares(run, NUMBERS) == SQUARES


@pytest.mark.parametrize(
    ("failing", "place"),
    [
        ("loky.ProcessPoolExecutor", "workers"),
        ("tempfile.mkdtemp", "the temporary folder"),
        ("pathlib.Path.mkdir", "run"),
    ],
)
def test_a_full_disk_at_the_start(monkeypatch, failing, place):
    def full(*arguments, **options):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(failing, full)
    with (
        pytest.raises(corefer.RunError, match=f"{place}: .*No space left"),
        open_run(None, workers=2) as run,
    ):
        squares(run, NUMBERS)


def test_the_users_own_folder_stays_and_the_mail_in_it_is_private(tmp_path):
    counts(tmp_path, [])
    assert not list(tmp_path.iterdir())
    counts(tmp_path, NUMBERS)
    assert [path.stat().st_mode & 0o077 for path in tmp_path.iterdir()] == [0]


def test_a_failed_run_keeps_its_finished_shards_and_the_earlier_ones(tmp_path):
    counts(tmp_path / "run", [30, 31])
    with pytest.raises(corefer.InputError):
        counts(tmp_path / "run", NUMBERS, function=fussy)
    assert counts(tmp_path / "run", [*NUMBERS, 30, 31]) == Counts(done=11, reused=11)


def test_what_has_left_the_input_leaves_the_folder(tmp_path):
    counts(tmp_path / "run", NUMBERS)
    counts(tmp_path / "run", [4])
    assert counts(tmp_path / "run", NUMBERS).reused == 1


def test_an_endless_stream_is_read_only_a_little_ahead():
    numbers = count()
    with open_run(None, workers=1) as run:
        results = run.map("Squaring", square, items(numbers), shard_weight=3)
        assert list(islice(results, 100))[-1] == b"9801"
    assert next(numbers) < 130


def test_the_shards_of_a_lost_worker_are_done_again(tmp_path):
    with open_run(None, workers=2) as run:
        assert squares(run, NUMBERS, partial(die_once, tmp_path / "died")) == SQUARES
        assert (tmp_path / "died").exists()
        with pytest.raises(corefer.RunError, match=r"ended 3 times.*fewer --workers"):
            squares(run, [99], die)


def test_a_full_disk_is_named_and_the_run_goes_on_afterwards(tmp_path):
    def large(number):
        return square(number).rjust(4000, b"0") if number < 6 else str(7**4000).encode() * 40

    with pytest.raises(corefer.RunError, match=r"run: it can't be written.*free space"):  # noqa: SIM117
        with open_run(tmp_path / "run", workers=1) as run:
            run._folder._results.execute("PRAGMA max_page_count = 4")
            list(run.map("Squaring", large, items(NUMBERS), shard_weight=3))
    assert counts(tmp_path / "run", NUMBERS) == Counts(done=14, reused=6)


def test_progress_counts_every_item():
    seen = []

    @contextmanager
    def meter(*about):
        seen.append(about)
        yield lambda items, amount: seen.append(items)

    with reporting(meter), open_run(None, workers=1) as run:
        squares(run, NUMBERS, total=20, unit="numbers")
    assert seen == [("Squaring", "numbers", 20), 3, 3, 3, 3, 3, 3, 2]


def test_two_runs_cannot_share_a_folder(tmp_path):
    with open_run(tmp_path / "run") as run:
        run.scratch("index").execute("CREATE TABLE names (name)")
        with pytest.raises(corefer.UsageError, match="another run is using it"):
            counts(tmp_path / "run", NUMBERS)
        assert list((tmp_path / "run" / "scratch").iterdir())
    assert not list(tmp_path.iterdir())


def test_a_folder_of_other_files_is_left_alone(save):
    kept = save("papers/scratch/draft.txt", "mine")
    with pytest.raises(corefer.UsageError, match="is no run folder"):
        counts(kept.parents[1], NUMBERS)
    assert kept.read_text() == "mine"


def test_a_damaged_or_a_later_folder_is_refused(tmp_path, save):
    with pytest.raises(corefer.InputError, match=r"damaged.*Remove it"):
        counts(save("bad/corefer-run.sqlite", "no database" * 99).parent, NUMBERS)
    counts(tmp_path / "run", NUMBERS)
    with closing(sqlite3.connect(tmp_path / "run" / "corefer-run.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(corefer.InputError, match=r"format version 99.*Upgrade"):
        counts(tmp_path / "run", NUMBERS)


@pytest.mark.parametrize("spoiled", ["zeroblob(40)", "substr(value, 1, 5)"])
def test_a_damaged_result_is_refused(tmp_path, spoiled):
    counts(tmp_path / "run", NUMBERS)
    with closing(sqlite3.connect(tmp_path / "run" / "corefer-run.sqlite")) as database, database:
        database.execute(f"UPDATE results SET value = {spoiled} WHERE row = 3")
    with pytest.raises(corefer.InputError, match=r"damaged.*Remove it"):
        counts(tmp_path / "run", NUMBERS)


def test_a_folder_of_version_1_opens_whole(tmp_path, monkeypatch):
    monkeypatch.setattr("corefer.runner.running.installation", lambda: b"frozen")
    shutil.copytree(VERSION_1, tmp_path / "run")
    assert counts(tmp_path / "run", NUMBERS) == Counts(done=0, reused=20)


def test_where_the_folder_is(tmp_path):
    assert run_folder_for(tmp_path / "chains.jsonl", None) == tmp_path / "chains.jsonl.run"
    assert run_folder_for("chains.jsonl", tmp_path) == tmp_path
    assert run_folder_for(None, None) is run_folder_for("/dev/stdout", None) is None


@pytest.mark.parametrize("options", [{"workers": 0}, {"workers": 2, "cluster": "127.0.0.1:1"}])
def test_workers_that_cannot_be(options):
    with pytest.raises(corefer.UsageError, match="--workers"), open_run(None, **options):
        pass
