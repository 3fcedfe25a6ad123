"""The whole network: an encoder, heads for mentions and their labels, and an antecedent scorer."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, layer_norm, normalize

from corefer.model.discourse import SECTIONS
from corefer.model.settings import Settings
from corefer.model.windows import SHAPES
from corefer.training.antecedent_scorer import AntecedentScorer
from corefer.training.encoders import Encoder
from corefer.training.mention_scorer import MentionScorer

FEATURE_WIDTH = 20  # dimensions of MI, SI and a word's shape
_MESSAGES = 20  # later ones share an embedding
_DROPOUT = 0.15


class Words(NamedTuple):
    """A row for each word of a window.

    Mentions are found from `mention_states`, and linked within a text by `link_vectors`. The
    `cross_vectors` of two mentions in different articles point the same way if they corefer.
    """

    mention_states: Tensor
    link_vectors: Tensor
    cross_vectors: Tensor


class Network(nn.Module):
    def __init__(self, settings: Settings, encoder: Encoder) -> None:
        super().__init__()
        self.settings, self.encoder = settings, encoder
        sizes = {"shapes": SHAPES}
        sizes |= {"messages": _MESSAGES} if settings.mi else {}
        sizes |= {"sections": len(SECTIONS)} if settings.si else {}
        self.tags = nn.ModuleDict(
            {n: nn.Embedding(size, FEATURE_WIDTH) for n, size in sizes.items()}
        )
        width = encoder.width + FEATURE_WIDTH * len(sizes)
        self.dropout = nn.Dropout(_DROPOUT)
        self.for_mentions = nn.Linear(width, settings.hidden)
        self.for_links = nn.Linear(width, settings.hidden)
        self.across_documents = nn.Linear(encoder.width, settings.cross_width)
        self.mentions = MentionScorer(settings)
        self.antecedents = AntecedentScorer(settings)

    def forward(self, windows: Sequence[Mapping[str, Tensor]]) -> list[Words]:
        """The encoder reads the windows as one batch."""
        return list(map(self.words, self.encoder(windows), windows))

    def words(self, encoded: Tensor, window: Mapping[str, Tensor]) -> Words:
        """`encoded` is [words, encoder width]."""
        tags = (
            table(window[name].clamp(max=_MESSAGES - 1) if name == "messages" else window[name])
            for name, table in self.tags.items()
        )
        encoded = self.dropout(encoded)
        states = torch.cat((encoded, *tags), 1)  # [words, encoder width + tags]
        return Words(
            self.mentions.in_context(gelu(self.for_mentions(states))),  # [words, hidden]
            layer_norm(self.for_links(states), (self.settings.hidden,)),  # [words, hidden]
            normalize(self.across_documents(encoded), dim=1),  # [words, cross width]
        )
