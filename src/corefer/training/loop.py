"""The loop that trains every network."""

from collections.abc import Callable
from typing import Any

Schedule = Callable[[int], float]
"""For each step, the share of the full learning rate."""


def triangle(steps: int, warm_up: int = 20) -> Schedule:
    return lambda step: min((step + 1) / warm_up, 1 - step / steps)


def optimise(
    optimiser: Any,
    loss: Callable[[int], Any],
    steps: range,
    schedule: Schedule,
    *,
    clip: float | None = None,
) -> None:
    """Lower `loss(step)`. A run may be taken in parts, by calls with ranges that follow on."""
    import torch

    groups = optimiser.param_groups
    for step in steps:
        for group in groups:
            group["lr"] = group.setdefault("initial_lr", group["lr"]) * schedule(step)
        optimiser.zero_grad()
        loss(step).backward()
        if clip is not None:
            torch.nn.utils.clip_grad_norm_([p for group in groups for p in group["params"]], clip)
        optimiser.step()
