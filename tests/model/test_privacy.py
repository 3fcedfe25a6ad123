"""What the hub is asked and told, by a stand-in for it on the loopback interface."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from support import ROOT

TOKEN = "hf_made_up"


@pytest.fixture
def hub(tmp_path):
    """Runs Python with the stand-in as its hub and proxy. It gives each request, and its token."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def refuse(self):
            requests.append((self.path, self.headers.get("Authorization")))
            is_private = "private" in self.path
            self.send_response(401 if is_private else 404)
            self.send_header("X-Error-Code", "RepoNotFound" if is_private else "EntryNotFound")
            self.end_headers()

        do_HEAD = do_GET = do_POST = do_CONNECT = refuse

        def log_message(self, *given):
            pass

    def run(code):
        address = f"http://127.0.0.1:{server.server_port}"
        env = {name: value for name, value in os.environ.items() if "PROXY" not in name.upper()}
        env |= {"HF_ENDPOINT": address, "HTTPS_PROXY": address, "HF_TOKEN": TOKEN}
        env.pop("ORT_DISABLE_TELEMETRY", None)
        command = [sys.executable, "-c", f"import corefer\n{code}"]
        done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)
        return done, [
            request for request in requests if "/resolve/" in request[0] or done.returncode == 0
        ]

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield run
        server.shutdown()


def test_a_run_with_the_shipped_model_asks_for_no_connection(hub):
    done, requests = hub(
        "import os, sys\n"
        "def watch(event, given):\n"
        "    if event == 'import' and given[0] == 'onnxruntime':\n"
        "        print(os.environ.get('ORT_DISABLE_TELEMETRY'))\n"
        "sys.addaudithook(watch)\n"
        "corefer.resolve(['Ann left. She ran.']), corefer.resolve('example-mail')"
    )
    assert (done.returncode, done.stdout, requests) == (0, "1\n", [])


@pytest.mark.parametrize(
    ("name", "tokens"),
    [
        ("acme/public", {None}),
        ("acme/private", {None, f"Bearer {TOKEN}"}),
        ("encodr", set()),
        ("./acme/encoder", set()),
        ("models/encodr", set()),
    ],
)
def test_a_token_goes_only_to_a_private_model_and_a_mistyped_path_nowhere(
    hub, tmp_path, name, tokens
):
    (tmp_path / "models").mkdir()
    old = str(ROOT / "tests/resolvers/version-1/mail")
    done, requests = hub(f"corefer.resolve('example-mail', resolver={old!r}, encoder={name!r})")
    assert f"encoder {name}:" in done.stderr
    assert {token for _, token in requests} == tokens
