import socket
import socketserver
import sys
import threading
from functools import partial

import pytest
from loopback_cluster import loopback_cluster
from shard_jobs import die_once, fussy, items, missing_file, read_copy, squares

import corefer
from corefer.runner import Shared, open_run


def test_files_and_errors_travel(cluster, save):
    weights = save("weights", "1 2 3")
    shared = Shared.of({"part/weights": weights})
    with open_run(None, cluster=cluster.address) as run:
        run.share(shared)
        weights.unlink()
        assert list(run.map("Reading", partial(read_copy, shared), items([0]))) == [b"1 2 3"]
        with pytest.raises(corefer.InputError, match="too round"):
            squares(run, [10], fussy)
        with pytest.raises(corefer.RunError, match=r"a worker failed.*no such file"):
            squares(run, [1], missing_file)


def test_a_worker_with_other_code_is_refused(cluster, monkeypatch):
    monkeypatch.setattr("corefer.runner.cluster.code_digest", lambda: b"a later release")
    with (
        pytest.raises(corefer.UsageError, match="another version of corefer"),
        open_run(None, cluster=cluster.address) as run,
    ):
        squares(run, [1])


def test_a_lost_worker_costs_nothing_and_a_lost_scheduler_no_finished_shard(tmp_path):
    def numbers():
        yield from range(200)
        own.scheduler.kill()
        yield from range(200, 400)

    with loopback_cluster(tmp_path) as own:
        with open_run(None, cluster=own.address) as run:
            found = squares(run, range(30), partial(die_once, tmp_path / "died"))
        assert found == [number * number for number in range(30)]
        assert sorted(worker.poll() or 0 for worker in own.workers) == [-9, 0]
        with (
            pytest.raises(corefer.RunError, match="the scheduler was lost"),
            open_run(tmp_path / "run", cluster=own.address) as run,
        ):
            squares(run, numbers())
    with open_run(tmp_path / "run", workers=1) as run:
        assert squares(run, range(400))[-1] == 399 * 399
        assert 150 < run.counts["Squaring"].reused <= 200


def test_no_scheduler(monkeypatch):
    monkeypatch.setattr("corefer.runner.cluster._CONNECT", 0.3)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(corefer.UsageError, match="dask scheduler"):
            corefer.resolve("example-news", resolver="lemma", cluster=address)


def test_another_service_at_the_address(monkeypatch):
    class Greeting(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")
            self.request.recv(1 << 16)

    monkeypatch.setattr("corefer.runner.cluster._CONNECT", 2)
    with socketserver.TCPServer(("127.0.0.1", 0), Greeting) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        address = f"127.0.0.1:{server.server_address[1]}"
        with pytest.raises(corefer.UsageError, match="another service does"):
            corefer.resolve("example-news", resolver="lemma", cluster=address)


def test_no_dask(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "corefer.runner.cluster", raising=False)
    with pytest.raises(corefer.UsageError, match=r"pip install .*\[cluster\]"):
        corefer.resolve("example-news", resolver="lemma", cluster="127.0.0.1:1")
