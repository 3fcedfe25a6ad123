"""The dagger goes by what a system has seen, and not by what a corpus is called."""

import shutil
from dataclasses import replace

import pytest
from support import corpus_of, marked

import corefer
from corefer import Corpus, Document
from corefer.model.folder import FINGERPRINTS, SHIPPED, read_manifest, write_manifest
from corefer.resolvers import load_resolver, training_data_of
from corefer.text.fingerprints import fingerprints_of, write_fingerprints

pytestmark = pytest.mark.usefixtures("quiet")
ONE = {"level": "corpus", "singletons": "keep"}
MILL = "[Ann Lee|a] didn't buy the old mill (at Eastmere) until [she|a] had sold the café"
FERRY = "[The ferry|f] left Northby an hour late , and [it|f] reached the island after dark"
STORM = "[A storm|s] closed every road over the moor on Sunday before [it|s] moved east"
KEY = corpus_of(marked("a", MILL, split="train"), marked("b", FERRY, split="test"), name="mine")


def recognises(seen, text):
    return fingerprints_of([Corpus([seen])]).recognise(Document("other", text))


def test_a_text_is_recognised_however_it_is_cut_into_tokens():
    seen = Document(
        "a", "Ann Lee didn’t buy the old mill (at Eastmere) until she had sold the café."
    )
    tokens = "ANN LEE did n't buy the old mill -LRB- at Eastmere -RRB- until she had sold the cafe"
    assert recognises(seen, tokens)
    assert recognises(seen, f"{FERRY} {tokens} {STORM}")
    assert recognises(seen, FERRY) is False
    assert recognises(seen, "_ _ _") is recognises(seen, "word " * 50) is None


def test_the_annotated_sentences_are_enough_and_a_shared_notice_is_not():
    notice = " This material may not be published or rewritten."
    text = " ".join((MILL, FERRY, STORM)) + notice
    assert recognises(Document("a", text, annotated=[(0, len(MILL))]), MILL)
    assert not recognises(Document("a", text), "The council met on Monday." + notice)


def test_stored_fingerprints_keep_their_meaning():
    document = Document("a", "The quick brown fox jumps over the lazy dog, and the dog sleeps on.")
    assert fingerprints_of([Corpus([document])]).texts.tolist() == [
        [2977481364, 1509296910, 1463173823, 82506123, 4078264325, 3765131058]
    ]


def test_a_file_of_mentions_is_recognised_by_its_chains(tmp_path):
    key = corpus_of("[The ferry that left Northby|f] sank , as [the boat for the islands|f] did")
    corefer.write(key, tmp_path / "mentions.json")
    options = {"resolver": "lemma", "trained_on": {"lemma": key}, **ONE}
    assert corefer.evaluate(tmp_path / "mentions.json", **options).rows[0].trained_on


def test_a_declared_corpus_marks_its_texts_under_any_name_but_not_its_test_split():
    def mark(corpus, **options):
        result = corefer.evaluate(corpus, resolver="lemma", trained_on={"lemma": KEY}, **options)
        return result.rows[0].trained_on

    assert mark(corpus_of(MILL, name="renamed"))
    assert [mark(KEY, split=split) for split in (None, "train", "test")] == [True, True, False]
    assert not mark(corpus_of(STORM, name="mine"))


def test_a_model_folder_goes_by_its_fingerprints_and_without_them_by_name(tmp_path):
    shutil.copy(SHIPPED / "model.json", tmp_path)
    write_manifest(tmp_path, manifest := read_manifest(SHIPPED))
    corpora = corpus_of(MILL), corpus_of(STORM, name=manifest.trained_on[0])
    assert list(map(training_data_of(load_resolver(tmp_path)).overlaps, corpora)) == [False, True]
    write_fingerprints(fingerprints_of([KEY]), tmp_path / FINGERPRINTS)
    write_manifest(tmp_path, manifest)
    assert list(map(training_data_of(load_resolver(tmp_path)).overlaps, corpora)) == [True, False]


@pytest.mark.parametrize("name", ["out.jsonl", "out.conll"])
def test_the_mark_survives_resolve_and_is_in_every_table(tmp_path, monkeypatch, name):
    write_fingerprints(fingerprints_of([corpus_of(MILL)]), tmp_path / "ecbplus.npz")
    monkeypatch.setattr("corefer.resolvers.training_data.TUNED_ON", tmp_path)
    corefer.resolve(KEY, resolver="lemma-clustered", scope="document", output=tmp_path / name)
    path, options = tmp_path / name, {"level": "document"}
    assert not corefer.score(KEY, path, split="test", **options).trained_on
    for result in (
        corefer.score(KEY, path, **options),
        corefer.compare(KEY, [KEY, path], **options),
        corefer.errors(KEY, path, **options),
        corefer.evaluate(KEY, resolver="lemma", predictions={"mine": path}, **options),
    ):
        assert corefer.tabulate(result).count("†") >= 2
        assert r"$^\dagger$" in corefer.tabulate(result, "latex")
        assert "trained_on" in corefer.tabulate(result, "csv")


def test_the_header_baselines_are_marked_on_both_editions_of_their_threads(real):
    data = training_data_of(load_resolver("hb2"))
    for name in ("email-seed", "cerec/seed.43.unified.conll", "cerec/dev.20.conll"):
        assert data.overlaps(replace(real(name), name="renamed"))
    assert not data.overlaps(replace(corefer.read("example-mail"), name="cerec"))
