"""Raw text to chains, beside the bare encoder; and what ten times the articles costs.

python benchmarks/resolver_speed.py DATA [--beside 50] [--articles 1000]

DATA has ecbplus and mail/enron-sample. `--beside N` is how many articles are compared
with the encoder. `--articles N` runs instead on N and on a tenth as many, each in a process of its
own. Beyond ECB+'s 982, articles repeat with other names in them.
"""

import argparse
import os
import re
import resource
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

import numpy as np

import corefer
from corefer.resolvers.learned.encoder import session_of
from corefer.resolvers.learned.hub import DEFAULT_ENCODER, find_encoder
from corefer.text.tokens import with_tokens

TORCH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
BATCH = 32  # sentences


def articles(data: Path, count: int) -> list[str]:
    """Later rounds shift the letters of capitalised words, and so report on other people."""
    texts = [document.text for document in corefer.read(data / "ecbplus").documents]

    def renamed(text: str, by: int) -> str:
        def shifted(name: re.Match[str]) -> str:
            return chr((ord(name[0]) - 65 + by) % 26 + 65)

        return re.sub(r"(?<=[a-z,] )[A-Z](?=[a-z]{3})", shifted, text)

    return [renamed(texts[n % len(texts)], n // len(texts)) for n in range(count)]


def sentences_of(documents: list[corefer.Document]) -> list[str]:
    return [
        document.text[document.tokens.starts[sentence[0]] : document.tokens.ends[sentence[-1]]]
        for document in map(with_tokens, documents)
        for sentence in document.tokens.sentences
    ]


def batches(sentences: list[str]) -> Iterator[dict[str, np.ndarray]]:
    """The bare encoder is given ready sentences, and sorts them by length too."""
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(find_encoder(DEFAULT_ENCODER).tokenizer))
    tokenizer.no_padding()
    tokenizer.enable_truncation(512)
    pieces = sorted((each.ids for each in tokenizer.encode_batch(sentences)), key=len)
    for start in range(0, len(pieces), BATCH):
        own = pieces[start : start + BATCH]
        ids = np.array([each + [0] * (len(own[-1]) - len(each)) for each in own])
        yield {"input_ids": ids, "attention_mask": np.sign(ids), "token_type_ids": 0 * ids}


def seconds(*jobs: Callable[[], object]) -> list[float]:
    """The best of three for each job. They take turns, so that a busy spell hits all alike."""
    times = np.zeros((3, len(jobs)))
    for run, number in np.ndindex(times.shape):
        time.sleep(0.3)  # the last job's threads spin for a moment
        started = time.perf_counter()
        jobs[number]()
        times[run, number] = time.perf_counter() - started
    return times.min(axis=0).tolist()


def beside_the_encoder(title: str, documents: list[corefer.Document]) -> None:
    import torch
    from transformers import AutoModel

    sentences = sentences_of(documents)
    model = AutoModel.from_pretrained(TORCH_ENCODER).eval()

    def in_onnx(int8: bool) -> Callable[[], object]:
        session = session_of(find_encoder(DEFAULT_ENCODER, int8).graph.read_bytes())
        return lambda: [session.run(None, batch)[0].shape for batch in batches(sentences)]

    @torch.inference_mode()
    def in_torch() -> None:
        for batch in batches(sentences):
            model(**{name: torch.from_numpy(values) for name, values in batch.items()})

    peers = {"ONNX int8": in_onnx(True), "ONNX float32": in_onnx(False), "PyTorch": in_torch}
    ours, *theirs = seconds(lambda: corefer.resolve(list(map(replace, documents))), *peers.values())
    words = sum(len(document.text.split()) for document in documents)
    print(f"{title}, {words:,} words: corefer {words / ours:,.0f} words/s")
    for name, took in zip(peers, theirs, strict=True):
        print(f"  {took / ours:.2f} times the bare encoder in {name} ({words / took:,.0f})")


def run_alone(data: Path, count: int) -> tuple[float, float, int]:
    texts = articles(data, count)
    corefer.resolve(texts[:2], workers=1)  # loads the models
    started = time.process_time()
    result = corefer.resolve(texts, workers=1)
    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return time.process_time() - started, gigabytes, sum(map(len, result.chains))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--beside", type=int, default=50)
    parser.add_argument("--articles", type=int)
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores")
    if options.articles:
        for count in (options.articles // 10, options.articles):
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                took, memory, mentions = pool.submit(run_alone, options.data, count).result()
            print(f"{count:,} articles, {mentions:,} mentions: {took:.0f} CPU s, {memory:.2f} GB")
        return
    texts = articles(options.data, options.beside)
    beside_the_encoder("articles", [corefer.Document(str(n), t) for n, t in enumerate(texts)])
    mailbox = options.data / "mail" / "enron-sample" / "maildir.zip"
    beside_the_encoder("mail", list(corefer.threads(mailbox).corpus.documents[:30]))


if __name__ == "__main__":
    main()
