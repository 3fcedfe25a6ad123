"""Loading what a network starts from: a Hugging Face encoder, or a file of word vectors."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from corefer.exceptions import InputError, UsageError, line_of, listing, warn
from corefer.model.hub import from_folder_or_hub
from corefer.model.transformers import quiet_transformers
from corefer.text.decoding import encoding_of

_UNKNOWN = "<corefer: unknown>"
_FORM = "Give a text file in GloVe's form: on each line a word and its numbers"


class Pretrained(NamedTuple):
    """`weights` is a Hugging Face model, or a table with a row for each of the tokenizer's ids."""

    tokenizer: Tokenizer
    weights: Any


def load_transformer(name: str, revision: str | None = None) -> Pretrained:
    """`name` is a folder, or a name on the hub. None of a repository's own code is run."""
    with quiet_transformers() as library, torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)  # for layers that the checkpoint lacks, such as a pooler
        try:
            tokenizer, model, loaded = from_folder_or_hub(
                name, partial(_load, library, name, revision=revision)
            )
            model.eval().requires_grad_(False)(input_ids=torch.tensor([tokenizer.encode("a").ids]))
        except UsageError:
            raise
        except Exception as error:  # the hub, the library and its back ends each have their own
            is_offline = os.environ.get("HF_HUB_OFFLINE", "") not in ("", "0")
            reason = str(error).strip().partition("\n")[0][:200].rstrip(".")
            raise InputError(
                f"encoder {name}",
                "it can't be loaded as a Hugging Face encoder"
                f" ({'HF_HUB_OFFLINE is set; ' * is_offline}{reason})",
                "Check the name and the network, or name a folder with its config.json, weights"
                " and tokenizer",
            ) from None
    if lacking := sorted(key for key in loaded["missing_keys"] if "pooler" not in key):
        warn(f"encoder {name}: it has no weights for {listing(lacking, 2)}, so these are random.")
    return Pretrained(tokenizer, model)


def _load(library: Any, name: str, **options: Any) -> tuple[Tokenizer, Any, dict[str, Any]]:
    options["trust_remote_code"] = False
    config = library.AutoConfig.from_pretrained(name, **options)
    if config.is_encoder_decoder:
        raise ValueError("it has a decoder too")
    config.attention_probs_dropout_prob = 0.0  # on a CPU it rules out fused attention
    model, loaded = library.AutoModel.from_pretrained(
        name, config=config, dtype=torch.float32, output_loading_info=True, **options
    )
    return _tokenizer(library.AutoTokenizer.from_pretrained(name, **options)), model, loaded


def _tokenizer(loaded: Any) -> Tokenizer:
    """SpanBERT's repository doesn't say that it is cased, so the library would lower the text."""
    tokenizer: Tokenizer = loaded.backend_tokenizer
    vocabulary = tokenizer.get_vocab(with_added_tokens=False)
    if len(vocabulary) <= len(loaded.all_special_tokens):
        raise ValueError("it has no vocabulary")
    if isinstance(tokenizer.normalizer, normalizers.BertNormalizer) and "The" in vocabulary:
        tokenizer.normalizer = normalizers.BertNormalizer(lowercase=False)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def input_embeddings(name: str) -> Pretrained:
    tokenizer, model = load_transformer(name)
    return Pretrained(tokenizer, model.get_input_embeddings().weight.detach())


def read_glove(path: Path) -> Pretrained:
    """A word that the file lacks gets zeros. The text is lowered if the file has no capitals."""
    vectors: dict[str, np.ndarray] = {}
    width = 0
    for number, line in _lines(path):
        fields = line.split()
        if not fields or (not width and len(fields) == 2 and "".join(fields).isdecimal()):
            continue  # word2vec's and fastText's first line has the two counts
        width = width or len(fields) - 1
        try:
            vector = np.array(fields[-width:], np.float32).clip(-6e4, 6e4)
        except ValueError:
            vector = np.array([np.nan])
        if len(fields) < width or not width or np.isnan(vector).any():
            raise InputError(line_of(str(path), number), "this is no word with its vector", _FORM)
        vectors.setdefault(" ".join(fields[:-width]), vector.astype(np.float16))
    if not vectors:
        raise InputError(str(path), "it has no word vectors", _FORM)
    is_lowered = all(word == word.lower() for word in vectors)
    vectors[_UNKNOWN] = np.zeros(width, np.float16)
    numbers = {word: number for number, word in enumerate(vectors)}
    tokenizer = Tokenizer(models.WordLevel(numbers, _UNKNOWN))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    if is_lowered:
        tokenizer.normalizer = normalizers.Lowercase()
    return Pretrained(tokenizer, torch.from_numpy(np.stack(list(vectors.values()))))


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """Such a file has gigabytes, so it is never held whole."""
    try:
        with path.open("rb") as stream:
            encoding = encoding_of(stream.read(4096))
        with path.open(encoding=encoding, errors="replace") as lines:
            yield from enumerate((line.lstrip("\ufeff") for line in lines), 1)
    except OSError as error:
        raise InputError(str(path), f"it can't be read ({error.strerror})", _FORM) from None
