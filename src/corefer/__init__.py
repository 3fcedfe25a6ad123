"""Coreference across documents and email threads: resolve, score and profile.

The names in `__init__.pyi` are the public interface, and so are those of `corefer.mail`. Each is
imported when it is first used. The other subpackages are internal.
"""

import sys
from types import ModuleType

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


class _Package(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        """Keep `corefer.directory` the public function when the subpackage is imported."""
        if not (name == "directory" and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
