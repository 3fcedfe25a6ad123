"""Finding a pretrained encoder's files: in a folder, in the hub's cache, or by download."""

import os
from pathlib import Path
from typing import NamedTuple

from corefer.exceptions import InputError, UsageError
from corefer.model.hub import from_folder_or_hub

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
_FLOAT32, _INT8, _TOKENIZER = "model.onnx", "model_quantized.onnx", "tokenizer.json"


class EncoderFiles(NamedTuple):
    graph: Path
    tokenizer: Path


def find_encoder(name: str, int8: bool = False) -> EncoderFiles:
    """`name` is a folder, or a name on the Hugging Face hub, which is downloaded once.

    With `int8`, a folder that lacks that export gives its float32 one.
    """
    if not Path(name).is_dir():
        files = f"onnx/{_INT8 if int8 else _FLOAT32}", _TOKENIZER
        return EncoderFiles(*(_from_hub(name, file, files) for file in files))
    folder = Path(name)
    graphs = (_INT8, _FLOAT32) if int8 else (_FLOAT32,)
    paths = (place / file for file in graphs for place in (folder / "onnx", folder))
    graph = next((path for path in paths if path.is_file()), None)
    if graph is None or not (folder / _TOKENIZER).is_file():
        raise InputError(
            name,
            f"this encoder's folder has no {graphs[0] if graph is None else _TOKENIZER}",
            f"Put {graphs[0]} and {_TOKENIZER} there",
        )
    return EncoderFiles(graph, folder / _TOKENIZER)


def _from_hub(name: str, file: str, needed: tuple[str, ...]) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    def load(*, local_files_only: bool = False, token: bool = False) -> str:
        if not local_files_only:
            return str(hf_hub_download(name, file, token=token))
        # hf_hub_download opens a connection even when it is told to use local files only.
        if isinstance(cached := try_to_load_from_cache(name, file), str):
            return cached
        raise FileNotFoundError(file)

    try:
        return Path(from_folder_or_hub(name, load))
    except UsageError:
        raise
    except Exception as error:  # the hub's client raises those of whichever HTTP library it uses
        is_offline = os.environ.get("HF_HUB_OFFLINE", "") not in ("", "0")
        reason = "HF_HUB_OFFLINE is set" if is_offline else type(error).__name__
        raise InputError(
            f"encoder {name}",
            f"there is no copy on this machine, and {file} can't be downloaded ({reason})",
            f"Check the name and the network. Or, on a machine that is online, run `hf download"
            f" {name} {' '.join(needed)} --local-dir encoder`, copy that folder here, and add"
            " `--encoder encoder`",
        ) from None
