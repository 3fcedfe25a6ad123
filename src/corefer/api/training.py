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

    Args:
        corpora: Annotated corpora, all of articles or all of mail. Leave it out with `rebuild`.
        output: The model folder to make. It must not exist.
        method: `default`, or one of CEREC's rankers, `c2f` and `spanbert`.
        rebuild: `full` for the whole shipped model, or the scheme whose linker is fitted again.
        encoder: A Hugging Face encoder to start from, as a name or a folder.
        seed: Decides every random choice.
        dev: Corpora on which training is stopped. By default a dev split, or a part of `corpora`.
        word_vectors: For `c2f`, a text file of GloVe, word2vec or fastText vectors.
        freeze_encoder: Don't fine-tune the transformer, and cache its output.
        speaker: Tell the network whether two mentions have one author.
        mi: Tell it the index of each word's message.
        si: Tell it whether a word is in a header, a body or a footer.
        rev: Read the oldest message first.
        singletons: Whether the model gives chains of one mention.
        epochs: The most passes over the corpora.
        patience: The epochs without a gain on dev after which training stops.
        learning_rate: The peak rate of the heads.
        encoder_rate: The peak rate of the transformer.
        hidden: The width of the heads.
        max_span: The most tokens in a mention.
        segment: The word pieces that a transformer reads at once.
        device: A PyTorch device. By default a CUDA GPU, if there is one.
        run_dir: Where checkpoints are kept, from which the same call resumes. By default
            `OUTPUT.run`.
        progress: Is given a line for each epoch, such as `print`.
        split: Train on this split of `corpora` alone.
        format: The corpora's format, where it is misjudged.
        data_dir: The folder in which catalogue names are looked up.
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
            job = job_for(is_anew=rebuild == "full" or encoder is not None)
            if job.start.model:
                refuse(options, tuple(options), "only a linker is fitted, to the shipped network")
            from corefer.training import recipes

            recipes.rebuild(rebuild, lambda name, part: read(name, split=part), job, target)
            return target
        job_for()  # a wrong option is refused before the corpora are read
        taught, held = without_superseded(read_each(corpora, format, split)), read_each(dev, format)
    domain = domain_of(taught, held)
    job = job_for("mail" if domain == "mail" else "strict" if crosses_articles(taught) else "full")
    from corefer.training import recipes

    recipes.train_own(taught, held, domain, job, target)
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
