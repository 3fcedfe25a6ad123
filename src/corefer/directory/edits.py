"""Applying the corrections `rename`, `type` and `drop` to the directory's entries."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from corefer.directory.corrections import Correction, Side
from corefer.directory.entries import DirectoryEntry
from corefer.directory.outcomes import Outcomes
from corefer.exceptions import InputError, line_of
from corefer.text.names import words_of


@dataclass
class Edit:
    """What becomes of an entry and its chain, whose mentions get the `type` if there is one.

    A dropped one has no `name`. `entry` is None also where it is no person or organisation now.
    """

    entry: DirectoryEntry | None
    name: str | None
    type: str | None = None


Edits = dict[str, Edit]


def edited(
    entries: Callable[[], Iterable[DirectoryEntry]],
    ids: Mapping[Side, list[str]],
    outcomes: Outcomes,
) -> Edits:
    """The edits, by id. An organisation's people follow its new name.

    Args:
        entries: Gives the entries anew on each call.
        ids: The ids of those whose name records each side matches.
        outcomes: The corrections, and where to note what they did.
    """
    corrections = outcomes.corrections.of("rename", "type", "drop")
    by_key: dict[object, list[tuple[Correction, Side]]] = defaultdict(list)
    for correction in corrections:
        for side in correction.sides:
            keys = {side.id, None if side.address else side.name, side.text.lower(), *ids[side]}
            for key in filter(None, keys):
                by_key[key].append((correction, side))
    edits: Edits = {}
    employers: dict[str | None, str | None] = {}
    for entry in entries():
        edit, line = Edit(entry, entry.name), 0
        while edit.name:  # a later line may use the new name
            known = entry.id, words_of(entry.name), words_of(edit.name), *entry.addresses
            later = [pair for key in known for pair in by_key.get(key, ()) if pair[0].line > line]
            if not later:
                break
            correction = min(later, key=lambda pair: pair[0].line)[0]
            for side in (side for found, side in later if found is correction):
                outcomes.match(correction, side, in_directory=True)
            _apply(correction, edit, outcomes)
            line, edits[entry.id] = correction.line, edit
        if entry.type == "ORG" and edit.name != entry.name:
            employers[entry.name] = edit.name
    for entry in entries() if employers else ():
        if entry.organisation in employers:
            edit = edits.setdefault(entry.id, Edit(entry, entry.name))
            edit.entry = edit.entry and replace(
                edit.entry, organisation=employers[entry.organisation]
            )
    return edits


def _apply(correction: Correction, edit: Edit, outcomes: Outcomes) -> None:
    before, entry, value = (edit.entry, edit.name), edit.entry, correction.value
    if correction.action == "drop":
        edit.entry = edit.name = None
    elif correction.action == "rename":
        edit.entry, edit.name = entry and replace(entry, name=value), value
    elif value in ("PER", "ORG"):
        edit.entry = entry and replace(entry, type="PER" if value == "PER" else "ORG")
        edit.type = value
    elif entry and (entry.sent or entry.received):
        raise InputError(
            line_of(outcomes.corrections.place, correction.line),
            f"{entry.name} sends or receives mail, and so is no {value}",
            "Choose PER or ORG, or drop it",
        )
    else:
        edit.entry, edit.type = None, value
    if before != (edit.entry, edit.name):
        outcomes.changed.add(correction.line)
