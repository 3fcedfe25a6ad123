"""`corefer data`, and the flag that tells any command where local copies are."""

from typing import Annotated

from typer import Argument, Context, Exit, Option, Typer

from corefer.api.data import fetch_data, list_data
from corefer.cli import options as flags
from corefer.cli.output import note, show, show_json, working
from corefer.cli.root import app
from corefer.datasets import Dataset, DownloadError, entry_of, using_data_dir
from corefer.report.catalogue import show_datasets


def _use(context: Context, folder: str | None) -> str | None:
    context.find_root().with_resource(using_data_dir(folder))
    return folder


DataDirFlag = Annotated[
    str | None,
    Option(
        "--data-dir",
        metavar="FOLDER",
        callback=_use,
        help="The folder with your copies of public corpora. Or set COREFER_DATA_DIR.",
    ),
]
"""Holds for the whole command, which needn't pass the value on."""

_commands = Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(_commands, name="data", help="List and download public corpora.")


@_commands.command("list")
def list_(data_dir: DataDirFlag = None, json: flags.JsonFlag = False) -> None:
    """Show each corpus with its licence and citation, and whether it is on this machine."""
    with working("Looking"):
        datasets = list_data()
    _show(datasets, json)


@_commands.command()
def fetch(
    names: Annotated[list[str], Argument(metavar="NAME", help="As in `corefer data list`.")],
    data_dir: DataDirFlag = None,
    json: flags.JsonFlag = False,
) -> None:
    """Download corpora into the cache and check their hashes. A local copy needs no download."""
    with working("Looking"):
        known = dict.fromkeys(entry_of(name).name for name in names)
    fetched = []
    for name in known:
        with working(f"Fetching {name}"):
            try:
                fetched.append(fetch_data(name))
            except DownloadError as error:
                note(str(error), "error", "bold red")
    if fetched:
        _show(fetched, json)
    if len(fetched) < len(known):
        raise Exit(1)


def _show(datasets: list[Dataset], json: bool) -> None:
    if json:
        show_json({"corpora": [dataset.to_dict() for dataset in datasets]})
    else:
        show(show_datasets(datasets))
