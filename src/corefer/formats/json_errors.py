"""Decoding JSON into typed records, with errors that say where and what."""

import json
from typing import TypeVar

import msgspec

from corefer.exceptions import InputError, line_of
from corefer.text.limits import RefusedError, current_limits

_T = TypeVar("_T")


def decode_json(
    text: str, decoder: "msgspec.json.Decoder[_T]", file: str, remedy: str, line: int | None = None
) -> _T:
    """Decode a whole file, or the one line of it whose number is given."""
    try:
        current_limits().check_json(text)
        return decoder.decode(text)
    except RefusedError as error:
        raise error.at(line_of(file, line) if line else file) from None
    except msgspec.ValidationError as error:
        cause = str(error)[0].lower() + str(error)[1:].replace(" - at ", " at ")
    except (msgspec.DecodeError, RecursionError) as error:
        cause = f"the JSON is broken ({str(error).removeprefix('JSON is malformed: ')})"
        remedy = "Correct it, after checking that the file wasn't cut short"
        line = line or _broken_line(text)
    raise InputError(line_of(file, line) if line else file, cause, remedy)


def _broken_line(text: str) -> int | None:
    """msgspec's byte offset can lie past the fault. The standard parser is exact."""
    try:
        json.loads(text)
    except (ValueError, RecursionError) as error:
        return getattr(error, "lineno", None)
    return None
