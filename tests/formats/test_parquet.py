import json

import pyarrow
import pyarrow.parquet
import pytest
from support import wordings

import corefer
from corefer import InputError

TOKENS = {
    "topic/subtopic_name/doc": ["9/9x/9x_1"] * 5,
    "doc_id": ["9x_1"] * 5,
    "sent_id": [0, 0, 0, 1, 1],
    "token_id": [0, 1, 2, 0, 1],
    "token": ["Rain", ".", "\\n", "Zoë's", "storm"],
    "char_id_start": [0, 4, 5, 6, 12],
    "whitespace_after": [False, False, False, True, False],
}
MENTION = {
    "coref_chain": "storm",
    "doc_id": "9_1x",
    "mention_id": "9x_1_1_1_abcd",
    "sent_id": 1,
    "tokens_number": "[0, 1]",
    "tokens_text": """["Zoë's", 'storm']""",
    "mention_head_id": 1,
    "mention_full_type": "EVENT",
}


@pytest.fixture
def tables(tmp_path):
    def write(**changes):
        mentions = pyarrow.Table.from_pylist([MENTION | changes])
        pyarrow.parquet.write_table(pyarrow.table(TOKENS), tmp_path / "all_documents.parquet")
        pyarrow.parquet.write_table(mentions, tmp_path / "all_mentions.parquet")
        return tmp_path

    return write


@pytest.mark.parametrize("name", ["", "all_mentions.parquet", "all_documents.parquet"])
@pytest.mark.parametrize("changes", [{}, {"doc_id": "9x_1", "tokens_number": [0, 1]}])
def test_the_two_tables_are_joined(tables, name, changes):
    corpus = corefer.read(tables(**changes) / name)
    (document,), (mention,) = corpus.documents, corpus.mentions()
    assert (document.text, document.subtopic) == ("Rain.\nZoë's storm", "9x")
    assert (wordings(corpus), mention.head, mention.kind) == ([["Zoë's storm"]], 4, "event")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"mention_id": "1"}, "row 1: the table of tokens has no document 9_1x"),
        ({"tokens_number": "[1, 2]"}, "row 1: it has 'storm' as token 2 of sentence 1"),
        ({"tokens_number": "[0, 1"}, "row 1: it doesn't fit uCDCR's tables"),
    ],
)
def test_tables_that_dont_fit(tables, changes, message):
    with pytest.raises(InputError, match=message):
        corefer.read(tables(**changes))


def test_a_missing_or_cut_table(tables):
    path = tables() / "all_documents.parquet"
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(InputError, match="the Parquet is broken"):
        corefer.read(path.parent)
    path.unlink()
    (document,) = corefer.read(path.parent).documents
    assert (document.text, document.is_excerpt) == ("Zoë's storm", True)


def test_ucdcrs_own_tables(tmp_path):
    """Documents are numbered within subtopics, and topic 12 is repeated under topic 2's split."""
    parts = [("2/2a/1", "val"), ("12/12a/1", "val"), ("12/12a/2", "val")]
    parts += [("12/12a/1", "test"), ("12/12a/2", "test")]
    tokens = [
        {"split": split, "topic/subtopic_name/doc": key, "sent_id": n, "token_id": 0}
        | {"token": word, "char_id_start": 0, "whitespace_after": False}
        for key, split in parts
        for n, word in enumerate(("Rain", "Hail"))
    ]
    mentions = [
        {"coref_chain": "c", "mention_id": key, "doc_id": "1", "conll_doc_key": key, "split": split}
        | {"sent_id": 1, "tokens_number": "[0]", "tokens_text": "['Hail']", "mention_type": "OTH"}
        for key, split in (parts[0], parts[3])
    ]
    for name, rows in (("documents", tokens), ("mentions", mentions)):
        pyarrow.parquet.write_table(
            pyarrow.Table.from_pylist(rows), tmp_path / f"all_{name}.parquet"
        )
    (tmp_path / "val").mkdir()
    (tmp_path / "val/event_mentions.json").write_text(json.dumps(mentions[:1]))
    (tmp_path / "val/entity_mentions.json").write_text("[]")
    corpus = corefer.read(tmp_path)
    assert [(d.id, d.split, d.text) for d in corpus.documents] == [
        ("2/2a/1", "dev", "Rain\nHail"),
        ("12/12a/1", "test", "Rain\nHail"),
        ("12/12a/2", "test", "Rain\nHail"),
    ]
    assert [(m.document, m.kind) for m in corpus.mentions()] == [
        ("2/2a/1", "event"),
        ("12/12a/1", "entity"),
    ]
    (tmp_path / "all_documents.parquet").unlink()
    assert [d.id for d in corefer.read(tmp_path, split="dev").documents] == ["2/2a/1"]
