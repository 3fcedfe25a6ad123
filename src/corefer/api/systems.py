"""From the resolvers and predictions that a user names to the systems that are scored."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from corefer.api.reading import Input, read
from corefer.corpus import Corpus
from corefer.evaluation import Skip, System
from corefer.exceptions import InputError, UsageError, listing
from corefer.resolvers import (
    ModelOptions,
    Resolver,
    ResolverLike,
    load_resolver,
    name_of,
    trained_on,
)

Predictions = Mapping[str, Input | Mapping[str, Input]]
"""For each system's name: one input, a folder with one for each corpus, or inputs by corpus."""


def load_systems(
    resolvers: ResolverLike | Iterable[ResolverLike], options: ModelOptions | None = None
) -> list[System]:
    """Rows are told apart by name, so a second resolver of one name gets a number."""
    if isinstance(resolvers, str | Resolver | type) or not isinstance(resolvers, Iterable):
        resolvers = [resolvers]
    given = {r if isinstance(r, str) else id(r): r for r in resolvers}
    uses: Counter[str] = Counter()
    systems = []
    for resolver in (load_resolver(each, options) for each in given.values()):
        uses[name := name_of(resolver)] += 1
        label = f"{name} ({uses[name]})" if uses[name] > 1 else name
        systems.append(System(label, resolver, trained_on(resolver)))
    return systems


def read_predictions(
    predictions: Predictions, corpora: Sequence[str], *, of_several: bool
) -> tuple[dict[str, list[System]], list[Skip]]:
    """The systems for each corpus, and the corpora for which a system has no predictions."""
    if not isinstance(predictions, Mapping):
        raise UsageError("predictions", "they have no names", "Give {'my system': path}")
    systems: dict[str, list[System]] = {corpus: [] for corpus in corpora}
    skipped = []
    for name, source in predictions.items():
        found = _by_corpus(name, source, corpora, of_several)
        for corpus in corpora:
            if corpus not in found:
                skipped.append(Skip(corpus=corpus, resolver=name, reason="it has no predictions"))
                continue
            response = read(found[corpus])
            if not isinstance(found[corpus], Corpus):
                response = replace(response, name=str(found[corpus]))
            seen = as_names(response.metadata.get("trained_on") or ())
            systems[corpus].append(System(name, response, seen))
    return systems, skipped


def inputs_in(predictions: Predictions | None) -> list[Input]:
    """What must not be overwritten. Predictions of a wrong shape are refused when they are read."""
    given = predictions.values() if isinstance(predictions, Mapping) else ()
    return [
        one for each in given for one in (each.values() if isinstance(each, Mapping) else [each])
    ]


def as_names(names: object) -> tuple[str, ...]:
    is_list = isinstance(names, Iterable) and not isinstance(names, str)
    return tuple(map(str, names)) if is_list else (str(names),)  # type: ignore[call-overload]


def _by_corpus(
    name: str, source: Input | Mapping[str, Input], corpora: Sequence[str], of_several: bool
) -> dict[str, Input]:
    offered: Mapping[str, Input] = {}
    if isinstance(source, Mapping):
        offered = source
    elif not isinstance(source, Corpus) and Path(source).is_dir():
        offered = {path.name: path for path in sorted(Path(source).iterdir())}
    elif not isinstance(source, Corpus) and of_several and not Path(source).exists():
        raise InputError(str(source), "there is no such file or folder", "Check the path")
    found: dict[str, Input] = {}
    for corpus in corpora:
        fitting = [entry for entry in offered if _names(entry) & _names(corpus)]
        fitting = [corpus] if corpus in fitting else fitting
        if len(fitting) > 1:
            raise UsageError(
                f"predictions {name}", f"{listing(fitting)} all fit {corpus}", "Keep one of them"
            )
        if fitting:
            found[corpus] = offered[fitting[0]]
    if found:
        return found
    if not of_several and not isinstance(source, Mapping):
        return {corpora[0]: source}
    raise UsageError(
        f"predictions {name}",
        f"nothing in them is named after a corpus ({listing(corpora)})",
        f"Name a folder with a file for each corpus, such as {Path(corpora[0]).stem}.jsonl",
    )


def _names(name: str) -> set[str]:
    path = Path(name.casefold())
    return {path.name, path.stem if path.suffix[1:].isalpha() else path.name}
