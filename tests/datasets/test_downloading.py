import json
import socket
import zipfile

import pytest
from running import run
from support import cells

import corefer
from corefer.api.data import fetch_data
from corefer.datasets import DownloadError, catalogue, downloading, entry_of
from corefer.datasets.copies import blob_id

FIRST, SECOND = (f"/ann/toy/raw/{'c' * 40}/a%2Bb/{name}.conll" for name in ("one", "two"))


@pytest.fixture
def toy(host, save, monkeypatch):
    """A catalogue of one corpus, `toy`, whose two files are on the host."""
    host.files[FIRST] = cells("one", "(1)", "(1)", *["-"] * 2000).encode()
    host.files[SECOND] = cells("two", "(1)", *["-"] * 2000).encode()
    declaration = f"""
        title = "Toy"
        licence = "CC0"
        citation = "Ann Example. 2020."
        parts = [{{paths = ["toy"]}}]
        [[downloads]]
        repository = "ann/toy"
        commit = "{"c" * 40}"
        folder = "a+b"
        blobs."one.conll" = "{blob_id(host.files[FIRST])}"
        blobs."two.conll" = "{blob_id(host.files[SECOND])}"
    """
    monkeypatch.setattr(catalogue, "_FOLDER", save("declared/toy.toml", declaration).parent)
    catalogue.dataset_names.cache_clear()
    yield
    catalogue.dataset_names.cache_clear()


def cached(tmp_path):
    return sorted(path.name for path in (tmp_path / "cache").rglob("*") if path.is_file())


def test_an_answer_larger_than_any_pinned_file_is_broken_off(toy, host, monkeypatch, tmp_path):
    monkeypatch.setattr(downloading, "_LARGEST", 1 << 20)
    host.files[FIRST] = bytes(2 << 20)
    assert "more than 1 MB came" in run("data", "fetch", "toy", status=1).stderr
    assert (host.requests, cached(tmp_path)) == ([FIRST], [])


def test_a_corpus_is_fetched_once_and_then_read_by_name(toy, host):
    assert "CC0" in run("data", "fetch", "toy").stdout
    (again,) = json.loads(run("data", "fetch", "toy", "--json").stdout)["corpora"]
    assert again["status"] == "cached"
    assert (
        corefer.read("toy").documents[1].id == corefer.read(again["path"]).documents[1].id == "two"
    )
    assert host.requests == [FIRST, SECOND]


def test_a_redirect_is_followed(toy, host):
    host.redirects[FIRST] = f"{host.address}/moved"
    host.files["/moved"] = host.files.pop(FIRST)
    assert fetch_data("toy").status == "cached"
    assert host.requests == [FIRST, "/moved", SECOND]


def test_endless_redirects_are_given_up(toy, host):
    host.redirects[FIRST] = FIRST
    with pytest.raises(DownloadError, match="endless redirects"):
        fetch_data("toy")


def test_a_cut_connection_is_tried_again(toy, host):
    host.cuts[FIRST] = 2
    assert fetch_data("toy").status == "cached"


def test_a_broken_fetch_is_no_corpus_and_goes_on_where_it_stopped(toy, host, tmp_path):
    host.cuts[SECOND] = 3
    assert "broke off" in run("data", "fetch", "toy", status=1).stderr
    assert cached(tmp_path) == ["one.conll"]
    with pytest.raises(corefer.InputError, match="corefer data fetch toy"):
        corefer.read("toy")
    host.requests.clear()
    run("data", "fetch", "toy")
    assert host.requests == [SECOND]


def test_a_wrong_hash_keeps_nothing(toy, host, tmp_path):
    pinned = blob_id(host.files[FIRST])
    host.files[FIRST] = b"<html>Sign in to use this network</html>"
    assert f"not {pinned}, and were discarded" in run("data", "fetch", "toy", status=1).stderr
    assert cached(tmp_path) == []


def test_a_missing_file_names_address_and_status(toy, host):
    del host.files[FIRST]
    result = run("data", "fetch", "toy", "--json", status=1)
    assert f"{host.address}{FIRST}: the server answered 404" in result.stderr
    assert not result.stdout


def test_offline_only_the_cache_works(toy, monkeypatch, tmp_path):
    fetch_data("toy")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("COREFER_MIRROR", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert fetch_data("toy").status == "cached"
        monkeypatch.setenv("COREFER_CACHE_DIR", str(tmp_path / "empty"))
        assert "If you are offline" in run("data", "fetch", "toy", status=1).stderr


def test_a_damaged_cache_is_refused_and_mended(toy):
    (fetch_data("toy").path / "one.conll").write_text(cells("one", "(1)"))
    with pytest.raises(corefer.InputError, match="changed since its download"):
        corefer.read("toy")
    fetch_data("toy")
    assert len(corefer.read("toy").chains[0]) == 2


def test_bad_settings_are_named(toy, save, monkeypatch):
    monkeypatch.setenv("COREFER_MIRROR", "mirror")
    assert "Start COREFER_MIRROR with" in run("data", "fetch", "toy", status=1).stderr
    monkeypatch.setenv("COREFER_CACHE_DIR", str(save("file", "")))
    assert "Set COREFER_CACHE_DIR" in run("data", "fetch", "toy", status=2).stderr


def test_names_are_checked_before_any_download(toy, host):
    assert "Use one of: toy" in run("data", "fetch", "toy", "tyo", status=2).stderr
    assert not host.requests


@pytest.mark.parametrize(
    ("name", "local", "documents"),
    [
        ("ecbplus-reannotated", "ecbplus-reannotated", 25),
        ("newswcl50", "newswcl50", 50),
        ("email-seed", "email-seed", 46),
        ("gum", "gum/gum-cc-by.zip", 70),
        ("litbank", "litbank/litbank-conll.zip", 100),
    ],
)
def test_real_files_fit_their_pins_and_read_from_the_cache(data, host, name, local, documents):
    root = zipfile.Path(data / local) if local.endswith(".zip") else data / local
    for file in entry_of(name).files():
        host.files[f"/{file.route}"] = root.joinpath(*file.path.parts[1:]).read_bytes()
    fetch_data(name)
    corpus = corefer.read(name)
    assert len({d.subtopic if d.message else d.id for d in corpus.documents} - {None}) == documents
