import json
import re
import zipfile

import pytest
from running import run
from support import cells

import corefer
from corefer.api.data import fetch_data, list_data
from corefer.datasets import dataset_names, entry_of, is_dataset, load_dataset, present_splits
from corefer.datasets.copies import blob_id

NAMES = """
    cerec ecbplus ecbplus-reannotated email-seed gap gum gum-sa gvc litbank meantime newswcl50
    wec-eng
"""


def ids(corpus):
    return [(document.id, document.split) for document in corpus.documents]


def test_every_corpus_is_credited_and_pinned():
    assert dataset_names() == tuple(NAMES.split())
    for entry in map(entry_of, dataset_names()):
        assert entry.licence and re.search(r"\. 20\d\d\. ", entry.citation)
        files = list(entry.files())
        assert len({file.path for file in files}) == len(files) > 0
        for file in files:
            assert re.fullmatch(r"[\w-]+/[\w-]+/raw/[0-9a-f]{40}/[\w%./-]+", file.route)
            assert re.fullmatch("[0-9a-f]{40}", file.blob_id)
        saved = {str(path) for file in files for path in (file.path, *file.path.parents)}
        assert all(saved.intersection(part.paths) for part in entry.parts)


def test_the_hash_is_gits():
    assert blob_id(b"") == "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"
    assert blob_id(b"test content\n") == "d670460b4b4aece5915caf5c68d12f560a9fe3e4"  # Pro Git, 10.2


def test_the_list_gives_real_addresses_without_asking_any_host(host, monkeypatch):
    monkeypatch.delenv("COREFER_MIRROR")
    monkeypatch.setattr("socket.socket", None)
    listed = {
        each["name"]: each for each in json.loads(run("data", "list", "--json").stdout)["corpora"]
    }
    assert {each["status"] for each in listed.values()} == {"absent"}
    assert listed["ecbplus"]["files"][0] == {
        "address": "https://github.com/cltl/ecbPlus/raw/3aa071e12fd08fc0705b16bb1841e7a9c5c22420"
        "/ECB%2B_LREC2014/ECB%2B.zip",
        "blob_id": "ae1578e6feb9ab465f74905794666c3368f3e813",
    }


def test_the_list_shows_licence_citation_and_copy(save, tmp_path):
    save("gvc-dev/a.conll", cells("a", "(1)"))
    text = run("data", "list", "--data-dir", tmp_path).stdout
    assert "CC BY 3.0" in text and "Using a sledgehammer" in text
    assert f"local at {tmp_path / 'gvc-dev'}, without test" in text
    assert "none; run `corefer data fetch gum`" in text
    assert "local at" not in run("data", "list").stdout


def test_reading_never_downloads(host, tmp_path):
    with pytest.raises(corefer.InputError, match="Run `corefer data fetch gum`, or name"):
        corefer.read("gum")
    (tmp_path / "litbank").mkdir()
    with pytest.raises(corefer.InputError, match=r"neither in .* put a copy at .*litbank"):
        corefer.read("litbank", data_dir=tmp_path)
    assert not host.requests


def test_the_flag_comes_before_the_variable(save, tmp_path, monkeypatch):
    save("one/litbank/a.conll", cells("a", "(1)"))
    save("two/litbank/b.conll", cells("b", "(1)"))
    monkeypatch.setenv("COREFER_DATA_DIR", str(tmp_path / "one"))
    assert ids(corefer.read("LitBank")) == [("a", None)]
    assert ids(corefer.read("litbank", data_dir=tmp_path / "two")) == [("b", None)]
    assert corefer.read("litbank").name == "litbank"


def test_a_path_comes_before_a_name(save, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert is_dataset("gum") and not is_dataset("./gum")
    save("gum", cells("mine", "(1)"))
    assert ids(corefer.read("gum")) == [("mine", None)]


def test_a_data_folder_must_exist(tmp_path, monkeypatch):
    assert "is not a folder" in run("data", "list", "--data-dir", tmp_path / "no", status=2).stderr
    monkeypatch.setenv("COREFER_DATA_DIR", str(tmp_path / "no"))
    with pytest.raises(corefer.UsageError, match="COREFER_DATA_DIR"):
        corefer.read("gum")


def test_a_partial_copy_says_what_it_lacks(save, tmp_path, host):
    save("gvc-dev/a.conll", cells("a", "(1)"))
    with pytest.warns(corefer.CoreferWarning, match="lacks test. Only this was read: dev"):
        assert ids(corefer.read("gvc", data_dir=tmp_path)) == [("a", "dev")]
    assert ids(corefer.read("gvc", data_dir=tmp_path, split="dev")) == [("a", "dev")]
    with pytest.raises(corefer.InputError, match=r"lacks test\. Use --split dev"):
        corefer.read("gvc", data_dir=tmp_path, split="test")
    with pytest.raises(corefer.UsageError, match="no train split"):
        corefer.read("gvc", data_dir=tmp_path, split="train")
    assert fetch_data("gvc", data_dir=tmp_path).missing == ("test",)
    assert not host.requests


def test_chains_of_two_splits_stay_apart(save, tmp_path, monkeypatch):
    save("gvc/dev/a.conll", cells("a", "(1)"))
    save("gvc/test/b.conll", cells("b", "(1)"))
    monkeypatch.setenv("COREFER_DATA_DIR", str(tmp_path))
    assert len(corefer.read("gvc").chains) == 2
    assert present_splits(entry_of("gvc")) == ("dev", "test")
    save("gvc/test/b.conll", cells("a", "(1)"))
    with pytest.raises(corefer.InputError, match="Choose a --split"):
        corefer.read("gvc")


def test_cerecs_weak_labels_are_read_only_on_request(tmp_path):
    (tmp_path / "cerec").mkdir()
    with zipfile.ZipFile(tmp_path / "cerec" / "cerec.zip", "w") as archive:
        for name in ("cerec", "cerec.validation.20", "cerec.validation.14", "seed"):
            archive.writestr(f"inner/{name}.conll", cells(name, "(1)"))
        archive.writestr("inner/mention.corrected.94.conll", "not read")
    assert ids(load_dataset("cerec", data_dir=tmp_path)) == [
        ("cerec.validation.20", "dev"),
        ("cerec.validation.14", "dev"),
        ("seed", "test"),
    ]
    assert ids(load_dataset("cerec", data_dir=tmp_path, split="train")) == [("cerec", "train")]


def test_a_fault_within_an_archive_names_the_archive(tmp_path):
    (tmp_path / "cerec").mkdir()
    with zipfile.ZipFile(tmp_path / "cerec" / "cerec.zip", "w") as archive:
        archive.writestr("seed.conll", cells("seed", "(1"))
    with pytest.raises(corefer.InputError, match=r"cerec\.zip.seed\.conll, line"):
        load_dataset("cerec", data_dir=tmp_path, split="test")
    with pytest.raises(corefer.InputError, match=r"holds no cerec\.conll"):
        load_dataset("cerec", data_dir=tmp_path, split="train")


def test_the_real_folder_has_every_corpus(data):
    lacking = {each.name: each.missing for each in list_data(data_dir=data) if each.path}
    assert lacking == dict.fromkeys(NAMES.split(), ()) | {
        "cerec": ("train", "dev (14 threads)"),
        "gap": ("test",),
        "gvc": ("test",),
        "wec-eng": ("test",),
    }


@pytest.mark.parametrize(
    ("name", "split", "mentions", "chains"),
    [
        ("ecbplus-reannotated", "test", 1427, 97),
        ("newswcl50", None, 5573, 170),
        ("gvc", "dev", 977, 271),
        ("wec-eng", "dev", 1250, 233),
        ("email-seed", None, 4279, 868),
        ("cerec", "test", 3815, 765),
        ("cerec", "dev", 2113, 422),
    ],
)
def test_real_counts(data, quiet, name, split, mentions, chains):
    corpus = corefer.read(name, split=split, data_dir=data)
    assert (sum(map(len, corpus.chains)), len(corpus.chains)) == (mentions, chains)
