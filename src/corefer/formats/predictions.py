"""Choosing the field to read, where a system's output holds gold and predicted chains."""

import re
from collections.abc import Iterable
from typing import Literal, TypeVar, cast

import msgspec

from corefer.exceptions import InputError, listing, warn
from corefer.text.files import File

Side = Literal["key", "response"]

_T = TypeVar("_T")
_MADE = r"pred(?!icate)|(?<![a-z])(?:sys|hyp(?!er)|auto(?![a-z])|model|out|response|result)"
_CHAINS = r"cluster|chain|coref|label"
_BARE = r"pred(?:s|icted|ictions?)?|sys(?:tem)?|hyp(?:othesis)?|outputs?|response|results?"
_WORDINGS = r"_(?:str|strings?|texts?|scores?|probs?|logits?)$"
_FILLED = re.compile(r'"(\w{1,60})"\s*:\s*+(?!null|NaN|"UNK"|"")')


def suggests_a_system(field: str) -> bool:
    """Whether a field is named like something that a system made."""
    return re.search(_MADE, field, re.IGNORECASE) is not None


def names_predictions(field: str) -> bool:
    """Whether a field is named like predicted chains, as `pred_clusters` and `predictions` are."""
    name = field.lower()
    if suggests_a_system(name) and re.search(_CHAINS, name):
        return not re.search(_WORDINGS, name)
    return re.fullmatch(_BARE, name) is not None


def only_one(fields: Iterable[str], usual: str, place: str) -> str | None:
    """The field that has the predictions. Of several, only the one with the usual name will do."""
    found = list(dict.fromkeys(fields))
    if usual in found:
        return usual
    if len(found) > 1:
        raise InputError(
            place,
            f"several fields could hold its predictions ({listing(found)})",
            f"Rename the one to score to {usual}",
        )
    return next(iter(found), None)


def mention_type(
    record: type[_T], fields: Iterable[str], side: Side | None, place: str
) -> type[_T]:
    """The record of a mention, whose `coref_chain` comes from the predictions in a response."""
    predicted = [field for field in fields if names_predictions(field)]
    if predicted and side is None:
        warn(f"{place}: read its coref_chain. To score its {predicted[0]}, name it as a response.")
    if side != "response" or not (field := only_one(predicted, "predicted_coref_chain", place)):
        return record
    warn(f"{place}: read its {field}, and not its coref_chain.")
    renamed = [("coref_chain", str | int, msgspec.field(name=field))]
    return cast("type[_T]", msgspec.defstruct(record.__name__, renamed, bases=(record,)))


def filled_fields(file: File) -> list[str]:
    """The keys that have a value in the first records of a JSON file."""
    return list(dict.fromkeys(_FILLED.findall(file.opening)))
