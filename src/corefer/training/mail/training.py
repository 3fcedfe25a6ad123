"""From annotated threads to a mail linker's file."""

from collections.abc import Sequence
from pathlib import Path

from corefer.exceptions import InputError, listing
from corefer.resolvers.mail.scorer import save
from corefer.training.mail.encoded import Encoded
from corefer.training.mail.examples import Example, examples_of, gold_threads
from corefer.training.mail.probing import fit_projections


def train_mail_linker(
    corpora: Sequence[Encoded],
    file: Path,
    *,
    seed: int = 0,
    members: int = 8,
    epochs: int = 12,
) -> None:
    """Documents whose split is "test" are left out. There is no threshold, so no dev part.

    `members` is the size of the ensemble.
    """
    from corefer.training.mail.fitting import fit_scorer

    examples: list[Example] = []
    if threads := gold_threads(corpora):
        projection, unseen = fit_projections(threads, seed)
        for thread, probes in zip(threads, unseen, strict=True):
            examples += examples_of(thread, probes)
    if not examples:
        raise InputError(
            listing([encoded.corpus.name for encoded in corpora]) or "the training data",
            "outside the test split and the headers, no mention has another to be linked to",
            "Train on threads whose bodies are annotated with chains",
        )
    save(file, projection, fit_scorer(examples, seed=seed, members=members, epochs=epochs))
