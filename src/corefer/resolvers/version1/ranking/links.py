"""Coarse-to-fine antecedent scores, with higher-order refinement."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm, pad

from corefer.resolvers.version1.ranking.settings import Settings

NEVER = -1e4
REACH = 4096  # spans; an antecedent is at most so far back
_BLOCK = 512  # spans that are scored at once
_DISTANCES = 24


class Spans(NamedTuple):
    """Spans in text order. `doubts` are the logarithms of their probabilities as mentions.

    `spellings` and `speakers` are letter trigrams, and `wordings` word vectors of length 1.
    """

    firsts: Tensor
    lasts: Tensor
    doubts: Tensor
    messages: Tensor
    spellings: Tensor
    speakers: Tensor
    vectors: Tensor
    wordings: Tensor


class Links(NamedTuple):
    """Each span's candidates. `scores` has one more column, the first, for having no antecedent."""

    antecedents: Tensor
    scores: Tensor


class LinkNetwork(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        hidden, narrow = settings.hidden, max(settings.hidden // 2, 16)
        self.settings = settings
        self.coarse = nn.Linear(hidden, hidden, bias=False)
        self.own, self.other, self.both = (nn.Linear(hidden, narrow) for _ in range(3))
        self.distance = nn.Embedding(_DISTANCES, narrow)
        cues = 4 + 3 * settings.speaker + settings.mi
        self.cued = nn.Linear(cues, narrow, bias=False)
        self.weights = nn.Parameter(torch.tensor([1.0, 1.0, 1.0] + [0.2] * (cues - 3)))
        self.fine = nn.Linear(narrow, 1)
        self.gate = nn.Linear(2 * hidden, hidden)

    def forward(self, spans: Spans) -> Links:
        vectors = layer_norm(spans.vectors, spans.vectors.shape[1:])
        blocks = [slice(at, at + _BLOCK) for at in range(0, len(vectors), _BLOCK)]
        found = [self._candidates(spans, vectors, block) for block in blocks]
        antecedents = torch.cat([own[0] for own in found])
        for depth in range(self.settings.depth, 0, -1):
            others, scores, refined = self.other(vectors), [], []
            for block, (chosen, coarse, features) in zip(blocks, found, strict=True):
                own, theirs = vectors[block], vectors[chosen]
                hidden = self.own(own)[:, None] + others[chosen]
                hidden = hidden + self.both(own[:, None] * theirs) + features
                scores.append(pad(coarse + self.fine(hidden.relu())[..., 0], (1, 0)))
                if depth > 1:
                    refined.append(self._refined(own, theirs, scores[-1].softmax(1)))
            vectors = torch.cat(refined) if refined else vectors
        return Links(antecedents, torch.cat(scores))

    def _candidates(
        self, spans: Spans, vectors: Tensor, block: slice
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The best antecedents by a bilinear score, with that score and the pairs' features."""
        earlier = slice(max(block.start - REACH, 0), block.stop)
        numbers = torch.arange(len(vectors))
        cues = self._cues(spans, block, earlier)
        scores = self.coarse(vectors[block]) @ vectors[earlier].T / vectors.shape[1] ** 0.5
        scores = scores + 3 * (cues @ self.weights - 1.5)
        scores = scores + spans.doubts[block, None] + spans.doubts[earlier]
        gaps = numbers[block, None] - numbers[earlier]
        scores = (scores - gaps.clamp(min=1).log() / 2).masked_fill(gaps < 1, NEVER)
        chosen = scores.topk(min(self.settings.antecedents, scores.shape[1]), 1).indices
        best = scores.gather(1, chosen)
        features = self.cued(cues.detach().take_along_dim(chosen[..., None], 1))
        chosen = chosen + earlier.start
        gaps = (spans.firsts[block, None] - spans.lasts[chosen]).clamp(min=0)
        distances = (2 * (gaps + 1).log2()).long().clamp(max=_DISTANCES - 1)
        return chosen, best, features + self.distance(distances)

    def _cues(self, spans: Spans, block: slice, earlier: slice) -> Tensor:
        """What each pair has in common, from 0 to 1."""

        def shares(ours: Tensor, theirs: Tensor) -> tuple[Tensor, Tensor]:
            """How much of each one's spelling the other has."""
            ours, theirs = ours[block], theirs[earlier]
            both = ours @ theirs.T
            return both / ours.sum(1, keepdim=True).clamp(min=1), both / theirs.sum(1).clamp(min=1)

        ours, theirs = shares(spans.spellings, spans.spellings)
        wording = spans.wordings[block] @ spans.wordings[earlier].T
        cues = [wording, ours * theirs, ours.maximum(theirs), (ours * theirs == 1).float()]
        if self.settings.speaker:  # one speaker, and whether either span names the other's
            cues += [
                (torch.mul(*shares(spans.speakers, spans.speakers)) == 1).float(),
                shares(spans.speakers, spans.spellings)[0] ** 2,
                shares(spans.spellings, spans.speakers)[1] ** 2,
            ]
        if self.settings.mi:
            cues.append((spans.messages[block, None] == spans.messages[earlier]).float())
        return torch.stack(cues, -1)

    def _refined(self, own: Tensor, theirs: Tensor, shares: Tensor) -> Tensor:
        """Mix each span with its expected antecedent."""
        expected = shares[:, :1] * own + (shares[:, None, 1:] @ theirs)[:, 0]
        kept = torch.sigmoid(self.gate(torch.cat((own, expected), 1)))
        return kept * own + (1 - kept) * expected
