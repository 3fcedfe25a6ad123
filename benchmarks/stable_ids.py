"""How many ids survive new input.

    python benchmarks/stable_ids.py earlier.jsonl later.jsonl

Both are results of `corefer resolve`, the second of the same input and more. A chain's id survives
if the later chain with that id has its name, or one of its mentions.
"""

import sys

import corefer


def survivors(earlier, later):
    """For each kind of id, whether each one survives."""
    chains = {chain.label: chain for chain in later.chains}
    documents = {document.id for document in later.documents}

    def survives(chain):
        now = chains.get(chain.label)
        spans = {mention.span for mention in chain.mentions}
        return bool(now) and (now.name == chain.name or any(m.span in spans for m in now.mentions))

    kept = list(map(survives, sorted(earlier.chains, key=len, reverse=True)))
    return {
        "documents": [document.id in documents for document in earlier.documents],
        "largest chains": kept[:100],
        "chains": kept,
    }


if __name__ == "__main__":
    for name, kept in survivors(*map(corefer.read, sys.argv[1:3])).items():
        print(f"{name}: {sum(kept):,} of {len(kept):,}")
