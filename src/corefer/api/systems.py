"""From the resolvers and predictions that a user names to the systems that are scored."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from corefer.api.reading import Input, as_list, read, read_for_split
from corefer.corpus import Corpus
from corefer.evaluation import Skip, System
from corefer.exceptions import InputError, UsageError, listing
from corefer.resolvers import (
    ModelOptions,
    Resolver,
    ResolverLike,
    load_resolver,
    name_of,
)
from corefer.text.fingerprints import fingerprints_of
from corefer.text.training_data import TrainingData
from corefer.training.texts import without_test

Predictions = Mapping[str, Input | Mapping[str, Input]]
"""For each system's name: one input, a folder with one for each corpus, or inputs by corpus."""


def load_systems(
    resolvers: ResolverLike | Iterable[ResolverLike], options: ModelOptions | None = None
) -> list[System]:
    """Load the resolvers to evaluate. A second one with the same name gets a number."""
    if isinstance(resolvers, str | Resolver | type) or not isinstance(resolvers, Iterable):
        resolvers = [resolvers]
    given = {r if isinstance(r, str) else id(r): r for r in resolvers}
    uses: Counter[str] = Counter()
    systems = []
    for resolver in (load_resolver(source, options) for source in given.values()):
        uses[name := name_of(resolver)] += 1
        label = f"{name} ({uses[name]})" if uses[name] > 1 else name
        systems.append(System(label, resolver))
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
            response = read_for_split(found[corpus], None, None, "response")
            if not isinstance(found[corpus], Corpus):
                response = replace(response, name=str(found[corpus]))
            systems[corpus].append(System(name, response))
    return systems, skipped


def inputs_in(predictions: Predictions | None) -> list[Input]:
    """The inputs that `predictions` names, so that no output overwrites one of them."""
    given = predictions.values() if isinstance(predictions, Mapping) else ()
    return [
        source
        for system in given
        for source in (system.values() if isinstance(system, Mapping) else [system])
    ]


def declared_data(sources: Input | Iterable[Input]) -> TrainingData:
    """A corpus or an existing path is known by its texts, but for its test split. Anything else is
    the name of a corpus."""
    data = TrainingData()
    for source in as_list(sources):
        if isinstance(source, Corpus) or Path(source).exists():
            corpus = read(source)
            known = without_test(corpus)
            known = known if known.documents else corpus  # it was named, so it was used
            data |= TrainingData((), fingerprints_of([known]), (corpus.name,))
        else:
            data |= TrainingData((str(source),))
    return data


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
