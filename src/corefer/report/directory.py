"""A mailbox's directory, in the terminal and as a table for CSV."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from rich.console import RenderableType

from corefer.directory import DirectoryEntry
from corefer.directory.entries import COLUMNS
from corefer.exceptions import counted
from corefer.formats.overwriting import csv_kind
from corefer.formats.spreadsheets import write_csv
from corefer.report.tables import Cell, Figure, Table
from corefer.report.terminal import plain
from corefer.report.writing import show_tables

_SHOWN = {"PER": 12, "ORG": 6}
_COUNTS = ("sent", "received", "mentions", "threads")

# Release 24cb05b wrote no ids.
DIRECTORY_CSV = csv_kind("directory that corefer wrote", COLUMNS[1:], "--directory", "id")


@dataclass(frozen=True)
class DirectorySummary:
    """How many people and organisations there are, and those with the most threads."""

    people: int
    organisations: int
    main_people: tuple[DirectoryEntry, ...]
    main_organisations: tuple[DirectoryEntry, ...]


def summarise_directory(entries: Iterable[DirectoryEntry]) -> DirectorySummary:
    counts = dict.fromkeys(_SHOWN, 0)
    main: dict[str, list[DirectoryEntry]] = {type: [] for type in _SHOWN}
    for entry in entries:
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

    rows: list[list[Cell]] = [[e.name, address(e), *map(Figure, _counts(e))] for e in entries]
    return Table([heading, "address", *_COUNTS], rows, labels=2)


def write_directory(entries: Iterable[DirectoryEntry], path: Path) -> None:
    """As CSV, without holding all the entries."""
    write_csv(path, COLUMNS, ([*_texts(e), *_counts(e)] for e in entries), private=True)


def directory_table(entries: Iterable[DirectoryEntry]) -> Table:
    """Every entry, without its id."""
    rows: list[list[Cell]] = [[*_texts(e)[1:], *map(Figure, _counts(e))] for e in entries]
    return Table(COLUMNS[1:], rows, labels=5)


def _texts(entry: DirectoryEntry) -> list[str]:
    """Semicolons separate addresses and name forms, as in a file of corrections."""
    lists = map("; ".join, (entry.addresses, entry.name_forms))
    return [entry.id, entry.name, entry.type, entry.organisation or "", *lists]


def _counts(entry: DirectoryEntry) -> list[int]:
    return [getattr(entry, count) for count in _COUNTS]
