"""Comparing plain Python data: lists of clusters, or two arrays of labels."""

from collections.abc import Collection, Hashable, Iterable
from itertools import chain as concatenate
from numbers import Real
from typing import Any

import numpy as np

from corefer.corpus import LEVELS
from corefer.exceptions import InputError
from corefer.metrics.arrays import Ints, number_pairs, renumber
from corefer.metrics.comparison import Comparison
from corefer.metrics.fingerprint import checksums, fingerprint
from corefer.metrics.side import Side

Plain = Iterable[Any]
"""Clusters, each a collection of hashable mentions; or one label for each mention."""

_FORMS = "Give two lists of clusters, or two equally long arrays of labels"

_ONE_DIMENSION = (
    "Score each row of labels alone, or join the rows with labels that differ between them."
    " Give clusters as lists that hold each mention once"
)


def compare_plain(key: Plain, responses: Iterable[Plain]) -> list[Comparison]:
    """Match up clusterings of one group of mentions. All of them number the mentions alike."""
    keys = _items(key, "key")
    if not len(keys):
        raise InputError("key", "it is empty", "Give a key with at least one mention")
    numbers: dict[Hashable, int] = {}
    return [_compare(keys, _items(response, "response"), numbers) for response in responses]


def _compare(keys: Any, responses: Any, numbers: dict[Hashable, int]) -> Comparison:
    clustered = _is_clusters(keys, "key")
    if len(responses) and _is_clusters(responses, "response") != clustered:
        raise InputError("key and response", "one has clusters and the other labels", _FORMS)
    key_side, response_side, names = (
        _clusters(keys, responses, numbers) if clustered else _labels(keys, responses)
    )
    spans = int(max(key_side.span.max(), response_side.span.max(initial=0))) + 1
    zeros = np.zeros(spans, dtype=np.int64)
    return Comparison(
        key=key_side,
        response=response_side,
        start=zeros,
        is_phrase=zeros > 0,
        document=zeros,
        groups=dict.fromkeys(LEVELS, zeros[:1]),
        fingerprint=fingerprint(names, key_side.chain),
    )


def _items(given: object, side: str) -> Any:
    if hasattr(given, "__array__") and (array := np.asarray(given)).ndim:
        if array.ndim == 2 and not any(map(np.ndim, array.flat[:1])):
            array = _as_vector(array, side)
        return array if array.ndim == 1 and array.dtype != object else array.tolist()
    if isinstance(given, dict | bytes) or not isinstance(given, Iterable):
        raise InputError(side, f"it is of type {type(given).__name__}", _FORMS)
    return list(given)


def _as_vector(array: Any, side: str) -> Any:
    """One row or column holds labels. A wider table could hold a batch of them, or clusters."""
    if min(array.shape) > 1:
        raise InputError(side, f"it is a 2-D array of shape {array.shape}", _ONE_DIMENSION)
    return array.ravel()


def _is_clusters(items: Any, side: str) -> bool:
    if isinstance(items, np.ndarray):
        return False
    forms = {
        issubclass(form, Collection) and not issubclass(form, str | bytes)
        for form in set(map(type, items))
    }
    if len(forms) > 1:
        raise InputError(side, "it mixes clusters and labels", _FORMS)
    return forms.pop()


def _labels(key: Any, response: Any) -> tuple[Side, Side, Ints]:
    if len(key) != len(response):
        raise InputError(
            "key and response",
            f"they have {len(key):,} and {len(response):,} labels",
            "Give one label for each mention on both sides, or use lists of clusters",
        )
    span = np.arange(len(key))
    return Side(span, _numbered(key, "key")), Side(span, _numbered(response, "response")), span


def _numbered(labels: Any, side: str) -> Ints:
    if isinstance(labels, np.ndarray):
        if labels.dtype.kind in "iu":
            return renumber(labels.astype(np.int64, copy=False))[0]
        labels = labels.tolist()
    numbers: dict[Hashable, int] = {}
    numbered = np.array([numbers.setdefault(label, len(numbers)) for label in labels])
    for label, number in numbers.items():
        if label is None or label != label:
            raise InputError(
                f"{side}, position {np.argmax(numbered == number)}",
                f"the label is {label}",
                "Give each mention a label; a singleton needs one of its own",
            )
    return numbered


def _clusters(key: Any, response: Any, numbers: dict[Hashable, int]) -> tuple[Side, Side, Ints]:
    def read(clusters: list[Any], name: str) -> tuple[list[Any], Side]:
        mentions = list(concatenate.from_iterable(clusters))
        if any(form is list or hasattr(form, "tolist") for form in set(map(type, mentions))):
            mentions = list(map(_hashable, mentions))
        try:
            span = [numbers.setdefault(mention, len(numbers)) for mention in mentions]
        except TypeError as error:
            raise InputError(
                name, f"a mention can't be compared ({error})", "Use numbers, strings or tuples"
            ) from None
        sizes = np.fromiter(filter(None, map(len, clusters)), np.int64)
        return mentions, Side(np.array(span, np.int64), np.repeat(np.arange(len(sizes)), sizes))

    key_mentions, key_side = read(key, "key")
    if not key_mentions:
        raise InputError("key", "its clusters are empty", "Give a key with at least one mention")
    response_mentions, response_side = read(response, "response")
    if key_side.repeats and isinstance(key_mentions[0], Real | str):
        _refuse_rows_of_labels(key_side, response_side)
    if response_mentions and response_side.span.min() > key_side.span.max():
        _refuse_unlike(key_mentions[0], response_mentions[0])
    return key_side, response_side, checksums(map(str, key_mentions))


def _refuse_rows_of_labels(key: Side, response: Side) -> None:
    """Nested lists of labels have the same shape on both sides, and repeat values in a row."""
    is_other = not np.array_equal(key.span, response.span)
    if (
        is_other
        and np.array_equal(key.sizes, response.sizes)
        and (key.sizes.max() == 1 or number_pairs(key.chain, key.span)[1] < len(key.span))
    ):
        raise InputError(
            "key",
            "its lists repeat values, as rows of labels do and clusters don't",
            _ONE_DIMENSION,
        )


def _hashable(mention: Any) -> Any:
    """Spans arrive as lists from JSON and as arrays or tensors from models."""
    if hasattr(mention, "tolist"):
        mention = mention.tolist()
    return tuple(map(_hashable, mention)) if isinstance(mention, list | tuple) else mention


def _refuse_unlike(key_mention: object, response_mention: object) -> None:
    def shape(mention: object) -> object:
        return tuple(map(shape, mention)) if isinstance(mention, tuple) else type(mention)

    if shape(_hashable(key_mention)) != shape(_hashable(response_mention)):
        raise InputError(
            "key and response",
            f"no mention can match, as the key has {key_mention!r}"
            f" where the response has {response_mention!r}",
            "Write mentions in the same way on both sides",
        )
