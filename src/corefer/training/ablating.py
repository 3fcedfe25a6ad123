"""CEREC's feature study: a ranker for each combination of MI, SI and REV, and each seed."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations

import msgspec
import numpy as np
import torch

from corefer.corpus import Corpus, merge
from corefer.exceptions import InputError, counted, listing, warn
from corefer.formats.output import replacing
from corefer.metrics import Scores, SharedSpans, compare_corpora
from corefer.metrics import Settings as Scoring
from corefer.model.chains import chains_in
from corefer.model.settings import Settings
from corefer.training.ablations import FEATURES, Ablation, Combination
from corefer.training.graphs import session_of
from corefer.training.plans import Job, Plan
from corefer.training.superseded import is_model_labelled
from corefer.training.texts import (
    family_of_each,
    fitted_to,
    seen_in,
    source_of,
    texts_of,
    train_and_dev,
)
from corefer.training.workspace import Workspace, fingerprint

_SCORED = 0.3  # of the threads, where no test set is known
_COMBINATIONS = [chosen for size in range(4) for chosen in combinations(FEATURES, size)]

Trial = tuple[Settings, Plan]
Workers = Callable[[Callable[[Trial], bytes], Sequence[Trial]], Iterable[bytes]]
"""Like `map`, but several at once."""


def run_ablation(
    corpora: Sequence[Corpus],
    dev: Sequence[Corpus],
    test: Sequence[Corpus],
    job: Job,
    seeds: range,
    shared_spans: SharedSpans,
    workers: Workers | None = None,
) -> Ablation:
    texts, scored = _taught_and_scored(corpora, test)
    texts, held = train_and_dev(texts, dev)
    if seen := seen_in([*texts, *held], scored):
        raise InputError(
            listing(seen),
            "a test thread shares a message with one that is trained or stopped on",
            "Score on other threads, with --test",
        )
    if weak := sum(map(is_model_labelled, scored)):
        warn(
            f"the scores are on {counted(weak, 'model-labelled thread')}, so they measure agreement"
            " with that model. Name annotated threads with --test."
        )
    workspace = Workspace(replace(job, progress=lambda line: None))
    workspace.open()
    job.progress(
        f"training with {workspace.device} on {counted(len(texts), 'thread')}, with {len(held):,}"
        f" as dev, and scoring on {len(scored):,}"
    )
    scoring = Scoring(
        level="subtopic", singletons=job.settings.singletons, shared_spans=shared_spans
    )
    fitted = fitted_to(job.settings, texts)
    found: dict[tuple[str, ...], list[Scores]] = {features: [] for features in _COMBINATIONS}
    runs = [(seed, features) for seed in seeds for features in _COMBINATIONS]
    trials = [
        (
            msgspec.structs.replace(fitted, **{name: name in features for name in FEATURES}),
            replace(job.plan, seed=seed),
        )
        for seed, features in runs
    ]
    study = _Study(workspace, texts, held, scored, scoring)
    results = workers(study.run_on_one_core, trials) if workers else map(study.run, trials)
    for number, ((seed, features), result) in enumerate(zip(runs, results, strict=True), 1):
        found[features].append(scores := msgspec.json.decode(result, type=Scores))
        job.progress(
            f"run {number} of {len(runs)}, {' + '.join(features).upper() or 'no feature'}, seed"
            f" {seed}: CoNLL F1 {100 * scores.conll_f1:.1f}"
        )
    return Ablation(
        method=job.settings.method,
        encoder=job.start.name,
        frozen=job.plan.freeze_encoder,
        seeds=tuple(seeds),
        threads=(len(texts), len(held), len(scored)),
        rows=tuple(Combination(chosen, tuple(found[chosen])) for chosen in _COMBINATIONS),
    )


def _taught_and_scored(
    corpora: Sequence[Corpus], test: Sequence[Corpus]
) -> tuple[list[Corpus], list[Corpus]]:
    """The test set is the one that was named, or else the test split, or else a part.

    Model-labelled threads are in that part only if all are such.
    """
    texts = texts_of(corpora)
    if test:
        return texts, texts_of(test, with_test=True)
    every = texts_of(corpora, with_test=True)
    if scored := [t for t in every if all(document.split == "test" for document in t.documents)]:
        return texts, scored
    families = family_of_each(texts)
    all_weak = all(map(is_model_labelled, texts))
    keys = [
        (text, family)
        for text, family in zip(texts, families, strict=True)
        if all_weak or not is_model_labelled(text)
    ]
    annotated = sorted({family for text, family in keys if text.chains})
    if len(annotated) < 2:
        raise InputError(
            corpora[0].name, "it has too few threads to score on some", "Name others with --test"
        )
    chosen = set(np.random.default_rng(0).permutation(annotated)[: round(_SCORED * len(annotated))])
    taught = [text for text, family in zip(texts, families, strict=True) if family not in chosen]
    return taught, [text for text, family in keys if family in chosen]


@dataclass(frozen=True)
class _Study:
    """All that a run needs, in this process or a worker."""

    workspace: Workspace
    texts: Sequence[Corpus]
    held: Sequence[Corpus]
    scored: Sequence[Corpus]
    scoring: Scoring

    def run(self, trial: Trial) -> bytes:
        """Its scores in JSON. Those of a finished run are kept in the run folder."""
        workspace, scored = self.workspace, self.scored
        key = merge(scored, "test")
        settings, plan = trial
        sources = [source_of(self.texts, settings)]
        trainer = workspace.trainer(settings, plan, sources, self.texts, self.held)
        name = fingerprint(scored, trainer.checkpoint.name, self.scoring)
        file = workspace.folder / f"scores-{name}.json"
        with suppress(OSError, msgspec.DecodeError):
            msgspec.json.decode(stored := file.read_bytes(), type=Scores)
            return stored
        session = session_of(workspace.fit(settings, trainer)[0], trainer.vocabulary)
        answers = [replace(t, chains=tuple(chains_in(session, t.documents))) for t in scored]
        scores = compare_corpora(key, merge(answers, "the ranker")).scores(self.scoring)
        with replacing(file) as stream:
            stream.write(stored := msgspec.json.encode(scores))
        trainer.checkpoint.unlink()
        return stored

    def run_on_one_core(self, trial: Trial) -> bytes:
        """PyTorch's sums depend on the number of cores, and the scores mustn't on the workers."""
        before = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            return self.run(trial)
        finally:
            torch.set_num_threads(before)
