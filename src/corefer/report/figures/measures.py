"""From profiles and scores to charts, each with a description in words."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import inf
from textwrap import fill
from typing import TYPE_CHECKING

from corefer.analysis import Profile
from corefer.corpus import KIND_PLURALS, LEVELS
from corefer.exceptions import counted
from corefer.report.figures.charts import Axis, Chart, Point, Series, fit_trend

if TYPE_CHECKING:
    from corefer.evaluation import Row

_AXES = {
    "mentions": Axis("chain size (mentions)", is_log=True),
    "unique_lemmas": Axis("unique head lemmas", is_log=True),
    "phrasing_diversity": Axis("phrasing diversity (PD)", is_log=True),
}
TITLES = {
    "lemmas-by-size": "Unique lemmas against chain size",
    "pd-by-size": "Phrasing diversity against chain size",
    "pd-by-lemmas": "Phrasing diversity against unique lemmas",
    "chain-sizes": "Distribution of chain sizes",
    "diversity-ambiguity": "Corpora by diversity and ambiguity",
    "score-by-pd": "Score against phrasing diversity",
}
_CLOUDS = (
    ("lemmas-by-size", "mentions", "unique_lemmas"),
    ("pd-by-size", "mentions", "phrasing_diversity"),
    ("pd-by-lemmas", "unique_lemmas", "phrasing_diversity"),
)
_CLOUD_NOTE = "lines: trends without singletons; larger marks: 10+ and 100+ chains"
_FEWEST_CLASSES = 4
_NOTE_LETTERS = 66  # in a line


def charts_of(profiles: Sequence[Profile], rows: Sequence["Row"] = ()) -> list[Chart]:
    """Corpora without chains are left out. Score against PD needs an evaluation's rows."""
    profiles = [profile for profile in profiles if profile.shapes]
    if not profiles:
        return []
    charts = [*(_cloud(profiles, *cloud) for cloud in _CLOUDS), _sizes(profiles), _map(profiles)]
    rows = _one_setting(rows, {profile.name for profile in profiles})
    return [*charts, _scores(profiles, rows)] if rows else charts


def _cloud(profiles: Sequence[Profile], name: str, x: str, y: str) -> Chart:
    series, findings, notes = [], [], [_CLOUD_NOTE]
    for profile in profiles:
        counts: Counter[tuple[float, float, bool]] = Counter()
        for shape in profile.shapes:
            counts[getattr(shape, x), getattr(shape, y), shape.mentions == 1] += shape.chains
        points = tuple(Point(a, b, n, is_alone) for (a, b, is_alone), n in counts.items() if b > 0)
        trend = fit_trend(points, _AXES[x], _AXES[y])
        series.append(Series(profile.name, points, trend))
        finding = f"slope {trend.slope:z.2f}" if trend else "too few different chains for a trend"
        if hidden := profile.chains - sum(point.weight for point in points):
            finding += f", without {counted(hidden, 'chain')} whose PD is 0"
            notes[1:] = ["chains with a PD of 0 are left out"]
        findings.append(f"{profile.name}: {finding}.")
    return Chart(
        name=name,
        title=TITLES[name],
        description="A mark is one or more chains, on logarithmic axes. The lines are trends"
        f" through the chains of two or more mentions. {' '.join(findings)}",
        style="cloud",
        x=_AXES[x],
        y=_AXES[y],
        series=tuple(series),
        note="\n".join(notes),
    )


def _sizes(profiles: Sequence[Profile]) -> Chart:
    """The classes double in width: 1, 2, 3 to 4, 5 to 8 and so on."""
    largest = max(shape.mentions for profile in profiles for shape in profile.shapes)
    classes = range(max((largest - 1).bit_length() + 1, _FEWEST_CLASSES))
    names = tuple(f"{2 ** (n - 1) + 1}–{2**n}" if n > 1 else str(n + 1) for n in classes)
    series, findings = [], []
    for profile in profiles:
        counts: Counter[int] = Counter()
        for shape in profile.shapes:
            counts[(shape.mentions - 1).bit_length()] += shape.chains
        points = (Point(n, 100 * counts[n] / profile.chains) for n in range(max(counts) + 1))
        series.append(Series(profile.name, tuple(points)))
        findings.append(
            f"{profile.name}: {profile.singletons / profile.chains:.0%} singletons among"
            f" {counted(profile.chains, 'chain')}, and the largest has"
            f" {counted(max(profile.shapes).mentions, 'mention')}."
        )
    return Chart(
        name="chain-sizes",
        title=TITLES["chain-sizes"],
        description=f"The share of a corpus's chains in each class of size. {' '.join(findings)}",
        style="lines",
        x=Axis("chain size (mentions)", ticks=names),
        y=Axis("share of chains (%)", bounds=(0, 100)),
        series=tuple(series),
    )


def _diversities(profiles: Sequence[Profile]) -> tuple[dict[str, float], Axis]:
    """Each corpus's PD. The axis is logarithmic unless one of them is 0."""
    values = {p.name: p.with_singletons.phrasing_diversity or 0.0 for p in profiles}
    return values, Axis("phrasing diversity (PD) of the corpus", is_log=all(values.values()))


def _map(profiles: Sequence[Profile]) -> Chart:
    diversity, axis = _diversities(profiles)
    places = {
        p.name: Point(diversity[p.name], p.with_singletons.lexical_ambiguity or 1.0)
        for p in profiles
    }
    findings = (f"{name}: PD {at.x:.2f}, ambiguity {at.y:.2f}." for name, at in places.items())
    return Chart(
        name="diversity-ambiguity",
        title=TITLES["diversity-ambiguity"],
        description="Further right, a chain is worded in more ways. Higher up, a lemma stands for"
        f" more chains. Singletons are included. {' '.join(findings)}",
        style="map",
        x=axis,
        y=Axis("lexical ambiguity (chains per lemma)", bounds=(1, inf)),
        series=(Series("", tuple(places.values())),),
        labels=tuple(places.items()),
    )


def _one_setting(rows: Sequence["Row"], corpora: set[str]) -> list["Row"]:
    """One row for each corpus and resolver. Subtopics come first, as the paper compares those."""
    groups = defaultdict(list)
    for row in rows:
        if row.corpus in corpora:
            groups[row.corpus, row.resolver].append(row)

    def rank(row: "Row") -> tuple[int, ...]:
        unusual = row.kind != "all", row.singletons != "keep", row.aggregate != "micro"
        return *unusual, row.level != "subtopic", -LEVELS.index(row.level)

    return [min(group, key=rank) for group in groups.values()]


def _qualified(row: "Row", usual: "Row") -> str:
    """A system's name, with its mentions and kind where these differ from the `usual` row's."""
    qualifiers: list[str] = [row.mentions] * (row.mentions != usual.mentions)
    qualifiers += [KIND_PLURALS[row.kind]] * (row.kind != usual.kind)
    return f"{row.resolver} ({' '.join(qualifiers)})" if qualifiers else row.resolver


def _scores(profiles: Sequence[Profile], rows: Sequence["Row"]) -> Chart:
    diversity, x = _diversities(profiles)
    y = Axis("CoNLL F1", bounds=(0, 100))
    points, findings = defaultdict(list), defaultdict(list)
    highest: dict[str, Point] = {}
    first = min(rows, key=lambda row: row.kind != "all")
    for row in rows:
        point = Point(diversity[row.corpus], 100 * row.scores.conll_f1, set_apart=row.trained_on)
        points[name := _qualified(row, first)].append(point)
        highest[row.corpus] = max(point, highest.get(row.corpus, point))
        findings[row.corpus].append(f"{name} {point.y:.1f}{'†' if row.trained_on else ''}")
    levels = {row.corpus: row.level for row in rows}
    note = (
        f"{' or '.join(dict.fromkeys(levels.values()))} level,"
        f" {first.mentions} {KIND_PLURALS[first.kind]},"
        f" singletons {'kept' if first.singletons == 'keep' else 'dropped'}, {first.aggregate}"
    )
    sentences = [
        f"{name} (PD {diversity[name]:.2f}, {levels[name]} level): {', '.join(scores)}."
        for name, scores in findings.items()
    ]
    description = f"Each resolver's CoNLL F1 on each corpus: {note}. {' '.join(sentences)}"
    note = fill(note, _NOTE_LETTERS)
    if any(row.trained_on for row in rows):
        description += " † and a hollow mark: trained on part of that corpus, and in no trend."
        note += "\nhollow: trained on part of that corpus"
    return Chart(
        name="score-by-pd",
        title=TITLES["score-by-pd"],
        description=description,
        style="map",
        x=x,
        y=y,
        series=tuple(
            Series(n, tuple(scored), fit_trend(scored, x, y)) for n, scored in points.items()
        ),
        labels=tuple(highest.items()),
        note=note,
    )
