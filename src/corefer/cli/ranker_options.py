"""The flags that `train` and `ablate` share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from corefer.cli.output import note
from corefer.metrics import Singletons


def ranker_option(*names: str, help: str, metavar: str | None = None) -> Any:
    return Option(
        *names, help=help, metavar=metavar, rich_help_panel="The network and its training"
    )


def show_progress(line: str) -> None:
    note(line, "progress")


_option = ranker_option

Dev = Annotated[
    list[str] | None,
    _option(metavar="CORPUS", help="For early stopping. By default the dev split, or else 15%."),
]
WordVectors = Annotated[
    Path | None, _option(metavar="FILE", help="For c2f: a GloVe file, in place of --encoder.")
]
FREEZE = _option(
    "--freeze-encoder/--no-freeze-encoder",
    help="Leave the encoder as it is, and cache its output. This is many times faster.",
)
Speaker = Annotated[
    bool | None, _option(help="Tell whether two spans have one author. On by default.")
]
SingletonsOut = Annotated[
    Singletons | None, _option(help="Whether the model gives one-mention chains. By default keep.")
]
Epochs = Annotated[
    int | None,
    _option(metavar="N", help="At most so many. By default 20, or 4 from the shipped model."),
]
Patience = Annotated[
    int | None, _option(metavar="N", help="Stop after so many epochs with no gain.")
]
LearningRate = Annotated[float | None, _option(help="The peak rate of all but the encoder.")]
EncoderRate = Annotated[float | None, _option(help="The encoder's peak rate.")]
Hidden = Annotated[int | None, _option(metavar="N", help="The width of the heads. By default 128.")]
MaxSpan = Annotated[
    int | None, _option(metavar="N", help="The most tokens in a mention. By default 20.")
]
Segment = Annotated[
    int | None, _option(metavar="N", help="Word pieces that are read at once. By default 256.")
]
Device = Annotated[
    str | None, _option(metavar="NAME", help="Such as cpu or cuda:1. By default a GPU, if any.")
]
