"""A document on each line, with its clusters: e2e-coref, PreCo, fastcoref and Maverick."""

import re
from types import NoneType
from typing import Any

import msgspec

from corefer.corpus import Chain, Corpus, Source
from corefer.exceptions import InputError, listing, warn
from corefer.formats.groups import is_group_name, parted
from corefer.formats.json_records import has_keys, has_keys_in_long_record, read_records
from corefer.formats.jsonlines_records import Clusters, Record, read_record
from corefer.formats.predictions import Side, names_predictions, only_one, suggests_a_system
from corefer.formats.splits import split_in_name
from corefer.text.files import File

_GOLD = ("gold_clusters", "clusters", "mention_clusters")
_MAVERICK = "clusters_token_offsets"
_MAVERICK_BY_CHARACTER = "clusters_char_offsets"
_PART = re.compile(r"(.+)_(\d{1,3})")
_REMEDY = "Give each line a doc_key, sentences as lists of words, and clusters of [first, last]"

_Lines = list[tuple[str, dict[str, Any]]]


def is_jsonlines(file: File) -> bool:
    keys = f"(?:sentences|doc_key|(?:mention_|predicted_)?clusters|{_MAVERICK})"
    return not has_keys(file, "coref_chain") and has_keys_in_long_record(file, keys)


def read_jsonlines(files: list[File], side: Side | None, *, predicted: bool = False) -> Corpus:
    """Of a system's output, a key has the gold clusters. Otherwise the predictions are read.

    With `predicted`, anything but a key must have predictions.
    """
    documents = []
    chains: list[Chain] = []
    homes: dict[str, str] = {}
    owners = {}
    for file in files:
        lines = list(read_records(file, dict[str, Any], "document", _REMEDY))
        field = _field_to_read(lines, side, predicted and side != "key", file.place)
        for number, (place, line) in enumerate(lines, 1):
            record, clusters = _decoded(line, field, place)
            name = record.id if record.doc_key is None else record.doc_key
            id = f"{file.name.name.partition('.')[0]}-{number}" if name is None else str(name)
            if (home := homes.setdefault(id, place)) is not place:
                raise InputError(
                    place, f"the doc_key {id} is also in {home}", "Give each document its own"
                )
            owners[id] = record.sentence_documents
            source = Source(file=str(file.name), block=_block(record.doc_key))
            document, found = read_record(
                id, record, clusters, place, split=split_in_name(file), source=source
            )
            documents.append(document)
            chains += (Chain(f"{id}/{n}", mentions) for n, mentions in enumerate(found))
    return parted(Corpus(tuple(documents), tuple(chains), level="document"), owners)


def _field_to_read(lines: _Lines, side: Side | None, is_asked: bool, place: str) -> str:
    """A response that may have predictions in an unknown field is refused: it would score 100."""
    names = dict.fromkeys(field for _, line in lines for field in line)
    values = {field: [line.get(field) for _, line in lines] for field in names}
    gold = next((field for field in _GOLD if field in values), None)
    has_gold = gold is not None and any(values[gold])
    if gold and has_gold and side == "key":
        return gold
    others = [field for field in values if field not in (gold, _MAVERICK_BY_CHARACTER)]
    readable = [field for field in others if _are_clusters(values[field])]
    shaped = [field for field in readable if any(any(filter(None, v or ())) for v in values[field])]
    likely = [field for field in others if field in ("predicted_clusters", _MAVERICK)]
    likely += [field for field in readable if names_predictions(field)]
    likely += [field for field in shaped if suggests_a_system(field)]
    if gold == "gold_clusters" and "clusters" in values:
        likely = likely or ["clusters"]
    likely = [
        field
        for field in likely
        if side == "response" or set(map(type, values[field])) != {NoneType}
    ]
    if predicted := only_one(likely, "predicted_clusters", place):
        if has_gold and not is_asked:
            hint = "" if side else f" For its {gold}, use the format jsonlines."
            warn(f"{place}: read its {predicted}, and not its {gold}.{hint}")
        return predicted
    unknown = [field for field in shaped if values[field] != values.get(gold or "")]
    unknown += [field for field in others if names_predictions(field) and any(values[field])]
    if unknown and (side == "response" or not gold):
        raise InputError(
            place,
            f"its predictions may be in a field that corefer can't read ({listing(unknown)})",
            "Put the predictions in predicted_clusters, as lists of [first, last]",
        )
    if unknown and side is None:
        warn(f"{place}: read its {gold}, and not its {listing(unknown)}.")
    return "predicted_clusters" if is_asked else gold or "clusters"


def _are_clusters(values: list[object]) -> bool:
    try:
        msgspec.convert(values, list[Clusters | None], strict=False)
    except msgspec.ValidationError:
        return False
    return True


def _decoded(line: dict[str, Any], field: str, place: str) -> tuple[Record, Clusters]:
    if line.get(field) is None:
        raise InputError(place, f"it has no `{field}`", "Add them, as `[]` for none")
    if field != "clusters":  # these are the words of `clusters`
        line = line | {"clusters_strings": None}
    if line.get("clusters_strings") is None and line.keys() & {"sentences", "tokens"}:
        line = line | {"text": None}  # spans count words, unless fastcoref wrote them
    where = "$"
    try:
        record = msgspec.convert(line, Record, strict=False)
        where = f"$.{field}"
        return record, msgspec.convert(line[field], Clusters, strict=False)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        raise InputError(
            place, f"{cause[0].lower()}{cause[1:]} at `{where}{path or '`'}", _REMEDY
        ) from None


def _block(doc_key: str | int | None) -> str | None:
    """A doc_key is the name of a CoNLL-2012 block and its part, and so pairs with that block."""
    key = None if is_group_name(str(doc_key)) else _PART.fullmatch(str(doc_key))
    return key and (f"{key[1]}; part {int(key[2])}" if int(key[2]) else key[1])
