"""Training the linker for articles, on made-up stories that the shipped network reads."""

from dataclasses import replace

import numpy as np
import pytest

import corefer
from corefer import Chain, Corpus, Document, Mention
from corefer.crossdoc import blocking
from corefer.crossdoc.linker import link_articles
from corefer.crossdoc.pair_scorer import load_scorer
from corefer.model.folder import SHIPPED, Model
from corefer.model.session import open_session
from corefer.training.crossdoc.examples import LinkedCorpus, read_articles, summarised
from corefer.training.crossdoc.linker import train_article_linker

pytest.importorskip("torch")


def made_up(story_count, copies=3, first=0, kinds=True):
    """Each story has two people and two events. All stories word their events alike."""
    documents, chains = [], {}
    for story in range(first, first + story_count):
        one, other, place = (f"{start}{chr(97 + story)}ek" for start in ("Ond", "Vel", "Bur"))
        for copy in range(copies):
            sentences = [[one, "sued", other, "in", place, "."], [other, "fled", "from", one, "."]]
            id = f"{story}-{copy}"
            documents.append(Document.from_sentences(id, sentences, subtopic=str(story)))
            for at in (0, 1, 2, 6, 7, 9):
                word = documents[-1].words[at]
                kind = ("event" if word.islower() else "entity") if kinds else None
                mention = Mention(id, (at,), head=at, lemma=word, kind=kind)
                chains.setdefault(f"{story}{word}", []).append(mention)
    return Corpus(documents, [Chain(*pair) for pair in chains.items()])


def trained(corpus):
    source = LinkedCorpus(corpus, "strict", "corpus")
    return train_article_linker(open_session(Model(SHIPPED)), [source])


def assert_linked_as_in(corpus, scorer):
    session = open_session(Model(SHIPPED))
    read = read_articles(session, LinkedCorpus(corpus, "strict", "corpus"))
    articles = [summarised(session, article, scorer.projection) for article in read]
    found = link_articles(scorer, [article.summary for article in articles], "strict").labels
    gold = np.concatenate([article.labels for article in articles])
    assert len(set(found)) == len(set(zip(found, gold, strict=True))) == len(corpus.chains)


@pytest.fixture(scope="module")
def scorer(tmp_path_factory):
    file = tmp_path_factory.mktemp("linker") / "strict.npz"
    trained(made_up(10)).save(file)
    return load_scorer(file)


def test_it_links_within_unseen_stories_and_not_across_them(scorer):
    assert_linked_as_in(made_up(6, first=10), scorer)


def test_a_story_that_is_cut_into_blocks_is_joined_again(scorer, monkeypatch):
    monkeypatch.setattr(blocking, "_SINGLE_BLOCK", 12)
    monkeypatch.setattr(blocking, "_BLOCK", 12)
    assert_linked_as_in(made_up(2, copies=14, first=10), scorer)


def test_two_articles_are_enough_and_mentions_need_no_kind():
    corpus = made_up(1, copies=2, kinds=False)
    assert_linked_as_in(corpus, trained(corpus))


def test_a_corpus_without_links_is_refused():
    corpus = made_up(1)
    alone = [Chain(str(n), [m]) for n, m in enumerate(corpus.mentions())]
    with pytest.raises(corefer.InputError, match="no two mentions are linked"):
        trained(replace(corpus, chains=alone))


@pytest.mark.parametrize("content", [None, b"", b"PK\x03\x04", b"words"])
def test_a_damaged_file_is_refused(tmp_path, content):
    if content is not None:
        (tmp_path / "strict.npz").write_bytes(content)
    with pytest.raises(corefer.InputError, match="can't be read as a linker"):
        load_scorer(tmp_path / "strict.npz")
