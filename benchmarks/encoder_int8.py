"""What the encoder's int8 export saves in time, and costs in CoNLL F1, on dev data.

python benchmarks/encoder_int8.py DATA
"""

import shutil
import sys
import tempfile
import time
import warnings
from pathlib import Path

import corefer
from corefer.resolvers.learned.hub import DEFAULT_ENCODER, find_encoder

RUNS = (
    ("ecbplus", "dev", "gold"),
    ("ecbplus", "dev", "predicted"),
    ("cerec/dev.20.conll", None, "gold"),
    ("cerec/dev.20.conll", None, "predicted"),
)


def main() -> None:
    warnings.simplefilter("ignore", corefer.CoreferWarning)
    with tempfile.TemporaryDirectory() as float32:
        for file in find_encoder(DEFAULT_ENCODER):
            shutil.copy(file, float32)
        for name, split, mentions in RUNS:
            key = corefer.read(Path(sys.argv[1]) / name, split=split)
            for title, encoder in (("float32", float32), ("int8", None)):
                started = time.process_time()
                response = corefer.resolve(key, mentions=mentions, encoder=encoder, workers=1)
                took = time.process_time() - started
                f1 = 100 * corefer.score(key, response).conll_f1
                print(f"{name}, {mentions} mentions, {title}: {f1:.2f} in {took:.1f} s", flush=True)


if __name__ == "__main__":
    main()
