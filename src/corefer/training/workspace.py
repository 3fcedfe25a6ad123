"""What the runs of one command share: the pretrained part, the device and the run folder."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import msgspec
import torch

from corefer.corpus import Corpus
from corefer.exceptions import RunError, UsageError
from corefer.formats.output import unwritable
from corefer.metrics import Settings as Scoring
from corefer.metrics import compare_plain
from corefer.model.chains import chains_in
from corefer.model.folder import Model
from corefer.model.settings import Settings
from corefer.model.windows import Vocabulary
from corefer.training.batches import Source
from corefer.training.checkpoints import Standing
from corefer.training.encoders import Lstm, Transformer
from corefer.training.export import load_encoder, stored_weights
from corefer.training.graphs import session_of
from corefer.training.network import Network
from corefer.training.plans import Job, Plan
from corefer.training.pretrained import Pretrained, input_embeddings, load_transformer, read_glove
from corefer.training.trainer import Trainer
from corefer.version import __version__


def fingerprint(texts: Sequence[Corpus], *facts: object) -> str:
    """A digest of all that a run's result depends on."""
    digest = hashlib.sha256(ascii((__version__, facts)).encode())
    for text in texts:
        shown = [(d.id, d.text, d.require_tokens(), d.annotated, d.message) for d in text.documents]
        digest.update(ascii(msgspec.to_builtins((shown, text.chains))).encode())
    return digest.hexdigest()[:16]


class Workspace:
    def __init__(self, job: Job) -> None:
        self.device = _device_named(job.device)
        self.folder, self._job = job.folder, job
        self._unused: Pretrained | None = self._load()
        self.digest = _digest(self._unused)
        self._vectors = self.folder / f"vectors-{self.digest[:16]}"

    def __getstate__(self) -> dict[str, object]:
        """A worker loads the pretrained part itself."""
        return vars(self) | {"_unused": None}

    def _load(self) -> Pretrained:
        start = self._job.start
        if start.model is not None:
            return load_encoder(Model(start.model))
        if start.word_vectors is not None:
            return read_glove(start.word_vectors)
        if self._job.settings.method == "c2f":
            return input_embeddings(start.encoder)
        return load_transformer(start.encoder, start.revision)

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

    def trainer(
        self,
        settings: Settings,
        plan: Plan,
        sources: Sequence[Source],
        texts: Sequence[Corpus],
        dev: Sequence[Corpus],
    ) -> Trainer:
        """`sources` were made from `texts`.

        A checkpoint is named for all that it depends on, so no other run can take it up.
        """
        name = fingerprint([*texts, *dev], len(dev), settings, plan, self.digest)
        self._unused = self._unused or self._load()
        vocabulary = Vocabulary(self._unused.tokenizer)
        dev_score = partial(conll_f1, vocabulary=vocabulary, texts=dev) if dev else None
        checkpoint = self.folder / f"checkpoint-{name}.safetensors"
        return Trainer(plan, sources, vocabulary, dev_score, checkpoint, self._job.progress)

    def fit(self, settings: Settings, trainer: Trainer) -> tuple[Network, Standing]:
        network = self._network(settings, trainer.plan).to(self.device)
        try:
            return network, trainer.fit(network)
        except OSError as error:
            raise unwritable(self.folder, error) from None
        except torch.cuda.OutOfMemoryError:
            raise RunError(
                f"device {self.device}",
                "its memory is full",
                "Use --freeze-encoder, a smaller --encoder, or --device cpu",
            ) from None

    def _network(self, settings: Settings, plan: Plan) -> Network:
        pretrained = self._unused or self._load()
        self._unused = pretrained if plan.freeze_encoder else None
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(plan.seed)
            if settings.method == "c2f":
                return Network(settings, Lstm(pretrained.weights, settings.hidden))
            encoder = Transformer(
                pretrained.weights, self._vectors if plan.freeze_encoder else None
            )
            segment = min(settings.segment, encoder.longest)
            network = Network(msgspec.structs.replace(settings, segment=segment), encoder)
        if start := self._job.start.model:  # the layers for other labels start anew
            stored = stored_weights(Model(start))
            network.load_state_dict({n: w for n, w in stored.items() if ".labels." not in n}, False)
        return network

    def close(self) -> None:
        """`OUTPUT.run` serves one output, so what runs with other options left there goes too."""
        with suppress(OSError):
            if not self._job.keeps_folder:
                for vectors in self.folder.glob("vectors-*"):
                    shutil.rmtree(vectors)
                for checkpoint in self.folder.glob("checkpoint-*"):
                    checkpoint.unlink()
            self.folder.rmdir()


def conll_f1(network: Network, vocabulary: Vocabulary, texts: Sequence[Corpus]) -> float:
    """On predicted mentions, with each text's chains apart from the others'."""
    session = session_of(network, vocabulary)
    key, response = (
        [[(n, m.span) for m in chain.mentions] for n, chains in enumerate(side) for chain in chains]
        for side in ([t.chains for t in texts], [chains_in(session, t.documents) for t in texts])
    )
    if not set().union(*key).intersection(set().union(*response)):
        return 0.0  # as is usual after a first epoch, and which the scorer would take for a slip
    scoring = Scoring(level="corpus", singletons=network.settings.singletons)
    return compare_plain(key, [response])[0].scores(scoring).conll_f1


def _device_named(name: str | None) -> torch.device:
    """By default a CUDA GPU, if there is one."""
    if name is None:
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        torch.ones(1, device=name).item()
    except (RuntimeError, AssertionError, ImportError):
        raise UsageError(
            "--device", f"PyTorch can't use {name!r} here", "Use cpu, or leave the option out"
        ) from None
    return torch.device(name)


def _digest(pretrained: Pretrained) -> str:
    tokenizer, weights = pretrained
    digest = hashlib.sha256(tokenizer.to_str().encode())
    for weight in [weights] if isinstance(weights, torch.Tensor) else weights.parameters():
        digest.update(weight.detach().contiguous().numpy().data)
    return digest.hexdigest()
