"""The tables of `corefer ablate`."""

from statistics import fmean

from corefer.exceptions import counted
from corefer.report.tables import Cell, Figure, Table, TableStyle
from corefer.training.ablations import FEATURES, Ablation, Combination

_METRICS = {"mentions": "mentions", "muc": "MUC", "bcub": "B³", "ceafe": "CEAF-e", "lea": "LEA"}
_PAPER = {"mi": "no help", "si": "helps", "rev": "hurts"}


def ablation_tables(ablation: Ablation, style: TableStyle) -> list[Table]:
    if style == "csv":
        return [Table.from_records(ablation.records())]
    train, dev, test = ablation.threads
    state = "frozen" if ablation.frozen else "fine-tuned"
    scores = Table(
        [*map(str.upper, FEATURES), *_METRICS.values(), "CoNLL", "sd", "lowest", "highest"],
        list(map(_row, ablation.rows)),
        labels=3,
        title=f"{ablation.method} on {ablation.encoder} ({state})",
        notes=[
            f"Mean F1 over {counted(len(ablation.seeds), 'seed')}, and the spread of CoNLL F1."
            f" Threads: {train:,} train, {dev:,} dev, {test:,} scored.",
            ablation.signature,
        ],
    )
    effects = Table(
        ["feature", "here", "in the paper", "difference", "from", "to"],
        [
            [
                *(effect.feature.upper(), effect.verdict, _PAPER[effect.feature]),
                *map(Figure.percent, (effect.difference, effect.low, effect.high)),
            ]
            for effect in ablation.effects
        ],
        labels=3,
        title="Effect on CoNLL F1",
        notes=[
            "The four rows with a feature less the four without, and a 95% interval from seeds."
        ],
    )
    return [scores, effects]


def _row(row: Combination) -> list[Cell]:
    means = (fmean(getattr(scores, name).f1 for scores in row.scores) for name in _METRICS)
    spread = row.mean, row.deviation, min(row.conll_f1s), max(row.conll_f1s)
    return [
        *("yes" if feature in row.features else "no" for feature in FEATURES),
        *map(Figure.percent, (*means, *spread)),
    ]
