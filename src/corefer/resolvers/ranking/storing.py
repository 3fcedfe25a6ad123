"""A ranker's files: `ranker/` has what is its own, and `encoder/` the pretrained part.

The folder is whole: using it needs no download.
"""

import errno
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from tokenizers import Tokenizer

from corefer.exceptions import InputError
from corefer.resolvers.learned.models import REMEDY
from corefer.resolvers.ranking.network import Ranker, Source
from corefer.resolvers.ranking.pretrained import quiet_transformers
from corefer.resolvers.ranking.readers import Transformer, WordVectors
from corefer.resolvers.ranking.settings import Settings

_SETTINGS, _WEIGHTS = "ranker/settings.json", "ranker/weights.safetensors"
_ENCODER, _TOKENIZER, _VECTORS = "encoder", "encoder/tokenizer.json", "encoder/vectors.safetensors"


@contextmanager
def raising_os_errors() -> Iterator[None]:
    """When a write fails, safetensors has the system's number only in its own error's text."""
    try:
        yield
    except SafetensorError as error:
        found = re.search(r"os error (\d+)", str(error))
        number = int(found[1]) if found else errno.EIO
        raise OSError(number, os.strerror(number)) from None


def save_ranker(ranker: Ranker, folder: Path) -> None:
    source = ranker.source
    ranker.move_to(torch.device("cpu"))
    files = {
        _SETTINGS: msgspec.json.format(msgspec.json.encode(ranker.settings)) + b"\n",
        _WEIGHTS: save({name: own.clone() for name, own in ranker.state_dict().items()}),
        _TOKENIZER: source.tokenizer.to_str().encode(),
    }
    if isinstance(source, Transformer):
        with quiet_transformers(), raising_os_errors():
            source.model.save_pretrained(folder / _ENCODER)
    else:
        files[_VECTORS] = save({"table": source.table})
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    for file in (folder / _ENCODER).iterdir():  # safetensors lets only the owner read its own
        shutil.copymode(folder / _SETTINGS, file)


def load_ranker(folder: Path) -> Ranker:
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
