"""Which documents are for training, development and testing, as folders and names tell."""

import re
from dataclasses import replace

from corefer.corpus import Corpus, Document, Split
from corefer.text.files import File

_SPLITS: dict[str, Split] = {
    "train": "train",
    "dev": "dev",
    "development": "dev",
    "val": "dev",
    "validation": "dev",
    "test": "test",
}


def split_named(name: str | None) -> Split | None:
    """The split that a column's value names, such as `val`."""
    return _SPLITS.get((name or "").strip().lower())


def split_in_name(file: File) -> Split | None:
    """For formats whose files are named like `en_gum-corefud-dev.conllu`."""
    named = {_SPLITS[w] for w in re.findall(r"[a-z\d]+", file.name.name.lower()) if w in _SPLITS}
    return named.pop() if len(named) == 1 else None


def with_splits(corpus: Corpus, files: list[File]) -> Corpus:
    """Give each document the split of its folder, or the one under which `splits.md` lists it."""
    by_file = {
        str(file.name): _SPLITS[folder.lower()]
        for file in files
        for folder in file.name.parent.parts
        if folder.lower() in _SPLITS
    }
    by_id = {id: s for f in files if f.name.name.lower() == "splits.md" for id, s in _listed(f)}

    def placed(document: Document) -> Document:
        file = document.source and document.source.file
        split = document.split or by_id.get(document.id) or by_file.get(file or "")
        return document if split == document.split else replace(document, split=split)

    return replace(corpus, documents=tuple(map(placed, corpus.documents)))


def _listed(file: File) -> list[tuple[str, Split]]:
    """GUM has a heading for each split, and an item for each document."""
    found = []
    split = None
    for line in map(str.strip, file.text().split("\n")):
        if line.startswith("#"):
            split = _SPLITS.get(line.strip("# ").lower())
        elif split and line.startswith(("*", "-")):
            found.append((line[1:].strip(), split))
    return found
