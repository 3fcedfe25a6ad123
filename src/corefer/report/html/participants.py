"""Which entry of the directory each sender and recipient in the page is."""

from collections import defaultdict
from collections.abc import Iterable

from corefer.directory.addresses import read_address
from corefer.directory.wordings import tidy
from corefer.report.html.texts import Record
from corefer.text.names import uninverted, words_of

_Who = list[str | int]
"""A name and an address, and then the number of a directory entry, if there is one."""


def identify_participants(
    documents: list[Record], people: list[Record], chains: list[Record]
) -> None:
    """Add the entry's number to each participant, and list each recipient of a message once.

    Args:
        documents: The page's documents, which are changed.
        people: The page's directory entries, each with its chains and threads.
        chains: The page's chains.
    """
    index = _Index(documents, people, chains)
    for number, document in enumerate(documents):
        if mail := document.get("mail"):
            mail["sender"] = index.identified(mail["sender"], number)
            if "recipients" in mail:
                found = (index.identified(who, number) for who in mail["recipients"])
                mail["recipients"] = _distinct(found)


class _Index:
    def __init__(self, documents: list[Record], people: list[Record], chains: list[Record]) -> None:
        self._people = people
        self._thread_of = [(d.get("topic"), d.get("subtopic") or d["id"]) for d in documents]
        self._by_address: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._in_thread: dict[object, set[int]] = defaultdict(set)
        self._in_header: dict[int, set[int]] = defaultdict(set)
        for entry, person in enumerate(people):
            for key in filter(None, map(_address_key, person["addresses"])):
                self._by_address[key].add(entry)
            for key in filter(None, map(_name_key, (person["name"], *person["forms"]))):
                self._by_name[key].add(entry)
            for document in person["documents"]:
                self._in_thread[self._thread_of[document]].add(entry)
            for document, start, *_ in (m for n in person["chains"] for m in chains[n]["mentions"]):
                self._in_thread[self._thread_of[document]].add(entry)
                if start < documents[document].get("mail", {}).get("header", (0, 0))[1]:
                    self._in_header[document].add(entry)

    def identified(self, who: list[str], document: int) -> _Who:
        """A name counts only for an entry of the same thread, and a tie gives no entry.

        A person's name is dropped, since the page shows the one in the directory.
        """
        name, address = who
        addressed = self._by_address[_address_key(address)]
        named = self._by_name[_name_key(name)] & self._in_thread[self._thread_of[document]]

        def evidence(entry: int) -> tuple[bool, ...]:
            is_owner = entry in addressed and self._people[entry]["category"] == "person"
            return is_owner, entry in named, entry in addressed, entry in self._in_header[document]

        ranked = sorted(addressed | named, key=evidence, reverse=True)
        if not ranked or (len(ranked) > 1 and evidence(ranked[0]) == evidence(ranked[1])):
            return [name, address]
        return ["" if self._people[ranked[0]]["category"] == "person" else name, address, ranked[0]]


def _distinct(recipients: Iterable[_Who]) -> list[_Who]:
    """Without repeats of a person or an address, or a bare name that another recipient has."""
    kept: dict[object, _Who] = {}
    for who in recipients:
        name, address, *entry = who
        kept.setdefault(
            (*entry, name) if entry else _address_key(str(address)) or _name_key(str(name)), who
        )
    addressed = {_name_key(str(name)) for name, address, *_ in kept.values() if name and address}
    return [who for key, who in kept.items() if who[1:] != [""] or key not in addressed]


def _address_key(text: str) -> str:
    return address.key if text and (address := read_address(text)) else text.lower()


def _name_key(name: str) -> str:
    return " ".join(words_of(uninverted(tidy(name)))) if name else ""
