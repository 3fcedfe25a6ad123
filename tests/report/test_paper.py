import numpy as np
import pytest

import corefer

KEY = np.arange(60) // 2
RESPONSES = {"lumped_1": np.zeros(60, int), "mine": KEY}


def test_a_row_for_each_system_with_the_best_in_bold_and_significant_gains_marked():
    lines = corefer.tabulate(corefer.compare(KEY, RESPONSES), "markdown", paper=True).splitlines()
    headings, _, lumped, mine = (line.strip("| ").split(" | ") for line in lines[:4])
    metrics = ("MUC", "B³", "CEAF-e", "LEA")
    assert headings == [*(f"{m}: {r}" for m in metrics for r in ("R", "P", "F1")), "CoNLL: F1"]
    assert lumped[:4] == ["lumped_1", "**100.0**", "50.8", "67.4"]  # 30 of its 59 links are right
    assert mine == ["mine", *["**100.0**", "**100.0**", r"\***100.0**"] * 4, r"\***100.0**"]


def test_latex_has_bold_and_stars_and_an_equal_system_gets_none():
    latex = corefer.tabulate(corefer.compare(KEY, RESPONSES), "latex", paper=True)
    assert r"lumped\_1 & \textbf{100.0} & 50.8 & 67.4 & " in latex
    assert r"& $^*$\textbf{100.0} \\" in latex
    assert "$^*$" not in corefer.tabulate(corefer.compare(KEY, [KEY, KEY]), "latex", paper=True)


def test_only_scores_have_such_a_table():
    assert "textbf" not in corefer.tabulate(corefer.score(KEY, KEY), "latex", paper=True)
    with pytest.raises(corefer.UsageError, match="has no scores"):
        corefer.tabulate([], paper=True)
