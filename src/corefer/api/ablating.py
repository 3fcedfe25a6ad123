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

    These are CEREC's features: a token's message index, its section, and messages in time order.

    Args:
        corpora: Annotated email threads to train on.
        test: The threads to score. By default the test split, or else 30% of the threads.
        dev: The threads for early stopping. By default the dev split, or else 15%.
        method: The span ranker: `c2f` or `spanbert`.
        encoder: A hub name or folder. By default SpanBERT/spanbert-base-cased.
        seeds: How many times each combination is trained.
        seed: The first seed.
        shared_spans: How to count a span that is in several chains.
        word_vectors: For `c2f`, a GloVe file in place of `encoder`.
        freeze_encoder: Leave the encoder's weights as they are, and cache its output.
        speaker: Tell the ranker whether two spans have one author. On by default.
        singletons: Whether the ranker gives one-mention chains. By default `keep`.
        epochs: The most passes over the training threads.
        patience: Stop after so many epochs with no gain.
        learning_rate: The peak rate of all but the encoder.
        encoder_rate: The encoder's peak rate, where it isn't frozen.
        hidden: The width of the scoring layers. By default 128.
        max_span: The most tokens in a mention. By default 20.
        segment: How many word pieces `spanbert` reads at once. By default 256.
        device: Such as `cpu` or `cuda:1`. By default a GPU, if any.
        workers: Train so many at once, each on one core. By default one at a time, on all cores.
        run_dir: Where finished runs are kept, so that the same call resumes.
        progress: A function, such as `print`, that is given lines of progress.
        format: The format of the input, where detection fails.
        data_dir: Where the catalogue's corpora are looked for before they are downloaded.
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
            train, held, scored = (read_each(sources, format) for sources in (corpora, dev, test))
        train = without_superseded(train)
        if domain_of(train, [*held, *scored]) != "mail":
            raise InputError(
                train[0].name,
                "it isn't mail, which MI, SI and REV describe",
                "Name email threads",
            )
        from corefer.training.ablating import run_ablation

        mapper = None if workers is None else partial(_train_in_parallel, run)
        try:
            return run_ablation(
                train, held, scored, job, range(seed, seed + seeds), shared_spans, mapper
            )
        except KeyboardInterrupt as stop:
            if run_dir:
                stop.add_note(f"the same command goes on from what {run_dir} has kept.")
            raise


def _train_in_parallel(
    run: Run, function: Callable[[Any], bytes], loads: Sequence[Any]
) -> Iterator[bytes]:
    items = (Item(str(number).encode(), load, 1) for number, load in enumerate(loads))
    return run.map("Training", function, items, unit="runs", total=len(loads), shard_weight=1)
