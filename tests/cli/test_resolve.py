"""Raw input, through the shipped models. The texts are fiction."""

import csv
import json
import subprocess
import sys

import pytest
from running import run

import corefer

FIRE = [
    "A fire destroyed the Larkfield mill in Eastmere on Monday. Mayor Odile Farrant said that"
    " nobody was hurt.",
    "Odile Farrant, the mayor of Eastmere, visited the Larkfield mill, which a fire destroyed on"
    " Monday.",
]


def chain_of(corpus, wording):
    return next(c for c in corpus.chains if wording in map(corpus.text_of, c.mentions))


def documents_of(chain):
    return {mention.document for mention in chain.mentions}


def email(sender, to, subject, body):
    return (
        f"From a@m.example Mon May  3 09:00:00 2021\nFrom: {sender}\nTo: {to}\nSubject: {subject}\n"
        f"Date: Mon, 3 May 2021 09:00:00 +0000\n\n{body}\n\n"
    )


ANN, BO, VALE = "Ann Lee <al@m.example>", "Bo Diaz <bd@m.example>", "Ann Vale <av@x.example>"
MBOX = email(ANN, BO, "Wheel", "Bo, I mended it. Can you look?") + email(
    VALE, f"{BO}, {ANN}", "Barge", "I have the barley."
)


def test_texts_in_python():
    result = corefer.resolve(FIRE)
    assert [document.text for document in result.documents] == FIRE
    for wording, kind in (("destroyed", "event"), ("Odile Farrant", "entity")):
        chain = chain_of(result, wording)
        assert (documents_of(chain), chain.mentions[0].kind) == ({"0", "1"}, kind)
    assert "Farrant" in chain.name
    assert chain.mentions[0].type == "PER"
    assert all(0 <= mention.confidence <= 1 for mention in result.mentions())


def test_a_folder_of_articles_has_offsets_into_the_users_text(save, tmp_path):
    save("articles/a.txt", f"“🙂” {FIRE[0]}".encode("utf-16"))
    save("articles/b.txt", f"Café news. {FIRE[1]}".encode("cp1252"))
    save("articles/empty.txt", "")
    save("articles/broken.txt", b"\x89PNG\r\n\x1a\n\0\0\0\x01\x02")
    result = run("resolve", tmp_path / "articles", "-o", tmp_path / "chains.jsonl")
    assert "broken.txt" in result.stderr
    assert "Odile Farrant" in result.stdout
    lines = list(map(json.loads, (tmp_path / "chains.jsonl").read_text().splitlines()))
    texts = {line["id"]: line["text"] for line in lines if line.get("type") == "document"}
    assert {f"“🙂” {FIRE[0]}", f"Café news. {FIRE[1]}"} <= set(texts.values())
    mentions = [mention for line in lines[1:] for mention in line.get("mentions", ())]
    assert len(mentions) > 8
    assert all(texts[m["document"]][slice(*m["range"])] == m["text"] for m in mentions)


def test_a_table_keeps_its_other_columns(save):
    path = save("a.csv", f'outlet,story\nPost,"{FIRE[0]}"\nStar,"{FIRE[1]}"\n')
    result = corefer.resolve(path, text_column="story", kind="event")
    assert [document.metadata["outlet"] for document in result.documents] == ["Post", "Star"]
    assert {mention.kind for mention in result.mentions()} == {"event"}


def test_the_loose_scheme_takes_full_phrases():
    def wordings(scheme):
        result = corefer.resolve(["Angry residents of the town protested."], scheme=scheme)
        return list(map(result.text_of, result.mentions()))

    assert any(wording.endswith("residents of the town") for wording in wordings("loose"))
    assert not any(wording.endswith("residents of the town") for wording in wordings("strict"))


def test_nobody_is_no_one_else():
    result = corefer.resolve(FIRE)
    others = [c for c in result.chains if len(c) > 1]
    assert "nobody" not in {result.text_of(mention) for c in others for mention in c.mentions}


@pytest.mark.parametrize("texts", [[""], ["...", " "], ["text", "text"], "Ann Lee left. She ran."])
def test_little_or_nothing_to_find(texts):
    assert len(corefer.resolve(texts).documents) == (1 if isinstance(texts, str) else len(texts))


@pytest.mark.parametrize("name", ["artciles/", "artciles", ["a b.txt"], ["x/a", "x/b"]])
def test_a_mistyped_path_is_no_text(name):
    with pytest.raises(corefer.InputError, match="no such file"):
        corefer.resolve(name)


def test_other_languages_get_one_warning():
    spanish = "La rueda del molino gira muy despacio desde que llegó la inundación al valle."
    with pytest.warns(corefer.CoreferWarning, match="English") as caught:
        corefer.resolve([spanish, spanish, FIRE[0]])
    assert [warning.category for warning in caught] == [corefer.CoreferWarning]


def test_a_mailbox_gives_a_directory(save, tmp_path):
    output, people = tmp_path / "chains.jsonl", tmp_path / "people.csv"
    shown = run("resolve", save("in.mbox", MBOX), "-o", output, "--directory", people).stdout
    assert "3 people" in shown
    result = corefer.read(output)
    bo = chain_of(result, "you")
    assert (bo.name, bo.addresses, len(documents_of(bo))) == ("Bo Diaz", ("bd@m.example",), 2)
    speakers = [c.name for c in result.chains if "I" in map(result.text_of, c.mentions)]
    assert sorted(speakers) == ["Ann Lee", "Ann Vale"]
    with people.open(encoding="utf-8-sig") as stream:
        rows = {row["name"]: (row["sent"], row["received"]) for row in csv.DictReader(stream)}
    assert (rows["Ann Lee"], rows["Bo Diaz"]) == (("1", "1"), ("0", "2"))


def test_corrections_hold_in_the_stored_result(save, tmp_path):
    corrections = save("people.txt", "merge al@m.example; av@x.example\n")
    output = tmp_path / "chains.jsonl"
    run("resolve", save("in.mbox", MBOX), "--corrections", corrections, "-o", output)
    assert sorted(len(person.addresses) for person in corefer.directory(output).people) == [1, 2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--directory", "people.csv"], "it is for mail"),
        (["--resolver", "lemma", "--scheme", "loose"], "only the default resolver"),
        (["--resolver", "lemma"], "can't find any"),
        (["--mentions", "gold"], "it has no mentions"),
    ],
)
def test_options_that_cannot_work(save, arguments, message):
    assert message in run("resolve", save("a.txt", FIRE[0]), *arguments, status=2).stderr


def test_resolving_needs_no_pytorch(save):
    blocked = "import sys; sys.modules.update(torch=None, onnx=None); import corefer"
    code = f"{blocked}; print(len(corefer.resolve(sys.argv[1:]).chains))"
    paths = save("a.txt", FIRE[0]), save("in.mbox", MBOX)
    result = subprocess.run([sys.executable, "-c", code, *paths], capture_output=True, check=True)
    assert int(result.stdout) > 5


@pytest.mark.parametrize(
    ("example", "baseline"), [("example-news", "lemma"), ("example-mail", "hb2")]
)
def test_default_beats_a_baseline_on_the_example(quiet, example, baseline):
    key = corefer.read(example)
    ours, theirs = (
        corefer.score(key, corefer.resolve(key, resolver=r)) for r in ("default", baseline)
    )
    assert ours.conll_f1 > theirs.conll_f1
