"""Peak memory of fine-tuning a base-sized encoder on the longest of CEREC's seed threads.

python benchmarks/ranker_memory.py DATA [--encoder NAME]

A step is one thread, so the longest decides. The second step has the optimiser's state in memory,
and the best weights too. bert-base-cased has the shape of SpanBERT base.
"""

import argparse
import resource
import tempfile
from pathlib import Path

import corefer
from corefer.corpus import cut


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--encoder", default="google-bert/bert-base-cased")
    arguments = parser.parse_args()
    threads = cut(corefer.read(arguments.data / "cerec" / "seed.43.unified.conll"), "subtopic")
    threads.sort(key=lambda thread: sum(len(document.words) for document in thread.documents))
    with tempfile.TemporaryDirectory() as folder:
        corefer.train(
            threads[-1],
            dev=threads[0],
            output=Path(folder) / "model",
            method="spanbert",
            encoder=arguments.encoder,
            epochs=2,
            device="cpu",
            progress=print,
        )
    usage = resource.getrusage(resource.RUSAGE_SELF)
    print(f"peak memory {usage.ru_maxrss * 1024 / 1e9:.1f} GB, {usage.ru_utime:.0f} CPU seconds")


if __name__ == "__main__":
    main()
