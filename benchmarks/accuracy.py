"""The shipped network from raw text: GAP, GUM, `rewrite`, and how honest a confidence is.

python benchmarks/accuracy.py DATA [--split dev|test] [--cases FILE]

DATA has gap and gum. A split that it lacks is left out. `--cases` names JSON Lines with `texts`,
and the pairs of phrases that must be in the `same` chain or in `different` ones.
"""

import argparse
import json
import re
import warnings
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import corefer
from corefer.corpus import merge
from corefer.metrics.gap import gap_scores
from corefer.model.folder import SHIPPED, Model
from corefer.model.session import open_session
from corefer.resolvers.rewriting import CONFIDENT, replacements
from corefer.text.heads import with_heads
from corefer.text.lexicon import FEMININE, MASCULINE


def gum(key: corefer.Corpus) -> None:
    response = corefer.resolve(key, mentions="predicted")
    for singletons in ("drop", "keep"):
        scores = corefer.score(key, response, kind="entity", match="partial", singletons=singletons)
        print(f"GUM, {len(key.documents)} documents, {singletons}: {100 * scores.conll_f1:.1f}")
    calibration(key, response)


def calibration(key: corefer.Corpus, response: corefer.Corpus) -> None:
    """A link is right if the mention corefers in the key with an earlier one of its chain."""
    labels = defaultdict(set)
    for chain in key.chains:
        for mention in chain.mentions:
            labels[mention.document, mention.head].add((chain.label, mention.tokens))

    def chains_of(found: corefer.Mention) -> set[str]:
        """As `--match partial`: of the key mentions that hold it and have their head in it."""
        around = [pair for at in found.tokens for pair in labels[found.document, at]]
        holding = [pair for pair in around if set(found.tokens) <= set(pair[1])]
        return {
            label for label, tokens in holding if len(tokens) == min(len(t) for _, t in holding)
        }

    bands = defaultdict(list)
    for chain in (chain for chain in response.chains if chain.mentions[0].kind == "entity"):
        earlier = chains_of(chain.mentions[0])
        for mention in chain.mentions[1:]:
            band = next(least for least in (0.9, 0.7, 0.5, -1) if mention.confidence > least)
            bands[band].append(not earlier.isdisjoint(labelled := chains_of(mention)))
            earlier |= labelled
    for least, links in sorted(bands.items(), reverse=True):
        share = sum(links) / len(links)
        print(f"  confidence above {max(least, 0)}: {share:.1%} of {len(links)} links are right")


def gap(key: corefer.Corpus) -> None:
    scores = gap_scores(key, corefer.resolve(key, mentions="predicted"))
    parts = (100 * part.f1 for part in (scores.overall, scores.masculine, scores.feminine))
    print("GAP: F1 {:.1f}, masculine {:.1f}, feminine {:.1f}".format(*parts))
    judged = [j for confidence, j in judged_replacements(key) if confidence >= CONFIDENT]
    known = [is_right for is_right in judged if is_right is not None]
    print(
        f"rewrite: {len(judged) / len(key.documents):.1%} replaced, of which"
        f" {sum(known) / len(known):.1%} are right and {len(judged) - len(known)} can't be judged"
    )


def judged_replacements(key: corefer.Corpus) -> list[tuple[float, bool | None]]:
    """A replacement is right if it shares a word with the true name that the false one lacks.

    Where neither name is true, it is wrong if it shares a word with either, and else unknown.
    """
    session, judged, chains = open_session(Model(SHIPPED)), [], defaultdict(list)
    for chain in key.chains:
        chains[chain.mentions[0].document].append(chain.mentions)

    def words(*texts: str) -> set[str]:
        return set(re.findall(r"\w\w+", " ".join(texts).lower()))

    for document in key.documents:
        marked, *others = chains[document.id]
        pronoun = next(m for m in marked if document.text_of(m).lower() in MASCULINE | FEMININE)
        true = words(*(document.text_of(m) for m in marked if m is not pronoun))
        false = words(*(document.text_of(m) for chain in others for m in chain))
        for token, name, confidence in replacements(session, document):
            if token == pronoun.tokens[0]:
                is_false = bool(words(name) & (false - true))
                is_right = bool(words(name) & true) and not is_false
                judged.append((confidence, is_right if true or is_false else None))
    return judged


def is_met(case: dict) -> bool:
    """A phrase stands for the mention whose head lies in it and whose span is nearest."""
    result = with_heads(
        corefer.resolve([corefer.Document(str(n), t) for n, t in enumerate(case["texts"])])
    )

    def chain_of(phrase: str, text: int, occurrence: int) -> str | None:
        document = result.documents[text]
        start, end = list(re.finditer(rf"(?<!\w){re.escape(phrase)}(?!\w)", document.text))[
            occurrence
        ].span()
        found = [
            (abs(first - start) + abs(last - end), chain.label)
            for chain in result.chains
            for mention in chain.mentions
            if mention.document == document.id
            and start <= document.tokens.starts[mention.head] < end
            for first, last in [document.range_of(mention)]
        ]
        return min(found)[1] if found else None

    def are_linked(pair: list) -> bool:
        one, other = (chain_of(*phrase) for phrase in pair)
        return one is not None and one == other

    return all(map(are_linked, case["same"])) and not any(map(are_linked, case["different"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--cases", type=Path)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", corefer.CoreferWarning)
    parts = defaultdict(list)
    for name in ("gum", "gum-sa", "gap"):
        with suppress(corefer.InputError, corefer.UsageError):
            parts[name[:3]].append(
                corefer.read(name, split=arguments.split, data_dir=arguments.data)
            )
    for name, measure in (("gum", gum), ("gap", gap)):
        if parts[name]:
            measure(merge(parts[name], name))
    if arguments.cases:
        cases = list(map(json.loads, arguments.cases.read_text().splitlines()))
        failed = [case["id"] for case in cases if not is_met(case)]
        print(f"{len(cases) - len(failed)} of {len(cases)} cases; not {', '.join(failed)}")


if __name__ == "__main__":
    main()
