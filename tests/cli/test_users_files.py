"""No command replaces a file that isn't its own kind, or lets more people read one."""

import os
import stat
from dataclasses import replace
from pathlib import Path

import pytest
from mailboxes import mbox, stored, zipped
from running import run
from support import block, corpus_of

import corefer
from corefer.formats.output import replacing

pytestmark = pytest.mark.usefixtures("quiet")

CONLL = block("(a); part 0", "a 0 0 Ann (1)")
USERS_FILES = {
    "mbox": mbox(stored()),
    "email that quotes a corpus": stored(CONLL),
    "pst": b"!BDN" + bytes(600),
    "zip": zipped({"a.eml": stored()}),
    "notes": b"Ask Ann about the mill.\n",
    "articles": b'{"id": "a", "text": "Ann left."}\n',
    "page": b"<!DOCTYPE html><html><body><p>Ann left.</p></body></html>",
}
COMMANDS = [
    "threads b.eml -o out",
    "threads b.eml -o out.jsonl",
    "threads b.eml -o out.conll",
    "threads b.eml --dropped out.csv",
    "convert mail.jsonl -o out.conll",
    "convert mail.jsonl -o out.conllu",
    "convert mail.jsonl -o out.cerec",
    "convert mail.jsonl -o out.json",
    "convert mail.jsonl -o out.csv",
    "convert mail.jsonl --graph out.graphml",
    "convert mail.jsonl -o out.jsonlines",
    "convert mail.jsonl --format-out conll -o out.tsv",
    "resolve mail.jsonl --resolver hb1 -o out.jsonl",
    "resolve mail.jsonl --resolver hb1 --directory out.csv",
    "resolve mail.jsonl --resolver hb1 --report out.html",
    "profile mail.jsonl --report out.html",
    "agree mail.jsonl mail.jsonl --report out.html",
    "errors mail.jsonl mail.jsonl --report out.html",
    "evaluate mail.jsonl --resolver hb1 --report out.html",
]


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("b.eml").write_bytes(stored())
    corefer.write(corefer.read("example-mail"), "mail.jsonl")
    corefer.write(corpus_of("[Ann|a] , [she|a]"), "news.jsonl")
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def test_a_mailbox_survives_a_forgotten_output_name():
    Path("a.mbox").write_bytes(USERS_FILES["mbox"])
    assert "a.mbox: it is mail" in run("threads", "-o", "a.mbox", "b.eml", status=2).stderr
    assert Path("a.mbox").read_bytes() == USERS_FILES["mbox"]


@pytest.mark.parametrize("command", COMMANDS)
def test_no_file_of_another_kind_is_replaced(command):
    output = Path(command.split()[-1])
    for content in USERS_FILES.values():
        output.write_bytes(content)
        assert "would replace" in run(*command.split(), status=2).stderr
        assert output.read_bytes() == content


@pytest.mark.parametrize("command", COMMANDS)
def test_an_output_from_mail_is_private_and_can_be_written_again(command):
    output = Path(command.split()[-1])
    run(*command.split())
    assert mode(output) == 0o600
    output.chmod(0o644)
    run(*command.split())
    assert mode(output) == 0o600


def test_threads_replace_no_annotated_conll_file():
    Path("key.conll").write_text(CONLL)
    assert "no corpus of threads" in run("threads", "b.eml", "-o", "key.conll", status=2).stderr
    assert Path("key.conll").read_text() == CONLL


def test_python_spares_the_users_files_too():
    with pytest.raises(corefer.UsageError, match=r"b\.eml: it is mail"):
        corefer.write(corefer.read("news.jsonl"), "b.eml", format="conll")


def test_an_empty_file_may_be_replaced():
    Path("out").touch()
    run("threads", "b.eml", "-o", "out")
    assert len(corefer.read("out").documents) == 1


@pytest.mark.parametrize(
    ("command", "side_file"),
    [
        ("threads b.eml -o out.jsonl", "out.dropped.csv"),
        ("convert mail.jsonl -o out.parquet", "out.parquet/all_mentions.parquet"),
        ("profile mail.jsonl --figures out", "out/chain-sizes.svg"),
        ("profile mail.jsonl --figures out --figure-format pdf", "out/pd-by-size.pdf"),
        ("profile mail.jsonl --figures out --figure-format png", "out/pd-by-size.png"),
    ],
)
def test_a_side_file_replaces_only_one_of_ours(command, side_file):
    for _ in range(2):
        run(*command.split())
    assert mode(side_file) == 0o600
    Path(side_file).write_text("thread,my notes\n1,keep\n")
    assert side_file in run(*command.split(), status=2).stderr
    assert Path(side_file).read_text() == "thread,my notes\n1,keep\n"


@pytest.mark.parametrize(
    ("command", "choices"),
    [
        ("threads b.eml -o out.xlsx", ".jsonl, .jsonlines, .json, .conll, .cerec"),
        ("threads b.eml -o out.parquet", ".jsonl, .jsonlines, .json, .conll, .cerec"),
        ("threads b.eml --dropped out.xlsx", "in .csv"),
        ("convert news.jsonl -o out.TSV", ".conllu"),
        ("convert news.jsonl --graph out.gexf", "in .graphml"),
        ("convert news.jsonl --tables out.csv", "need a folder"),
        ("convert news.jsonl -o out.jsonl.gz", ".parquet"),
        ("resolve news.jsonl -o out.docx", ".jsonl"),
        ("resolve mail.jsonl --directory out.json", "in .csv"),
        ("profile news.jsonl --report out.pdf", ".html"),
    ],
)
def test_a_suffix_of_another_format_is_refused_with_the_choices(command, choices):
    assert choices in run(*command.split(), status=2).stderr
    assert not list(Path().glob("out*"))


@pytest.mark.parametrize("name", ["out", "out.txt", "out.v2", "out.ndjson"])
def test_a_suffix_that_names_no_format_gets_json_lines(name):
    run("convert", "news.jsonl", "-o", name)
    assert Path(name).read_bytes() == Path("news.jsonl").read_bytes()


def test_one_email_makes_a_corpus_private():
    news, mail = corefer.read("news.jsonl"), corefer.read("mail.jsonl")
    corefer.write(replace(news, documents=[*news.documents, mail.documents[0]]), "mixed.jsonl")
    assert (mode("news.jsonl"), mode("mixed.jsonl")) == (0o644, 0o600)


@pytest.mark.parametrize("earlier", [0o600, 0o640, 0o664, 0o400])
def test_writing_again_keeps_the_permissions(earlier):
    Path("news.jsonl").chmod(earlier)
    run("convert", "example-news", "-o", "news.jsonl")
    assert mode("news.jsonl") == earlier


def test_writing_again_keeps_the_group_or_else_shuts_it_out(monkeypatch):
    path = Path("news.jsonl")
    path.chmod(0o640)
    try:
        os.chown(path, -1, other := max({*os.getgroups(), 1} - {path.stat().st_gid}))
    except PermissionError:
        pytest.skip("needs a second group")
    run("convert", "example-news", "-o", path)
    assert (path.stat().st_gid, mode(path)) == (other, 0o640)
    monkeypatch.setattr(os, "chown", lambda *arguments: None)
    run("convert", "example-news", "-o", path)
    assert mode(path) == 0o600


def test_a_private_file_is_private_while_it_is_written():
    with replacing(Path("out"), private=True):
        assert list(map(mode, Path().glob(".corefer-*.tmp"))) == [0o600]
