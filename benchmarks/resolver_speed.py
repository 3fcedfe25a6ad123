"""Raw text to chains, beside the bare encoder and another release; and what more text costs.

python benchmarks/resolver_speed.py DATA [--beside 200] [--release CHECKOUT]
python benchmarks/resolver_speed.py DATA --articles 1000
python benchmarks/resolver_speed.py DATA --words 200000

DATA has ecbplus. `--beside N` is how many articles are compared with the encoder, and with the
release whose clone is CHECKOUT. `--articles N` runs instead on N and on a tenth as many, and
`--words N` on one text of N words and one of a tenth. Beyond ECB+'s 982, articles repeat with other
names in them. Each run has a process of its own, which has loaded its model before it is timed.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import onnx

import corefer
from corefer.model.discourse import discourse_of
from corefer.model.folder import SHIPPED, Model
from corefer.model.session import GRAPH, onnx_session, open_session, unpacked
from corefer.text.tokens import with_tokens

PARAGRAPH = (
    "Nora Pell met Hugh Dunn at the station on Monday. He gave her a book about the harbour, and"
    " she thanked him. The two then walked to the mill, where its owner was waiting for them."
)
RUN = """
import json, resource, sys, time, warnings, corefer
warnings.simplefilter("ignore")
texts, workers, times = json.load(sys.stdin)
corefer.resolve(["Ann Lee bought a mill. She was glad.", "Ann Lee has sold her mill."])
took = []
for _ in range(times):
    started = time.perf_counter()
    corefer.resolve(texts, workers=workers)
    took.append(time.perf_counter() - started)
print(sorted(took)[times // 2], resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20)
"""


def articles(data: Path, count: int) -> list[str]:
    """Later rounds shift the letters of capitalised words, and so report on other people."""
    texts = [document.text for document in corefer.read(data / "ecbplus").documents]

    def renamed(text: str, by: int) -> str:
        def shifted(name: re.Match[str]) -> str:
            return chr((ord(name[0]) - 65 + by) % 26 + 65)

        return re.sub(r"(?<=[a-z,] )[A-Z](?=[a-z]{3})", shifted, text)

    return [renamed(texts[n % len(texts)], n // len(texts)) for n in range(count)]


def run(
    texts: list[str], workers: int | None = None, times: int = 1, release: Path | None = None
) -> list[float]:
    """The median seconds, and the gigabytes of the main process."""
    env = os.environ | ({"PYTHONPATH": str(release / "src")} if release else {})
    job = json.dumps([texts, workers, times])
    shown = subprocess.check_output([sys.executable, "-c", RUN], input=job, text=True, env=env)
    return list(map(float, shown.split()))


def bare_encoder(texts: list[str]) -> float:
    """The seconds of the graph up to the encoder's vectors, on windows that are ready."""
    model = Model(SHIPPED)
    whole = onnx.load_model_from_string(unpacked(model, GRAPH.format("words")))
    inputs = ["ids", "first_pieces", "last_pieces"]
    whole.graph.value_info.extend([*whole.graph.input, *whole.graph.output])
    graph = onnx.utils.Extractor(whole).extract_model(inputs, ["vectors"])
    encoder, session = onnx_session(graph.SerializeToString()), open_session(model)
    discourses = (discourse_of([with_tokens(corefer.Document("", text))]) for text in texts)
    windows = [
        w for d in discourses for w in session.vocabulary.windows(d, session.settings.segment)
    ]
    started = time.perf_counter()
    for window in windows:
        encoder.run(None, {name: window.inputs[name] for name in inputs})
    return time.perf_counter() - started


def beside(texts: list[str], release: Path | None) -> None:
    words = sum(len(text.split()) for text in texts)
    peers = {"the bare encoder": bare_encoder(texts)}
    ours = run(texts)[0]
    peers |= {"the release": run(texts, release=release)[0]} if release else {}
    print(f"{len(texts)} articles, {words:,} words: {words / ours:,.0f} words a second")
    for name, took in peers.items():
        print(f"  {took / ours:.2f} of the rate of {name} ({words / took:,.0f})")
    print(f"one paragraph: {1000 * run([PARAGRAPH], times=21)[0]:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--beside", type=int, default=200)
    parser.add_argument("--release", type=Path)
    parser.add_argument("--articles", type=int)
    parser.add_argument("--words", type=int)
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores")
    if options.articles:
        for count in (options.articles // 10, options.articles):
            print(
                "{:,} articles: {:.0f} s, {:.2f} GB".format(
                    count, *run(articles(options.data, count), 1)
                )
            )
    elif options.words:
        words = re.findall(r"\S+\s*", "\n\n".join(articles(options.data, options.words // 200)))
        for count in (options.words // 10, options.words):
            print("{:,} words: {:.0f} s, {:.2f} GB".format(count, *run(["".join(words[:count])])))
    else:
        beside(articles(options.data, options.beside), options.release)


if __name__ == "__main__":
    main()
