"""The small networks that weigh the evidence, and the file that holds them with the lens."""

from dataclasses import dataclass, fields
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from corefer.exceptions import InputError
from corefer.resolvers.mail.lens import Lens
from corefer.resolvers.mail.messages import Floats

FILE = "linker.npz"


@dataclass(frozen=True)
class Network:
    """An ensemble, whose members' hidden units stand side by side. Their scores are averaged.

    A new chain scores what a referent without any evidence would, through outputs of its own.
    """

    own: Floats
    pair: Floats
    bias: Floats
    out: Floats
    direct: Floats
    new: Floats

    def __call__(self, own: Floats, evidence: Floats) -> Floats:
        """The probability of each referent, and last that of a new one."""
        base = own @ self.own + self.bias
        scores = np.maximum(evidence @ self.pair + base, 0) @ self.out + evidence @ self.direct
        scores = np.append(scores, np.maximum(base, 0) @ self.new)
        odds: Floats = np.exp(scores - scores.max())
        odds /= odds.sum()
        return odds


def save(folder: Path, lens: Lens, network: Network) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    arrays = {name: a.astype(np.float16) for name, a in (vars(lens) | vars(network)).items()}
    np.savez(folder / FILE, allow_pickle=False, **arrays)


def load(folder: Path) -> tuple[Lens, Network]:
    try:
        with np.load(folder / FILE, allow_pickle=False) as file:
            lens, network = (
                [file[field.name].astype(np.float32) for field in fields(part)]
                for part in (Lens, Network)
            )
    except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
        raise InputError(
            str(folder / FILE),
            f"the mail linker can't be loaded ({error})",
            "Train the model again with `corefer train`, or reinstall corefer",
        ) from None
    return Lens(*lens), Network(*network)
