"""The state of a run, in one safetensors file."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from corefer.exceptions import InputError


class Standing(msgspec.Struct):
    """`scores` has the CoNLL F1 on dev after each epoch, and `losses` this epoch's sum so far."""

    step: int = 0
    losses: float = 0.0
    scores: list[float] = []

    @property
    def best_epoch(self) -> int:
        """Counted from 1. Of equal ones, the last."""
        return len(self.scores) - self.scores[::-1].index(max(self.scores))


@dataclass
class State:
    """Random numbers are drawn anew from the seed and the step, so they need no state."""

    weights: dict[str, Any]
    optimiser: Any
    standing: Standing = field(default_factory=Standing)
    best: dict[str, Tensor] = field(default_factory=dict)

    def keep_as_best(self) -> None:
        self.best = {name: own.detach().cpu().clone() for name, own in self.weights.items()}

    @torch.no_grad()
    def adopt(self, weights: dict[str, Tensor]) -> None:
        for name, values in weights.items():
            self.weights[name].copy_(values)

    def save(self, file: Path) -> None:
        tensors = {f"now/{name}": own.detach() for name, own in self.weights.items()}
        tensors |= {f"best/{name}": own for name, own in self.best.items()}
        for number, moments in self.optimiser.state_dict()["state"].items():
            tensors |= {f"{number}/{name}": own for name, own in moments.items()}
        temporary = file.with_suffix(".tmp")
        with _raising_os_errors():
            save_file(
                {name: own.cpu().contiguous() for name, own in tensors.items()},
                temporary,
                {"standing": msgspec.json.encode(self.standing).decode()},
            )
        temporary.replace(file)

    def load(self, file: Path) -> None:
        parts: dict[str, dict[str, Tensor]] = {}
        try:
            with safe_open(file, "pt") as stored:
                self.standing = msgspec.json.decode(stored.metadata()["standing"], type=Standing)
                for key in stored.keys():  # noqa: SIM118
                    part, _, name = key.partition("/")
                    parts.setdefault(part, {})[name] = stored.get_tensor(key).clone()
            self.adopt(parts.pop("now"))
            self.best = parts.pop("best", {})
            moments = {int(number): own for number, own in parts.items()}
            self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": moments})
        except (SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
            raise InputError(
                str(file), f"the checkpoint is damaged ({error})", "Remove it to start again"
            ) from None


@contextmanager
def _raising_os_errors() -> Iterator[None]:
    """When a write fails, safetensors has the system's number only in its own error's text."""
    try:
        yield
    except SafetensorError as error:
        found = re.search(r"os error (\d+)", str(error))
        number = int(found[1]) if found else errno.EIO
        raise OSError(number, os.strerror(number)) from None
