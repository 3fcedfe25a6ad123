"""Coarse-to-fine antecedent scores (Lee et al. 2018) between the anchors of mentions."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad

from corefer.model import features as f
from corefer.model.settings import Settings
from corefer.training.mention_scorer import NEVER, rows

_DISTANCES, _SENTENCE_GAPS = 20, 10  # buckets; the last has all from 723 words, and 22 sentences
_IN_TRAINING, _IN_USE = 40, 16  # candidates; a trained coarse score needs fewer
_CUES = 21
_DROPOUT = 0.15

Mentions = Mapping[str, Tensor]
"""`vectors`, and the arrays of `corefer.model.features.mention_features`, in text order."""


class Links(NamedTuple):
    """A row for each anaphor, and a column for each of its `candidates`.

    `scores` rank them as antecedents, and have one more column, the first, for having none.
    `pairs` are the logits of each being in the anaphor's chain at all, a second task in training.
    Where there are too few candidates, the scores are near `NEVER`.
    """

    candidates: Tensor
    scores: Tensor
    pairs: Tensor


class AntecedentScorer(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        hidden, narrow = settings.hidden, max(2 * settings.hidden // 3, 16)
        self.dropout = nn.Dropout(_DROPOUT)
        self.first_word = _embedding(len(f.CLOSED_WORDS) + 1, hidden)
        self.anchor_word = _embedding(len(f.CLOSED_WORDS) + 1, hidden)
        self.coarse = nn.Linear(hidden, hidden)
        self.coarse_cues = nn.Parameter(torch.tensor([0.5, 0.5, 0.5, 0.5, -0.2]))
        self.anaphor, self.antecedent, self.product = (nn.Linear(hidden, narrow) for _ in range(3))
        self.cues = nn.Linear(_CUES + 3 * settings.speaker + settings.mi, narrow)
        nn.init.normal_(self.cues.weight, std=0.4)
        self.distance = _embedding(_DISTANCES, narrow)
        self.sentence_gap = _embedding(_SENTENCE_GAPS, narrow)
        self.schemes = nn.ParameterDict({name: torch.zeros(narrow) for name in settings.schemes})
        self.second = nn.Linear(narrow, narrow // 2)
        self.fine = nn.Linear(narrow + narrow // 2, 2)
        self.new_entity = nn.Linear(narrow, 1)

    def forward(
        self, mentions: Mentions, anaphors: Tensor, scheme: Tensor, kept: Tensor | None = None
    ) -> Links:
        """Rank the mentions before each of `anaphors`, which are rows of `mentions`.

        `scheme` is one of `self.schemes`. In training, the pairs in `kept` survive pruning.
        """
        closed = mentions["closed_words"]
        vectors = mentions["vectors"] + self.first_word(closed[:, 0])
        vectors = self.dropout(vectors + self.anchor_word(closed[:, 1]))  # [mentions, hidden]
        later = rows(vectors, anaphors)  # [anaphors, hidden]
        spelled = _spelling_shares(mentions["spellings"].float(), anaphors)
        coarse = self._coarse(later, vectors, mentions, anaphors, spelled)  # [anaphors, mentions]

        count = _IN_TRAINING if self.training else _IN_USE
        ranks = coarse.detach() if kept is None else coarse.detach() - NEVER / 4 * kept
        chosen = pad(ranks, (0, count), value=2 * NEVER).topk(count, 1).indices
        coarse = pad(coarse, (0, count), value=NEVER).gather(1, chosen)  # [anaphors, count]
        candidates = chosen.minimum(anaphors[:, None])

        ours, theirs = mentions["places"][anaphors][:, None], mentions["places"][candidates]
        shares = [share.gather(1, candidates) for share in spelled]
        cues = torch.stack((*shares, *self._cues(mentions, anaphors, candidates)), -1)
        anaphor = self.anaphor(later) + scheme
        hidden = gelu(
            anaphor[:, None]
            + rows(self.antecedent(vectors), candidates)
            + self.product(later[:, None] * rows(vectors, candidates))
            + self.cues(cues)
            + self.distance(_bucket((ours - theirs)[..., f.ANCHOR], _DISTANCES))
            + self.sentence_gap(_bucket((ours - theirs)[..., f.SENTENCE], _SENTENCE_GAPS))
        )  # [anaphors, count, narrow]
        fine = self.fine(torch.cat((hidden, gelu(self.second(hidden))), -1))
        scores = torch.cat((self.new_entity(gelu(anaphor)), coarse + 2 * fine[..., 0]), 1)
        return Links(candidates, scores, coarse / 2 + 2 * fine[..., 1])

    def _coarse(
        self,
        later: Tensor,
        vectors: Tensor,
        mentions: Mentions,
        anaphors: Tensor,
        spelled: tuple[Tensor, Tensor],
    ) -> Tensor:
        keys, places = mentions["keys"], mentions["places"][:, f.ANCHOR]
        gaps = (places[anaphors][:, None] - places).float().clamp(0, 1000)
        cues = (
            _same(keys[anaphors][:, None, f.HEAD], keys[:, f.HEAD]),
            _abbreviates(keys[anaphors][:, None], keys),
            spelled[0] * spelled[1],
            spelled[0].maximum(spelled[1]) ** 2,
            (gaps + 1).log(),
        )
        scores: Tensor = self.coarse(later) @ vectors.T / self.settings.hidden**0.5 - 1
        for weight, cue in zip(self.coarse_cues, cues, strict=True):
            scores = scores + 3 * weight * cue
        numbers = torch.ones_like(places).cumsum(0) - 1
        return scores.masked_fill(numbers >= anaphors[:, None], NEVER)

    def _cues(self, mentions: Mentions, anaphors: Tensor, candidates: Tensor) -> list[Tensor]:
        """What each pair has in common, from 0 to 1."""
        ours, theirs = (
            {name: mentions[name][numbers] for name in ("places", "keys", "words", "names")}
            for numbers in (anaphors[:, None], candidates)
        )
        places, keys = ours["places"] == theirs["places"], _same(ours["keys"], theirs["keys"])
        cues = [keys[..., key] for key in (f.HEAD, f.STEM, f.TEXT, f.NAME)]
        cues += [places[..., f.QUOTATION].float(), _abbreviates(ours["keys"], theirs["keys"])]
        gaps = ours["places"][..., f.FIRST] - theirs["places"][..., f.LAST]
        cues.append(((gaps > 0) & (gaps < 3)).float())
        for one, other in ((ours, theirs), (theirs, ours)):
            anchor, around = one["places"][..., f.ANCHOR], other["places"]
            cues.append(
                ((around[..., f.FIRST] <= anchor) & (anchor <= around[..., f.LAST])).float()
            )
            cues.append(_among(one["keys"][..., f.HEAD], other["words"]))
            for name in ("words", "names"):
                shared = _among(one[name], other[name][..., None, :]).sum(-1)
                count = (one[name] > 0).float().sum(-1)
                cues += [shared / count.clamp(min=1), (count - shared).clamp(max=1)]
            if self.settings.speaker:
                cues.append(_among(one["keys"][..., f.SPEAKER], other["words"]))
        cues += [keys[..., f.SPEAKER]] if self.settings.speaker else []
        return cues + ([places[..., f.MESSAGE].float()] if self.settings.mi else [])


def _embedding(size: int, width: int) -> nn.Embedding:
    table = nn.Embedding(size, width)
    nn.init.normal_(table.weight, std=0.2)
    return table


def _spelling_shares(trigrams: Tensor, anaphors: Tensor) -> tuple[Tensor, Tensor]:
    """How much of the anaphor's spelling each mention has, and the reverse."""
    shared, sizes = trigrams[anaphors] @ trigrams.T, trigrams.sum(1).clamp(min=1)
    return shared / sizes[anaphors][:, None], shared / sizes


def _same(keys: Tensor, others: Tensor) -> Tensor:
    return ((keys == others) & (keys > 0)).float()


def _among(keys: Tensor, lists: Tensor) -> Tensor:
    return _same(keys[..., None], lists).amax(-1)


def _abbreviates(keys: Tensor, others: Tensor) -> Tensor:
    return _same(keys[..., f.CAPITALS], others[..., f.INITIALS]) + _same(
        keys[..., f.INITIALS], others[..., f.CAPITALS]
    )


def _bucket(gaps: Tensor, count: int) -> Tensor:
    """Two buckets for each doubling. The 1.01 keeps rounding from deciding at a power of two."""
    return (2 * (gaps.float().clamp(min=0) + 1.01).log2()).long().clamp(max=count - 1)
