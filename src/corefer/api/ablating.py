"""`corefer.ablate`."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from corefer.api.reading import Inputs
from corefer.api.training import read_each
from corefer.datasets import Folder, using_data_dir
from corefer.exceptions import InputError, UsageError, check_choice
from corefer.formats import Format
from corefer.metrics import SharedSpans, Singletons
from corefer.model.settings import RankerMethod
from corefer.runner import Item, Run, open_run
from corefer.training.ablations import Ablation
from corefer.training.options import check_seed, job_of
from corefer.training.superseded import without_superseded
from corefer.training.texts import domain_of

_Path = str | os.PathLike[str]
_MOST_SEEDS = 1000


def ablate(
    corpora: Inputs,
    *,
    test: Inputs | None = None,
    dev: Inputs | None = None,
    method: RankerMethod = "spanbert",
    encoder: _Path | None = None,
    seeds: int = 3,
    seed: int = 0,
    shared_spans: SharedSpans = "first",
    word_vectors: _Path | None = None,
    freeze_encoder: bool = True,
    speaker: bool | None = None,
    singletons: Singletons | None = None,
    epochs: int | None = None,
    patience: int | None = None,
    learning_rate: float | None = None,
    encoder_rate: float | None = None,
    hidden: int | None = None,
    max_span: int | None = None,
    segment: int | None = None,
    device: str | None = None,
    workers: int | None = None,
    run_dir: _Path | None = None,
    progress: Callable[[str], None] | None = None,
    format: Format | None = None,
    data_dir: Folder | None = None,
) -> Ablation:
    """Train a ranker on mail with each combination of MI, SI and REV, and score them all.

    Each is trained `seeds` times, from `seed` on. Without `test`, the corpora's test split is
    scored, or else 30% of their threads. With `run_dir`, the same call resumes. `workers` trains
    so many at once, each on one core. The other options are those of `train`.
    """
    options = {
        "word_vectors": word_vectors, "freeze_encoder": freeze_encoder, "speaker": speaker,
        "singletons": singletons, "epochs": epochs, "patience": patience,
        "learning_rate": learning_rate, "encoder_rate": encoder_rate, "hidden": hidden,
        "max_span": max_span, "segment": segment, "device": device, "run_dir": run_dir,
    }  # fmt: skip
    check_choice("method", method, RankerMethod)
    check_choice("shared_spans", shared_spans, SharedSpans)
    check_seed(seed)
    if not (isinstance(seeds, int) and 1 <= seeds <= _MOST_SEEDS):
        raise UsageError("--seeds", f"{seeds!r} is out of range", "Give a count from 1 to 1,000")
    with open_run(None, workers=workers) as run:
        folder = Path(run_dir or run.path / "ablation")
        job = job_of(method, encoder, seed, options, folder, progress)
        with using_data_dir(data_dir):
            own, held, scored = (read_each(sources, format) for sources in (corpora, dev, test))
        own = without_superseded(own)
        if domain_of(own, [*held, *scored]) != "mail":
            raise InputError(
                own[0].name, "it isn't mail, which MI, SI and REV describe", "Name email threads"
            )
        from corefer.training.ablating import run_ablation

        each = None if workers is None else partial(_each, run)
        try:
            return run_ablation(
                own, held, scored, job, range(seed, seed + seeds), shared_spans, each
            )
        except KeyboardInterrupt as stop:
            if run_dir:
                stop.add_note(f"the same command goes on from what {run_dir} has kept.")
            raise


def _each(run: Run, function: Callable[[Any], bytes], loads: Sequence[Any]) -> Iterator[bytes]:
    items = (Item(str(number).encode(), load, 1) for number, load in enumerate(loads))
    return run.map("Training", function, items, unit="runs", total=len(loads), shard_weight=1)
