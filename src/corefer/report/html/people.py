"""A mailbox's directory as the page's scripts read it: each entry with its chains."""

from collections import defaultdict

from corefer.directory import DirectoryEntry
from corefer.report.html.texts import Record, label

_ANY_NUMBER = 99_999
_MENTIONS = 2  # its place among an entry's counts


def entry_record(entry: DirectoryEntry) -> Record:
    return {
        "name": label(entry.name),
        "category": "person" if entry.type == "PER" else "organisation",
        "organisation": label(entry.organisation or ""),
        "addresses": list(map(label, entry.addresses)),
        "forms": list(map(label, entry.name_forms)),
        "counts": [entry.sent, entry.received, entry.mentions, entry.threads],
        "chains": [],
        "documents": [_ANY_NUMBER] * len(entry.thread_starts),  # keeps room for `place`
    }


def place(people: list[Record], entries: list[DirectoryEntry], numbers: dict[str, int]) -> None:
    """Give each record the page's number of the first message of each thread that it counts."""
    for person, entry in zip(people, entries, strict=False):
        person["documents"] = [numbers[id] for id in entry.thread_starts if id in numbers]


def tie(people: list[Record], chains: list[Record]) -> None:
    """Give each entry the numbers of its chains, and those chains the entry's category.

    Where threads were linked, an entry has one chain, with its name, addresses and size.
    """
    twins = defaultdict(list)
    for number, chain in enumerate(chains):
        twins[chain["name"], chain["size"], *chain.get("addresses", ())].append(number)
    for person in people:
        if found := twins[person["name"], person["counts"][_MENTIONS], *person["addresses"]]:
            alike = (n for n in found if chains[n]["category"] == person["category"])
            found.remove(number := next(alike, found[0]))
            person["chains"] = [number]
    taken = {number for person in people for number in person["chains"]}
    _tie_loosely(
        [person for person in people if person["counts"][_MENTIONS] and not person["chains"]],
        {n: c for n, c in enumerate(chains) if n not in taken and c["category"] != "event"},
    )
    for person in people:
        for number in person["chains"]:
            chains[number]["category"] = person["category"]


def _tie_loosely(people: list[Record], chains: dict[int, Record]) -> None:
    """A chain belongs to the entry of its name. Addresses tell namesakes apart.

    An entry that gets no chain by its name has the unclaimed ones with its address.
    """
    by_name, unclaimed = defaultdict(list), defaultdict(list)
    for person in people:
        by_name[person["name"]].append(person)
    for number, chain in chains.items():
        addresses = set(chain.get("addresses", ()))
        owners = by_name[chain["name"]]
        if len(owners) > 1:
            owners = [person for person in owners if addresses & set(person["addresses"])]
        if len(owners) == 1:
            owners[0]["chains"].append(number)
        else:
            for address in addresses:
                unclaimed[address].append(number)
    for person in people:
        found = {number for address in person["addresses"] for number in unclaimed[address]}
        person["chains"] = person["chains"] or sorted(found)
