"""`corefer.train`."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from corefer.api.reading import Inputs, as_list, read
from corefer.corpus import Corpus, Split
from corefer.datasets import Folder, using_data_dir
from corefer.exceptions import UsageError, check_choice
from corefer.formats import Format
from corefer.metrics import Singletons
from corefer.model.settings import Method
from corefer.runner import run_folder_for
from corefer.training.folders import check_new_folder
from corefer.training.options import check_seed, job_of, refuse
from corefer.training.shipped import Rebuilt
from corefer.training.superseded import without_superseded
from corefer.training.texts import crosses_articles, domain_of

_Path = str | os.PathLike[str]


def train(
    corpora: Inputs | None = None,
    *,
    output: _Path,
    method: Method = "default",
    rebuild: Rebuilt | None = None,
    encoder: _Path | None = None,
    seed: int = 0,
    dev: Inputs | None = None,
    word_vectors: _Path | None = None,
    freeze_encoder: bool | None = None,
    speaker: bool | None = None,
    mi: bool | None = None,
    si: bool | None = None,
    rev: bool | None = None,
    singletons: Singletons | None = None,
    epochs: int | None = None,
    patience: int | None = None,
    learning_rate: float | None = None,
    encoder_rate: float | None = None,
    hidden: int | None = None,
    max_span: int | None = None,
    segment: int | None = None,
    device: str | None = None,
    run_dir: _Path | None = None,
    progress: Callable[[str], None] | None = None,
    split: Split | None = None,
    format: Format | None = None,
    data_dir: Folder | None = None,
) -> Path:
    """Fit a model to annotated corpora, or `rebuild` a scheme's, in the new folder `output`.

    The method `default` fine-tunes the shipped network, unless an `encoder` is named. The folder
    then works as a resolver. Documents of a test split are never trained on.

    Checkpoints are kept in `run_dir`, by default `OUTPUT.run`, from which the same call resumes.
    `progress`, such as `print`, is given a line for each epoch.
    """
    options = {
        "dev": dev, "word_vectors": word_vectors, "freeze_encoder": freeze_encoder,
        "speaker": speaker, "mi": mi, "si": si, "rev": rev, "singletons": singletons,
        "epochs": epochs, "patience": patience, "learning_rate": learning_rate,
        "encoder_rate": encoder_rate, "hidden": hidden, "max_span": max_span, "segment": segment,
        "device": device, "run_dir": run_dir,
    }  # fmt: skip
    check_choice("method", method, Method)
    check_choice("rebuild", rebuild, Rebuilt)
    check_seed(seed)
    if (corpora is None) == (rebuild is None):
        raise UsageError(
            "train",
            "it needs either corpora or --rebuild",
            "Name an annotated corpus, or one of full, strict, loose and mail to rebuild",
        )
    check_new_folder(target := Path(output))
    job_for = partial(
        job_of, method, encoder, seed, options, _run_folder(target, run_dir), progress
    )
    with using_data_dir(data_dir):
        if rebuild is not None:
            if method != "default":
                raise UsageError(
                    "--rebuild", "the shipped models have the method default", "Leave it out"
                )
            refuse(options, ("dev",), "the public corpora have their own")
            job = job_for("mail" if rebuild == "mail" else "strict", is_anew=rebuild == "full")
            from corefer.training import recipes

            recipes.rebuild(rebuild, lambda name, part: read(name, split=part), job, target)
            return target
        job_for()  # a wrong option is refused before the corpora are read
        own, held = without_superseded(read_each(corpora, format, split)), read_each(dev, format)
    domain = domain_of(own, held)
    job = job_for("mail" if domain == "mail" else "strict" if crosses_articles(own) else "full")
    from corefer.training import recipes

    recipes.train_own(own, held, domain, job, target)
    return target


def read_each(
    sources: Inputs | None, format: Format | None, split: Split | None = None
) -> list[Corpus]:
    return (
        [] if sources is None else [read(s, format=format, split=split) for s in as_list(sources)]
    )


def _run_folder(output: Path, run_dir: _Path | None) -> Path:
    folder = run_folder_for(output.resolve(), run_dir)
    if folder is None or folder.resolve().is_relative_to(output.resolve()):
        raise UsageError("--run-dir", "it lies in the model's folder", "Name one beside it")
    return folder
