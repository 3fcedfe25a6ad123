"""From annotated corpora to a ranker's model folder."""

from collections.abc import Sequence
from pathlib import Path

from corefer.corpus import Corpus
from corefer.exceptions import counted
from corefer.resolvers.learned.models import Domain, Manifest, write_manifest
from corefer.resolvers.ranking.storing import save_ranker
from corefer.training.folders import new_folder
from corefer.training.ranking.lessons import texts_of
from corefer.training.ranking.plans import Job
from corefer.training.ranking.workshop import Workshop, fitted_to, train_and_dev


def train_ranker(
    corpora: Sequence[Corpus], dev: Sequence[Corpus], domain: Domain, job: Job, output: Path
) -> None:
    """After an interruption, the same call goes on from the last checkpoint."""
    texts, held = train_and_dev(texts_of(corpora), dev)
    workshop = Workshop(job)
    fitting = workshop.fitting(fitted_to(job.settings, texts), job.plan, texts, held)
    workshop.open()
    noun = "thread" if domain == "mail" else "text"
    stopping = (
        f"stopping early by {len(held):,} more" if held else "too few to set any aside as dev"
    )
    job.progress(f"training with {workshop.device} on {counted(len(texts), noun)}, {stopping}")
    if not fitting.checkpoint.exists() and any(job.folder.glob("checkpoint-*.safetensors")):
        job.progress(f"starting anew: the checkpoint in {job.folder} had other data or options")
    try:
        ranker, standing = workshop.fit(fitting)
    except KeyboardInterrupt as stop:
        if fitting.checkpoint.exists():
            stop.add_note(f"the same command goes on from the checkpoint in {job.folder}.")
        raise
    if held:
        best = 100 * max(standing.scores)
        job.progress(f"keeping epoch {standing.best_epoch}, with dev CoNLL F1 {best:.1f}")
    manifest = Manifest(
        method=job.settings.method,
        domain=domain,
        encoder=job.start.name,
        encoder_digest=workshop.digest,
        width=workshop.width,
        trained_on=tuple(dict.fromkeys(corpus.name for corpus in (*corpora, *dev))),
        seed=job.plan.seed,
    )
    with new_folder(output) as folder:
        save_ranker(ranker, folder)
        write_manifest(folder, manifest)
    fitting.checkpoint.unlink()
    workshop.close()
