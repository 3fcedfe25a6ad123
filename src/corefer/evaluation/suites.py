"""The evaluation that Zhukova, Hamborg and Gipp (2022) propose: several corpora for each task."""

from collections.abc import Iterator
from typing import Literal

from corefer.corpus import Corpus, Split
from corefer.datasets import describe, entry_of, load_dataset, present_splits
from corefer.evaluation.results import Skip
from corefer.exceptions import check_choice, warn

Suite = Literal["ambiguity", "diversity", "email", "all"]

_SUITES = {
    "ambiguity": ("ecbplus", "gvc", "wec-eng", "meantime"),
    "diversity": ("newswcl50", "ecbplus-reannotated"),
    "email": ("cerec", "email-seed"),
}
_HELD_OUT: tuple[Split, ...] = ("test", "dev")


def load_suite(suite: Suite, split: Split | None) -> Iterator[tuple[Corpus, Split | None] | Skip]:
    """Each corpus with the split to use: the one asked for, or else test, dev or all of it."""
    check_choice("suite", suite, Suite)
    for name in (
        name for task, names in _SUITES.items() if suite in (task, "all") for name in names
    ):
        yield _load(name, split)


def _load(name: str, asked: Split | None) -> tuple[Corpus, Split | None] | Skip:
    entry = entry_of(name)
    if describe(entry).status == "absent":
        return Skip(corpus=name, reason=f"not on this machine; run `corefer data fetch {name}`")
    whole = None if present_splits(entry) else load_dataset(name)
    present = {d.split for d in whole.documents} - {None} if whole else set(present_splits(entry))
    split = asked or next((held for held in _HELD_OUT if held in present), None)
    if split not in present and (split or present):
        return Skip(corpus=name, reason=f"no {split or 'test or dev'} split on this machine")
    if not asked and split != "test" and any(part.split == "test" for part in entry.parts):
        warn(f"{name}: its test split isn't on this machine, so its {split} split was used.")
    return whole or load_dataset(name, split=split), split
