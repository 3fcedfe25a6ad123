"""The flags of the commands that run a trained model."""

from typing import Annotated

from typer import Option

from corefer.resolvers import Scheme

SchemeFlag = Annotated[
    Scheme | None,
    Option(
        help="For articles: every referring phrase (full, the default for raw text), identity"
        " with minimal spans (strict), or concepts (loose)."
    ),
]
EncoderFlag = Annotated[
    str | None,
    Option(metavar="FOLDER", help="For a model folder of format 1: a copy of its encoder."),
]
