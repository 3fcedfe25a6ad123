"""The two forward passes that are exported, with the inputs and outputs of `corefer.model`."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from corefer.model.session import Arrays, Graph, Session
from corefer.model.windows import Vocabulary
from corefer.training.mention_scorer import best_edges
from corefer.training.network import Network


class _Graph(nn.Module):
    outputs: Sequence[str]

    def __init__(self, network: Network, inputs: Sequence[str]) -> None:
        super().__init__()
        self.network, self.inputs = network, inputs


class WordsGraph(_Graph):
    """One window. Each result has a row for each word. Proposals have a column for each scheme."""

    outputs = ("anchors", "before", "after", "labels", "link_vectors", "cross_vectors", "vectors")

    def forward(self, *arrays: Tensor) -> tuple[Tensor, ...]:
        network, window = self.network, dict(zip(self.inputs, arrays, strict=True))
        encoded = network.encoder.read(window)  # [words, encoder width]
        states, link_vectors, cross_vectors = network.words(encoded, window)
        edges = network.mentions.edges(states, window["sentences"])
        schemes = (network.mentions(states, edges, name) for name in network.settings.schemes)
        proposals = [(s.anchors.sigmoid(), *best_edges(s), s.labels.softmax(1)) for s in schemes]
        stacked = (torch.stack(column, 1) for column in zip(*proposals, strict=True))
        return *stacked, link_vectors, cross_vectors, encoded


class LinksGraph(_Graph):
    """Some mentions. The results are the candidates of `Links`, and their probabilities."""

    outputs = ("candidates", "shares")

    def forward(self, *arrays: Tensor) -> tuple[Tensor, ...]:
        scorer, mentions = self.network.antecedents, dict(zip(self.inputs, arrays, strict=True))
        schemes = torch.stack([scorer.schemes[name] for name in self.network.settings.schemes])
        links = scorer(mentions, mentions["anaphors"], schemes[mentions["scheme"]])
        return links.candidates, links.scores.softmax(1)


def session_of(network: Network, vocabulary: Vocabulary) -> Session:
    """The network as it is now, in PyTorch, to score it while it is trained."""
    device = network.for_links.weight.device

    def graph(kind: type[_Graph]) -> Graph:
        @torch.no_grad()
        def run(arrays: Arrays) -> Arrays:
            inputs = (torch.as_tensor(array, device=device) for array in arrays.values())
            results = kind(network, list(arrays))(*inputs)
            return {name: r.cpu().numpy() for name, r in zip(kind.outputs, results, strict=True)}

        return run

    return Session(network.settings, vocabulary, graph(WordsGraph), graph(LinksGraph))
