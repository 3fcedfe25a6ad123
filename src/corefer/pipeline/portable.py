"""A resolver in a form that can be sent to a worker, which loads it once."""

import pickle
import secrets
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from corefer.exceptions import UsageError
from corefer.model.folder import MANIFEST, Model
from corefer.resolvers import ModelOptions, Resolver, ResolverLike, load_resolver, name_of
from corefer.resolvers.neural import NeuralResolver, runs_in_torch
from corefer.runner import Run, Shared, versions_of

_ALONE = "Leave out --cluster and --workers, or name it as MODULE:NAME and install it there"
_LOADED: dict[tuple[bytes, int | None], Resolver] = {}


@dataclass(frozen=True)
class Portable:
    """`settings` stands for all that the resolver's results depend on, besides its input.

    `named` is a name, a folder, or the pickle of an object that the user gave.
    """

    named: str | Path | bytes
    options: ModelOptions
    settings: bytes
    model: Shared | None = None
    encoder: Shared | None = None

    def load(self) -> Resolver:
        key = self.settings, self.options.threads
        if (loaded := _LOADED.get(key)) is None:
            options = self.options
            if self.encoder and self.encoder.copy:
                options = replace(options, encoder=str(self.encoder.copy))
            named = _unpickled(self.named) if isinstance(self.named, bytes) else self.named
            _LOADED.clear()
            loaded = _LOADED[key] = load_resolver(
                (self.model and self.model.copy) or named, options
            )
        return loaded


def portable(run: Run, named: ResolverLike, resolver: Resolver, are_mail: set[bool]) -> Portable:
    """`are_mail` has True if there is mail, and False if there are articles.

    Nothing tells when another package's resolver changes, so its results are never used again.
    """
    if not isinstance(resolver, NeuralResolver):
        sent = named if isinstance(named, str) else _pickled(named)
        return Portable(sent, ModelOptions(), secrets.token_bytes(16))
    models = [resolver.model_for(is_mail) for is_mail in sorted(are_mail)]
    options, extras = replace(resolver.options, corrections=None), {}
    if runs_in_torch(models[0]):  # its sums depend on the number of cores
        options, extras = replace(options, threads=1), versions_of("torch", "transformers")
    folders = [_files_of(model) for model in models]
    unshipped = None if named == "default" else folders[0]
    with run.waiting("Fetching the model"):
        encoder = _encoder_of(models, options)
        for shared in filter(None, (unshipped, encoder)):
            run.share(shared)
    digests = [shared.digest for shared in filter(None, (*folders, encoder))]
    settings = ascii((digests, options.scheme, options.encoder, extras)).encode()
    sent_model = models[0].folder if unshipped else "default"
    return Portable(sent_model, options, settings, unshipped, encoder)


def _pickled(resolver: object) -> bytes:
    """Once, and not for each shard. A function of the user's script travels with its code."""
    from loky.backend.reduction import dumps

    try:
        return bytes(dumps(resolver))
    except Exception as error:  # whatever its parts raise
        cause = f"it can't be sent to a worker ({error})"
        raise UsageError(f"resolver {name_of(resolver)}", cause, _ALONE) from None


def _unpickled(sent: bytes) -> ResolverLike:
    try:
        return cast(ResolverLike, pickle.loads(sent))
    except Exception as error:  # whatever its parts raise
        raise UsageError("resolver", f"a worker can't load it ({error})", _ALONE) from None


def _files_of(model: Model) -> Shared:
    names = MANIFEST, *model.manifest.files
    return Shared.of({name: model.folder.absolute() / name for name in names})


def _encoder_of(models: list[Model], options: ModelOptions) -> Shared | None:
    """That of version-1 models. This downloads it, so that the workers needn't."""
    if not (frozen := [m for m in models if m.manifest.version == 1 and m.has_linker]):
        return None
    from corefer.resolvers.version1.reading import encoder_files

    return Shared.of({path.name: path for m in frozen for path in encoder_files(m, options)})
