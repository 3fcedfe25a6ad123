"""Which words anchor a mention, where each mention starts and ends, and what its label is."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad

from corefer.model.settings import Settings

NEVER = -1e4
_POINTER = 64  # dimensions in which an anchor looks for an edge
_RARE = -1.0  # the logit of being an anchor, before training


class MentionScores(NamedTuple):
    """Logits for each word. Column n of `starts` and `ends` is the word n places from it."""

    anchors: Tensor
    starts: Tensor
    ends: Tensor
    labels: Tensor


class Edges(NamedTuple):
    """For each word and distance: the key of the word there, and `NEVER` beyond the sentence."""

    keys: Tensor
    bounds: Tensor


class MentionScorer(nn.Module):
    """Each scheme adds a layer to a shared one, so a small corpus learns only how it differs."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        hidden, labels = settings.hidden, len(settings.labels)
        self.max_span = settings.max_span
        self.neighbours = nn.Linear(3 * hidden, hidden)
        self.keys = nn.Linear(hidden, 2 * _POINTER)
        self.distances = nn.Parameter(0.1 * torch.randn(2, settings.max_span, _POINTER))
        names = ("shared", *settings.schemes)
        self.spans = nn.ModuleDict({name: nn.Linear(hidden, 1 + 2 * _POINTER) for name in names})
        self.labels = nn.ModuleDict({name: nn.Linear(hidden, labels) for name in names})

    def in_context(self, states: Tensor) -> Tensor:
        """An edge shows in the words on both of its sides."""
        padded = pad(states, (0, 0, 1, 1))
        return states + gelu(self.neighbours(torch.cat((padded[:-2], states, padded[2:]), 1)))

    def edges(self, states: Tensor, sentences: Tensor) -> list[Edges]:
        """Those before each word, and those after it."""
        places = torch.ones_like(sentences).cumsum(0) - 1
        steps = torch.arange(self.max_span, device=places.device)
        found = []
        for keys, distances, wanted in zip(
            self.keys(states).split(_POINTER, 1),
            self.distances,
            (places[:, None] - steps, places[:, None] + steps),
            strict=True,
        ):
            others = wanted.clamp(min=0).minimum(places[-1])
            is_within = (others == wanted) & (sentences[others] == sentences[:, None])
            found.append(Edges(rows(keys, others) + distances, NEVER * (~is_within).float()))
        return found

    def forward(self, states: Tensor, edges: list[Edges], scheme: str) -> MentionScores:
        spans = self.spans["shared"](states) + self.spans[scheme](states)
        starts, ends = (
            (keys @ queries[..., None])[..., 0] / _POINTER**0.25 + bounds
            for (keys, bounds), queries in zip(edges, spans[:, 1:].split(_POINTER, 1), strict=True)
        )
        labels = self.labels["shared"](states) + self.labels[scheme](states)
        return MentionScores(spans[:, 0] + _RARE, starts, ends, labels)


def best_edges(scores: MentionScores) -> tuple[Tensor, Tensor]:
    """How many words each mention has before its anchor and after it, within `max_span` in all."""
    before, longest = scores.starts.argmax(1), int(scores.ends.shape[1])
    is_too_long = before[:, None] + torch.arange(longest, device=before.device) >= longest
    return before, scores.ends.masked_fill(is_too_long, 2 * NEVER).argmax(1)


def rows(table: Tensor, numbers: Tensor) -> Tensor:
    """Indexing would do, but its gradient is slower and is summed in no fixed order."""
    return nn.functional.embedding(numbers, table)
