import pytest
from samples import CATTAN
from support import cells, corpus_of, marked, wordings

import corefer
from corefer import InputError, UsageError
from corefer.resolvers.blinding import blind


def block(name, *rows):
    """Rows of `TOPIC DOCUMENT CELL`."""
    lines = ("{0}\t{0}_0\t{1}\t0\t0\tfire\tTrue\t{2}\n".format(*row.split()) for row in rows)
    return f"#begin document {name}\n{''.join(lines)}#end document\n"


KEY = block("test_events", "1 a (1)", "1 b (1)", "2 c (2)", "2 d (2)")
LUMPED = block("test_events", "2 d (1)", "1 a (1)", "2 c (1)", "1 b (1)")


def test_the_columns_give_documents_and_their_groups(save):
    corpus = corefer.read(save("file", CATTAN))
    assert [(d.id, d.topic, d.subtopic, d.text) for d in corpus.documents] == [
        ("1_1ecb", "1", "1_0", "Dam burst"),
        ("1_2ecbplus", "1", "1_1", "gave way"),
    ]
    assert (corpus.level, wordings(corpus)) == ("corpus", [["burst", "gave way"]])
    assert not any(document.metadata for document in blind(corpus).documents)


@pytest.mark.parametrize(("level", "expected"), [(None, 63.70), ("topic", 100)])
def test_levels_cut_the_block_whatever_the_order_of_its_documents(save, level, expected):
    scores = corefer.score(save("key", KEY), save("response", LUMPED), level=level)
    assert round(100 * scores.conll_f1, 2) == expected


def test_a_block_for_each_topic_has_its_own_labels(save):
    key = save("key", block("1", "1 a (1)", "1 b (1)") + block("2", "2 c (1)", "2 d (1)"))
    scores = corefer.score(key, save("response", LUMPED))
    assert (scores.conll_f1, "level:topic" in scores.signature) == (1, True)
    with pytest.raises(UsageError, match="within each topic only"):
        corefer.score(key, key, level="corpus")


def test_a_response_of_bare_cells_pairs_with_the_block(save):
    response = save("response", cells("test_events", "-", "(1)", "(1", "1)"))
    assert corefer.score(save("key", CATTAN), response).conll_f1 == 1


def test_validated_sentences_pair_with_the_whole_articles(save):
    key = corpus_of(
        marked("1_1ecb", "Dam [burst|a]\nMore"), marked("1_2ecbplus", "A\nB\nC\n[gave way|a]")
    )
    assert corefer.score(key, save("response", CATTAN)).conll_f1 == 1


def test_the_columns_are_written_again_also_by_way_of_our_own_format(save, tmp_path):
    corefer.convert(save("file", CATTAN), tmp_path / "stored.jsonl")
    corefer.convert(tmp_path / "stored.jsonl", tmp_path / "out.conll")
    assert (tmp_path / "out.conll").read_text().split() == CATTAN.replace("17", "0").split()


def test_a_mention_stays_in_its_document(save):
    with pytest.raises(InputError, match=r"line 2: the mention `\(1` runs on beyond"):
        corefer.read(save("file", block("x", "1 a (1", "1 b 1)")))
