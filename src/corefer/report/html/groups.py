"""The corresponding chains of several annotations, as the page's scripts read them."""

from collections.abc import Sequence

from corefer.analysis.agreement import Agreement, ChainGroup
from corefer.report.html.corpora import Shelf, within
from corefer.report.html.texts import Record, label

_MOST_PHRASES = 500  # of one chain


def groups_record(agreement: Agreement, shelves: Sequence[Shelf], room: int) -> Record:
    """`shelves` has the annotations in order. Groups that differ come first."""
    numbers = {name: number for number, name in enumerate(agreement.annotations)}

    def record(group: ChainGroup) -> Record:
        chains = [
            {
                "corpus": (corpus := numbers[chain.annotation]),
                "number": shelves[corpus].chain_numbers.get(chain.label),
                "label": label(chain.label),
                "size": chain.mentions,
                "phrases": list(map(label, chain.phrases[:_MOST_PHRASES])),
                "distinct": len(chain.phrases),
            }
            for chain in group.chains
        ]
        return {"identical": group.identical, "chains": chains}

    ordered = sorted(agreement.groups, key=lambda group: group.identical)
    return {"total": len(ordered), "items": list(within(map(record, ordered), room))}
