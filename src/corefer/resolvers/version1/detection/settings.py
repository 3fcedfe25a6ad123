"""A detector's folder: what the network's outputs mean, and its weights."""

import msgspec

from corefer.corpus import Kind

SETTINGS = "detector.json"
WEIGHTS = "network{}.npz"


class KindSettings(msgspec.Struct, frozen=True):
    """One output of the network. `kind` is None where the corpus had no kinds."""

    kind: Kind | None
    threshold: float
    types: tuple[str, ...]


class Settings(msgspec.Struct, frozen=True):
    """`header_rule` is the share of the rule's names and addresses that the corpus had marked.

    It is None where the corpus marks its headers in another way. The network then decides.
    """

    kinds: tuple[KindSettings, ...]
    types: tuple[str, ...]
    networks: int = 1
    nests: bool = True
    header_rule: float | None = None
