"""From annotated threads to a mail linker's folder."""

from collections.abc import Sequence
from pathlib import Path

from corefer.exceptions import InputError, listing
from corefer.resolvers.mail.network import save
from corefer.training.encoded import Encoded
from corefer.training.mail.lessons import Lesson, gold_threads, lessons_of
from corefer.training.mail.probing import fit_lenses


def train_mail_linker(
    corpora: Sequence[Encoded],
    folder: Path,
    *,
    seed: int = 0,
    members: int = 8,
    epochs: int = 12,
) -> None:
    """Documents whose split is "test" are left out. There is no threshold, so no dev part.

    `members` is the size of the ensemble.
    """
    from corefer.training.mail.fitting import fit_network

    lessons: list[Lesson] = []
    if threads := gold_threads(corpora):
        lens, unseen = fit_lenses(threads, seed)
        for thread, own in zip(threads, unseen, strict=True):
            lessons += lessons_of(thread, own)
    if not lessons:
        raise InputError(
            listing([encoded.corpus.name for encoded in corpora]) or "the training data",
            "outside the test split and the headers, no mention has another to be linked to",
            "Train on threads whose bodies are annotated with chains",
        )
    save(folder, lens, fit_network(lessons, seed=seed, members=members, epochs=epochs))
