"""Training the linker for articles, on made-up words with random vectors."""

import zlib
from dataclasses import replace

import numpy as np
import pytest

import corefer
from corefer import Chain, Corpus, Document, Mention
from corefer.crossdoc import Article, NewsLinker, describe, stories
from corefer.training.crossdoc import train_news_linker
from corefer.training.encoded import Encoded

pytest.importorskip("torch")


def made_up(story_count, copies=3, first=0, kinds=True):
    """Each story has two people and two events. All stories word their events alike."""
    documents, chains = [], {}
    for story in range(first, first + story_count):
        one, other, place = (
            f"{start}{chr(97 + story % 26)}{chr(97 + story // 26)}"
            for start in ("Ond", "Vel", "Bur")
        )
        for copy in range(copies):
            sentences = [[one, "sued", other, "in", place], [other, "fled", "from", one]]
            id = f"{story}-{copy}"
            documents.append(Document.from_sentences(id, sentences, subtopic=str(story)))
            for at in (0, 1, 2, 5, 6, 8):
                word = documents[-1].words[at]
                kind = ("event" if word.islower() else "entity") if kinds else None
                mention = Mention(id, (at,), head=at, lemma=word, kind=kind)
                chains.setdefault(f"{story}{word}", []).append(mention)
    vectors = {
        document.id: np.array(
            [np.random.default_rng(zlib.crc32(w.encode())).normal(size=32) for w in document.words],
            np.float16,
        )
        for document in documents
    }
    return Encoded(Corpus(documents, [Chain(*pair) for pair in chains.items()]), vectors)


def linked(folder, encoded):
    linker, corpus = NewsLinker(folder), encoded.corpus
    mentions = sorted(corpus.mentions(), key=lambda mention: mention.tokens)
    articles = []
    for document in corpus.documents:
        if own := [mention for mention in mentions if mention.document == document.id]:
            described = describe(
                document, linker.projection.apply(encoded.vectors[document.id]), own
            )
            articles.append(Article(described, np.arange(len(own)), np.ones(len(own)), np.False_))
    return linker.link(articles)


def spans(chains):
    return {frozenset(mention.span for mention in chain.mentions) for chain in chains}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("linker")
    train_news_linker([made_up(10)], folder)
    return folder


def test_it_links_within_unseen_stories_and_not_across_them(model):
    unseen = made_up(6, first=10)
    chains = linked(model, unseen)
    assert spans(chains) == spans(unseen.corpus.chains)
    assert all(0.5 < m.confidence <= 1 for chain in chains for m in chain.mentions)


def test_mentions_need_no_kind(model):
    unseen = made_up(6, first=10, kinds=False)
    assert spans(linked(model, unseen)) == spans(unseen.corpus.chains)


def test_a_story_that_is_cut_into_blocks_is_joined_again(model, monkeypatch):
    monkeypatch.setattr(stories, "_SINGLE_BLOCK", 12)
    monkeypatch.setattr(stories, "_BLOCK", 12)
    unseen = made_up(3, copies=12, first=10)
    assert spans(linked(model, unseen)) == spans(unseen.corpus.chains)


def test_no_mentions_give_no_chains(model):
    encoded = made_up(1)
    assert linked(model, replace(encoded, corpus=replace(encoded.corpus, chains=()))) == []


def test_two_documents_are_enough_and_test_documents_change_nothing(tmp_path):
    tiny, more = made_up(1, copies=2, kinds=False), made_up(2, copies=2, kinds=False)
    documents = [
        replace(d, split="test" if d.subtopic == "1" else None) for d in more.corpus.documents
    ]
    train_news_linker([tiny], tmp_path / "a")
    train_news_linker(
        [replace(more, corpus=replace(more.corpus, documents=documents))], tmp_path / "b"
    )
    assert spans(linked(tmp_path / "a", tiny)) == spans(tiny.corpus.chains)
    with np.load(tmp_path / "a/linker.npz") as one, np.load(tmp_path / "b/linker.npz") as other:
        assert all(np.array_equal(one[name], other[name]) for name in one)


def test_a_corpus_without_links_is_refused(tmp_path):
    encoded = made_up(1)
    alone = [Chain(str(n), [m]) for n, m in enumerate(encoded.corpus.mentions())]
    with pytest.raises(corefer.InputError, match="no two mentions are linked"):
        train_news_linker(
            [replace(encoded, corpus=replace(encoded.corpus, chains=alone))], tmp_path
        )


@pytest.mark.parametrize("content", [None, b"", b"PK\x03\x04", b"words"])
def test_a_damaged_folder_is_refused(tmp_path, content):
    if content is not None:
        (tmp_path / "linker.npz").write_bytes(content)
    with pytest.raises(corefer.InputError, match="can't be read as a linker"):
        NewsLinker(tmp_path)
