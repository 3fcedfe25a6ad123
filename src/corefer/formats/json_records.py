"""Records from other tools' JSON, saved as one list or as a record on each line."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec

from corefer.exceptions import line_of
from corefer.formats.json_errors import decode_json
from corefer.formats.predictions import Side, filled_fields, mention_type
from corefer.text.files import File

_T = TypeVar("_T")
_LONG_RECORD = 1 << 22  # bytes
_NOT_JSON = re.compile(r"[:,\[]\s*(?:NaN|-?Infinity)\s*[,}\]]")


def has_keys(file: File, *keys: str) -> bool:
    """Whether a file is JSON whose first records have all of these keys."""
    is_json = file.opening.lstrip().startswith(("[", "{"))
    return is_json and all(re.search(rf'"{key}"\s*:', file.opening) for key in keys)


def has_keys_in_long_record(file: File, key: str) -> bool:
    """Whether JSON has this key, which may follow more words than the file's opening holds."""
    if has_keys(file, key):
        return True
    if not has_keys(file, "(?:tokens|text)") or "\n" in file.opening.strip():
        return False
    with file.open() as stream:
        return re.search(rf'"{key}"\s*:'.encode(), stream.readline(_LONG_RECORD)) is not None


def read_mentions(
    file: File, type: type[_T], side: Side | None, remedy: str
) -> Iterator[tuple[str, _T]]:
    """The records of a list of mentions. Those of a response have its predicted chains."""
    chosen = mention_type(type, filled_fields(file), side, file.place)
    return read_records(file, chosen, "mention", remedy)


def read_records(file: File, type: type[_T], noun: str, remedy: str) -> Iterator[tuple[str, _T]]:
    """Each record with its place. `noun` is what a record is called there."""
    text = file.text()
    if text.lstrip().startswith("["):
        many: Any = msgspec.json.Decoder(list[type], strict=False)  # type: ignore[valid-type]
        for number, record in enumerate(decode_json(_strict(text), many, file.place, remedy), 1):
            yield f"{file.place}, {noun} {number}", record
        return
    one = msgspec.json.Decoder(type, strict=False)
    if text.lstrip().partition("\n")[0].strip() == "{":  # one record, indented
        yield file.place, decode_json(_strict(text), one, file.place, remedy)
        return
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            record = decode_json(_strict(line), one, file.place, remedy, number)
            yield line_of(file.place, number), record


def _strict(text: str) -> str:
    """Python and pandas write a missing value as NaN, where JSON has null."""
    if not _NOT_JSON.search(text):
        return text
    try:
        return json.dumps(json.loads(text, parse_constant=lambda _: None))
    except (ValueError, RecursionError):
        return text
