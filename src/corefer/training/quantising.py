"""Layers that are traced as ONNX Runtime's quantised and fused operators."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from corefer.model.transformers import quiet_transformers
from corefer.training.encoders import Transformer
from corefer.training.int8 import SMALLEST, rounded
from corefer.training.network import Network

_PRODUCT, _VOCABULARY, _TABLE = 63, 15, 127  # the largest stored numbers
_MANY = 10_000  # rows of a table that is a vocabulary


def quantise(network: Network) -> None:
    """In place. The network can then be traced, and no longer trained."""
    for parent in list(network.modules()):
        for name, layer in parent.named_children():
            if isinstance(layer, nn.Linear) and min(layer.weight.shape) >= SMALLEST:
                setattr(parent, name, _Linear(layer))
            elif type(layer) is nn.Embedding and layer.weight.numel() >= SMALLEST**2:
                setattr(parent, name, _Embedding(layer))
    if isinstance(network.encoder, Transformer):
        with quiet_transformers() as library:
            library.AttentionInterface.register("corefer", _attention)
            network.encoder.model.set_attn_implementation("corefer")


def dequantised(stored: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """The parameters of the network that had these weights once it was quantised."""
    weights = dict(stored)
    for name, values in stored.items():
        layer, _, part = name.rpartition(".")
        if part in ("columns", "rows"):
            scales = stored[f"{layer}.scales"].view(-1, 1)
            weights[f"{layer}.weight"] = (values.T if part == "columns" else values) * scales
    return weights


class _Linear(nn.Module):
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        rows, scales = rounded(layer.weight, 1, _PRODUCT)
        self.columns, self.scales = nn.Buffer(rows.T.contiguous()), nn.Buffer(scales[:, 0])
        self.bias = nn.Buffer(torch.zeros(len(rows)) if layer.bias is None else layer.bias.detach())

    def forward(self, inputs: Tensor) -> Any:
        return _Product.apply(inputs, self.columns, self.scales, self.bias)  # type: ignore[no-untyped-call]


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(
        context: Any, inputs: Tensor, columns: Tensor, scales: Tensor, bias: Tensor
    ) -> Tensor:
        return inputs @ (columns * scales) + bias

    @staticmethod
    def symbolic(graph: Any, inputs: Any, columns: Any, scales: Any, bias: Any) -> Any:
        zero = graph.op("Constant", value_t=torch.zeros((), dtype=torch.int8))
        product = graph.op(
            "com.microsoft::DynamicQuantizeMatMul", inputs, columns, scales, zero, bias
        )
        return _like(product, inputs)


class _Embedding(nn.Module):
    def __init__(self, table: nn.Embedding) -> None:
        super().__init__()
        largest = _VOCABULARY if len(table.weight) >= _MANY else _TABLE
        self.rows, self.scales = map(nn.Buffer, rounded(table.weight, 1, largest))

    def forward(self, ids: Tensor) -> Tensor:
        return self.rows[ids].float() * self.scales[ids]


def _attention(
    module: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    mask: Any,
    scaling: float | None = None,
    **_: Any,
) -> tuple[Tensor, None]:
    """For transformers' `AttentionInterface`: [1, heads, pieces, width] in, with no padding."""
    heads, width = int(query.shape[1]), int(query.shape[3])
    joined = (part.transpose(1, 2).reshape(1, -1, heads * width) for part in (query, key, value))
    attended = _Attention.apply(*joined, heads, scaling or width**-0.5)  # type: ignore[no-untyped-call]
    return attended.view(1, -1, heads, width), None


class _Attention(torch.autograd.Function):
    @staticmethod
    def forward(
        context: Any, query: Tensor, key: Tensor, value: Tensor, heads: int, scale: float
    ) -> Tensor:
        shape = 1, -1, heads, query.shape[-1] // heads
        query, key, value = (part.view(shape).transpose(1, 2) for part in (query, key, value))
        attended = nn.functional.scaled_dot_product_attention(query, key, value, scale=scale)
        return attended.transpose(1, 2).flatten(2)

    @staticmethod
    def symbolic(graph: Any, query: Any, key: Any, value: Any, heads: int, scale: float) -> Any:
        name = "com.microsoft::MultiHeadAttention"
        return _like(graph.op(name, query, key, value, num_heads_i=heads, scale_f=scale), query)


def _like(result: Any, given: Any) -> Any:
    """The exporter can't infer the type of another domain's operator, or its number of axes."""
    sizes = given.type().varyingSizes()
    return result.setType(given.type().with_sizes([None] * len(sizes)) if sizes else given.type())
