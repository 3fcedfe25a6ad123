"""`corefer-scorer`, a stand-in for `scorer.pl` of CoNLL-2012."""

import gc
import sys
from typing import Annotated, Literal

from typer import Argument, Typer

from corefer.api.reference import count_as_reference
from corefer.cli.options import AllowMissingFlag
from corefer.cli.output import working
from corefer.report.reference import reference_lines

Metric = Literal["muc", "bcub", "ceafm", "ceafe", "blanc", "all"]

app = Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.command(no_args_is_help=True, context_settings={"help_option_names": ["-h", "--help"]})
def scorer(
    metric: Annotated[
        Metric,
        Argument(metavar="METRIC", case_sensitive=False),
    ],
    key: Annotated[str, Argument(metavar="KEY", help="The gold chains.")],
    response: Annotated[str, Argument(metavar="RESPONSE", help="The chains to score.")],
    name: Annotated[
        str | None,
        Argument(metavar="NAME", help="The one document to score, or `none` for only the totals."),
    ] = None,
    allow_missing: AllowMissingFlag = False,
) -> None:
    """Score as the CoNLL-2012 reference scorer 8.01 does, and print totals in its layout.

    `corefer score` has more metrics and settings, and JSON.
    """
    with working("Scoring"):
        only = None if name == "none" else name
        names, counts = count_as_reference(key, response, name=only, allow_missing=allow_missing)
    text = "\n".join(reference_lines(metric, counts, () if name == "none" else names))
    # Not through Rich, which would turn the tabs into spaces.
    print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))


def main() -> None:
    gc.set_threshold(200_000)  # as for `corefer`
    app(prog_name="corefer-scorer")
