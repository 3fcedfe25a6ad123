"""CoNLL F1 of the shipped model across articles and within threads.

python benchmarks/linking.py DATA ecbplus|loose|mail

ecbplus: its test split, at corpus level, with gold mentions and from text. Don't tune on this.
loose: NewsWCL50 with gold mentions, at subtopic level. The shipped linker learned from all of it,
    so one is fitted for each of five folds by topic. This needs the extra `train`.
mail: CEREC's validation threads, with gold mentions and from text.
"""

import argparse
import warnings
from collections import defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path

import corefer
from corefer.corpus import select
from corefer.crossdoc.linker import link_articles
from corefer.model.folder import SHIPPED, Model
from corefer.model.session import open_session


def ecbplus(read) -> None:
    key = read("ecbplus", split="test")
    from_text = corefer.resolve(key, mentions="predicted")
    for kind in ("event", "entity"):
        gold, baseline = (
            corefer.score(select(key, kind=kind), corefer.resolve(key, kind=kind, resolver=name))
            for name in ("default", "lemma-clustered")
        )
        found = corefer.score(key, from_text, kind=kind, singletons="drop")
        print(
            f"ECB+ test, {kind}: gold mentions {100 * gold.conll_f1:.1f}, lemma-clustered"
            f" {100 * baseline.conll_f1:.1f}; from text, no singletons {100 * found.conll_f1:.1f}"
        )


def loose(read) -> None:
    from corefer.training.crossdoc.examples import LinkedCorpus, read_articles, summarised
    from corefer.training.crossdoc.linker import fit_scorer, projection_for

    key, session = read("newswcl50"), open_session(Model(SHIPPED))
    sources = [LinkedCorpus(key, "loose", "subtopic", from_text=found) for found in (False, True)]
    every, from_text = (list(read_articles(session, source)) for source in sources)
    topics, chains = sorted({document.topic for document in key.documents}), defaultdict(list)
    for fold in range(5):
        known = [
            [article for article in articles if article.document.topic not in topics[fold::5]]
            for articles in (every, from_text)
        ]
        projection = projection_for(session, known[0] + known[1])
        taught = ([summarised(session, article, projection) for article in part] for part in known)
        scorer = fit_scorer(list(zip(sources, taught, strict=True)), projection, 0)
        for topic in topics[fold::5]:
            held = [article for article in every if article.document.topic == topic]
            summaries = [summarised(session, article, projection).summary for article in held]
            labels = iter(link_articles(scorer, summaries, "loose").labels)
            for linked in (article.linked for article in held):
                for numbers in linked.chains:
                    chains[f"{topic}/{next(labels)}"] += (linked.mentions[n] for n in numbers)
    response = replace(key, chains=tuple(corefer.Chain(*pair) for pair in chains.items()))
    scores = corefer.score(key, response, level="subtopic", aggregate="macro")
    print(f"NewsWCL50, five folds: {100 * scores.conll_f1:.1f}")


def mail(read) -> None:
    key = read("cerec", split="dev")
    for mentions in ("gold", "predicted"):
        scores = corefer.score(key, corefer.resolve(key, mentions=mentions))
        print(f"CEREC validation, {mentions} mentions: {100 * scores.conll_f1:.1f}")


def main() -> None:
    measures = {measure.__name__: measure for measure in (ecbplus, loose, mail)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("what", choices=measures)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", corefer.CoreferWarning)
    measures[arguments.what](partial(corefer.read, data_dir=arguments.data))


if __name__ == "__main__":
    main()
