import csv
import json
import re
import subprocess
import sys

import pytest
import samples
from running import line_with, run
from support import block, cells

import corefer

METRICS = ["mentions", "muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "conll"]


def test_score_as_a_table_and_as_json(save):
    files = save("key", cells("d", "(1)", "(1)", "(1)")), save("r", cells("d", "(1)", "(1)", "(2)"))
    assert line_with(run("score", *files).stdout, "MUC") == ["MUC", "50.00", "100.00", "66.67"]
    result = json.loads(run("score", *files, "--json").stdout)
    assert (list(result), list(result["metrics"])) == (["signature", "metrics"], METRICS)
    assert result["metrics"]["muc"] == {"recall": 0.5, "precision": 1, "f1": pytest.approx(2 / 3)}


def test_evaluate_without_a_corpus_runs_the_example_and_says_that_it_is_fiction():
    result = run("evaluate")
    assert "fiction, model-labelled" in result.stderr
    assert line_with(result.stdout, "documents") == ["documents", "12", "12"]
    assert all(name in result.stdout for name in ("lemma-clustered", "hb2", "singletons dropped"))


def test_the_table_of_evaluate_shows_the_figures_of_its_json():
    options = ["evaluate", "example-mail", "--resolver", "hb2", "--level", "subtopic"]
    rows = json.loads(run(*options, "--json").stdout)["rows"]
    assert set(rows[0]) == {
        *("corpus", "split", "resolver", "mentions", "kind", "scope", "level", "singletons"),
        *("trained_on", "aggregate", "signature", "metrics"),
    }
    expected = []
    for micro, macro in zip(rows[::2], rows[1::2], strict=True):
        expected += [micro["metrics"][name]["f1"] for name in ("muc", "bcub", "ceafe", "conll")]
        expected.append(macro["metrics"]["conll"]["f1"])
    shown = line_with(run(*options).stdout, "subtopic ")[1:]
    assert shown == [f"{100 * f1:.1f}" for f1 in expected]


def test_profile_json_has_the_promised_keys(save):
    path = save("news.conll", samples.UNIFIED)
    (profile,) = json.loads(run("profile", path, "--json").stdout)["corpora"]
    measures = profile.pop("with_singletons"), profile.pop("without_singletons")
    assert profile == {
        "name": "news.conll",
        "topics": 2,
        "subtopics": 2,
        "documents": 2,
        "tokens": 9,
        "mentions": 5,
        "event_mentions": 1,
        "entity_mentions": 4,
        "mentions_per_document": 2.5,
        "chains": 3,
        "singletons": 2,
        "messages": None,
        "mean_thread_length": None,
    }
    for part in measures:
        assert {"chain_size", "unique_lemmas", "phrasing_diversity", "lemma_baseline_f1"} < set(
            part
        )


def test_profile_by_subtopic_and_chain(save):
    shown = run("profile", save("f", samples.UNIFIED), "--by", "subtopic", "--by", "chain").stdout
    assert line_with(shown, "0/-")[:4] == ["0/-", "1", "4", "3"]
    assert line_with(shown, "0_Marsh_ACTOR")[1:3] == ["3", "2"]


def test_what_resolve_writes_can_be_scored_against_its_input(save, tmp_path):
    key, output = save("key", samples.CEREC), tmp_path / "out.jsonl"
    summary = json.loads(run("resolve", key, "--resolver", "hb1", "-o", output, "--json").stdout)
    assert (summary["resolver"], summary["documents"]) == ("hb1", 3)
    result = run("score", key, output, "--json")
    assert json.loads(result.stdout)["metrics"]["conll"]["f1"] == 1
    assert result.stderr.count("repeat a span") == 1


@pytest.mark.parametrize("named", ["set/key", "set"])
def test_input_is_never_overwritten(save, tmp_path, named):
    key = save("set/key", samples.UNIFIED)
    assert "overwrite input" in run("resolve", tmp_path / named, "-o", key, status=2).stderr
    assert key.read_text(encoding="utf-8") == samples.UNIFIED


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "absent", "example-news"], "error: absent: there is no such file or folder."),
        (["score", "example-news", "example-mail"], "don't pair up"),
        (["evaluate", "--resolver", "best"], "'best' is not known"),
        (["profile", "example-news", "--split", "dev"], "no dev split"),
        (["resolve", "example-news", "-o", "absent/out"], "its folder doesn't exist"),
        (["evaluate", "--table", "csv"], "--table csv was given too"),
        (["evaluate", "example-news", "--resolver", "hb2"], "hb2: it reads email headers"),
        (["evaluate", "--mentions", "predicted"], "lemma: it links given mentions"),
        (["evaluate", "--by", "size", "--aggregate", "macro"], "slices are micro-averaged"),
        (["evaluate", "--by", "size", "--shared-spans", "reference"], "each span in one chain"),
        (["evaluate", "--trained-on", "lemma"], "Write NAME=CORPUS"),
        (["evaluate", "--trained-on", "mine=gvc"], "mine isn't evaluated"),
        (["evaluate", "--predictions", "a/x", "--predictions", "b/x"], "two are called x"),
        (["evaluate", "example-news", "--predictions", "lemma=example-news"], "has that name"),
        (["evaluate", "example-news", "--predictions", "absent"], "no such file"),
        (["evaluate", "--predictions", "absent"], "no such file"),
        (["evaluate", "--level", "page"], "'document', 'subtopic', 'topic', 'corpus'"),
    ],
)
def test_bad_input_exits_with_2_and_prints_no_result(arguments, message):
    result = run(*arguments, "--json", status=2)
    assert (result.stdout, message in result.stderr) == ("", True)


def test_users_text_cant_act_on_the_terminal(save):
    path = save("[red]\x1b[2J", block("a/b/c", "a/b/c 0 0 [blink]\x1b]0;x\x07 ([bold]\x1b[1m)"))
    for arguments, shown in (
        (["profile", path, "--by", "chain"], "[bold]\\x1b[1m"),
        (["evaluate", path], "[red]\\x1b[2J"),
        (["resolve", path, "--resolver", "lemma"], "[blink]\\x1b]0;x\\x07"),
    ):
        output = run(*arguments).output
        assert shown in output
        assert "\x1b" not in output


def test_score_loads_no_heavy_library(save):
    path = save("key", cells("d", "(1)", "(1)"))
    command = [sys.executable, "-X", "importtime", "-m", "corefer", "score", path, path]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    modules = {line.rpartition("|")[2].strip() for line in imported.splitlines()}
    assert "numpy" in modules
    assert not modules & {"spacy", "simplemma", "scipy"}


@pytest.mark.parametrize("style", ["text", "markdown", "latex", "csv"])
def test_python_gives_the_tables_that_the_commands_print(style, quiet):
    def printed(*arguments):
        lines = run(*arguments, "example-mail", "--table", style).stdout.split("\n")
        return "\n".join(line.rstrip() for line in lines)

    evaluation = corefer.evaluate("example-mail", by="size")
    assert printed("evaluate", "--by", "size") == corefer.tabulate(evaluation, style)
    assert printed("profile") == corefer.tabulate(corefer.profile("example-mail"), style)


def test_csv_has_the_figures_of_the_json():
    options = ["evaluate", "example-mail", "--resolver", "hb2"]
    rows = json.loads(run(*options, "--json").stdout)["rows"]
    lines = list(csv.DictReader(run(*options, "--table", "csv").stdout.splitlines()))
    assert [(line["level"], line["signature"], float(line["lea_recall"])) for line in lines] == [
        (row["level"], row["signature"], row["metrics"]["lea"]["recall"]) for row in rows
    ]


def test_the_summary_has_resolvers_against_corpora_and_marks_what_one_was_trained_on():
    options = ["--summary", "--kind", "entity", "--table", "markdown", "--singletons", "keep"]
    options += ["--resolver", "hb2", "--predictions", "gold=example-mail", "example-mail"]
    lines = run("evaluate", *options, "--trained-on", "gold=gvc, example-mail").stdout.splitlines()
    start = lines.index("| level | hb2: kept | gold (subtopic scope): kept |")
    assert lines[start + 2].startswith("| **example-mail, whole, entities** |")
    assert re.fullmatch(r"\| document \| \d\d\.\d \| †100\.0 \|", lines[start + 3])
    assert any(line.startswith("† Trained") for line in lines)


def test_profile_as_csv_holds_one_breakdown(save):
    options = ["profile", save("f", samples.UNIFIED), "--table", "csv", "--by", "chain"]
    lines = list(csv.DictReader(run(*options).stdout.splitlines()))
    assert [(line["corpus"], line["mentions"]) for line in lines] == [("f", n) for n in "311"]
    assert "Give --by once" in run(*options, "--by", "subtopic", status=2).stderr


def test_profiles_with_the_same_file_name_stay_apart(save):
    paths = [str(save(f"{folder}/dataset.conll", samples.UNIFIED)) for folder in "ab"]
    profiles = json.loads(run("profile", *paths, "--json").stdout)["corpora"]
    assert [profile["name"] for profile in profiles] == paths


def test_resolve_writes_other_formats(save, tmp_path):
    key, output = save("key", samples.UNIFIED), tmp_path / "out"
    run("resolve", key, "--resolver", "lemma", "-o", output, "--format-out", "conll")
    assert output.read_text(encoding="utf-8").startswith("#begin document")
    result = json.loads(run("evaluate", key, "--predictions", output, "--json").stdout)
    assert result["rows"][-1]["resolver"] == "out"
    last = {row["resolver"]: row["metrics"] for row in result["rows"]}
    assert last["out"] == last["lemma-clustered"]
