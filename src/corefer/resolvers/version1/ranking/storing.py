"""A ranker's files: `ranker/` has what is its own, and `encoder/` the pretrained part.

The folder is whole: using it needs no download.
"""

from functools import lru_cache
from pathlib import Path

import msgspec
import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer

from corefer.exceptions import InputError
from corefer.model.folder import REMEDY, Model
from corefer.model.transformers import quiet_transformers
from corefer.resolvers.version1.ranking.network import Ranker, Source
from corefer.resolvers.version1.ranking.readers import Transformer, WordVectors
from corefer.resolvers.version1.ranking.settings import Settings

_SETTINGS, _WEIGHTS = "ranker/settings.json", "ranker/weights.safetensors"
_ENCODER, _TOKENIZER, _VECTORS = "encoder", "encoder/tokenizer.json", "encoder/vectors.safetensors"


@lru_cache(maxsize=1)
def load_ranker(model: Model, threads: int | None) -> Ranker:
    folder = model.folder
    if threads:
        torch.set_num_threads(threads)
    try:
        settings = msgspec.json.decode((folder / _SETTINGS).read_bytes(), type=Settings)
        with torch.random.fork_rng(devices=[]):
            ranker = Ranker(settings, _source(folder, settings))
        ranker.load_state_dict(load_file(folder / _WEIGHTS))
    except Exception as error:  # tokenizers has no class of its own for this
        reason = str(error).partition("\n")[0][:200]
        raise InputError(str(folder), f"the model can't be loaded ({reason})", REMEDY) from None
    return ranker.eval()


def _source(folder: Path, settings: Settings) -> Source:
    tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
    if settings.method == "c2f":
        return WordVectors(tokenizer, load_file(folder / _VECTORS)["table"])
    with quiet_transformers() as library:
        model = library.AutoModel.from_pretrained(
            folder / _ENCODER, use_safetensors=True, local_files_only=True, trust_remote_code=False
        )
    return Transformer(tokenizer, model.eval())
