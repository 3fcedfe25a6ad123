"""The small networks that weigh the evidence, and the file that holds them with the projection."""

from dataclasses import dataclass, fields
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from corefer.exceptions import InputError
from corefer.resolvers.mail.messages import Floats
from corefer.resolvers.mail.projection import Projection

_STORED_AS = {"traits": "own"}


@dataclass(frozen=True)
class Scorer:
    """An ensemble, whose members' hidden units stand side by side. Their scores are averaged.

    A new chain scores what a referent without any evidence would, through outputs of its own.
    """

    traits: Floats
    pair: Floats
    bias: Floats
    out: Floats
    direct: Floats
    new: Floats

    def __call__(self, traits: Floats, evidence: Floats) -> Floats:
        """The probability of each referent, and last that of a new one."""
        base = traits @ self.traits + self.bias
        scores = np.maximum(evidence @ self.pair + base, 0) @ self.out + evidence @ self.direct
        scores = np.append(scores, np.maximum(base, 0) @ self.new)
        odds: Floats = np.exp(scores - scores.max())
        odds /= odds.sum()
        return odds


def save(file: Path, projection: Projection, scorer: Scorer) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    parts = (vars(projection) | vars(scorer)).items()
    arrays = {_STORED_AS.get(name, name): array.astype(np.float16) for name, array in parts}
    np.savez(file, allow_pickle=False, **arrays)


def load(file: Path) -> tuple[Projection, Scorer]:
    try:
        with np.load(file, allow_pickle=False) as stored:
            projection, scorer = (
                [stored[_STORED_AS.get(f.name, f.name)].astype(np.float32) for f in fields(part)]
                for part in (Projection, Scorer)
            )
    except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
        raise InputError(
            str(file),
            f"the mail linker can't be loaded ({error})",
            "Train the model again with `corefer train`, or reinstall corefer",
        ) from None
    return Projection(*projection), Scorer(*scorer)
