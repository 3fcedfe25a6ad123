"""`corefer ablate`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from corefer import api
from corefer.cli import options as flags
from corefer.cli import ranker_options as ranker
from corefer.cli.data import DataDirFlag
from corefer.cli.output import show, show_json, working
from corefer.cli.root import app
from corefer.cli.tables import TableFlag, check_one_output
from corefer.model.settings import RankerMethod
from corefer.report.ablations import ablation_tables
from corefer.report.writing import show_tables


@app.command()
def ablate(
    corpora: Annotated[list[str], Argument(metavar="CORPUS", help=flags.INPUT)],
    test: Annotated[
        list[str] | None,
        Option(metavar="CORPUS", help="What is scored. By default the test split, or else 30%."),
    ] = None,
    method: Annotated[RankerMethod, Option(help="The span ranker.")] = "spanbert",
    encoder: Annotated[
        str | None,
        Option(metavar="NAME", help="A hub name or folder; SpanBERT/spanbert-base-cased if none."),
    ] = None,
    seeds: Annotated[int, Option(metavar="N", help="Runs for each combination.")] = 3,
    seed: Annotated[int, Option(help="The first seed.")] = 0,
    shared_spans: flags.SharedSpansFlag = "first",
    run_dir: Annotated[
        Path | None, Option(metavar="DIR", help="Keep finished runs there, for resuming.")
    ] = None,
    workers: Annotated[
        int | None,
        Option(metavar="N", help="Train so many at once, each on one core. By default one on all."),
    ] = None,
    dev: ranker.Dev = None,
    word_vectors: ranker.WordVectors = None,
    freeze_encoder: Annotated[bool, ranker.FREEZE] = True,
    speaker: ranker.Speaker = None,
    singletons: ranker.SingletonsOut = None,
    epochs: ranker.Epochs = None,
    patience: ranker.Patience = None,
    learning_rate: ranker.LearningRate = None,
    encoder_rate: ranker.EncoderRate = None,
    hidden: ranker.Hidden = None,
    max_span: ranker.MaxSpan = None,
    segment: ranker.Segment = None,
    device: ranker.Device = None,
    format: flags.FormatFlag = None,
    data_dir: DataDirFlag = None,
    table: TableFlag = "text",
    json: flags.JsonFlag = False,
) -> None:
    """Show what message index (MI), section (SI) and time order (REV) do for a ranker on mail.

    It trains all eight combinations with each seed. This needs the extra `train`.
    """
    with working("Training", warns_at_once=True):
        check_one_output(table, json)
        result = api.ablate(
            corpora,
            test=test or None,
            dev=dev or None,
            method=method,
            encoder=encoder,
            seeds=seeds,
            seed=seed,
            shared_spans=shared_spans,
            word_vectors=word_vectors,
            freeze_encoder=freeze_encoder,
            speaker=speaker,
            singletons=singletons,
            epochs=epochs,
            patience=patience,
            learning_rate=learning_rate,
            encoder_rate=encoder_rate,
            hidden=hidden,
            max_span=max_span,
            segment=segment,
            device=device,
            workers=workers,
            run_dir=run_dir,
            progress=ranker.show_progress,
            format=format,
        )
    if json:
        show_json(result.to_dict())
    else:
        show(show_tables(ablation_tables(result, table), table))
