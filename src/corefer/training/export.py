"""A trained network as the two ONNX graphs of a model folder, and back again.

Large weights are stored as small whole numbers, under the names of their parameters. So the folder
that runs is also the one that is fine-tuned. Products have 7 bits, since 8 overflow on processors
without VNNI.
"""

import copy
import json
import warnings
import zlib
from io import BytesIO
from pathlib import Path

import msgspec
import onnx
import torch
from tokenizers import Tokenizer
from torch import Tensor

from corefer.corpus import Document
from corefer.model.anchors import Span
from corefer.model.discourse import discourse_of
from corefer.model.features import mention_features
from corefer.model.folder import Model
from corefer.model.session import GRAPH, SETTINGS, TOKENIZER, Arrays, unpacked
from corefer.model.transformers import quiet_transformers
from corefer.model.windows import Vocabulary
from corefer.training.encoders import Transformer
from corefer.training.graphs import LinksGraph, WordsGraph
from corefer.training.network import Network
from corefer.training.pretrained import Pretrained
from corefer.training.quantising import dequantised, quantise

_CONFIG = "network/encoder.json"
_OPSET = 20
_TRACED = ("Any", "few", "words", "do", "for", "tracing", ".")


def save_network(network: Network, vocabulary: Vocabulary, folder: Path) -> dict[str, list[str]]:
    """Write `network/`. The result has the inputs that each graph needs."""
    network = copy.deepcopy(network).cpu().eval().requires_grad_(False)
    files = {SETTINGS: msgspec.json.format(msgspec.json.encode(network.settings)) + b"\n"}
    if isinstance(network.encoder, Transformer):
        network.encoder.cache = None
        files[_CONFIG] = network.encoder.model.config.to_json_string().encode()
    quantise(network)
    discourse = discourse_of([Document.from_sentences("", [_TRACED])])
    window = next(vocabulary.windows(discourse, 512)).inputs
    mentions = mention_features(discourse, [Span(at, at, at) for at in range(3)]) | {
        "vectors": torch.zeros(3, network.settings.hidden).numpy(),
        "anaphors": torch.arange(1, 3).numpy(),
        "scheme": torch.zeros(1).long().numpy(),
    }
    graphs = {
        "words": _traced(WordsGraph(network, list(window)), window),
        "links": _traced(LinksGraph(network, list(mentions)), mentions),
    }
    packed = {GRAPH.format(name): graph.SerializeToString() for name, graph in graphs.items()}
    packed[TOKENIZER] = vocabulary.tokenizer.to_str().encode()
    files |= {name: _gzipped(content) for name, content in packed.items()}
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    return {name: [given.name for given in graph.graph.input] for name, graph in graphs.items()}


def _gzipped(content: bytes) -> bytes:
    """Weights have no repeats to find, and looking for them only costs time and space."""
    packer = zlib.compressobj(wbits=31, memLevel=9, strategy=zlib.Z_HUFFMAN_ONLY)
    return packer.compress(content) + packer.flush()


def _traced(module: WordsGraph | LinksGraph, arrays: Arrays) -> onnx.ModelProto:
    stream = BytesIO()
    with warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")  # tracing warns of each size that it takes for fixed
        torch.onnx.export(
            module.eval(),
            tuple(map(torch.as_tensor, arrays.values())),
            stream,  # type: ignore[arg-type]
            input_names=list(arrays),
            output_names=list(module.outputs),
            dynamic_axes={name: {0: name} for name in (*arrays, *module.outputs)},
            opset_version=_OPSET,
            do_constant_folding=False,
            keep_initializers_as_inputs=True,  # or equal weights are stored under one name
            dynamo=False,
        )
    model = onnx.load_model_from_string(stream.getvalue())
    inputs = [given for given in model.graph.input if given.name in arrays]
    del model.graph.input[:]
    model.graph.input.extend(inputs)
    return model


def load_encoder(model: Model) -> Pretrained:
    """The tokenizer and the transformer of a model folder."""
    config = json.loads((model.folder / _CONFIG).read_bytes())
    with quiet_transformers() as library, torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)  # for layers that the graph lacks, such as a pooler
        transformer = library.AutoModel.from_config(library.AutoConfig.for_model(**config))
    stored = stored_weights(model).items()
    transformer.load_state_dict({n.removeprefix("encoder.model."): w for n, w in stored}, False)
    return Pretrained(Tokenizer.from_buffer(unpacked(model, TOKENIZER)), transformer.eval())


def stored_weights(model: Model) -> dict[str, Tensor]:
    """The parameters of a model folder's network, by name."""
    graphs = (
        onnx.load_model_from_string(unpacked(model, GRAPH.format(n))) for n in model.manifest.inputs
    )
    return dequantised(
        {
            weight.name.removeprefix("network."): torch.tensor(onnx.numpy_helper.to_array(weight))
            for graph in graphs
            for weight in graph.graph.initializer
        }
    )
