import csv
import os
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from math import log
from statistics import linear_regression
from xml.etree.ElementTree import fromstring

import matplotlib
import pytest

import corefer
from corefer import Chain, CoreferWarning, Corpus, Document, Mention, UsageError
from corefer.report.figures import charts_of, check_figures, inline_svg, write_figures
from corefer.report.figures.drawing import drawn
from corefer.report.figures.looks import COLOURS, look_of

HOSTILE = ["</script><img onerror=x>", "$x^$ \\input", "_a\x1b[31m\ud800\uffff"]
SHOWN = ["</script><img onerror=x>", "$x^$ \\input", "_a\\x1b[31m\\ud800\ufffd"]


def corpus_of(*chains, name="made"):
    """Each word of a chain is a mention."""
    documents = [Document.from_sentences(str(n), [chain.split()]) for n, chain in enumerate(chains)]
    linked = (Chain(d.id, [Mention(d.id, (n,)) for n in range(len(d.words))]) for d in documents)
    return Corpus(tuple(documents), tuple(linked), name=name)


def charts(*profiles, rows=()):
    return {chart.name: chart for chart in charts_of(profiles, rows)}


def texts_in(svg):
    return [element.text for element in fromstring(svg).findall(".//{*}text")]


@pytest.fixture(scope="module")
def squares():
    """Chains of 4, 9 and 16 mentions with 2, 3 and 4 lemmas, each as often, and two singletons."""
    chains = "cat dog " * 2, "elk fox hen " * 3, "owl pig ram yak " * 4, "cat", "bee"
    return corefer.profile(corpus_of(*chains))


def test_points_and_trends_of_a_worked_case(squares):
    """With k heads, each k times, PD is (k / k) * k / k² = 1 / k."""
    expected = {
        "lemmas-by-size": ([1, 4, 9, 16], [1, 2, 3, 4], 0.5),
        "pd-by-size": ([1, 4, 9, 16], [1, 1 / 2, 1 / 3, 1 / 4], -0.5),
        "pd-by-lemmas": ([1, 2, 3, 4], [1, 1 / 2, 1 / 3, 1 / 4], -1),
    }
    for name, (across, up, slope) in expected.items():
        chart = charts(squares)[name]
        ((_, points, trend),) = chart.series
        assert [point.x for point in points] == across
        assert [point.y for point in points] == pytest.approx(up)
        assert [point.weight for point in points] == [2, 1, 1, 1]
        assert trend.slope == pytest.approx(slope)
        assert (*trend.start[:2], *trend.end[:2]) == pytest.approx(
            (across[1], up[1], across[3], up[3])
        )
        assert f"made: slope {slope:.2f}." in chart.description


def test_what_is_drawn_is_the_chart(squares):
    with drawn(charts(squares)["lemmas-by-size"], most_columns=3, grain=200) as figure:
        (axes,) = figure.axes
        marks, trend = (line.get_xydata().tolist() for line in axes.lines)
    assert (axes.get_xscale(), axes.get_yscale()) == ("log", "log")
    assert sorted(marks) == [[1, 1], [4, 2], [9, 3], [16, 4]]
    assert trend == [pytest.approx([4, 2]), pytest.approx([16, 4])]


def test_sizes_and_the_map_of_a_worked_case(squares):
    sizes, place = (charts(squares)[name] for name in ("chain-sizes", "diversity-ambiguity"))
    shares = dict(zip(sizes.x.ticks, (point.y for point in sizes.series[0].points), strict=True))
    assert shares == {"1": 40, "2": 0, "3–4": 20, "5–8": 0, "9–16": 40}
    ((name, point),) = place.labels
    assert (name, *point[:2]) == ("made", pytest.approx(11 / 31), pytest.approx(11 / 10))


def test_chains_without_diversity_are_left_out_and_counted():
    chart = charts(corefer.profile(corpus_of("he he", "it it it", "cat dog")))["pd-by-size"]
    assert [point[:2] for point in chart.series[0].points] == [(2, 2)]
    assert "too few different chains for a trend, without 2 chains whose PD" in chart.description
    assert "PD of 0" in chart.note


def test_the_trend_is_that_of_the_published_chains(data):
    profile = corefer.profile(data / "newswcl50/event_mentions.json", by="chain")
    labels = {chain.label for chain in profile.by_chain if chain.mentions > 1}
    with (data / "published-profiles/summary_chains.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["coref_chain"] in labels]
    across, up = ([log(float(r[key])) for r in rows] for key in ("mentions", "phrasing_diversity"))
    trend = charts(profile)["pd-by-size"].series[0].trend
    assert len(rows) == len(labels) > 30
    assert trend.slope == pytest.approx(linear_regression(across, up).slope, abs=0.001)


def test_score_against_pd_has_a_point_for_each_corpus_and_resolver():
    """Chains of 2 and 4 equal words have a PD of 1/4 and 1/16, and `lemma` finds them all."""
    corpora = [
        corpus_of("cat cat", name="a"),
        corpus_of("cat " * 4, name="b"),
        corpus_of("cat dog", name="c"),
    ]
    result = corefer.evaluate(corpora, resolver="lemma")
    chart = charts(*result.profiles, rows=result.rows)["score-by-pd"]
    ((name, points, trend),) = chart.series
    split = 100 * (0 + 2 / 3 + 4 / 9) / 3  # MUC, B³ and CEAF-e, for a pair that is cut in two
    assert name == "lemma"
    assert [p[:2] for p in points] == [(1 / 4, 100), (1 / 16, 100), pytest.approx((2, split))]
    line = linear_regression([log(1 / 4), log(1 / 16), log(2)], [100, 100, split])
    assert trend.slope == pytest.approx(line.slope)
    seen = [replace(row, trained_on=row.corpus == "a") for row in result.rows]
    chart = charts(*result.profiles, rows=seen)["score-by-pd"]
    assert chart.series[0].trend is None
    assert "lemma 100.0†" in chart.description


def test_score_against_pd_names_a_system_that_was_scored_on_other_mentions():
    result = corefer.evaluate(corpus_of("cat cat"), resolver="lemma")
    usual = result.rows[0]
    own = replace(usual, resolver="own", mentions="predicted", kind="event")
    chart = charts(*result.profiles, rows=[own, usual])["score-by-pd"]
    assert [each.name for each in chart.series] == ["own (predicted events)", "lemma"]
    assert "gold mentions" in chart.note
    assert "predicted events" in charts(*result.profiles, rows=[own])["score-by-pd"].note


def test_the_same_bytes_in_another_process_with_other_settings(squares, tmp_path):
    (tmp_path / "matplotlibrc").write_text("font.size: 30\ntext.usetex: True\nsavefig.bbox: tight")
    code = """if True:
        import pathlib, pickle, sys, matplotlib
        from corefer.report.figures import write_figures
        chart = pickle.load(sys.stdin.buffer)
        write_figures([chart], pathlib.Path("there"), ["png", "pdf", "svg"])
        assert matplotlib.rcParams["font.size"] == 30 and "matplotlib.pyplot" not in sys.modules
    """
    environment = os.environ | {"PYTHONHASHSEED": "7", "SOURCE_DATE_EPOCH": "86400"}
    chart = charts(squares)["pd-by-size"]
    command = [sys.executable, "-c", code]
    subprocess.run(command, input=pickle.dumps(chart), cwd=tmp_path, env=environment, check=True)
    svg, pdf, png = write_figures([chart], tmp_path / "here", ["svg", "pdf", "png"])
    for path, opening in ((svg, b"<?xml"), (pdf, b"%PDF"), (png, b"\x89PNG")):
        assert path.read_bytes().startswith(opening)
        assert path.read_bytes() == (tmp_path / "there" / path.name).read_bytes()
    assert b"/Type3" not in pdf.read_bytes()
    assert matplotlib.rcParams["svg.hashsalt"] is None


@pytest.mark.parametrize("more", [0, 1])
def test_names_stay_text(squares, tmp_path, more):
    made = charts(*(replace(squares, name=name) for name in HOSTILE + ["plain"] * more))
    chart = made["diversity-ambiguity" if more else "pd-by-size"]
    svg, _ = write_figures([chart], tmp_path, ["svg", "pdf"])
    for text in [svg.read_text()] + [inline_svg(made["chain-sizes"]) for _ in range(more)]:
        assert set(SHOWN) <= set(texts_in(text))
        assert not re.search("<img|</script|\x1b", text)


def test_a_letter_that_the_font_lacks_gets_one_warning(squares, tmp_path):
    chart = charts(replace(squares, name="新闻"))["chain-sizes"]
    with pytest.warns(CoreferWarning, match="the font lacks") as caught:
        write_figures([chart], tmp_path, "pdf")
    assert len(caught) == 1
    assert "新闻" in texts_in(inline_svg(chart))


def test_inline_svg_is_described_and_takes_the_colour_of_its_page(squares):
    ids = []
    for chart in charts_of([squares])[:2]:
        svg = inline_svg(chart)
        root = fromstring(svg)
        assert [child.text for child in root[:2]] == [chart.title, chart.description]
        assert (root.get("role"), root.get("width")) == ("img", None)
        assert set(re.findall(r"#[0-9a-f]{6}\b", svg)) <= set(COLOURS)
        assert all("fill:currentColor" in g.get("style") for g in root.findall(".//{*}text/.."))
        assert "<style" not in svg
        assert len(svg) < 12_000
        own = re.findall(r' id="(.*?)"', svg)
        assert set(re.findall(r'(?:href="|url\()#([\w-]+)', svg)) <= set(own)
        ids += own
    assert len(ids) == len(set(ids))


def test_colours_stand_out_in_light_and_dark_and_are_never_the_only_cue():
    """By WCAG's contrast ratio, of which graphics need 3."""

    def light(colour):
        parts = (int(colour[n : n + 2], 16) / 255 for n in (1, 3, 5))
        linear = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return 0.05 + sum(w * p for w, p in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    assert all(3 * light("#1c1c1c") <= light(c) <= light("#ffffff") / 3 for c in COLOURS)
    assert len({look_of(number).marker for number in range(12)}) == 12


def test_ten_corpora_get_a_panel_each_and_names_that_do_not_overlap(squares):
    made = charts(*(replace(squares, name=f"corpus {number}") for number in range(10)))
    with drawn(made["pd-by-size"], most_columns=3, grain=200) as figure:
        assert [axes.get_title("left") for axes in figure.axes] == [
            f"corpus {number}" for number in range(10)
        ]
        assert len({(axes.get_xlim(), axes.get_ylim()) for axes in figure.axes}) == 1
    with drawn(made["diversity-ambiguity"], most_columns=3, grain=200) as figure:
        boxes = [text.get_window_extent() for text in figure.axes[0].texts]
    assert len(boxes) == 10
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_a_tiny_corpus_has_every_figure_and_an_empty_one_has_none(tmp_path):
    result = corefer.evaluate(corpus_of("he he"), resolver="lemma")
    assert len(write_figures(charts_of(result.profiles, result.rows), tmp_path)) == 6
    empty = corefer.profile(replace(corpus_of("cat"), chains=()))
    with pytest.warns(CoreferWarning, match="no corpus has chains"):
        assert write_figures(charts_of([empty]), tmp_path / "none") == []


@pytest.mark.parametrize(
    ("folder", "formats", "message"),
    [
        ("file", "svg", "it is a file"),
        ("no/where", "svg", "its folder doesn't exist"),
        ("input/figures", "svg", "part of the input"),
        ("new", "jpg", "'jpg' is not a choice"),
        ("new", [], "none is named"),
    ],
)
def test_a_bad_folder_or_format_is_refused(tmp_path, save, folder, formats, message):
    save("file", "")
    with pytest.raises(UsageError, match=message):
        check_figures(tmp_path / folder, formats, [save("input/a", "").parent])
