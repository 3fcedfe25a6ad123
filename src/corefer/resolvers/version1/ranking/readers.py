"""The two encoders. Each gives a passage's rows a state in context, and a fixed word vector."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, normalize
from torch.nn.utils.rnn import pad_sequence

from corefer.resolvers.version1.detection.passages import in_batches
from corefer.resolvers.version1.ranking.passages import Passage
from corefer.resolvers.version1.ranking.rows import Rows, Vocabulary
from corefer.resolvers.version1.ranking.settings import Settings

_LETTERS, _LETTER_WIDTH, _FILTERS = 16, 8, 50
_LSTM_SEGMENT = 96  # words
_BATCH = 1024  # word pieces


class WordVectors(NamedTuple):
    """A row of `table` for each of the tokenizer's ids."""

    tokenizer: Tokenizer
    table: Tensor


class Transformer:
    """A pretrained encoder."""

    def __init__(self, tokenizer: Tokenizer, model: Any) -> None:
        self.tokenizer, self.model = tokenizer, model
        self._edges: list[int] = tokenizer.encode("").ids

    @property
    def width(self) -> int:
        return 2 * int(self.model.config.hidden_size)

    @property
    def longest(self) -> int:
        """The most pieces in a segment. RoBERTa keeps two positions for itself."""
        positions = int(getattr(self.model.config, "max_position_embeddings", 0))
        return positions - 2 if positions > 0 else 1 << 30

    def states(self, rows: Rows) -> Tensor:
        """The middle layer, then the last."""
        opening, closing = self._edges[:-1], self._edges[-1:]
        texts = [[*opening, *(i for (i,) in rows.ids[own]), *closing] for own in rows.segments]
        return self._run(texts, len(opening), len(closing))

    def _run(self, texts: list[list[int]], before: int, after: int) -> Tensor:
        sizes = list(map(len, texts))
        found: dict[int, Tensor] = {}
        for batch in in_batches(sizes, np.argsort(sizes, kind="stable").tolist(), _BATCH):
            own = [torch.tensor(texts[at]) for at in batch]
            layers = self.model(
                input_ids=pad_sequence(own, batch_first=True),
                attention_mask=pad_sequence(list(map(torch.ones_like, own)), batch_first=True),
                output_hidden_states=True,
            ).hidden_states
            both = torch.cat((layers[(len(layers) - 1) // 2], layers[-1]), -1)
            found |= {at: both[n, before : sizes[at] - after] for n, at in enumerate(batch)}
        return torch.cat([found[at] for at in range(len(texts))])


class TransformerReader(nn.Module):
    def __init__(self, source: Transformer, settings: Settings, features: int) -> None:
        super().__init__()
        self.source = source  # no submodule: it is trained and stored on its own terms
        self.vocabulary = Vocabulary(source.tokenizer)
        self.segment = max(min(settings.segment, source.longest) - 2, 1)
        self.project = nn.Linear(source.width + features, settings.hidden)
        self.around = nn.Conv1d(settings.hidden, settings.hidden, 5, padding=2)

    def rows_of(self, passage: Passage) -> Rows:
        return self.vocabulary.rows_of(passage, self.segment, by_piece=True)

    def forward(self, rows: Rows, features: Tensor) -> tuple[Tensor, Tensor]:
        states = self.source.states(rows)
        states = nn.functional.gelu(self.project(torch.cat((states, features), 1)))
        states = states + nn.functional.gelu(self.around(states.T).T)
        table = self.source.model.get_input_embeddings().weight.detach()
        return states, _word_vectors(table, rows.ids)


class LstmReader(nn.Module):
    def __init__(self, source: WordVectors, settings: Settings, features: int) -> None:
        super().__init__()
        self.source = source
        self.vocabulary = Vocabulary(source.tokenizer)
        self.letters = nn.Embedding(257, _LETTER_WIDTH, padding_idx=0)
        self.filters = nn.Conv1d(_LETTER_WIDTH, _FILTERS, 3, padding=1)
        width = source.table.shape[1] + _FILTERS + features
        self.lstm = nn.LSTM(width, settings.hidden, batch_first=True, bidirectional=True)
        self.project = nn.Linear(2 * settings.hidden, settings.hidden)

    def rows_of(self, passage: Passage) -> Rows:
        return self.vocabulary.rows_of(passage, _LSTM_SEGMENT, by_piece=False)

    def forward(self, rows: Rows, features: Tensor) -> tuple[Tensor, Tensor]:
        words = _word_vectors(self.source.table, rows.ids)
        read = torch.cat((words * words.shape[1] ** 0.5 / 2, self._spelling(rows.words)), 1)
        read = torch.cat((read, features), 1)
        sizes = [own.stop - own.start for own in rows.segments]
        states, _ = self.lstm(pad_sequence([read[own] for own in rows.segments], batch_first=True))
        states = torch.cat([own[:size] for own, size in zip(states, sizes, strict=True)])
        return self.project(states), words

    def _spelling(self, words: Sequence[str]) -> Tensor:
        numbers: dict[str, int] = {}
        which = [numbers.setdefault(word, len(numbers)) for word in words]
        letters = np.zeros((len(numbers), _LETTERS), np.int64)
        for row, word in enumerate(numbers):
            own = [byte + 1 for byte in word.encode()[:_LETTERS]]
            letters[row, : len(own)] = own
        found = self.filters(self.letters(torch.as_tensor(letters)).transpose(1, 2))
        spelling: Tensor = found.amax(2).relu()
        return spelling.index_select(0, torch.tensor(which))


def _word_vectors(table: Tensor, ids: Sequence[Sequence[int]]) -> Tensor:
    """The mean of each row's pieces, with length 1."""
    flat = torch.tensor([id for own in ids for id in own])
    offsets = torch.as_tensor(np.cumsum([0, *map(len, ids[:-1])]))
    return normalize(embedding_bag(flat, table, offsets).float(), dim=1)
