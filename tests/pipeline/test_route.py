"""The route for articles, with a model whose two steps are simple enough to follow by hand."""

import gc
import os
from datetime import date

import pytest
from support import numbered

import corefer
from corefer import Document
from corefer.resolvers import load_resolver, run_resolver
from corefer.resolvers.neural import NeuralResolver

pytestmark = pytest.mark.usefixtures("by_surname")

TEXTS = ["we met Lee and Diaz", "so Ann Lee left , said Lee", "nothing here", "ask Ann Lee"]


def chains_of(corpus):
    return [
        (chain.name, [(m.document, corpus.text_of(m)) for m in chain.mentions])
        for chain in corpus.chains
    ]


def test_chains_are_joined_named_and_written_in_text_order(save, tmp_path):
    table = save("a.csv", "id,text\n" + "".join(f'x,"{text}"\n' for text in TEXTS))
    result = corefer.resolve(table, output=(output := tmp_path / "out.jsonl"))
    assert chains_of(result) == [
        ("Ann Lee", [("x", "Lee"), ("x-2", "Ann Lee"), ("x-2", "Lee"), ("x-4", "Ann Lee")]),
        ("Diaz", [("x", "Diaz")]),
    ]
    assert {mention.confidence for mention in result.mentions()} == {0.4}
    assert numbered(result) == run_resolver(load_resolver("default"), result, "corpus", "predicted")
    corefer.write(result, tmp_path / "whole.jsonl")
    assert output.read_bytes() == (tmp_path / "whole.jsonl").read_bytes()


def test_the_linker_is_told_nothing_of_the_inputs_order(monkeypatch):
    link, seen = NeuralResolver.link, []
    monkeypatch.setattr(NeuralResolver, "link", lambda *a: seen.append(list(a[1])) or link(*a))
    corefer.resolve(TEXTS)
    corefer.resolve(TEXTS[::-1])
    assert seen[0] == seen[1]


def test_no_link_leaves_its_group_of_the_scope():
    documents = [Document(str(n), text, topic="ab"[n % 2]) for n, text in enumerate(TEXTS)]
    result = corefer.resolve(documents, scope="topic")
    assert [(chain.name, len(chain)) for chain in result.chains] == [
        ("Lee", 1),
        ("Diaz", 1),
        ("Ann Lee", 3),
    ]


def test_a_failed_article_is_listed_and_only_it_is_tried_again(tmp_path):
    for counts in ((5, 0), (1, 4)):
        with pytest.warns(corefer.CoreferWarning, match="failed on 1 item"):
            account = corefer.resolve_to_disk(["Boom goes Lee", *TEXTS], run_dir=tmp_path)
        assert (account.resolved, account.reused) == counts
        assert account.failed == ("0 (ZeroDivisionError())",)
        assert account.to_dict()["mentions"] == 5


def test_documents_that_are_no_json_come_back_as_they_were():
    given = Document("caf\udce9", "ask Lee\ud83d now", metadata={"day": date(2020, 1, 2)})
    result = corefer.resolve([given])
    assert (result.documents[0].text, result.documents[0].metadata) == (given.text, given.metadata)
    assert [mention.document for mention in result.mentions()] == [given.id]


def test_a_file_whose_name_is_not_in_utf_8(save, tmp_path):
    folder = save(os.fsdecode(b"news/caf\xe9.txt"), TEXTS[0]).parent
    corefer.resolve_to_disk(folder, output=tmp_path / "out.jsonl")
    assert len(corefer.read(tmp_path / "out.jsonl").chains) == 2


def test_articles_wait_on_disk_while_they_are_linked(save, monkeypatch):
    for number in range(30):
        folder = save(f"news/{number}.txt", f"ask Lee on disk {number}").parent
    link, held = NeuralResolver.link, []

    def counting(self, summaries):
        held.extend(d for d in gc.get_objects() if type(d) is Document and "on disk" in d.text)
        return link(self, summaries)

    monkeypatch.setattr(NeuralResolver, "link", counting)
    assert corefer.resolve_to_disk(folder).to_dict()["mentions"] == 30
    assert len(held) < 3
