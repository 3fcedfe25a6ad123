"""The two encoders, a transformer and a BiLSTM. Each gives a window's words a state in context."""

import hashlib
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize
from torch.nn.utils.rnn import pad_sequence

from corefer.formats.output import replacing
from corefer.training.mention_scorer import rows

Inputs = Mapping[str, Tensor]
"""The arrays of a `corefer.model.windows.Window`."""

_LETTER_WIDTH, _FILTERS = 8, 50
_DROPOUT = 0.3


class Transformer(nn.Module):
    """A Hugging Face encoder. With a `cache`, it is frozen and reads each window only once."""

    def __init__(self, model: Any, cache: Path | None = None) -> None:
        super().__init__()
        self.model, self.cache = model, cache
        self.width = 2 * int(model.config.hidden_size)

    @property
    def longest(self) -> int:
        """The most pieces in a window. RoBERTa keeps two positions for itself."""
        positions = int(getattr(self.model.config, "max_position_embeddings", 0))
        return positions - 2 if positions > 0 else 1 << 30

    def forward(self, windows: Sequence[Inputs]) -> list[Tensor]:
        """For each window, [words, width]: the middle layer, then the last."""
        if self.cache is not None:
            return list(map(self.read, windows))
        ids = [window["ids"] for window in windows]
        mask = pad_sequence(list(map(torch.ones_like, ids)), batch_first=True)
        states = self._pieces(pad_sequence(ids, batch_first=True), mask)
        return list(map(_of_words, states, windows))

    def read(self, window: Inputs) -> Tensor:
        """One window, which needs no padding."""
        return self._read(window) if self.cache is None else self._cached(window, self.cache)

    def _read(self, window: Inputs) -> Tensor:
        return _of_words(self._pieces(window["ids"][None], None)[0], window)

    def _pieces(self, ids: Tensor, mask: Tensor | None) -> Tensor:
        output = self.model(input_ids=ids, attention_mask=mask, output_hidden_states=True)
        layers = output.hidden_states
        return torch.cat((layers[(len(layers) - 1) // 2], layers[-1]), -1)

    def _cached(self, window: Inputs, cache: Path) -> Tensor:
        facts = str([window[name].tolist() for name in ("ids", "first_pieces")])
        file = cache / f"{hashlib.sha256(facts.encode()).hexdigest()[:32]}.npy"
        try:
            stored = np.load(file)
        except (OSError, ValueError, EOFError):
            stored = self._read(window).half().cpu().numpy()
            cache.mkdir(parents=True, exist_ok=True)
            np.save(content := BytesIO(), stored)  # to a file, it wouldn't say why it failed
            with replacing(file) as stream:
                stream.write(content.getbuffer())
        return torch.from_numpy(stored).to(window["ids"].device).float()


class Lstm(nn.Module):
    """It reads fixed word vectors, a row of `table` for each id, and each word's letters."""

    def __init__(self, table: Tensor, hidden: int) -> None:
        super().__init__()
        scaled = normalize(table.float(), dim=1) * table.shape[1] ** 0.5 / 2
        self.table = nn.Embedding.from_pretrained(scaled)  # type: ignore[no-untyped-call]
        self.letters = nn.Embedding(256, _LETTER_WIDTH, padding_idx=0)
        self.filters = nn.Conv1d(_LETTER_WIDTH, _FILTERS, 3, padding=1)
        self.dropout = nn.Dropout(_DROPOUT)
        self.lstm = nn.LSTM(table.shape[1] + _FILTERS, hidden, bidirectional=True)
        self.width = 2 * hidden + table.shape[1]

    def forward(self, windows: Sequence[Inputs]) -> list[Tensor]:
        return list(map(self.read, windows))

    def read(self, window: Inputs) -> Tensor:
        """[words, width]: each word's fixed vector, then its state."""
        words = _of_words(self.table(window["ids"]), window)
        spelling = self.filters(self.letters(window["letters"]).transpose(1, 2)).amax(2).relu()
        states, _ = self.lstm(self.dropout(torch.cat((words, spelling), 1))[:, None])
        return torch.cat((words, states[:, 0]), 1)


Encoder = Transformer | Lstm


def _of_words(pieces: Tensor, window: Inputs) -> Tensor:
    return (rows(pieces, window["first_pieces"]) + rows(pieces, window["last_pieces"])) / 2
