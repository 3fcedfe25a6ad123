"""A vector for each word, from a pretrained transformer in ONNX Runtime."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefer.corpus import Document
from corefer.exceptions import InputError
from corefer.model.reading import Vectors
from corefer.model.session import onnx_session
from corefer.resolvers.version1.hub import find_encoder

_WINDOW, _MARGIN = 96, 16  # word pieces in all, and of context on either side of a window's own
_PIECES_OF_A_WORD = 8  # a longer word is an address or data, and its start says enough
_BATCH = 512  # word pieces; larger batches fall out of the processor's cache
_PADDING = 30  # word pieces in a batch; more cost as much as another batch does
_KNOWN_WORDS = 100_000
_LAYER = "/encoder/layer.{}/output/LayerNorm/Add_1_output_0"


class _Window(NamedTuple):
    """`words` are read together, and those in `own` get their vectors from it."""

    document: int
    words: range
    own: range
    size: int


class Encoder:
    """Each sentence is read alone, a long one in overlapping windows.

    `digest` identifies the weights: parts that were trained on one encoder fit no other.
    """

    def __init__(self, name: str, int8: bool = False, threads: int | None = None) -> None:
        from tokenizers import Tokenizer

        self.name = name
        files = find_encoder(name, int8)
        graph = files.graph.read_bytes()
        self.digest = hashlib.sha256(graph).hexdigest()
        try:
            self._tokenizer = Tokenizer.from_file(str(files.tokenizer))
            self._session = onnx_session(graph + _middle_output(graph), threads)
        except Exception as error:  # neither library has a class of its own for this
            raise InputError(
                str(files.graph.parent),
                f"the encoder there can't be loaded ({str(error)[:200]})",
                "Remove it, and download it again",
            ) from None
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._edges: list[int] = self._tokenizer.encode("").ids
        self._blank: list[int] = self._tokenizer.encode(".", add_special_tokens=False).ids
        self._pieces: dict[str, list[int]] = {}

    @cached_property
    def width(self) -> int:
        return int(self._run([self._blank]).shape[-1])

    def encode(
        self, documents: Sequence[Document], wanted: Sequence[Collection[int]] | None = None
    ) -> list[Vectors]:
        """With `wanted`, only those sentences of each document are read. Other rows are zero."""
        pieces = [self._pieces_of(document.words) for document in documents]
        windows = [
            window
            for number, document in enumerate(documents)
            for at, sentence in enumerate(document.require_tokens().sentences)
            if wanted is None or at in wanted[number]
            for window in _windows(number, sentence, pieces[number])
        ]
        vectors = [np.zeros((len(own), self.width), np.float16) for own in pieces]
        for batch in _batches(windows):
            words = [pieces[w.document][w.words.start : w.words.stop] for w in batch]
            states = self._run([[piece for word in own for piece in word] for own in words])
            for window, own, rows in zip(batch, words, states, strict=True):
                sizes = np.fromiter(map(len, own), np.int64, len(own))
                first = np.cumsum(sizes) - sizes + 1
                means = rows[first]
                for word in np.flatnonzero(sizes > 1):
                    means[word] = rows[first[word] : first[word] + sizes[word]].mean(0)
                start = window.own.start - window.words.start
                where = slice(window.own.start, window.own.stop)
                vectors[window.document][where] = means[start : start + len(window.own)]
        return vectors

    def _pieces_of(self, words: Sequence[str]) -> list[list[int]]:
        if len(self._pieces) > _KNOWN_WORDS:
            self._pieces.clear()
        for word in set(words).difference(self._pieces):
            text = word[:80].encode(errors="replace").decode()
            ids = self._tokenizer.encode(f" {text}", add_special_tokens=False).ids
            self._pieces[word] = ids[:_PIECES_OF_A_WORD] or self._blank
        return [self._pieces[word] for word in words]

    def _run(self, texts: list[list[int]]) -> NDArray[np.float32]:
        ids = np.zeros((len(texts), max(map(len, texts)) + 2), np.int64)
        mask = np.zeros_like(ids)
        for row, text in enumerate(texts):
            ids[row, : len(text) + 2] = (self._edges[0], *text, self._edges[-1])
            mask[row, : len(text) + 2] = 1
        known = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        outputs = self._session.run(
            None, {i.name: known[i.name] for i in self._session.get_inputs()}
        )
        return np.concatenate(
            (outputs[-1] if outputs[-1].ndim == 3 else outputs[0], outputs[0]), -1
        )


def _windows(document: int, sentence: range, pieces: list[list[int]]) -> Iterator[_Window]:
    ends = np.array([0, *accumulate(map(len, pieces[sentence.start : sentence.stop]))])
    if ends[-1] <= _WINDOW:
        yield _Window(document, sentence, sentence, int(ends[-1]))
        return
    start = 0
    while start < len(sentence):
        left = int(np.searchsorted(ends, ends[start] - _MARGIN))
        right = int(np.searchsorted(ends, ends[left] + _WINDOW, "right")) - 1
        stop = right
        if right < len(sentence):
            stop = int(np.searchsorted(ends, ends[right] - _MARGIN))
        size = int(ends[right] - ends[left])
        yield _Window(document, sentence[left:right], sentence[start:stop], size)
        start = stop


def _batches(windows: list[_Window]) -> Iterator[list[_Window]]:
    batch: list[_Window] = []
    filled = 0
    for window in sorted(windows, key=lambda window: window.size):
        is_full = (len(batch) + 1) * (window.size + 2) > _BATCH
        if batch and (is_full or len(batch) * window.size - filled > _PADDING):
            yield batch
            batch, filled = [], 0
        batch.append(window)
        filled += window.size
    if batch:
        yield batch


def _middle_output(graph: bytes) -> bytes:
    """What makes the middle layer an output too, if the graph names its layers as BERT's does.

    Protocol buffers merge when they are joined, so this is a model that has only that output.
    """
    inner = next(n for n in range(100) if _LAYER.format(n).encode() not in graph)
    if not inner:
        return b""
    message = _LAYER.format(inner // 2).encode()
    for tag in (b"\x0a", b"\x62", b"\x3a"):  # the name, of an output, of the graph
        message = tag + bytes([len(message)]) + message
    return message
