"""A network's two exported graphs, in ONNX Runtime.

The graph `words` reads one window. The graph `links` ranks the antecedents of some mentions.
"""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec
from numpy.typing import NDArray

from corefer.exceptions import InputError
from corefer.model.folder import REMEDY, Model
from corefer.model.settings import Settings
from corefer.model.windows import Vocabulary

SETTINGS, TOKENIZER = "network/settings.json", "network/tokenizer.json.gz"
GRAPH = "network/{}.onnx.gz"

Arrays = Mapping[str, NDArray[Any]]
Graph = Callable[[Arrays], Arrays]
"""It takes what it needs of the named arrays, and names its results."""


@dataclass(frozen=True)
class Session:
    settings: Settings
    vocabulary: Vocabulary
    words: Graph
    links: Graph


def open_session(model: Model, threads: int | None = None) -> Session:
    return _loaded(model, threads)


@lru_cache(maxsize=2)
def _loaded(model: Model, threads: int | None) -> Session:
    from tokenizers import Tokenizer

    try:
        return Session(
            read_settings(model),
            Vocabulary(Tokenizer.from_buffer(unpacked(model, TOKENIZER))),
            _graph(model, "words", threads),
            _graph(model, "links", threads),
        )
    except Exception as error:  # neither library has a class of its own for this
        reason = str(error).partition("\n")[0][:200]
        raise InputError(
            str(model.folder), f"the model can't be loaded ({reason})", REMEDY
        ) from None


def read_settings(model: Model) -> Settings:
    return msgspec.json.decode((model.folder / SETTINGS).read_bytes(), type=Settings)


def unpacked(model: Model, name: str) -> bytes:
    from isal import igzip

    return bytes(igzip.decompress((model.folder / name).read_bytes()))  # type: ignore[no-untyped-call]


def _graph(model: Model, name: str, threads: int | None) -> Graph:
    runtime, inputs = (
        onnx_session(unpacked(model, GRAPH.format(name)), threads),
        model.manifest.inputs[name],
    )
    outputs = [output.name for output in runtime.get_outputs()]

    def run(arrays: Arrays) -> Arrays:
        results = runtime.run(outputs, {name: arrays[name] for name in inputs})
        return dict(zip(outputs, results, strict=True))

    return run


def onnx_session(graph: bytes, threads: int | None = None) -> Any:
    """By default it runs on as many cores as OMP_NUM_THREADS says, or on all that it may use."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or the import makes a device id, and reports it
    import onnxruntime
    from loky import cpu_count  # it heeds affinity and a container's quota

    onnxruntime.disable_telemetry_events()  # for a program that has imported it already
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    asked = os.environ.get("OMP_NUM_THREADS", "")
    options.intra_op_num_threads = threads or (int(asked) if asked.isdecimal() else cpu_count())
    runtime = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    runtime.disable_fallback()
    runtime._model_bytes = None  # a second copy of the weights, kept only for that fallback
    return runtime
