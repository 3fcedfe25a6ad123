"""`corefer train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from corefer import api
from corefer.cli import options as flags
from corefer.cli import ranker_options as ranker
from corefer.cli.data import DataDirFlag
from corefer.cli.output import note, show_json, working
from corefer.cli.ranker_options import ranker_option
from corefer.cli.root import app
from corefer.model.settings import Method
from corefer.training.shipped import Rebuilt


@app.command()
def train(
    output: Annotated[Path, Option("--output", "-o", help="A new folder for the model.")],
    corpora: Annotated[list[str] | None, Argument(metavar="CORPUS", help=flags.INPUT)] = None,
    method: Annotated[
        Method, Option(help="The shipped network, fine-tuned, or a ranker of the CEREC paper.")
    ] = "default",
    rebuild: Annotated[
        Rebuilt | None, Option(help="Train this scheme's model again, from the public corpora.")
    ] = None,
    encoder: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="A Hugging Face encoder to start from, by hub name or folder. c2f and spanbert"
            " use SpanBERT/spanbert-base-cased unless told.",
        ),
    ] = None,
    seed: Annotated[int, Option(help="The same seed gives the same model.")] = 0,
    dev: ranker.Dev = None,
    word_vectors: ranker.WordVectors = None,
    freeze_encoder: Annotated[bool | None, ranker.FREEZE] = None,
    speaker: ranker.Speaker = None,
    mi: Annotated[
        bool | None, ranker_option(help="Embed the message's index. Off by default.")
    ] = None,
    si: Annotated[
        bool | None, ranker_option(help="Embed header, body or footer. On by default.")
    ] = None,
    rev: Annotated[
        bool | None, ranker_option(help="Read the oldest message first. Off by default.")
    ] = None,
    singletons: ranker.SingletonsOut = None,
    epochs: ranker.Epochs = None,
    patience: ranker.Patience = None,
    learning_rate: ranker.LearningRate = None,
    encoder_rate: ranker.EncoderRate = None,
    hidden: ranker.Hidden = None,
    max_span: ranker.MaxSpan = None,
    segment: ranker.Segment = None,
    device: ranker.Device = None,
    run_dir: Annotated[
        Path | None, ranker_option(metavar="DIR", help="For checkpoints. By default OUTPUT.run.")
    ] = None,
    split: flags.SplitFlag = None,
    format: flags.FormatFlag = None,
    data_dir: DataDirFlag = None,
    json: flags.JsonFlag = False,
) -> None:
    """Fit a model to annotated corpora.

    This needs the extra `train`. Documents of a test split are never trained on. To resume an
    interrupted run, run the same command again.
    """
    with working("Training", warns_at_once=True):
        folder = api.train(
            corpora or None,
            output=output,
            method=method,
            rebuild=rebuild,
            encoder=encoder,
            seed=seed,
            dev=dev or None,
            word_vectors=word_vectors,
            freeze_encoder=freeze_encoder,
            speaker=speaker,
            mi=mi,
            si=si,
            rev=rev,
            singletons=singletons,
            epochs=epochs,
            patience=patience,
            learning_rate=learning_rate,
            encoder_rate=encoder_rate,
            hidden=hidden,
            max_span=max_span,
            segment=segment,
            device=device,
            run_dir=run_dir,
            progress=ranker.show_progress,
            split=split,
            format=format,
        )
    if json:
        show_json({"model": str(folder)})
    note(f"the model is ready; use it with --resolver {folder}")
