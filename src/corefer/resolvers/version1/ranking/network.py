"""The whole ranker: an encoder, spans and links."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from corefer.resolvers.version1.ranking.links import LinkNetwork, Spans
from corefer.resolvers.version1.ranking.passages import SECTIONS, Passage
from corefer.resolvers.version1.ranking.readers import (
    LstmReader,
    Transformer,
    TransformerReader,
    WordVectors,
)
from corefer.resolvers.version1.ranking.rows import SHAPES
from corefer.resolvers.version1.ranking.settings import FEATURE_WIDTH, Settings
from corefer.resolvers.version1.ranking.spans import SpanNetwork, Tokens
from corefer.resolvers.version1.ranking.spelling import spellings

Source = Transformer | WordVectors

_MESSAGES = 20  # later ones share an embedding


class Ranker(nn.Module):
    """Its own weights leave out those of `source`, the pretrained part."""

    def __init__(self, settings: Settings, source: Source) -> None:
        super().__init__()
        self.settings, self.source = settings, source
        self.shape = nn.Embedding(SHAPES, FEATURE_WIDTH)
        self.message = nn.Embedding(_MESSAGES, FEATURE_WIDTH) if settings.mi else None
        self.section = nn.Embedding(len(SECTIONS), FEATURE_WIDTH) if settings.si else None
        features = FEATURE_WIDTH * (1 + settings.mi + settings.si)
        self.reader = (
            TransformerReader(source, settings, features)
            if isinstance(source, Transformer)
            else LstmReader(source, settings, features)
        )
        self.spans = SpanNetwork(settings)
        self.links = LinkNetwork(settings)
        self.kinds = nn.Linear(settings.hidden, max(len(settings.kinds), 1))
        self.types = nn.Linear(settings.hidden, max(len(settings.types), 1))

    def read(self, passage: Passage) -> Tokens:
        rows = self.reader.rows_of(passage)
        features = [
            table(torch.as_tensor(values))
            for table, values in (
                (self.shape, rows.shapes),
                (self.message, passage.messages[rows.tokens].clip(max=_MESSAGES - 1)),
                (self.section, passage.sections[rows.tokens]),
            )
            if table is not None
        ]
        states, words = self.reader(rows, torch.cat(features, 1))
        return self.spans.tokens(states, words, rows.tokens)

    def describe(
        self,
        passage: Passage,
        tokens: Tokens,
        spans: Sequence[tuple[int, int]],
        scores: Tensor | None,
    ) -> Spans:
        """`spans` count from the passage's start. Without `scores`, they surely are mentions."""
        firsts, lasts = torch.tensor(spans).T
        if scores is None:
            doubts = torch.zeros(len(spans))
        else:
            doubts = nn.functional.logsigmoid(scores[firsts, lasts - firsts])
        texts = [" ".join(passage.words[first : last + 1]) for first, last in spans]
        speakers = [passage.speakers[first] for first, _ in spans]
        facts = passage.messages[[first for first, _ in spans]], *map(spellings, (texts, speakers))
        messages, spelled, authors = (torch.as_tensor(own) for own in facts)
        return Spans(
            firsts + passage.start,
            lasts + passage.start,
            doubts,
            messages,
            spelled,
            authors,
            *self.spans.describe(tokens, firsts, lasts),
        )
