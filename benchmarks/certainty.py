"""Whether the threads that a resolver is least certain of are those that it gets most wrong.

    python benchmarks/certainty.py data/cerec/dev.20.conll [RESOLVER]

Mentions are predicted. Long threads might be both less certain and harder, so the correlation of
length with F1 is given beside that of certainty.
"""

import sys
import warnings
from statistics import fmean

from scipy.stats import spearmanr

import corefer
from corefer.corpus import cut
from corefer.resolvers.certainty import certainty

REVIEWED = 5


def main(corpus: str, resolver: str = "default") -> None:
    warnings.filterwarnings("ignore", ".*repeat a span", corefer.CoreferWarning)
    key = corefer.read(corpus)
    response = corefer.resolve(key, resolver=resolver, mentions="predicted")
    pairs = list(zip(cut(key, "subtopic"), cut(response, "subtopic"), strict=True))
    scores = [100 * corefer.score(gold, ours).conll_f1 for gold, ours in pairs]
    certainties = [certainty(ours) or 0.0 for _, ours in pairs]
    lengths = [sum(len(document.words) for document in gold.documents) for gold, _ in pairs]
    print(f"Spearman's correlation with CoNLL F1, over {len(pairs)} threads")
    for name, values in (("certainty", certainties), ("length", lengths)):
        result = spearmanr(values, scores)
        print(f"  {name:10}{result.statistic:6.2f}   p = {result.pvalue:.2g}")
    ranked = [score for _, score in sorted(zip(certainties, scores, strict=True))]
    least, rest = fmean(ranked[:REVIEWED]), fmean(ranked[REVIEWED:])
    print(f"Mean F1 of the {REVIEWED} least certain: {least:.1f}. Of the others: {rest:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
