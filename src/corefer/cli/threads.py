"""`corefer threads`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from corefer import api
from corefer.api.mailboxes import ThreadFormat, dropped_path
from corefer.cli import options as flags
from corefer.cli.data import DataDirFlag
from corefer.cli.output import note, show, show_json, working
from corefer.cli.root import app
from corefer.cli.run_options import ClusterFlag, RunDirFlag, WorkersFlag
from corefer.mail.threads import Preset, tally_of
from corefer.report.threads import reuse_notes, show_threads

_MAILBOX = "An mbox, Maildir, .pst or table, .eml, .msg or text files, or a folder or zip of these."


@app.command()
def threads(
    mailboxes: Annotated[list[str], Argument(metavar="MAILBOX", help=_MAILBOX)],
    output: Annotated[Path | None, Option("--output", "-o", help="Write the threads here.")] = None,
    format_out: Annotated[
        ThreadFormat | None, Option(help="By default cerec for a .conll file, else corefer.")
    ] = None,
    dropped: Annotated[
        Path | None, Option(help="List the dropped threads here, not next to the output.")
    ] = None,
    preset: Annotated[
        Preset | None, Option(help="CEREC's folders, four-message minimum and every filter.")
    ] = None,
    skip_folder: Annotated[
        list[str] | None, Option(metavar="NAME", help="Leave out a folder. Repeat for several.")
    ] = None,
    min_messages: Annotated[
        int | None, Option(min=1, help="Drop shorter threads. Quoted messages count.")
    ] = None,
    drop_duplicates: Annotated[
        bool | None, Option("--drop-duplicates/--keep-duplicates", help="Copies of an email.")
    ] = None,
    drop_no_content: Annotated[
        bool | None,
        Option("--drop-no-content/--keep-no-content", help="Most messages have no body."),
    ] = None,
    drop_invalid_attachments: Annotated[
        bool | None,
        Option(
            "--drop-invalid-attachments/--keep-invalid-attachments",
            help="Encoded data stands in the text.",
        ),
    ] = None,
    drop_non_english: Annotated[
        bool | None,
        Option("--drop-non-english/--keep-non-english", help="A message is in another language."),
    ] = None,
    exclude: Annotated[
        list[str] | None,
        Option(metavar="CORPUS", help="Drop threads that share a message with it. Repeatable."),
    ] = None,
    chronological: Annotated[
        bool, Option("--chronological", help="Put a thread's oldest message first (CEREC's REV).")
    ] = False,
    attachments: flags.AttachmentsFlag = False,
    data_dir: DataDirFlag = None,
    workers: WorkersFlag = None,
    cluster: ClusterFlag = None,
    run_dir: RunDirFlag = None,
    json: flags.JsonFlag = False,
) -> None:
    """Turn mailboxes into threads in which each message appears once.

    Only duplicates are dropped, unless --preset or a filter says more. A filter that is given
    overrides the preset's.
    """
    with working("Threading"):
        result = api.threads(
            mailboxes,
            preset=preset,
            skip_folders=skip_folder or None,
            min_messages=min_messages,
            drop_duplicates=drop_duplicates,
            drop_no_content=drop_no_content,
            drop_invalid_attachments=drop_invalid_attachments,
            drop_non_english=drop_non_english,
            exclude=exclude,
            chronological=chronological,
            attachments=attachments,
            output=output,
            format_out=format_out,
            dropped=dropped,
            data_dir=data_dir,
            workers=workers,
            cluster=cluster,
            run_dir=run_dir,
        )
    tally = tally_of(result)
    for message in tally.unreadable_notes():
        note(message, "warning", "bold yellow")
    show_json(result.to_dict()) if json else show(show_threads(tally))
    for message in reuse_notes(tally):
        note(message)
    if tally.dropped and (listing := dropped_path(output, dropped)):
        note(f"{listing} lists each dropped thread with its reason.")
    if output is None:
        note("the threads were not written; -o FILE keeps them.")
