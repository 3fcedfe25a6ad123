"""GAP's reader and its measure. The passages are fiction."""

import json
from dataclasses import replace

import pytest
from running import line_with, run

import corefer
from corefer.metrics.gap import gap_scores

HEADING = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL"
ROWS = [
    'v-1\tAnn Lee said "no" to Di Fox, and she left.\tshe\t33'
    "\tAnn Lee\t0\tTRUE\tDi Fox\t21\tFALSE\tu",
    "v-2\tBo met Ed's brother, and he left.\the\t25\tBo\t0\tFALSE\tEd\t7\tFALSE\tu",
    "v-3\tCy thanked Al for his help.\this\t18\tCy\t0\tFALSE\tAl\t11\tTRUE\tu",
]
TABLE = "\n".join((HEADING, *ROWS, ""))


def wordings(corpus):
    return [list(map(corpus.text_of, chain.mentions)) for chain in corpus.chains]


def as_a_spreadsheet_saves_it(table):
    rows = (line.split("\t") for line in table.splitlines())
    cells = (['"' + cell.replace('"', '""') + '"' for cell in row] for row in rows)
    return "\r\n".join(map("\t".join, cells)).replace("TRUE", "True").encode("utf-16")


@pytest.mark.parametrize("content", [TABLE, f"\ufeff{TABLE}\n\n", as_a_spreadsheet_saves_it(TABLE)])
def test_a_pronoun_is_in_the_chain_of_its_name(save, content):
    corpus = corefer.read(save("gap-development.tsv", content))
    assert wordings(corpus) == [
        ["Ann Lee", "she"],
        ["Di Fox"],
        ["he"],
        ["Bo"],
        ["Ed"],
        ["Al", "his"],
        ["Cy"],
    ]
    assert (corpus.level, corpus.documents[0].split) == ("document", "train")


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("\t25\t", "\t24\t", "line 3.*'he' at offset 24"),
        ("TRUE", "yes", "line 2.*A-coref"),
        ("\this\t18\t", " ", "line 4.*columns"),
    ],
)
def test_a_broken_row_is_named(save, right, wrong, message):
    with pytest.raises(corefer.InputError, match=message):
        corefer.read(save("gap.tsv", TABLE.replace(right, wrong)))


def test_the_measure_by_hand(save):
    """A name counts by its head, so "Ed's brother" is not Ed. Cy is chosen wrongly, Al missed."""
    key = corefer.read(save("gap.tsv", TABLE))
    links = {"v-1": [(1,), (11,)], "v-2": [(2, 3, 4), (7,)], "v-3": [(0,), (4,)]}
    chains = [
        corefer.Chain(id, [corefer.Mention(id, at) for at in both]) for id, both in links.items()
    ]
    scores = gap_scores(key, replace(key, chains=chains))
    assert (scores.overall.right, scores.overall.chosen, scores.overall.true) == (1, 2, 2)
    assert (scores.overall.f1, scores.feminine.f1, scores.masculine.f1) == (0.5, 1, 0)


def test_evaluate_shows_it_by_gender(save):
    path = save("gap.tsv", TABLE)
    command = "evaluate", path, "--predictions", f"gold={path}", "--resolver", "lemma"
    rows = json.loads(run(*command, "--json").stdout)["rows"]
    assert {row["resolver"]: row["gap"]["feminine"]["f1"] for row in rows} == {
        "gold": 1,
        "lemma": 0,
    }
    shown = run(*command).stdout.partition("GAP's F1")[2]
    assert line_with(shown, "gold") == ["gold", *["100.0"] * 6]


def test_the_validation_set(data):
    corpus = corefer.read("gap", split="dev", data_dir=data)
    scores = gap_scores(corpus, corpus)
    truths = (data / "gap" / "gap-validation.tsv").read_text().count("\tTRUE\t")
    assert (len(corpus.documents), scores.overall.true, scores.overall.recall) == (454, truths, 1)
