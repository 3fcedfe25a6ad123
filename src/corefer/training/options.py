"""From a user's options to a job, with every value checked."""

import math
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from corefer.exceptions import UsageError, check_choice
from corefer.metrics import Singletons
from corefer.model.folder import SHIPPED, require_extra
from corefer.model.settings import Method, Settings
from corefer.training import shipped
from corefer.training.plans import Job, Plan, Progress, Start

_RANGES = {
    "epochs": (1, 1_000_000),
    "patience": (1, 1_000_000),
    "hidden": (4, 4096),
    "max_span": (1, 100),
    "segment": (8, 8192),
}
_SETTINGS = ("speaker", "mi", "si", "rev", "singletons", "hidden", "max_span", "segment")
_PLAN = ("epochs", "patience", "learning_rate", "encoder_rate", "freeze_encoder")
_SHAPE = ("speaker", "mi", "si", "hidden", "max_span")
_FINE_TUNING = Plan(
    usual_epochs=4, fewest_steps=60, patience=2, learning_rate=7e-4, encoder_rate=3e-5
)


def check_seed(seed: int) -> None:
    if not isinstance(seed, int) or not 0 <= seed < 2**32:
        raise UsageError("seed", f"{seed} is out of range", "Give a number from 0 to 4294967295")


def refuse(given: dict[str, Any], names: tuple[str, ...], cause: str) -> None:
    """No option is silently ignored."""
    for name in names:
        if given.get(name) is not None:
            raise UsageError(_flag(name), cause, "Leave it out")


def job_of(
    method: Method,
    encoder: str | os.PathLike[str] | None,
    seed: int,
    options: dict[str, Any],
    folder: Path,
    progress: Progress | None,
    scheme: str = "full",
    *,
    is_anew: bool = False,
) -> Job:
    """An option that is None takes its default.

    The method `default` fine-tunes the shipped network's `scheme`, unless an encoder is named or
    that network itself is trained anew.
    """
    given = {name: value for name, value in options.items() if value is not None}
    _check_values(given)
    if method == "c2f":
        refuse(given, ("encoder_rate", "segment"), "it is for spanbert")
        if given.get("freeze_encoder") is False:
            raise UsageError("--no-freeze-encoder", "c2f's word vectors are fixed", "Leave it out")
        given["freeze_encoder"] = True
    else:
        refuse(given, ("word_vectors",), "it is for c2f")
    if encoder is not None:
        refuse(given, ("word_vectors",), "--encoder was given too")
    if given.get("freeze_encoder"):
        refuse(given, ("encoder_rate",), "a frozen encoder learns nothing")
    require_extra(f"--method {method}", "torch", "transformers", "safetensors", "onnx")
    settings, plan, start = Settings(method=method), Plan(), Start()
    if is_anew:
        refuse(given, _SETTINGS, "the shipped network's is fixed")
        settings, plan, start = shipped.SETTINGS, shipped.PLAN, shipped.START
    elif method == "default":
        refuse(given, ("rev",), "it is for --method c2f and spanbert")
        settings = msgspec.structs.replace(
            shipped.SETTINGS, schemes=(scheme,), link_bias=1.0, rewording_cost=1.0
        )
        if encoder is None:
            refuse(given, _SHAPE, "the shipped network has its own, and no --encoder was named")
            plan, start = _FINE_TUNING, Start(model=SHIPPED)
    if encoder is not None:
        start = Start(encoder=os.fspath(encoder))
    if "word_vectors" in given:
        start = Start(word_vectors=Path(given["word_vectors"]))
    return Job(
        settings=msgspec.structs.replace(
            settings, **{k: given[k] for k in _SETTINGS if k in given}
        ),
        plan=replace(plan, seed=seed, **{k: given[k] for k in _PLAN if k in given}),
        start=start,
        device=given.get("device"),
        folder=folder,
        keeps_folder="run_dir" in given,
        progress=progress or (lambda line: None),
    )


def _check_values(given: dict[str, Any]) -> None:
    check_choice("singletons", given.get("singletons"), Singletons)
    for name, (least, most) in _RANGES.items():
        if not (isinstance(value := given.get(name, least), int) and least <= value <= most):
            raise UsageError(
                _flag(name), f"{value!r} is out of range", f"Give a number from {least} to {most:,}"
            )
    for name in ("learning_rate", "encoder_rate"):
        if not (isinstance(value := given.get(name, 1), int | float) and 0 < value < math.inf):
            raise UsageError(_flag(name), f"{value!r} is out of range", "Give a number above 0")
    for name in ("speaker", "mi", "si", "rev", "freeze_encoder"):
        if not isinstance(value := given.get(name, True), bool):
            raise UsageError(name, f"{value!r} is no switch", "Give True or False")


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
