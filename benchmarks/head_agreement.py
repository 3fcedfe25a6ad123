"""How often the default head finder agrees with GUM's gold syntax.

    python benchmarks/head_agreement.py data/gum/gum-cc-by.zip

The rules were developed on GUM's train split. Its dev and test splits are held out. GUM heads a
flat name such as "Zoë Marsh" at its first word, so any word of that name counts as right.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import corefer
from corefer import Corpus, Mention
from corefer.formats.conllu.reader import parents_of
from corefer.formats.conllu.rows import is_conllu, read_parts
from corefer.text.files import open_files
from corefer.text.heads import with_heads


def name_starts(path: Path) -> dict[str | None, list[int]]:
    """For each token, the first word of the flat name that it is in, or else itself."""
    starts = {}
    with open_files(path) as files:
        for part in (part for file in filter(is_conllu, files) for part in read_parts(file)):
            nodes = (node for sentence in part.sentences for node in sentence)
            starts[part.name] = [
                parent if parent is not None and (node.relation or "").startswith("flat") else n
                for n, (node, parent) in enumerate(
                    zip(nodes, parents_of(part.sentences), strict=True)
                )
            ]
    return starts


def judged(corpus: Corpus, starts: dict[str | None, list[int]]) -> Iterator[tuple[Mention, bool]]:
    """Each gold mention, and whether the rules find its head."""
    headless = (
        chain.with_mentions(replace(m, head=None, lemma=None) for m in chain.mentions)
        for chain in corpus.chains
    )
    found = with_heads(replace(corpus, chains=tuple(headless)))
    for gold, ours in zip(corpus.mentions(), found.mentions(), strict=True):
        own = starts[gold.document]
        yield gold, own[gold.head] == own[ours.head]


def main(path: Path) -> None:
    corpus = corefer.read(path)
    results = list(judged(corpus, name_starts(path)))
    print(f"{'part':12}{'mentions':>9}{'agree':>8}{'of 2+ words':>13}{'agree':>8}")
    for name, splits in (("train", ("train",)), ("dev + test", ("dev", "test"))):
        part = [(m, right) for m, right in results if corpus.document(m.document).split in splits]
        every, longer = [right for _, right in part], [right for m, right in part if m.tokens[1:]]
        print(
            f"{name:12}{len(every):>9,}{sum(every) / len(every):>8.1%}"
            f"{len(longer):>13,}{sum(longer) / len(longer):>8.1%}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
