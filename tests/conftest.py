import os
import warnings
from functools import cache

import pytest
from hypothesis import settings
from loopback_cluster import loopback_cluster
from support import DATA

import corefer
from corefer.resolvers.version1.hub import DEFAULT_ENCODER
from corefer.resolvers.version1.reading import load_encoder

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def no_downloads(monkeypatch, tmp_path_factory):
    """No test sees the user's corpora, or downloads one from its real host."""
    monkeypatch.setenv("COREFER_MIRROR", "offline")
    monkeypatch.setenv("COREFER_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.delenv("COREFER_DATA_DIR", raising=False)


@pytest.fixture(scope="session")
def data():
    if not DATA.is_dir():
        pytest.skip(f"needs the public corpora in {DATA}, or in the folder that COREFER_DATA names")
    return DATA


@pytest.fixture(scope="session")
def scorer_cases():
    """The other scorers' cases. In CI, a test that needs them never skips."""
    folder = DATA / "scorer-cases"
    if not folder.is_dir():
        reason = (
            f"needs the scorers' cases in {folder}, or under the folder that COREFER_DATA names"
        )
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    return folder


@pytest.fixture(scope="session")
def real(data):
    """Read a real corpus, once for all tests."""
    return cache(lambda name: corefer.read(data / name))


@pytest.fixture(scope="session")
def encoder():
    """The pretrained encoder, downloaded once. In CI, a test that needs it never skips."""
    try:
        return load_encoder(DEFAULT_ENCODER)
    except corefer.InputError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"needs the encoder: {error.cause}")


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def quiet():
    """For tests that aren't about warnings. Elsewhere an unexpected one fails the test."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", corefer.CoreferWarning)
        yield


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """A real scheduler and two worker processes."""
    with loopback_cluster(tmp_path_factory.mktemp("cluster")) as started:
        yield started
