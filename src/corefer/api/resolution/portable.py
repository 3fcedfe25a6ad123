"""A resolver in a form that can be sent to a worker, which loads it once."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from importlib.metadata import version
from typing import cast

from corefer.exceptions import CoreferError
from corefer.resolvers import ModelOptions, Resolver, ResolverLike, load_resolver
from corefer.resolvers.learned.hub import find_encoder
from corefer.resolvers.learned.models import MANIFEST, Model
from corefer.resolvers.learned.resolver import LearnedResolver, Trained
from corefer.runner import Run, Shared

SHARD_CHARACTERS = 20_000  # two seconds of work or so

_LIBRARIES = ("numpy", "onnxruntime", "simplemma", "spacy", "tokenizers")
_LOADED: dict[tuple[bytes, int | None], Resolver] = {}


@dataclass(frozen=True)
class Portable:
    """`settings` stands for all that the resolver's results depend on, besides its input."""

    named: ResolverLike
    options: ModelOptions
    settings: bytes
    model: Shared | None = None
    encoder: Shared | None = None

    def load(self) -> Resolver:
        key = self.settings, self.options.threads
        if key not in _LOADED:
            options = self.options
            if self.encoder and self.encoder.copy:
                options = replace(options, encoder=str(self.encoder.copy))
            _LOADED.clear()
            _LOADED[key] = load_resolver((self.model and self.model.copy) or self.named, options)
        return _LOADED[key]

    def trained(self) -> Trained:
        return cast(Trained, self.load())


def portable(
    run: Run, named: ResolverLike, chosen: Resolver, options: ModelOptions, kinds: Iterable[bool]
) -> Portable:
    """`kinds` has True if there is mail, and False if there are articles.

    Nothing tells when another package's resolver changes, so its results are never used again.
    """
    if not isinstance(chosen, Trained):
        return Portable(named, options, secrets.token_bytes(16))
    models = [chosen.model_for(is_mail) for is_mail in sorted(kinds)]
    folders = [_files_of(model) for model in models]
    own = None if named == "default" else folders[0]
    encoder = _encoder_of(models[0], options) if isinstance(chosen, LearnedResolver) else None
    for shared in filter(None, (own, encoder)):
        run.share(shared)
    digests = [shared.digest for shared in filter(None, (*folders, encoder))]
    settings = repr((digests, options.encoder, list(map(version, _LIBRARIES)))).encode()
    if options.corrections is not None:  # the warnings about them must come again
        settings += secrets.token_bytes(16)
    return Portable(models[0].folder if own else named, options, settings, own, encoder)


def _files_of(model: Model) -> Shared:
    names = MANIFEST, *model.manifest.files
    return Shared.of({name: model.folder.absolute() / name for name in names})


def _encoder_of(model: Model, options: ModelOptions) -> Shared:
    """This downloads it, so that the workers needn't."""
    manifest = model.manifest
    files = find_encoder(options.encoder or manifest.encoder, manifest.int8_digest is not None)
    return Shared.of({path.name: path for path in files})


def reason_to_skip(error: Exception) -> str:
    """What a model can't digest mustn't end a long run. What would stop every item is raised."""
    if isinstance(error, CoreferError | ImportError | MemoryError | OSError):
        raise error
    return ascii(error)[:200]
