"""Train shipped models again, and say what that cost and which files came out the same.

python benchmarks/rebuilding.py data [strict|loose|mail ...]
"""

import resource
import subprocess
import sys
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

SHIPPED = Path(str(files("corefer.resolvers.learned") / "weights"))


def main() -> None:
    data, *names = sys.argv[1:] or sys.exit(__doc__)
    for name in names or ("strict", "loose", "mail"):
        with TemporaryDirectory() as folder:
            model = Path(folder, name)
            before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
            flags = ["--rebuild", name, "-o", model, "--data-dir", data]
            subprocess.run([sys.executable, "-m", "corefer", "train", *flags], check=True)
            seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
            print(f"{name}: {seconds:.0f} CPU seconds")
            for file in sorted(model.rglob("*.*")):
                inner = file.relative_to(model)
                shipped = SHIPPED / name / inner
                is_same = shipped.is_file() and shipped.read_bytes() == file.read_bytes()
                print(f"  {inner}: {'as shipped' if is_same else 'differs'}")


if __name__ == "__main__":
    main()
