"""What the runs of one command share: the pretrained part, the device and the run folder."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from contextlib import suppress

import msgspec
import torch

from corefer.corpus import Corpus
from corefer.exceptions import InputError, RunError, UsageError, listing, warn
from corefer.formats.output import unwritable
from corefer.resolvers.ranking.network import Ranker, Source, device_named
from corefer.resolvers.ranking.pretrained import input_embeddings, load_transformer, read_glove
from corefer.resolvers.ranking.readers import Transformer
from corefer.resolvers.ranking.settings import Settings
from corefer.training.ranking.checkpoints import Standing
from corefer.training.ranking.fitting import Fitting
from corefer.training.ranking.lessons import lessons_of, seen_in, set_aside, texts_of
from corefer.training.ranking.plans import Job, Plan
from corefer.version import __version__


def train_and_dev(
    texts: list[Corpus], named: Sequence[Corpus]
) -> tuple[list[Corpus], list[Corpus]]:
    """`named` has the corpora of `--dev`."""
    if not named:
        return set_aside(texts)
    dev = texts_of(named)
    if not any(text.chains for text in dev):
        raise InputError("--dev", "it has no chains outside a test split", "Name a dev corpus")
    if seen := seen_in(texts, dev):
        warn(
            f"--dev: {listing(seen)} share text with the training data, so dev scores are too high."
        )
    return texts, dev


def fitted_to(settings: Settings, texts: Sequence[Corpus]) -> Settings:
    """With the labels that the texts use, and whether their chains cross articles."""
    mentions = [mention for text in texts for mention in text.mentions()]
    chains = (chain for text in texts if not text.is_mail for chain in text.chains)
    kinds = tuple(sorted({m.kind for m in mentions if m.kind}))
    types = tuple(sorted({m.type for m in mentions if m.type}))
    seen = {(m.kind, m.type) for m in mentions}
    return msgspec.structs.replace(
        settings,
        joins_articles=any(len({m.document for m in chain.mentions}) > 1 for chain in chains),
        kinds=kinds,
        types=types,
        unseen=tuple((k, t) for k in kinds for t in types if (k, t) not in seen),
    )


def fingerprint(texts: Sequence[Corpus], *facts: object) -> str:
    """A digest of all that a run's result depends on."""
    digest = hashlib.sha256(ascii((__version__, facts)).encode())
    for text in texts:
        shown = [(d.id, d.text, d.require_tokens(), d.annotated, d.message) for d in text.documents]
        digest.update(ascii(msgspec.to_builtins((shown, text.chains))).encode())
    return digest.hexdigest()[:16]


class Workshop:
    def __init__(self, job: Job) -> None:
        self.device = device_named(job.device)
        self.folder, self._job = job.folder, job
        self._unused: Source | None = self._load()
        self.width, self.digest = _identity(self._unused)
        self._vectors = self.folder / f"vectors-{self.digest[:16]}"

    def __getstate__(self) -> dict[str, object]:
        """A worker loads the pretrained part itself."""
        return vars(self) | {"_unused": None}

    def _load(self) -> Source:
        start = self._job.start
        if start.word_vectors is not None:
            return read_glove(start.word_vectors)
        load = input_embeddings if self._job.settings.method == "c2f" else load_transformer
        return load(start.encoder)

    def open(self) -> None:
        other = "Name another one with --run-dir"
        try:
            self.folder.mkdir(mode=0o700, exist_ok=True)
        except (FileExistsError, FileNotFoundError, NotADirectoryError) as error:
            cause = f"the run folder can't be made ({error.strerror})"
            raise UsageError(str(self.folder), cause, other) from None
        except OSError as error:
            raise unwritable(self.folder, error) from None
        if not os.access(self.folder, os.W_OK | os.X_OK):
            raise UsageError(str(self.folder), "the run folder is read-only", other)

    def fitting(
        self, settings: Settings, plan: Plan, texts: Sequence[Corpus], dev: Sequence[Corpus]
    ) -> Fitting:
        """A checkpoint is named for all that it depends on, so no other run can take it up."""
        name = fingerprint([*texts, *dev], len(dev), settings, plan, self.digest)
        checkpoint = self.folder / f"checkpoint-{name}.safetensors"
        lessons = lessons_of(texts, settings)
        return Fitting(settings, plan, lessons, dev, checkpoint, self._job.progress)

    def fit(self, fitting: Fitting) -> tuple[Ranker, Standing]:
        source = self._unused or self._load()
        if isinstance(source, Transformer):
            source.cache = self._vectors if fitting.plan.freeze_encoder else None
            self._unused = source if fitting.plan.freeze_encoder else None
        try:
            return fitting.fit(source, self.device)
        except OSError as error:
            raise unwritable(self.folder, error) from None
        except torch.cuda.OutOfMemoryError:
            raise RunError(
                f"device {self.device}",
                "its memory is full",
                "Use --freeze-encoder, a smaller --encoder, or --device cpu",
            ) from None

    def close(self) -> None:
        """`OUTPUT.run` serves one output, so what runs with other options left there goes too."""
        with suppress(OSError):
            if not self._job.keeps_folder:
                for vectors in self.folder.glob("vectors-*"):
                    shutil.rmtree(vectors)
                for checkpoint in self.folder.glob("checkpoint-*"):
                    checkpoint.unlink()
            self.folder.rmdir()


def _identity(source: Source) -> tuple[int, str]:
    """The width of the word vectors, and a digest of the tokenizer and the weights."""
    if isinstance(source, Transformer):
        table, weights = source.model.get_input_embeddings().weight, source.model.parameters()
    else:
        table, weights = source.table, [source.table]
    digest = hashlib.sha256(source.tokenizer.to_str().encode())
    for weight in weights:
        digest.update(weight.detach().contiguous().numpy())
    return table.shape[1], digest.hexdigest()
