"""Name records for a mailbox's header entries: person or not, and whose each address is."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

from corefer.directory.addresses import Address, label_of, read_address
from corefer.directory.clusters import EntryType, NameRecord
from corefer.directory.summaries import HeaderEntry
from corefer.directory.vocabulary import COLLECTIVES
from corefer.directory.wordings import compact, person_name, tidy
from corefer.mail.participants import unwrap_address
from corefer.text.lexicon import is_common_word, is_in_dictionary
from corefer.text.names import FullName, words_of
from corefer.text.nicknames import are_one_name, is_given_name, may_be_one_name

_Entry = tuple[str | None, tuple[Address, ...]]

_LIST_MANAGER = re.compile(r"^owner-|-(?:owner|request|bounces)(?=@)")
_COUPLE = re.compile(r"(\w+) (?:&|and) (\w+) \w+")
_MAJORITY = 4  # times as often as all others together, whose names are then slips
_MOST_ALIASES = 10  # names of one person at one address


def header_records(
    counts: Mapping[HeaderEntry, int], spellings: Mapping[str, str], is_firm: Callable[[str], bool]
) -> dict[HeaderEntry, NameRecord]:
    """A record for each header entry. Entries that differ only in spelling share one.

    Args:
        counts: How often the mailbox has each entry.
        spellings: The true spelling of the names that an archive mangled.
        is_firm: Whether running text treats a name as a firm's.
    """
    read = {entry: _read(entry, spellings) for entry in counts}
    totals: Counter[_Entry] = Counter()
    for entry, (name, addresses) in read.items():
        totals[name, tuple(addresses)] += counts[entry]
    owners, known, records = _Owners(totals, is_firm), dict[object, NameRecord](), {}
    for entry, (name, addresses) in read.items():
        type = owners.types[name, tuple(addresses)]
        owned = {a: text for a, text in addresses.items() if owners.owns(name, a, type)}
        if (key := (type, name, bool(owned), frozenset(owned or addresses))) not in known:
            known[key] = NameRecord(
                type, name, _fullest(name, owned) if type == "PER" else None, owned
            )
        record = records[entry] = known[key]
        record.shared |= {a: text for a, text in addresses.items() if a not in owned}
        record.headers += counts[entry]
    return records


def _read(
    entry: HeaderEntry, spellings: Mapping[str, str]
) -> tuple[str | None, dict[Address, str]]:
    """A Notes address is a name, which tells apart those who send from one shared address."""
    addresses = {a: unwrap_address(text) for text in entry.addresses if (a := read_address(text))}
    notes = (text for a, text in addresses.items() if a.kind == "notes" and len(addresses) > 1)
    name = entry.name or tidy(re.split("[/@]", next(notes, ""))[0]) or None
    return name and spellings.get(name, name), addresses


def _fullest(name: str | None, addresses: dict[Address, str]) -> FullName | None:
    """The written name, unless an address spells out its initial."""
    written = person_name(name or "")
    if written and (len(written.given) > 1 or written.middle):
        return written
    spelled = (address.spelled for address in addresses)
    return next((full for full in spelled if full and (not written or full.fit(written))), written)


class _Owners:
    """Who uses each address, as all the headers together show."""

    def __init__(self, counts: Mapping[_Entry, int], is_firm: Callable[[str], bool]) -> None:
        people = [(full, found) for name, found in counts if (full := person_name(name or ""))]
        self._given = {full.given for full, found in people if not any(a.is_role for a in found)}
        self._lists = {
            _LIST_MANAGER.sub("", a.key)
            for _, found in counts
            for a in found
            if _LIST_MANAGER.search(a.key)
        }
        self._private = {  # at a domain that is named after its user
            address.key
            for full, found in people
            for address in found
            if is_given_name(full.given) and full.surname in words_of(address.key.partition("@")[2])
        }
        sites = Counter(a.site for a in {a for _, found in counts for a in found} if not a.is_free)
        self._employers = {label_of(site) for site, n in sites.items() if n > 2}
        self.types = {entry: self._type(*entry, is_firm) for entry in counts}
        self._people: dict[str, Counter[FullName]] = defaultdict(Counter)
        self._first_names: dict[str, set[str]] = defaultdict(set)
        self._organisations: dict[str, set[str]] = defaultdict(set)
        self._accounts: dict[str, set[str]] = defaultdict(set)
        for (name, addresses), count in counts.items():
            for key in (address.key for address in addresses):
                self._accounts[key].update(a.local for a in addresses if a.is_account)
                if name and self.types[name, addresses] == "ORG":
                    self._organisations[key].add(compact(name))
                elif full := person_name(name or ""):
                    self._people[key][full] += count
                elif is_given_name(word := compact(name or "")):
                    self._first_names[key].add(word)

    def owns(self, name: str | None, address: Address, type: EntryType) -> bool:
        """Whether the address identifies whoever uses it under this name."""
        if name is None:
            return True
        if len(self._accounts[address.key]) > 1 and not address.is_account:
            return False  # an export made one address of two namesakes' accounts
        if address.is_relay and type == "PER":
            return False
        people, is_pooled = self._people[address.key], len(self._organisations[address.key]) > 1
        if type == "ORG":
            return not is_pooled and (address.is_role or not people)
        if not (full := person_name(name)):
            word, first_names = compact(name), self._first_names[address.key]
            rivals = {
                person.given for person in people if not person.answers_to(word)
            } | first_names
            is_shared = word in first_names and not all(may_be_one_name(word, r) for r in rivals)
            is_shared |= len(rivals - first_names) > 1 and len({p.surname for p in people}) > 1
            return not (is_pooled or address.is_role or is_shared)
        if len(people) > _MOST_ALIASES:
            return address.is_named_after(full)
        others = {other: n for other, n in people.items() if not _are_alike(full, other, address)}
        if not (others or is_pooled):
            return True
        if address.is_role or any(map(address.is_named_after, others)):
            return False
        leads = not is_pooled and people.total() > (_MAJORITY + 1) * sum(others.values())
        return leads or address.is_named_after(full)

    def _type(
        self, name: str | None, addresses: tuple[Address, ...], is_firm: Callable[[str], bool]
    ) -> EntryType:
        is_role = any(address.is_role or address.key in self._lists for address in addresses)
        if name is None:
            if any(address.key in self._private for address in addresses):
                return "PER"
            return "ORG" if is_role or any(map(_is_collective, addresses)) else "PER"
        words, full, couple = words_of(name), person_name(name), _COUPLE.fullmatch(name.lower())
        labels = {label_of(a.site) for a in addresses if a.kind == "internet" and not a.is_free}
        has_domain = any(label.startswith(compact(name)) for label in labels)
        if full and (is_role or has_domain) and is_firm(name):
            return "ORG"
        if (full or len(words) == 1) and is_given_name(full.given if full else words[0]):
            return "PER"
        if couple and any(map(is_given_name, couple.groups())) and COLLECTIVES.isdisjoint(words):
            return "PER"
        if compact(name) in labels and not (full and any(_is_personal(a, full) for a in addresses)):
            return "ORG"
        is_at_employer = full and words[0] in self._employers and not is_common_word(words[0])
        if is_at_employer and is_in_dictionary(words[-1]) and not any(map(is_given_name, words)):
            return "ORG"  # such as `Dorvald Metals`
        if full:
            is_relayed = any(a.is_relay for a in addresses)
            if not is_role or full.given in self._given:
                return "PER"
            is_likely = is_relayed or not any(map(is_common_word, words))
            return "PER" if is_likely and full.given not in labels else "ORG"
        if name[-1].isdecimal() and not is_role:
            return "PER"  # somebody's numbered account
        is_short = len(words) == 1 or (1 < len(words) <= 3 and len(words[-1]) == 1)
        is_plain = not re.search(r"\.\w\w|\d", name) and COLLECTIVES.isdisjoint(words)
        return "PER" if is_short and is_plain and not is_role else "ORG"


def _are_alike(a: FullName, b: FullName, address: Address) -> bool:
    """Whether one mailbox's owner may have both names: surnames change, and orders differ.

    Two surnames need an address that is made of the name: `jira@` is no Ann's.
    """
    if a.fit(b) or (a.given, a.surname) == (b.surname, b.given):
        return True
    if a.surname == b.surname:
        is_close = a.given[:4] == b.given[:4] or bool(a.first_names & b.first_names)
        return is_close and not a.contradicts(b)
    is_theirs = not address.is_role and (address.resembles(a) or address.resembles(b))
    return is_theirs and are_one_name(a.given, b.given)


def _is_personal(address: Address, name: FullName) -> bool:
    """Whether an address at a domain of this name is one person's, as `al@annlee.example` is."""
    initial = name.given[0]
    return address.login in (initial + name.surname[0], initial + name.surname, "me", "mail")


def _is_collective(address: Address) -> bool:
    """Whether an address is such as `mill@mill.example` or `trading.floor@mill.example`."""
    parts = re.split(r"[\W\d_]+", address.local)
    is_eponym = address.login == label_of(address.site) and not is_given_name(address.login)
    return is_eponym or not COLLECTIVES.isdisjoint(part for part in parts if len(part) > 2)


class Employers:
    """The internet domain behind each address.

    An Exchange or Notes organisation belongs to the domain that has its name, or else to the one
    at which most of its people's names also occur. Those domains are `certain` to be employers'.
    """

    def __init__(self, records: list[NameRecord]) -> None:
        domains: dict[tuple[str, str], set[str]] = defaultdict(set)
        uses: Counter[str] = Counter()
        staff: dict[str, set[tuple[str, str]]] = defaultdict(set)
        for record in records:
            names = [(record.person.given, record.person.surname)] if record.person else []
            for address in record.addresses:
                if address.kind != "internet":
                    staff[address.site].update(names)
                elif not address.is_free:
                    uses[address.site] += record.headers
                    for name in names:
                        domains[name].add(address.site)
        by_label = {label_of(site): site for site, _ in reversed(uses.most_common())}
        main = dict(uses.most_common(1))
        self._domains: dict[str, str] = {}
        for site, people in staff.items():
            votes = Counter(domain for name in sorted(people) for domain in sorted(domains[name]))
            likeliest = (d for d, count in votes.most_common(1) if count > 1 or d in main)
            first_word = site.replace("_", " ").partition(" ")[0]
            named = by_label.get(label_of(site)) or by_label.get(label_of(first_word))
            self._domains[site] = named or next(likeliest, site)
        self.certain = set(self._domains.values())

    def at(self, address: Address) -> str | None:
        """None for free mail."""
        if address.kind != "internet":
            return self._domains.get(address.site, address.site)
        return None if address.is_free else address.site

    def of(self, addresses: set[Address]) -> set[str]:
        return {site for address in addresses if (site := self.at(address))}
