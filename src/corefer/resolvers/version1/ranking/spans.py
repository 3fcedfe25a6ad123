"""Span representations with head attention, their mention scores, and pruning."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, pad

from corefer.resolvers.version1.ranking.passages import Ints
from corefer.resolvers.version1.ranking.settings import FEATURE_WIDTH, Settings

_WIDTHS = 30  # rows; wider spans share an embedding
_ATTENTION = 5.0  # the bound of a row's attention score, so that sums of exponentials are safe
_HOPELESS = -4.0  # the mention score of a span that is never kept: under 2%


class Tokens(NamedTuple):
    """For each token: its first and last row, their states, and sums weighted by attention."""

    first_rows: Tensor
    last_rows: Tensor
    firsts: Tensor
    lasts: Tensor
    attention: Tensor
    states: Tensor
    words: Tensor


class SpanNetwork(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        hidden, narrow = settings.hidden, max(settings.hidden // 2, 16)
        self.longest = settings.max_span
        self.attend = nn.Linear(hidden, 1)
        self.first, self.last, self.head = (nn.Linear(hidden, narrow) for _ in range(3))
        self.width = nn.Embedding(_WIDTHS, FEATURE_WIDTH)
        self.sized = nn.Linear(FEATURE_WIDTH, narrow, bias=False)
        self.score = nn.Linear(narrow, 1)
        self.represent = nn.Linear(3 * hidden + FEATURE_WIDTH, hidden)

    def tokens(self, states: Tensor, words: Tensor, token_of_row: Ints) -> Tokens:
        sizes = torch.as_tensor(np.bincount(token_of_row))
        last_rows = sizes.cumsum(0) - 1
        first_rows = last_rows - sizes + 1
        owners = torch.as_tensor(token_of_row)
        weights = (_ATTENTION * torch.tanh(self.attend(states) / _ATTENTION)).exp()
        sums = (
            own.new_zeros(len(sizes), own.shape[1]).index_add(0, owners, own)
            for own in (weights, weights * states, weights * words)
        )
        return Tokens(first_rows, last_rows, states[first_rows], states[last_rows], *sums)

    def mention_scores(self, tokens: Tokens) -> Tensor:
        """A logit for each first token and each length.

        The first layer is linear in a span's parts, so each token goes through it only once.
        """
        count = len(tokens.firsts)
        more = (0, 0, 0, self.longest - 1)
        first, last = self.first(tokens.firsts), pad(self.last(tokens.lasts), more)
        head = pad(tokens.states @ self.head.weight.T, more)
        attention, last_rows = pad(tokens.attention, more), pad(tokens.last_rows, more[2:])
        sized = self.sized(self.width.weight)
        scores = []
        heads, total = torch.zeros_like(first), torch.zeros_like(tokens.attention)
        for extra in range(self.longest):
            ends = slice(extra, extra + count)
            heads, total = heads + head[ends], total + attention[ends]
            widths = (last_rows[ends] - tokens.first_rows).clamp(0, _WIDTHS - 1)
            hidden = first + last[ends] + heads / total + sized.index_select(0, widths)
            scores.append(self.score(hidden.relu()))
        return torch.cat(scores, 1)

    def describe(self, tokens: Tokens, firsts: Tensor, lasts: Tensor) -> tuple[Tensor, Tensor]:
        """Each span's representation, and the direction of its attended word vectors."""
        places = torch.arange(len(tokens.firsts))
        inside = ((firsts[:, None] <= places) & (places <= lasts[:, None])).float()
        heads = inside @ tokens.states / (inside @ tokens.attention)
        widths = (tokens.last_rows[lasts] - tokens.first_rows[firsts]).clamp(max=_WIDTHS - 1)
        edges = tokens.firsts.index_select(0, firsts), tokens.lasts.index_select(0, lasts)
        vectors = self.represent(torch.cat((*edges, heads, self.width(widths)), 1))
        return vectors, normalize(inside @ tokens.words, dim=1)


def prune(scores: Tensor, room: Ints, share: float) -> list[tuple[int, int]]:
    """The first and last token of the best spans. None crosses a better one."""
    values = scores.detach().cpu().numpy()
    firsts, extras = np.nonzero((np.arange(values.shape[1]) < room[:, None]) & (values > _HOPELESS))
    order = np.argsort(-values[firsts, extras], kind="stable")
    most = max(int(share * np.count_nonzero(room)), 8)
    kept: list[tuple[int, int]] = []
    last_from, first_to = [-1] * len(room), [len(room)] * len(room)
    for first, last in zip(firsts[order].tolist(), (firsts + extras)[order].tolist(), strict=True):
        if (
            max(last_from[first + 1 : last + 1], default=last) <= last
            and min(first_to[first:last], default=first) >= first
        ):
            last_from[first], first_to[last] = (
                max(last_from[first], last),
                min(first_to[last], first),
            )
            kept.append((first, last))
            if len(kept) == most:
                break
    return kept
