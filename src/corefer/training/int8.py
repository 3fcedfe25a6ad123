"""Training a transformer's linear layers with 8-bit products, where the processor has them.

Weights, gradients and the optimiser stay in 32 bits. Only the three matrix products of a step are
rounded, which also accustoms the network to the rounding of its exported graph.
"""

from typing import Any

import torch
from torch import Tensor, nn

SMALLEST = 256  # dimensions; rounding a narrower layer's inputs costs more than it saves


def use_int8_products(module: nn.Module) -> None:
    if not torch.cpu.get_capabilities().get("avx512_vnni"):
        return
    for layer in module.modules():
        if type(layer) is nn.Linear and min(layer.weight.shape) >= SMALLEST:
            layer.__class__ = _Linear


class _Linear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        if not self.training or self.bias is None:
            return super().forward(input)
        outputs: Tensor = _Product.apply(input.flatten(0, -2), self.weight, self.bias)  # type: ignore[no-untyped-call]
        return outputs.view(*input.shape[:-1], -1)


def rounded(values: Tensor, dim: int, largest: int = 127) -> tuple[Tensor, Tensor]:
    """Whole numbers up to `largest`, and the scales that are shared along `dim`."""
    peaks = values.amax(dim, keepdim=True).maximum(-values.amin(dim, keepdim=True))
    scales = peaks.clamp(min=1e-20) / largest
    return (values * scales.reciprocal()).round_().to(torch.int8), scales


class _Product(torch.autograd.Function):
    """A scale can't lie along the axis that is summed, so there it moves into the gradient."""

    @staticmethod
    def forward(context: Any, inputs: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        (inputs, input_scales), (weight, weight_scales) = rounded(inputs, 1), rounded(weight, 1)
        context.save_for_backward(inputs, input_scales, weight, weight_scales)
        outputs = torch._int_mm(inputs, weight.T).float().mul_(input_scales)
        return torch.addcmul(bias, outputs, weight_scales.T, out=outputs)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        inputs, input_scales, weight, weight_scales = context.saved_tensors
        by_row, row_scales = rounded(gradients[0] * weight_scales.T, 1)
        by_column, column_scales = rounded(gradients[0] * input_scales, 0)
        return (
            torch._int_mm(by_row, weight).float().mul_(row_scales),
            torch._int_mm(by_column.T, inputs).float().mul_(column_scales.T),
            gradients[0].sum(0),
        )
