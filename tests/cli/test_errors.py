import csv
import json

import pytest
from running import line_with, run
from support import corpus_of

import corefer

KEY = "[Ann|a] said [she|a] saw [herself|a] , [Bo|b] , [his|b] [dog|d] and [Ray|b] ."
RESPONSE = "[Ann|1] said [she|1] saw herself , [Bo|2] , [his|1] dog and [Ray|2] ."


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(**corpora):
        for name, corpus in corpora.items():
            corefer.write(corpus_of(corpus) if isinstance(corpus, str) else corpus, f"{name}.jsonl")
        return [f"{name}.jsonl" for name in corpora]

    return write


def test_responses_stand_side_by_side_with_examples_in_context(files):
    output = run("errors", *files(key=KEY, mine=RESPONSE, same=KEY)).stdout
    assert line_with(output, "mine.jsonl") == ["mine.jsonl", "same.jsonl"]
    assert line_with(output, "their pieces")[2:] == ["2", "0"]
    assert line_with(output, "with all fixed")[3:] == ["100.00", "100.00"]
    assert "Ann said she saw [herself] , Bo" in output
    assert 'Chained to "Ann" (chain a, 3 mentions), but belongs to "Bo" (chain b' in output
    assert "in same.jsonl" not in output
    assert "Errors against key.jsonl: corpus level" in output


def test_a_chain_goes_by_its_proper_name(files):
    text = "[this guy|a] , [this guy|a] , [Bo Ray|a] , [he|{}]"
    output = run("errors", *files(key=text.format("a"), mine=text.format("b"))).stdout
    assert '"Bo Ray" (chain a, 4 mentions) is in 2 pieces' in output


def test_json_has_the_scorers_result_and_so_many_examples(files):
    named = files(key=KEY, mine=RESPONSE)
    scored = json.loads(run("score", *named, "--aggregate", "macro", "--json").stdout)
    found = json.loads(run("errors", *named, "--aggregate", "macro", "--json").stdout)
    (response,) = found["responses"]
    assert (found["signature"], response["metrics"]) == (scored["signature"], scored["metrics"])
    assert [each["count"] for each in response["errors"].values()] == [1, 1, 1, 1]
    assert response["errors"]["missing_chain"]["examples"][0]["mentions"] == [
        {
            "document": "d0",
            "tokens": [9],
            "before": "said she saw herself , Bo , his ",
            "text": "dog",
            "after": " and Ray .",
        }
    ]
    assert '"text"' not in run("errors", *named, "--examples", 0, "--json").stdout


def test_csv_has_a_line_for_each_count_and_python_the_same_tables(files, quiet):
    key, mine = files(key=KEY, mine=RESPONSE)
    rows = list(csv.DictReader(run("errors", key, mine, "--table", "csv").stdout.splitlines()))
    counts = {(row["error"], row["part"]): row["count"] for row in rows}
    assert (counts["missing_reference", "pronoun"], counts["decomposed_chain", "pieces"]) == (
        "1",
        "2",
    )
    markdown = run("errors", key, mine, "--table", "markdown").stdout
    assert markdown == corefer.tabulate(corefer.errors(key, mine), "markdown")


@pytest.mark.parametrize(
    ("style", "raw"), [("text", "\x1b"), ("markdown", " <img"), ("latex", "\\input")]
)
def test_users_text_stays_text(files, style, raw):
    text = "[Ann|\\input] <img [\x1b(2J|\\input] \\input =SUM(A1)"
    named = files(key=text, mine=text.replace("J|\\input", "J|2"))
    output = run("errors", *named, "--table", style).stdout
    assert "x1b(2J" in output
    assert raw not in output


@pytest.mark.parametrize("flags", [(), ("--kind", "event"), ("--split", "dev")])
def test_it_refuses_what_score_refuses(files, flags):
    named = files(key=corpus_of(KEY, KEY), mine=RESPONSE)
    refusal = run("errors", *named, *flags, status=2).stderr
    assert refusal == run("score", *named, *flags, status=2).stderr


def test_a_document_that_may_be_missing_has_missing_chains(files):
    named = files(key=corpus_of(KEY, KEY), mine=KEY)
    output = run("errors", *named, "--allow-missing", "--level", "document", "--json").stdout
    lengths = json.loads(output)["responses"][0]["errors"]["missing_chain"]["by_length"]
    assert lengths == {"1": 1, "3": 2}


def test_plain_clusters_are_refused():
    with pytest.raises(corefer.UsageError, match="has none"):
        corefer.errors([["Ann", "she"]], [["Ann"], ["she"]])


def test_evaluate_summarises_what_errors_finds(files, quiet):
    key, mine = files(key=KEY, mine=RESPONSE)
    arguments = ("evaluate", key, "--resolver", "lemma", "--predictions", mine)
    (summary,) = json.loads(run(*arguments, "--json").stdout)["errors"]
    (alone,) = corefer.errors(key, {"mine": mine}).to_dict(examples=0)["responses"]
    assert [response["name"] for response in summary["responses"]] == ["lemma", "mine"]
    assert summary["responses"][1]["errors"] == alone["errors"]
    table = run(*arguments).stdout.partition("Errors, micro-averaged")[2]
    gains = [f"{100 * each['gain']:+.1f}" for each in alone["errors"].values()]
    assert line_with(table, "mine")[1:] == [cell for gain in gains for cell in ("1", gain)]
