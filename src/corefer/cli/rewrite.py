"""`corefer rewrite`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from corefer import api
from corefer.cli import options as flags
from corefer.cli.output import show_json, working
from corefer.cli.root import app
from corefer.cli.standard_input import with_standard_input
from corefer.exceptions import InputError, spelled_out
from corefer.text.decoding import decode_text


@app.command()
def rewrite(
    files: Annotated[list[str], Argument(metavar="FILE", help="Plain text. - is standard input.")],
    resolver: Annotated[
        str, Option(metavar="NAME", help="default, or a model folder.")
    ] = "default",
    json: flags.JsonFlag = False,
) -> None:
    """Print each text with names in place of its third-person pronouns.

    A pronoun with no confident antecedent stays, and so does every other character.
    """
    with working("Rewriting"), with_standard_input(files) as names:
        texts = api.rewrite([_text_of(Path(name)) for name in names], resolver=resolver)
    if json:
        show_json({"texts": texts})
        return
    for number, text in enumerate(texts, 1):
        if not text.endswith("\n") and (number < len(texts) or sys.stdout.isatty()):
            text += "\n"
        shown = (
            "\n".join(map(spelled_out, text.splitlines())) + "\n" if sys.stdout.isatty() else text
        )
        sys.stdout.buffer.write(shown.encode(errors="replace"))
    sys.stdout.flush()


def _text_of(path: Path) -> str:
    """With its own line ends."""
    try:
        text = decode_text(path.read_bytes())
    except OSError as error:
        cause = f"it can't be read ({error.strerror})"
        raise InputError(str(path), cause, "Name a file of plain text") from None
    if "\0" in text:
        raise InputError(str(path), "it isn't plain text", "Save it as a text file first")
    return text
