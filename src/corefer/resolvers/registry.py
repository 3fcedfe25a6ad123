"""Resolvers by name: the built-in ones, other packages' by entry point, and the user's own."""

import inspect
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from corefer.corpus import Corpus, Document, Mention
from corefer.exceptions import UsageError, warn
from corefer.model.folder import Model
from corefer.resolvers.header_baselines import HeaderBaseline
from corefer.resolvers.importing import import_object
from corefer.resolvers.lemma import ClusteredLemma, SameLemma
from corefer.resolvers.neural import NeuralResolver, default_resolver
from corefer.resolvers.options import ModelOptions
from corefer.resolvers.protocol import Linked, ResolveFunction, Resolver, name_of, trained_on

ResolverLike = str | os.PathLike[str] | Resolver | ResolveFunction
"""A resolver, a function like its `resolve` method, the name of either, or a model folder."""

_ENTRY_POINTS = "corefer.resolvers"
_BUILT_IN: dict[str, Callable[[], Resolver]] = {
    "lemma": SameLemma,
    "lemma-clustered": ClusteredLemma,
    "hb1": lambda: HeaderBaseline("hb1", plurals_apart=False),
    "hb2": lambda: HeaderBaseline("hb2", plurals_apart=True),
}


@dataclass(frozen=True)
class _Named:
    function: ResolveFunction
    name: str
    trained_on: tuple[str, ...]

    def resolve(
        self, documents: Sequence[Document], mentions: Sequence[Mention] | None = None
    ) -> Iterable[Linked]:
        return self.function(documents, mentions)


def load_resolver(resolver: ResolverLike, options: ModelOptions | None = None) -> Resolver:
    """A name is a built-in one, a folder, an entry point's, `module:name` or `file.py:name`."""
    if resolver == "default":
        return default_resolver(options or ModelOptions())
    if isinstance(resolver, os.PathLike) or (isinstance(resolver, str) and _is_folder(resolver)):
        return _from_folder(Path(resolver), options or ModelOptions())
    if not isinstance(resolver, str):
        return _named(resolver, name_of(resolver))
    if resolver in _BUILT_IN:
        return _BUILT_IN[resolver]()
    if ":" in resolver:
        found = _made(import_object(resolver))
        return _named(found, str(getattr(found, "name", resolver.rpartition(":")[2])))
    return _named(_made(_from_entry_point(resolver)), resolver)


def _from_folder(folder: Path, options: ModelOptions) -> Resolver:
    name, model = folder.absolute().name, Model(folder)
    is_for_mail = model.manifest.domain == "mail"
    news, mail = (
        None if is_for_mail else model,
        model if is_for_mail or "mail" in model.linkers else None,
    )
    return NeuralResolver(name, news, mail, options)


def _is_folder(name: str) -> bool:
    return name not in _BUILT_IN and (Path(name).is_dir() or ("/" in name and ":" not in name))


def require_model(options: ModelOptions, resolvers: Iterable[object]) -> None:
    """Refuse an option that none of the resolvers would heed."""
    trained = [resolver for resolver in resolvers if isinstance(resolver, NeuralResolver)]
    if options.scheme and not any(resolver.news and resolver.mail for resolver in trained):
        raise UsageError("--scheme", "only the default resolver has schemes", "Leave it out")
    for flag, value in (("--encoder", options.encoder), ("--corrections", options.corrections)):
        if value is not None and not trained:
            raise UsageError(flag, "it is for default and other trained models", "Leave it out")
    models = [model for resolver in trained for model in resolver.models if model.has_linker]
    if options.encoder is not None and all(model.manifest.version > 1 for model in models):
        warn("--encoder isn't needed, since this model's folder holds its encoder.")


def _made(found: object) -> object:
    """What is imported may be a class or a function that makes the resolver."""
    if isinstance(found, type):
        return found() if _takes(found, 0) else found
    is_factory = not isinstance(found, Resolver) and _takes(found, 0) and not _takes(found, 2)
    return found() if is_factory and callable(found) else found


def _takes(function: object, arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * arguments)  # type: ignore[arg-type]
    except TypeError:
        return False
    except ValueError:  # compiled code need not have a signature
        return True
    return True


def _named(found: object, name: str) -> Resolver:
    function = found.resolve if isinstance(found, Resolver) else found
    if isinstance(found, type) or not callable(function) or not _takes(function, 2):
        raise UsageError(
            "resolver",
            f"{found!r:.80} is no resolver",
            "Give a name, a function (documents, mentions), or an instance with a method"
            " resolve(documents, mentions=None)",
        )
    return _Named(function, name, trained_on(found))


def _from_entry_point(name: str) -> object:
    from importlib.metadata import entry_points

    added = entry_points(group=_ENTRY_POINTS)
    if name not in added.names:
        names = ", ".join(["default", *_BUILT_IN, *sorted(added.names)])
        raise UsageError(
            "resolver",
            f"{name!r} is not known",
            f"Use one of: {names}. Name your own as a model folder, MODULE:NAME or FILE.py:NAME",
        )
    try:
        return added[name].load()
    except (ImportError, AttributeError) as error:
        raise UsageError(
            f"resolver {name}",
            f"its entry point {added[name].value} can't be loaded ({error})",
            "Install its package again, with all that it needs",
        ) from error


def baselines_for(corpus: Corpus) -> tuple[str, ...]:
    """The baselines that suit a corpus."""
    if corpus.is_mail:
        return "lemma", "hb1", "hb2"
    if corpus.level == "document" or any(document.is_excerpt for document in corpus.documents):
        return ("lemma",)
    return "lemma", "lemma-clustered"
