"""The figures of CEREC's experiments: this runs their commands in docs/results.md, in order.

python benchmarks/cerec_paper.py DATA FOLDER

DATA has the folders cerec, email-seed and mail. Models and outputs go in FOLDER. A command whose
output is there already is left out, so a second run goes on where the first stopped.
"""

import argparse
import re
import resource
import shlex
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "results.md"
HEADING = "\n## CEREC's experiments\n"


def commands() -> list[list[str]]:
    section = PAGE.read_text(encoding="utf-8").split(HEADING)[1].partition("\n## ")[0]
    blocks = re.findall(r"```sh\n(.*?)```", section, re.DOTALL)
    lines = "".join(blocks).replace("\\\n", "").splitlines()
    return [shlex.split(line, comments=True) for line in lines if line.startswith("corefer ")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    arguments.folder.mkdir(exist_ok=True)
    if not (link := arguments.folder / "data").exists():
        link.symlink_to(arguments.data.resolve())
    for words in commands():
        if "-o" in words and (arguments.folder / words[words.index("-o") + 1]).exists():
            continue
        print(f"\n$ {shlex.join(words)}", flush=True)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([sys.executable, "-m", *words], cwd=arguments.folder, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        print(f"{seconds:.0f} CPU seconds; peak memory so far {after.ru_maxrss / 1e6:.1f} GB")


if __name__ == "__main__":
    main()
