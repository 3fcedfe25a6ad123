"""The errors of hb1, hb2 and the default resolver on CEREC's 43 seed threads.

python benchmarks/mail_errors.py DATA [--gold-only] [--cache FOLDER] [--models FOLDER]

The shipped model has learned from these threads, so each is resolved by the model of a fold that
didn't see it. Training the folds' detectors takes most of the time, and `--gold-only` skips it.
"""

import argparse
import tempfile
import warnings
from collections import Counter
from pathlib import Path

from mail_linking import RECIPE, Benchmark, families_of, joined, only, resolve

import corefer


class Errors(Benchmark):
    def table(self, *, detect: bool) -> None:
        folds = list(self._folds(detect=detect))
        key = self.read("cerec", "test").corpus
        responses = {n: corefer.resolve(key, resolver=n, mentions="gold") for n in ("hb1", "hb2")}
        responses["default"] = joined([resolve(model, part) for model, part in folds])
        if detect:
            found = [resolve(model, part, detect=True) for model, part in folds]
            responses["default, predicted"] = joined(found)
        print(corefer.tabulate(corefer.errors(key, responses), "markdown", examples=0))
        if detect:
            self.types([model for model, _ in folds])

    def types(self, models: list[Path]) -> None:
        """CEREC's edition has no gold types, so these come from the first edition."""
        editions = [self.read(*part) for part in RECIPE.corpora]
        families, seed = families_of([edition.corpus for edition in editions]), editions[0]
        found = []
        for fold, model in enumerate(models):
            unseen = [
                document
                for document in seed.corpus.documents
                if families[0, document.topic, document.subtopic] % len(models) == fold
            ]
            found.append(resolve(model, only(seed, unseen), detect=True))
        (response,) = corefer.errors(seed.corpus, joined(found)).to_dict()["responses"]
        types = Counter(response["errors"]["missing_reference"]["other_by_type"])
        shares = ", ".join(f"{type} {n / types.total():.0%}" for type, n in types.items())
        print(f"{types.total()} other missing references in the 46 threads of email-seed: {shares}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--gold-only", action="store_true", help="leave out predicted mentions")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the word vectors")
    parser.add_argument("--models", type=Path, help="a folder that keeps the folds' models")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", corefer.CoreferWarning)
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Errors(arguments.data, arguments.cache, arguments.models or Path(folder))
        benchmark.table(detect=not arguments.gold_only)


if __name__ == "__main__":
    main()
