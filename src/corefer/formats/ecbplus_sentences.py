"""The CSV file that lists the validated sentences of ECB+."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from corefer.exceptions import InputError, line_of
from corefer.text.files import File, local_file

_NAME = "ECBplus_coreference_sentences.csv"
_COLUMNS = ("topic", "file", "sentencenumber")
_NUMBER = re.compile(r"(\d{1,9})(?:[.,]0+)?")
_FILE = re.compile(r"(?:\d+_)?(\d+ecb(?:plus)?)(?:\.xml)?")
_FOLDERS_ABOVE = 3  # from one XML file: its topic, ECB+, and the folder that holds that


def find_validated(path: Path, files: list[File]) -> dict[str, set[int]]:
    """The sentence numbers by document id, from the list within the input or next to it."""
    for file in (*files, *_nearby(path)):
        if header := _header(file.opening.split("\n")):
            return _read(file, *header)
    raise InputError(
        str(path),
        "this is ECB+ without its list of validated sentences, outside which the annotation is"
        " incomplete",
        f"Put {_NAME}, which comes with the corpus, next to it",
    )


def is_sentence_list(file: File) -> bool:
    return _header(file.opening.split("\n")) is not None


def _nearby(path: Path) -> Iterator[File]:
    for folder in path.resolve().parents[:_FOLDERS_ABOVE]:
        for table in sorted(folder.glob("*.[cC][sS][vV]")):
            if "ecb" in table.name.lower() and table.is_file():
                yield local_file(table, PurePosixPath(table.name))


def _header(lines: list[str]) -> tuple[int, str, list[int]] | None:
    """The header's line number, the separator, and where the three columns are."""
    for number, line in enumerate(lines[:20], 1):
        for separator in ",;\t|" if "topic" in line.lower() else "":
            names = [re.sub(r"[\W_]", "", name).lower() for name in line.split(separator)]
            if set(_COLUMNS) <= set(names):
                return number, separator, list(map(names.index, _COLUMNS))
    return None


def _read(file: File, header: int, separator: str, columns: list[int]) -> dict[str, set[int]]:
    validated = defaultdict(set)
    for number, line in enumerate(file.text().split("\n")[header:], header + 1):
        row = next(csv.reader([line[:1000]], delimiter=separator, skipinitialspace=True), [])
        cells = [row[n].strip().lower() if n < len(row) else "" for n in columns]
        if not any(cells) or _header([line]):
            continue
        topic, name, sentence = (
            form.fullmatch(cell)
            for form, cell in zip((_NUMBER, _FILE, _NUMBER), cells, strict=True)
        )
        if not (topic and name and sentence):
            raise InputError(
                line_of(file.place, number),
                f"`{line[:60]}` doesn't name a sentence",
                "Write topic, file and sentence number, as in `1,10ecbplus,3`",
            )
        validated[f"{int(topic[1])}_{name[1]}"].add(int(sentence[1]))
    return dict(validated)
