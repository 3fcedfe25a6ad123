"""How well names without an address are linked across threads.

python benchmarks/directory_linking.py DATA [--part dev] [--errors] [--speed]

DATA has the folder mail/enron-sample. The addresses of some people are hidden, each throughout a
thread, and the chain that their name then joins is compared with the address that was hidden.
"""

import argparse
import random
import re
import time
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path

from scipy.cluster.hierarchy import DisjointSet

import corefer
from corefer import Chain, Document, Mention, Participant
from corefer.directory import link_threads
from corefer.mail.participants import read_sender
from corefer.text.tokens import with_tokens

PARTS = {"dev": ("allen-p", "arnold-j"), "test": ("arora-h", "badeer-r")}
SHARE = 0.2
SEEDS = range(3)
SCRAPS = ("no.address@", "40enron@", ".", "?")  # what the corpus's export wrote for no address

Seat = tuple[str, int]
"""A document's id, and the number of a participant in it."""


@cache
def addresses(text: str, person: Participant) -> list[str]:
    """All that a header gives, also in `X-To`."""
    again = (p for where in person.ranges for p in read_sender(text[slice(*where)]))
    found = (p.address.lower() for p in (person, *again) if p.address)
    return list(dict.fromkeys(a for a in found if not a.startswith(SCRAPS)))


def by_convention(address: str, name: str | None) -> str | None:
    """The `first.last@enron.com` that the corpus's export makes of a Notes or Exchange name."""
    if re.fullmatch(r"[^/@ ]+@[^/@ ]+\.\w+", address):
        return None
    words = re.findall(r"[a-z'-]{2,}", re.sub(r"\b(jr|sr|ii|iii)\b", "", (name or "").lower()))
    return f"{words[0]}.{words[-1]}@enron.com" if len(words) > 1 else None


def true_people(documents: list[Document]) -> dict[Seat, str]:
    """Addresses are one person's if a header pairs them, or Enron's convention does.

    An Exchange alias is also a local part there. An address that the export gave to two Exchange
    accounts is nobody's.
    """
    seats = {
        (d.id, n): (found, person.name)
        for d in documents
        for n, person in enumerate(d.message.participants)
        if (found := addresses(d.text, person))
    }
    accounts = defaultdict(set)
    for found, name in seats.values():
        for address in found:
            if address.startswith("/") and "notesaddr" not in address:
                for alias in (*found, by_convention(address, name)):
                    accounts[alias].add(address)
    same, known = DisjointSet(), {}
    for seat, (found, name) in seats.items():
        derived = [by_convention(address, name) for address in found]
        derived += (f"{a.rpartition('=')[2]}@enron.com" for a in found if a.startswith("/o=enron/"))
        for address in (a for a in (*found, *derived) if a and len(accounts[a]) < 2):
            same.add(address)
            same.merge(known.setdefault(seat, address), address)
    return {seat: same[address] for seat, address in known.items()}


@cache
def written_name(text: str, person: Participant) -> tuple[int, int] | None:
    """Where the header writes a name of two or more words, apart from any address."""
    for start, end in person.ranges:
        lead = re.split(r"[<\[/@]", text[start:end], maxsplit=1)[0].rstrip()
        read = read_sender(lead)
        if read and not read[0].address and " " in (read[0].name or ""):
            return start, start + len(lead)
    return None


def hide(document: Document, numbers: set[int], secrets: re.Pattern) -> tuple[Document, list[int]]:
    """Blank the addresses in the text and drop them from the fields, with every entry that has no
    name besides. The second result is the old number of each participant that is left."""
    text, people, kept = document.text, [], []
    for number, person in enumerate(document.message.participants):
        if number in numbers:
            name = written_name(document.text, person)
            for start, end in person.ranges:
                start = name[1] if name and name[0] == start else start
                text = text[:start] + " " * (end - start) + text[end:]
            if not name:
                continue
            read = read_sender(text[slice(*name)])[0]
            person = Participant(role=person.role, name=read.name, ranges=(name,))
        people.append(person)
        kept.append(number)
    text = secrets.sub(lambda found: " " * len(found[0]), text)
    sender = people.pop(0) if people and people[0].role == "from" else None
    message = replace(document.message, sender=sender, recipients=people)
    thread = f"{document.topic}/{document.subtopic}"
    return Document(document.id, text, subtopic=thread, message=message), kept


def any_of(secrets: set[str]) -> re.Pattern:
    choices = "|".join(map(re.escape, sorted(secrets, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<![\w.])(?:{choices})(?!\w)", re.IGNORECASE)


def header_chains(documents: list[Document]) -> tuple[list[Chain], dict[Seat, tuple]]:
    """A chain of its own for each participant, so that every link is the linker's."""
    chains, spans = [], {}
    for document in documents:
        starts = document.tokens.starts
        for number, person in enumerate(document.message.participants):
            start, end = person.ranges[0]
            if tokens := range(bisect_left(starts, start), bisect_left(starts, end)):
                chains.append(Chain(str(len(chains)), [Mention(document.id, tokens, type="PER")]))
                spans[document.id, number] = chains[-1].mentions[0].span
    return chains, spans


def choose(documents: list[Document], truth: dict[Seat, str], seed: int, by_form: bool) -> set:
    """Pairs of thread and person. With `by_form`, all those in which a person has a chosen name."""
    units = defaultdict(set)
    for d in documents:
        for n, person in enumerate(d.message.participants):
            if (who := truth.get((d.id, n))) and written_name(d.text, person):
                thread = d.topic, d.subtopic
                units[who, person.name if by_form else thread].add((thread, who))
    chosen = random.Random(seed).sample(list(units), round(SHARE * len(units)))
    return {pair for unit in chosen for pair in units[unit]}


def trial(
    documents: list[Document], truth: dict[Seat, str], chosen: set, errors: Counter
) -> Counter:
    secrets = defaultdict(set)
    for d in documents:
        for n, person in enumerate(d.message.participants):
            if ((d.topic, d.subtopic), truth.get((d.id, n))) in chosen:
                secrets[d.topic, d.subtopic].update(addresses(d.text, person))
    shown, hidden, visible = [], defaultdict(list), {}
    for d in documents:
        thread = d.topic, d.subtopic
        numbers = {
            n
            for n, person in enumerate(d.message.participants)
            if secrets[thread].intersection(addresses(d.text, person))
        }
        document, kept = hide(d, numbers, pattern := any_of(secrets[thread]))
        fields = (f"{p.name} {p.address}" for p in document.message.participants)
        assert not any(map(pattern.search, (document.text, *fields))), d.id
        shown.append(replace(document, tokens=d.tokens))
        for new, old in enumerate(kept):
            if (thread, truth.get((d.id, old))) in chosen:
                hidden[thread, truth[d.id, old]].append((d.id, new))
            elif (d.id, old) in truth and old not in numbers:
                visible[d.id, new] = truth[d.id, old]
    chains, spans = header_chains(shown)
    chain_of = {m.span: chain for chain in link_threads(shown, chains) for m in chain.mentions}
    members = defaultdict(Counter)
    for seat, who in visible.items():
        if seat in spans:
            members[chain_of[spans[seat]].label][who] += 1
    findable, counts = set(visible.values()), Counter()
    for (_, who), seats in hidden.items():
        chain = chain_of[spans[next(seat for seat in seats if seat in spans)]]
        linked = members[chain.label]
        is_right = bool(linked) and linked[who] == max(linked.values())
        counts.update(hidden=1, findable=who in findable, made=bool(linked), right=is_right)
        if not is_right and (linked or who in findable):
            errors["wrong" if linked else "missed", who, chain.name, chain.addresses[:3]] += 1
    return counts


def scaling(documents: list[Document]) -> None:
    """Copies of the mailbox in which every name and address is another."""

    def copy(document: Document, number: int) -> Document:
        letters = "abcdefghijklmnopqrstuvwxyz"
        moved = letters[number:] + letters[:number]
        table = str.maketrans(letters + letters.upper(), moved + moved.upper())

        def person(p: Participant) -> Participant:
            name, address = (text and text.translate(table) for text in (p.name, p.address))
            return replace(p, name=name, address=address)

        old = document.message
        message = replace(
            old, sender=old.sender and person(old.sender), recipients=map(person, old.recipients)
        )
        return Document(
            f"{number}/{document.id}",
            document.text.translate(table),
            subtopic=f"{number}/{document.topic}/{document.subtopic}",
            tokens=document.tokens,
            message=message,
        )

    seconds = []
    for numbers in (range(1, 2), range(2, 12)):
        copies = [copy(document, number) for number in numbers for document in documents]
        chains = header_chains(copies)[0]
        start = time.process_time()
        link_threads(copies, chains)
        seconds.append(time.process_time() - start)
        print(f"{len(copies):,} messages, {len(chains):,} participants: {seconds[-1]:.1f} s")
    print(f"ratio {seconds[1] / seconds[0]:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=[*PARTS, "all"], action="append")
    parser.add_argument("--errors", action="store_true", help="list wrong and missed links")
    parser.add_argument("--speed", action="store_true", help="time one and ten mailboxes")
    options = parser.parse_args()
    mailbox = corefer.threads(options.data / "mail/enron-sample").corpus
    parts = options.part or [*PARTS, "all"]
    users = {user for part in PARTS if {part, "all"} & set(parts) for user in PARTS[part]}
    everything = [with_tokens(d) for d in mailbox.documents if d.topic in users]
    if options.speed:
        link_threads(everything, [])  # loads the word lists
        scaling(everything)
        return
    print("part  hidden by   hidden  findable   made  right  found")
    for part in parts:
        documents = [d for d in everything if part == "all" or d.topic in PARTS[part]]
        truth = true_people(documents)
        for by_form in (False, True):
            errors = Counter()
            draws = (choose(documents, truth, seed, by_form) for seed in SEEDS)
            n = sum((trial(documents, truth, chosen, errors) for chosen in draws), Counter())
            print(
                f"{part:<5} {'name form' if by_form else 'thread':<9} {n['hidden']:>8,}"
                f" {n['findable']:>9,} {n['made']:>6,} {n['right'] / n['made']:>6.1%}"
                f" {n['right'] / n['findable']:>6.1%}"
            )
            for error, count in sorted(errors.items()) if options.errors else ():
                print("   ", count, *error)


if __name__ == "__main__":
    main()
