"""A mailbox's directory, in the terminal and as a table for CSV."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import islice
from pathlib import Path

from rich.console import RenderableType

from corefer.exceptions import counted
from corefer.formats.output import replacing
from corefer.formats.overwriting import csv_kind
from corefer.report.tables import Cell, Figure, Table
from corefer.report.terminal import plain
from corefer.report.writing import show_tables, write_tables
from corefer.resolvers.directory import Directory, DirectoryEntry, DirectoryStore

_SHOWN = {"PER": 12, "ORG": 6}
_COUNTS = ("sent", "received", "mentions", "threads")
_BATCH = 1_000  # rows
_COLUMNS = [column.name for column in fields(DirectoryEntry)]

DIRECTORY_CSV = csv_kind("directory that corefer wrote", _COLUMNS, "--directory")


@dataclass(frozen=True)
class DirectorySummary:
    """How many people and organisations there are, and those with the most threads."""

    people: int
    organisations: int
    main_people: tuple[DirectoryEntry, ...]
    main_organisations: tuple[DirectoryEntry, ...]


def summarise_directory(directory: Directory | DirectoryStore) -> DirectorySummary:
    counts = dict.fromkeys(_SHOWN, 0)
    main: dict[str, list[DirectoryEntry]] = {type: [] for type in _SHOWN}
    for entry in directory if isinstance(directory, Directory) else directory.entries():
        counts[entry.type] += 1
        if counts[entry.type] <= _SHOWN[entry.type]:
            main[entry.type].append(entry)
    return DirectorySummary(counts["PER"], counts["ORG"], tuple(main["PER"]), tuple(main["ORG"]))


def show_directory(facts: DirectorySummary) -> Iterator[RenderableType]:
    shown = {"people": facts.main_people, "organisations": facts.main_organisations}
    if tables := [_top(heading, entries) for heading, entries in shown.items() if entries]:
        yield from (*show_tables(tables), "")
    count = "1 person" if facts.people == 1 else f"{facts.people:,} people"
    yield plain(f"The directory has {count} and {counted(facts.organisations, 'organisation')}.")


def _top(heading: str, entries: Sequence[DirectoryEntry]) -> Table:
    def address(entry: DirectoryEntry) -> str:
        more = f" +{len(entry.addresses) - 1}" * (len(entry.addresses) > 1)
        return "".join(entry.addresses[:1]) + more

    rows: list[list[Cell]] = [
        [e.name, address(e), *(Figure(getattr(e, count)) for count in _COUNTS)] for e in entries
    ]
    return Table([heading, "address", *_COUNTS], rows, labels=2)


def write_directory(entries: Iterable[DirectoryEntry], path: Path) -> None:
    """As CSV, without holding all the entries."""
    entries = iter(entries)
    heading = write_tables([directory_table(())], "csv")
    with replacing(path, private=True) as stream:
        stream.write(heading.encode())
        while batch := list(islice(entries, _BATCH)):
            rows = write_tables([directory_table(batch)], "csv").removeprefix(heading)
            stream.write(rows.encode(errors="replace"))


def directory_table(entries: Iterable[DirectoryEntry]) -> Table:
    """Every entry. Semicolons separate addresses and name forms, as in a file of corrections."""
    rows: list[list[Cell]] = [
        [
            entry.name,
            entry.type,
            entry.organisation or "",
            "; ".join(entry.addresses),
            "; ".join(entry.name_forms),
            *(Figure(getattr(entry, count)) for count in _COUNTS),
        ]
        for entry in entries
    ]
    return Table(_COLUMNS, rows, labels=5)
