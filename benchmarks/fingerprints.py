"""How many documents of a corpus the fingerprints of another recognise.

    python benchmarks/fingerprints.py data [--write]

`--write` makes the baselines' fingerprints anew, from the corpora on which they were tuned.
"""

import sys
from collections import Counter
from pathlib import Path

import corefer
from corefer.corpus import select
from corefer.resolvers.training_data import TUNED_ON
from corefer.text.fingerprints import fingerprints_of, write_fingerprints

data = Path(sys.argv[1])
ecbplus = corefer.read(data / "ecbplus")
corpora = {f"ecbplus {split}": select(ecbplus, split=split) for split in ("train", "dev", "test")}
MAIL = ("email-seed", "cerec/seed.43.unified.conll", "cerec/dev.20.conll")
for name in (*MAIL, "ecbplus-barhom-dev", "ecbplus-reannotated"):
    corpora[name] = corefer.read(data / name)

for seen, scored in (
    ("ecbplus train", "ecbplus dev"),
    ("ecbplus train", "ecbplus test"),
    ("ecbplus dev", "ecbplus-barhom-dev"),
    ("ecbplus test", "ecbplus-reannotated"),
    (MAIL[0], MAIL[1]),
    (MAIL[0], MAIL[2]),
):
    found = Counter(map(fingerprints_of([corpora[seen]]).recognise, corpora[scored].documents))
    print(f"{seen} in {scored}: {found[True]} yes, {found[False]} no, {found[None]} too short")

if "--write" in sys.argv:
    for file, names in (("ecbplus.npz", ("ecbplus train", "ecbplus dev")), ("cerec.npz", MAIL)):
        write_fingerprints(fingerprints_of(corpora[name] for name in names), TUNED_ON / file)
