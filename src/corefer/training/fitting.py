"""From annotated corpora to a model folder: the network, and then any linker over its vectors."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from corefer.corpus import Corpus
from corefer.exceptions import counted
from corefer.model.folder import FINGERPRINTS, LINKER, Domain, Manifest, Model, write_manifest
from corefer.model.session import Session, open_session
from corefer.model.settings import Settings
from corefer.text.fingerprints import fingerprints_of, read_fingerprints, write_fingerprints
from corefer.training.batches import Source
from corefer.training.export import save_network
from corefer.training.folders import new_folder
from corefer.training.plans import Job
from corefer.training.texts import fitted_to, source_of, texts_of, train_and_dev
from corefer.training.workspace import Workspace

FitLinker = Callable[[Session, Path], None]
"""It is given the trained network, and the folder to write."""


class Curriculum(NamedTuple):
    """What a network learns from. `sources` were made from `texts`, and `dev` stops it early."""

    domain: Domain
    settings: Settings
    sources: Sequence[Source]
    texts: Sequence[Corpus]
    dev: Sequence[Corpus]


def curriculum_of(
    corpora: Sequence[Corpus], dev: Sequence[Corpus], domain: Domain, job: Job
) -> Curriculum:
    """The method `default` leaves links across articles to its linker."""
    joins = job.settings.method != "default"
    texts, held = train_and_dev(texts_of(corpora, joins=joins), dev, joins=joins)
    settings = fitted_to(job.settings, texts)
    return Curriculum(domain, settings, [source_of(texts, settings)], texts, held)


def train_model(
    curriculum: Curriculum,
    fit_linker: FitLinker | None,
    job: Job,
    output: Path,
    *,
    trained_on: Sequence[str],
    seen: Sequence[Corpus],
    licence: str | None = None,
) -> None:
    """After an interruption, the same call goes on from the last checkpoint.

    `trained_on` names the corpora, and `seen` has every document that was trained or tuned on.
    """
    domain, settings, sources, texts, held = curriculum
    workspace = Workspace(job)
    trainer = workspace.trainer(settings, job.plan, sources, texts, held)
    workspace.open()
    count = counted(len(texts), "thread" if domain == "mail" else "text")
    stopping = (
        f"stopping early by {len(held):,} more" if held else "too few to set any aside as dev"
    )
    job.progress(f"training with {workspace.device} on {count}, {stopping}")
    if not trainer.checkpoint.exists() and any(job.folder.glob("checkpoint-*.safetensors")):
        job.progress(f"starting anew: the checkpoint in {job.folder} had other data or options")
    start = job.start.model and Model(job.start.model).manifest
    try:
        network, standing = workspace.fit(settings, trainer)
        if held:
            best = 100 * max(standing.scores)
            job.progress(f"keeping epoch {standing.best_epoch}, with dev CoNLL F1 {best:.1f}")
        with new_folder(output, private=domain == "mail") as folder:
            manifest = Manifest(
                method=settings.method,
                domain=domain,
                encoder=start.encoder if start else job.start.name,
                encoder_digest=start.encoder_digest if start else workspace.digest,
                trained_on=tuple(
                    dict.fromkeys((*trained_on, *(start.trained_on if start else ())))
                ),
                seed=job.plan.seed,
                licence=start.licence if start else licence,
                inputs=save_network(network, trainer.vocabulary, folder),
            )
            _record_documents(seen, job.start.model, folder)
            write_manifest(folder, manifest)
            if fit_linker:
                job.progress("fitting the linker")
                fit_linker(open_session(Model(folder)), folder / LINKER)
                write_manifest(folder, manifest)
    except KeyboardInterrupt as stop:
        if trainer.checkpoint.exists():
            stop.add_note(f"the same command goes on from the checkpoint in {job.folder}.")
        raise
    trainer.checkpoint.unlink()
    workspace.close()


def _record_documents(seen: Sequence[Corpus], start: Path | None, folder: Path) -> None:
    """A fine-tuned model has also seen what the model in `start` saw."""
    fingerprints = fingerprints_of(seen)
    if start and (start / FINGERPRINTS).is_file():
        fingerprints |= read_fingerprints(start / FINGERPRINTS)
    write_fingerprints(fingerprints, folder / FINGERPRINTS)
