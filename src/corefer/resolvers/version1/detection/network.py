"""The trained network, in NumPy. `training.detection.network` is the same one in PyTorch."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from corefer.resolvers.version1.detection.passages import Batch

Floats = NDArray[np.float32]
Spans = tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]
"""Rows of a batch, first words and last words."""


def logistic(values: Floats) -> Floats:
    """In the form that can't overflow, which is also quicker than SciPy's."""
    half = np.float32(0.5)
    chances: Floats = np.tanh(values * half) * half + half
    return chances


class Network:
    """A BiLSTM reads the words. A span is its first word, its last, its mean and its length."""

    def __init__(self, weights: Mapping[str, NDArray[np.floating]]) -> None:
        self._weights = {name: array.astype(np.float32) for name, array in weights.items()}

    def read(self, batch: Batch) -> Floats:
        """A state for each word."""
        shape = batch.room.shape
        embedded = self._weights["table.weight"][batch.ids].reshape(*shape, -1)
        marks = np.concatenate((embedded, batch.flags), -1, dtype=np.float32)
        words = self._linear("vectors", batch.vectors)
        words = np.maximum(words + self._linear("marks", marks), 0)
        backward = np.arange(shape[0])[:, None], batch.backward
        ahead, behind = self._lstm("ahead", words), self._lstm("behind", words[backward])
        return np.concatenate((words, ahead, behind[backward]), -1)

    def span_logits(self, states: Floats) -> Floats:
        """By row, first word, length less one, and kind. Spans past a row's end mean nothing."""
        first, last, inner = np.split(self._linear("span", states), 3, -1)
        lengths, size = self._weights["lengths"], states.shape[1]
        kinds = len(self._weights["kinds.bias"])
        logits = np.zeros((*states.shape[:2], len(lengths), kinds), np.float32)
        total = np.zeros_like(inner)
        for extra, length in enumerate(lengths[:size]):
            total = total[:, : size - extra]
            total += inner[:, extra:]
            hidden = total * np.float32(1 / (extra + 1))
            hidden += first[:, : size - extra]
            hidden += last[:, extra:]
            hidden += length
            logits[:, : size - extra, extra] = self._linear("kinds", np.maximum(hidden, 0))
        return logits

    def type_logits(self, states: Floats, spans: Spans) -> Floats:
        rows, firsts, lasts = spans
        first, last, inner = (
            states @ part.T for part in np.hsplit(self._weights["types.weight"], 3)
        )
        totals = inner.cumsum(1)
        logits: Floats = totals[rows, lasts] - totals[rows, firsts] + inner[rows, firsts]
        logits /= (lasts - firsts + 1)[:, None]
        logits += first[rows, firsts] + last[rows, lasts] + self._weights["types.bias"]
        return logits

    def _linear(self, name: str, inputs: Floats) -> Floats:
        outputs: Floats = inputs.reshape(-1, inputs.shape[-1]) @ self._weights[f"{name}.weight"].T
        outputs += self._weights[f"{name}.bias"]
        return outputs.reshape(*inputs.shape[:-1], outputs.shape[-1])

    def _lstm(self, name: str, words: Floats) -> Floats:
        recurrent = self._weights[f"{name}.recurrent"].T
        width = len(recurrent)
        inputs = self._linear(name, words)
        states = np.empty((*words.shape[:2], width), np.float32)
        state = cell = np.zeros((len(words), width), np.float32)
        for step in range(words.shape[1]):
            gates = inputs[:, step] + state @ recurrent
            new = np.tanh(gates[:, 2 * width : 3 * width])
            gates = logistic(gates)
            cell = gates[:, width : 2 * width] * cell + gates[:, :width] * new
            states[:, step] = state = gates[:, 3 * width :] * np.tanh(cell)
        return states
