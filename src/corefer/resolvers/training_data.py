"""What a resolver was trained or tuned on, by fingerprints where it has them."""

from pathlib import Path

from corefer.model.folder import FINGERPRINTS
from corefer.resolvers.protocol import trained_on
from corefer.text.fingerprints import read_fingerprints
from corefer.text.training_data import TrainingData

TUNED_ON = Path(__file__).with_name("tuned_on")
"""The baselines' fingerprints, which `benchmarks/fingerprints.py --write` makes."""


def training_data_of(resolver: object) -> TrainingData:
    """A model folder without fingerprints, like a user's own resolver, has only corpus names."""
    if file := getattr(resolver, "tuned_on", None):
        return _stored(TUNED_ON / file, trained_on(resolver))
    if not (models := getattr(resolver, "models", ())):
        return TrainingData(trained_on(resolver))
    data = TrainingData()
    for model in models:
        names, is_listed = model.manifest.trained_on, FINGERPRINTS in model.manifest.files
        data |= _stored(model.folder / FINGERPRINTS, names) if is_listed else TrainingData(names)
    return data


def _stored(path: Path, names: tuple[str, ...]) -> TrainingData:
    return TrainingData(fingerprints=read_fingerprints(path), fingerprinted=names)
