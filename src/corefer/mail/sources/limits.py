"""The limits under their former address."""

from corefer.text.limits import BombError, Limits, RefusedError

__all__ = ["BombError", "Limits", "RefusedError"]
