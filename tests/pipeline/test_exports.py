"""The tables and the graph."""

import stat
from pathlib import Path

import networkx
import pytest
from running import run
from support import corpus_of, csv_rows, marked

import corefer
from corefer.formats.spreadsheets import write_csv

ANN, BO = "Ann Lee <ann@mill.example>", "Bo Diaz <bo@forge.example>"
EMAILS = [
    (5, ANN, f"{BO}, cy@gmail.com", "it is late. We asked Carl Tarn about the fire"),
    (7, ANN, BO, "so Carl Tarn and Ann Lee agree", {"Subject": "=cmd|x"}),
    (9, BO, ANN, "no"),
]
NEWS = corpus_of(
    marked("a", "[Zoë Lee|z] met [Bo|b] .\n[=Mill|m] [burnt|e]", metadata={"Date": "5 May 2015"}),
    marked("b", "[she|z] , [Bo|b]", metadata={"published": "2016-01-02", "outlet": "Post"}),
)


def edges(path):
    graph = networkx.read_graphml(path, force_multigraph=True)
    name = dict(graph.nodes(data="label"))
    ends = (lambda *pair: pair) if graph.is_directed() else (lambda *pair: sorted(pair))
    return {
        (*ends(name[a], name[b]), e["relation"]): (e["weight"], e["first"][:10], e["last"][:10])
        for a, b, e in graph.edges(data=True)
    }


def test_who_said_what_about_whom_and_when(inbox):
    run("resolve", inbox(*EMAILS), "--tables", "t", "--directory", "p.csv", "--workers", 1)
    chains = {row["id"]: row for row in csv_rows("t/chains.csv")}
    documents = {row["id"]: row for row in csv_rows("t/documents.csv")}
    said = [
        (chains[found["sender"]]["name"], found["date"], row["sentence"])
        for row in csv_rows("t/mentions.csv")
        if chains[row["chain"]]["name"] == "Carl Tarn" and (found := documents[row["document"]])
    ]
    assert said == [
        ("Ann Lee", "2015-01-05 11:00:00", "We asked Carl Tarn about the fire"),
        ("Ann Lee", "2015-01-07 11:00:00", "so Carl Tarn and Ann Lee agree"),
    ]
    first, second, _ = documents.values()
    unmentioned = [chains[id] for id in first["recipients"].split("; ")]
    assert [(c["name"], c["type"], c["mentions"], c["received"]) for c in unmentioned] == [
        ("Bo Diaz", "PER", "0", "2"),
        ("cy@gmail.com", "PER", "0", "1"),
    ]
    assert (first["source"], second["subject"]) == ("in.mbox@0", "'=cmd|x")
    assert all(chains[row["id"]]["name"] == row["name"] for row in csv_rows("p.csv"))


def test_the_graph_of_mail_and_the_same_files_from_the_stored_result(inbox):
    corefer.resolve(inbox(*EMAILS), output="c.jsonl", tables="a", graph="a.graphml", workers=1)
    assert edges("a.graphml") == {
        ("Ann Lee", "Bo Diaz", "writes_to"): (2, "2015-01-05", "2015-01-07"),
        ("Ann Lee", "cy@gmail.com", "writes_to"): (1, "2015-01-05", "2015-01-05"),
        ("Bo Diaz", "Ann Lee", "writes_to"): (1, "2015-01-09", "2015-01-09"),
        ("Ann Lee", "Carl Tarn", "speaks_of"): (2, "2015-01-05", "2015-01-07"),
    }
    run("convert", "c.jsonl", "-o", "m.csv", "--tables", "b", "--graph", "b.graphml")
    pairs = [(path, f"b/{path.name}") for path in Path("a").iterdir()]
    for one, other in [*pairs, ("a/mentions.csv", "m.csv"), ("a.graphml", "b.graphml")]:
        assert Path(one).read_bytes() == Path(other).read_bytes()
        assert stat.S_IMODE(Path(other).stat().st_mode) == 0o600


def test_senders_join_where_chains_end_with_their_thread():
    chains, documents, mentions = corefer.tables("example-mail")
    joined = documents.merge(chains, left_on="sender", right_on="id")
    messages = corefer.read("example-mail").documents
    assert len(joined) == len(messages)
    assert (joined["mentions"] > 0).all()
    for message, addresses in zip(messages, joined["addresses"], strict=True):
        assert not (address := message.message.sender.address) or address.lower() in addresses
    assert mentions["chain"].isin(chains["id"]).all()


def test_news(tmp_path):
    corefer.convert(NEWS, tables=tmp_path, graph=tmp_path / "g.graphml")
    assert (tmp_path / "chains.csv").read_bytes().startswith(b"\xef\xbb\xbfid,name,type,")
    assert [list(row.values())[:6] for row in csv_rows(tmp_path / "mentions.csv")[:3]] == [
        ["z", "a", "Zoë Lee", "0", "7", "Zoë Lee met Bo ."],
        ["b", "a", "Bo", "12", "14", "Zoë Lee met Bo ."],
        ["m", "a", "'=Mill", "17", "22", "'=Mill burnt"],
    ]
    assert [(r["date"], r["metadata.outlet"]) for r in csv_rows(tmp_path / "documents.csv")] == [
        ("2015-05-05", ""),
        ("2016-01-02", "Post"),
    ]
    assert edges(tmp_path / "g.graphml") == {
        ("Bo", "Zoë Lee", "mentioned_with"): (2, "2015-05-05", "2016-01-02"),
        ("'=Mill", "Bo", "mentioned_with"): (1, "2015-05-05", "2015-05-05"),
        ("'=Mill", "Zoë Lee", "mentioned_with"): (1, "2015-05-05", "2015-05-05"),
    }
    assert list(corefer.tables(NEWS).chains["name"]) == ["Zoë Lee", "Bo", "=Mill", "burnt"]


def test_characters_that_xml_and_utf_8_lack(tmp_path):
    corpus = corpus_of("[A\x00\ud83d\uffff<|a\x01] , [Bo|b]")
    corefer.convert(corpus, tables=tmp_path, graph=tmp_path / "g.graphml")
    assert len(networkx.read_graphml(tmp_path / "g.graphml").edges) == 1


@pytest.mark.parametrize("name", ["chains.csv", "documents.csv", "mentions.csv", "g.graphml"])
def test_a_file_with_the_users_notes_is_never_replaced(tmp_path, name):
    for _ in range(2):
        corefer.convert(NEWS, tables=tmp_path, graph=tmp_path / "g.graphml")
    noted = (tmp_path / name).read_bytes().replace(b"\r\n", b",notes\r\n").replace(b"by core", b"")
    (tmp_path / name).write_bytes(noted)
    with pytest.raises(corefer.UsageError, match="would replace it"):
        corefer.convert(NEWS, tables=tmp_path, graph=tmp_path / "g.graphml")
    assert (tmp_path / name).read_bytes() == noted


def test_the_directory_of_the_release_is_replaced(inbox):
    Path("p.csv").write_text(
        "name,type,organisation,addresses,name_forms,sent,received,mentions,threads\n"
    )
    corefer.resolve(inbox(*EMAILS), directory="p.csv", workers=1)
    assert csv_rows("p.csv")[0]["name"] == "Ann Lee"


def test_a_cell_that_excel_would_spill_is_cut_between_its_items(tmp_path):
    with pytest.warns(corefer.CoreferWarning, match="1 cell cut"):
        write_csv(tmp_path / "a.csv", ["ids"], [["; ".join(["abcdefgh"] * 4000)]], private=False)
    assert csv_rows(tmp_path / "a.csv")[0]["ids"].split("; ") == ["abcdefgh"] * 3276
