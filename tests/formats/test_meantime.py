import pytest
from samples import MEANTIME
from support import wordings

import corefer
from corefer import InputError


def test_instance_ids_alone_link_documents(save):
    save("set/corpus_cafes/a.xml", MEANTIME)
    path = save("set/corpus_mills/b.xml", MEANTIME.replace("7_Café", "8_Café"))
    corpus = corefer.read(path.parent.parent)
    assert wordings(corpus) == [["Mill Café", "It"] * 2, ["sold"], ["shut"], ["sold"], ["shut"]]
    assert [d.topic for d in corpus.documents] == ["cafes", "mills"]
    first = corpus.chains[0]
    assert (first.name, first.mentions[0].head, first.mentions[0].type) == ("the café", 1, "ORG")
    assert [chain.mentions[0].kind for chain in corpus.chains[:3]] == ["entity", "event", "event"]


def test_of_the_releases_two_editions_the_cross_document_one_is_read(save, tmp_path):
    save("set/intra-doc_annotation/corpus_a/a.xml", MEANTIME.replace("ORG1", ""))
    save("set/intra_cross-doc_annotation/corpus_a/a.xml", MEANTIME)
    assert corefer.read(tmp_path / "set").chains[0].label == "ORG1"


def test_a_link_to_nothing_is_refused(save):
    with pytest.raises(InputError, match="missing or wrong attribute"):
        corefer.read(save("a.xml", MEANTIME.replace('<target m_id="7"', '<target m_id="70"')))


def test_only_the_first_six_sentences_are_annotated_in_full(save):
    more = "".join(f'<token sentence="{n}" t_id="{n + 5}">s{n}</token>' for n in range(2, 9))
    text = MEANTIME.replace("<Markables>", f"{more}<Markables>")
    corpus = corefer.read(save("a.xml", text.replace('_anchor t_id="5"', '_anchor t_id="13"')))
    (document,) = corpus.documents
    ((start, end),) = document.annotated
    assert document.text[start:end].split()[-2:] == ["s4", "s5"]
    assert ["s8"] in wordings(corpus)
