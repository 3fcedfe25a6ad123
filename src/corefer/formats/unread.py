"""What other tools' files hold that no reader takes in, and that a conversion therefore drops."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from corefer.formats.detection import family_of
from corefer.formats.json_records import has_keys
from corefer.text.files import File, open_files

_FILES = 20  # the files of one corpus are alike, so the start of the first few tells
_CONLL_2012 = {4: "tags", 5: "parse trees", 6: "predicates", 9: "speakers", 10: "named entities"}
_CONLLU = {
    r"[\t|]Bridge=": "bridging",
    r"[\t|]Split(?:Ante)?=": "split antecedents",
    r"global\.Entity\b.*-(?:infstat|minspan)|\(e\d+-[^-()]*-\d+-(?!kind:|identity:)\w": (
        "other attributes of mentions"
    ),
}
_KEYS = {"speakers": "speakers", "constituents": "parse trees", "ner": "named entities"}
_BLANK = frozenset(("-", "_", "*"))


def unread_in(path: Path) -> list[str]:
    if not (path.is_file() or path.is_dir()):  # a pipe can't be read again
        return []
    with open_files(path) as files:
        return list(dict.fromkeys(name for file in files[:_FILES] for name in _unread(file)))


def _unread(file: File) -> Iterator[str]:
    family = family_of(file)
    if family == "jsonlines":
        yield from (name for key, name in _KEYS.items() if has_keys(file, key))
    elif family == "conllu":
        yield from (name for sign, name in _CONLLU.items() if re.search(sign, file.opening))
    elif family == "scico":
        yield "relations between clusters"
    elif family == "conll":
        yield from _filled(file, _CONLL_2012, least=12)


def _filled(file: File, columns: Mapping[int, str], least: int) -> Iterator[str]:
    lines = (line.strip() for line in file.opening.split("\n"))
    split = (re.split(r"\t+" if "\t" in line else " +", line) for line in lines if line[:1] != "#")
    rows = [row for row in split if len(row) >= least]
    return (name for n, name in columns.items() if any(row[n] not in _BLANK for row in rows))
