import csv
import json
import re

import pytest
from running import line_with, run
from support import block, cells, corpus_of, marked
from typer.testing import CliRunner

import corefer
from corefer.cli.scorer import app

TOTALS = re.compile(
    r"(.*): Recall: \((\S+) / (\S+)\) (\S+)%\tPrecision: \((\S+) / (\S+)\) (\S+)%\tF1: (\S+)%"
)


def scorer(*arguments, status=0):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def totals(output):
    return {title: figures for title, *figures in TOTALS.findall(output)}


@pytest.fixture
def pair(save):
    def text(*last):
        return cells("(a); part 000", "(1)", "(1)", "(1)") + cells("(a); part 010", *last)

    return save("key", text("(1)", "(1)")), save("response", text("(1)", "(2)"))


def test_the_stand_in_prints_what_the_reference_scorer_printed(scorer_cases):
    folder = scorer_cases / "conll"
    files = folder / "reference" / "TC-A.key", folder / "reference" / "TC-A-4.response"
    assert scorer("all", *files, "none").stdout == (folder / "TC-A-4.all-none.txt").read_text()


@pytest.mark.parametrize("name", ["expected.jsonl", "expected-key-repeats.jsonl"])
def test_the_stand_in_prints_the_reference_scorers_fractions(scorer_cases, name):
    folder = scorer_cases / "conll"
    for case in map(json.loads, (folder / name).read_text().splitlines()):
        output = scorer("all", folder / case["key"], folder / case["response"], "none").stdout
        metrics = ("muc", "bcub", "ceafm", "ceafe", "blanc")
        for metric, part in zip(metrics, output.split("METRIC")[1:], strict=True):
            expected = case["reference"][metric]
            if metric == "blanc":
                assert float(totals(part)["BLANC"][-1]) == expected["f1_printed"]
                continue
            printed = [float(totals(part)["Coreference"][n]) for n in (0, 1, 3, 4)]
            assert printed == pytest.approx(expected["recall"] + expected["precision"], abs=1e-9)


def test_percentages_are_truncated(pair):
    figures = totals(scorer("MUC", *pair, "none").stdout)["Coreference"]
    assert figures == ["2", "3", "66.66", "2", "2", "100", "80"]


def test_without_none_each_document_comes_first(pair):
    lines = scorer("muc", *pair).stdout.splitlines()
    assert lines[lines.index("a; part 10:") + 1].startswith("Recall: (0 / 1) 0%\t")


@pytest.mark.parametrize(
    ("name", "links"), [("(a); part 000", "2"), ("(a); part 010", "1"), ("a", "2")]
)
def test_one_document_by_name(pair, name, links):
    assert totals(scorer("muc", *pair, name).stdout)["Coreference"][1] == links


def test_an_unknown_name_lists_the_known(pair):
    assert "one of: a, a; part 10" in scorer("muc", *pair, "(a); part 001", status=2).stderr


def test_more_than_ten_repeated_mentions_are_scored(save):
    key, response = cells("a", *["(1)"] * 12), cells("a", *["(1)|(2)"] * 12)
    output = scorer("bcub", save("key", key), save("response", response), "none").stdout
    assert totals(output)["Coreference"][-1] == "100"


def test_labels_are_local_to_a_block_whatever_the_format(save):
    blocks = (block(f"1/s/{d}", *(f"1/s/{d} 0 {n} w (1)" for n in "01")) for d in "ab")
    path = save("key", "".join(blocks))
    assert totals(scorer("muc", path, path, "none").stdout)["Coreference"][:2] == ["2", "2"]


def test_a_block_of_several_documents_is_scored_as_one(tmp_path):
    parts = (
        marked(id, "[w|1] [w|1]", topic=topic, subtopic=id) for id, topic in ("as", "bs", "ct")
    )
    corefer.write(corpus_of(*parts), tmp_path / "gold")
    run("convert", tmp_path / "gold", "-o", path := tmp_path / "key.conll", "--level", "topic")
    assert totals(scorer("muc", path, path, "none").stdout)["Coreference"][:2] == ["4", "4"]


@pytest.fixture
def three(save):
    def text(last):
        return "".join(cells(f"d{n}", "(1)", "(1)", "(2)", last) for n in range(12))

    return save("key", text("(2)")), save("worse", text("(1)|(3)")), save("better", text("(2)"))


def test_several_responses_are_compared(three):
    output = run("score", *three).stdout
    assert "Jackknife intervals over 12 documents." in output
    row = line_with(output.partition(f"{three[2]}\n")[2], "MUC")
    assert " ".join(row[:-1]) == "MUC 100.00 100.00 100.00 100.0 to 100.0 +50.00 50.0 to 50.0"
    result = json.loads(run("score", *three, "--json", "--resamples", 50_000).stdout)
    assert result["responses"][0]["differences"] == {}
    p_value = result["responses"][1]["differences"]["muc"]["p_value"]
    assert p_value == pytest.approx(2 / 2**12, abs=3e-4)


def test_a_table_for_a_paper_has_the_names_that_are_given(three):
    output = run("score", three[0], f"old={three[1]}", f"new={three[2]}", "--paper").stdout
    assert line_with(output, "new")[-1] == "*100.0"
    assert "*" not in "".join(line_with(output, "old"))


def test_a_comparison_in_other_styles(three):
    rows = list(csv.DictReader(run("score", *three, "--table", "csv").stdout.splitlines()))
    assert [float(row["f1"]) for row in rows if row["metric"] == "muc"] == [0.5, 1]
    lines = run("score", *three, "--table", "markdown").stdout.splitlines()
    assert {line.count("|") for line in lines if line.startswith("|")} == {9}


def test_one_response_gets_intervals_on_request(three):
    output = run("score", *three[:2], "--resamples", 100).stdout
    assert line_with(output, "MUC") == ["MUC", "50.00", "50.00", "50.00", "50.0", "to", "50.0"]
