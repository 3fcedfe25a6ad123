"""What a name in running text stands for, going by its use all over the mailbox."""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator

from corefer.directory.addresses import label_of
from corefer.directory.clusters import EntryType, NameRecord
from corefer.directory.summaries import ThreadSummary
from corefer.directory.tables import Counts, Table
from corefer.directory.vocabulary import INSTITUTIONS, JOBS, STREETS, TRADES
from corefer.directory.wordings import (
    compact,
    is_generic,
    is_place,
    person_name,
)
from corefer.text.lexicon import is_common_word, is_in_dictionary
from corefer.text.names import (
    LEGAL_FORMS,
    PARTICLES,
    FullName,
    is_suffix,
    organisation_words,
    words_of,
)
from corefer.text.nicknames import is_given_name

_ACRONYM = re.compile(r"\b(?!I+\b|IV\b)[A-Z]{2,}\b")
_PRODUCT = re.compile(r"(?!Mc)[A-Z][a-z]+[A-Z]")  # as in `MyAccount`
_OFTEN = 8  # mentions in running text
_NEARLY_ALL = 0.8  # of the mentions
_FAR_COMMONER = 5  # times the mentions


class Usage:
    """The mailbox's distinct names in running text, and how often each has each cue.

    | cue | a mention of the name |
    | --- | --- |
    | mention, sure, thread | is any; has a confidence of a half or more; is a thread's first |
    | PER, ORG, LOC, DIG | has that type |
    | legal, possessive | is followed by such as "& Co.", or by "'s" |
    | firm | is where somebody works, or shares a chain with "the firm" |
    | neuter | shares a chain with "its" |
    | person | has a title or a job, or shares a chain with "he" or "she" |
    | agent, place | says, owns or decides something; follows "in" or a house number |
    | preceded, followed, whole | touches a capitalised word on that side, or on neither |
    | prose | is whole, and in running text |
    | signature DOMAIN | fills a line of a message from that domain |
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self._cues, self._cases = Counts(database, "cues"), Counts(database, "cases")
        self._names = Table(database, "names", "name", key="name")

    def add(self, summary: ThreadSummary) -> None:
        self._cases.update(summary.cases)
        self._names.extend((name,) for name in summary.names)
        for name, cues in summary.cues.items():
            counts = cues | {"thread": int("mention" in cues)}
            self._cues.update({f"{name}/{cue}": count for cue, count in counts.items()})

    def __iter__(self) -> Iterator[str]:
        return (name for (name,) in self._names.run("SELECT name FROM @"))

    def cues(self, name: str) -> Counter[str]:
        """The cues of a name, with or without a legal form."""
        key = compact(name)
        found = self._cues.between(f"{key}/", f"{key}0")  # 0 is the next sign after the slash
        cues = Counter({cue.partition("/")[2]: count for cue, count in found.items()})
        words = words_of(name)
        is_whole = cues["preceded"] < max(cues["mention"], 1)
        cues["legal"] += is_whole and len(words) > 1 and words[-1] in LEGAL_FORMS
        return cues

    def is_firm(self, name: str) -> bool:
        """Whether the mail treats a name as a firm's, though it may look like a person's."""
        cues = self.cues(name)
        return 2 * cues["legal"] + cues["firm"] + cues["neuter"] > cues["person"]

    def is_ordinary(self, *words: str) -> bool:
        """Whether this mailbox mostly writes all the words in lower case."""
        return all(self._cases.between(word, word).get(word, 0) > 0 for word in words)


class BodyNames:
    """Judges the names in running text by their usage and by what the headers show."""

    def __init__(self, usage: Usage, header_records: Iterable[NameRecord]) -> None:
        self._usage, records = usage, list(header_records)
        self._people = {(r.person.given, r.person.surname) for r in records if r.person}
        self._labels = {label_of(a.site) for r in records for a in r.addresses if not a.is_free}
        self._given = {given for given, _ in self._people} - self._labels

    def type_of(self, name: str) -> EntryType | None:
        """Whether a name is a person's or an organisation's wherever it occurs, if either.

        A resolver's type is often wrong in one place, so all mentions vote, and cues overrule them.
        """
        words, full, cues = words_of(name), person_name(name), self._usage.cues(name)
        if full and (full.given, full.surname) in self._people:
            return "PER"
        votes, is_domain = cues["PER"] + cues["ORG"], compact(name) in self._labels
        if (
            not words
            or is_generic(name)
            or (cues["LOC"] + cues["DIG"] > votes and not cues["legal"])
        ):
            return None
        has_given = bool(full and self._is_given(full.given))
        if words[-1] in STREETS and not (cues["person"] or (has_given and not cues["place"])):
            return None
        if words[-1] in JOBS and not has_given:
            return None
        if full and (self._usage.is_firm(name) or (is_domain and not cues["person"])):
            return "ORG"
        is_titled = 3 * cues["person"] >= cues["mention"] and (cues["PER"] or cues["ORG"] < 3)
        is_personal = cues["person"] and (has_given or is_titled)
        if cues["ORG"] > cues["PER"] and not is_personal:
            is_word = self._usage.is_ordinary(*words) and is_in_dictionary(words[0])
            is_doubtful = not words[1:] and (words[0] in self._given or is_word)
            return None if is_doubtful and not (is_domain or cues["legal"]) else "ORG"
        if cues["legal"] or (is_domain and not votes):
            return "ORG"
        return (
            "PER" if has_given or (full and votes and not self._usage.is_ordinary(*words)) else None
        )

    def record(self, name: str, type: EntryType) -> NameRecord:
        """The record of a name that no header has, with the evidence for listing it."""
        cues, full = self._usage.cues(name), person_name(name) if type == "PER" else None
        record = NameRecord(type, name, full, is_established=False)
        _, comma, suffix = name.partition(",")
        if (
            " - " in name
            or JOBS & {*words_of(name)}
            or (comma and not is_suffix(suffix.strip(), is_sure=False))
        ):
            return record
        if type == "PER":
            record.is_established = bool(full and self._is_person(name, full, cues))
        elif self._is_well_formed(name, cues):
            record.is_established = self._is_organisation(name, cues)
            record.typed = cues["ORG"] * (self._is_always_typed(name, cues) and not is_place(name))
        return record

    def _is_person(self, name: str, full: FullName, cues: Counter[str]) -> bool:
        middle = [word for word in full.middle if len(word) > 1 and word not in PARTICLES]
        has_acronym = _ACRONYM.search(name) and not name.isupper()
        if has_acronym or cues["followed"] == cues["mention"]:
            return False
        if len(middle) > 1 or not all(map(self._is_given, middle)):
            return False
        if self._is_given(full.given):
            is_doubtful = cues["place"] or not cues["sure"] or self._usage.is_ordinary(full.surname)
            return bool(cues["person"]) or not is_doubtful
        if len(full.given) > 1 and is_common_word(full.given):
            return False
        is_usual = cues["prose"] and cues["PER"] == cues["mention"] > 1
        return bool(cues["person"] or (is_usual and not is_common_word(full.surname)))

    def _is_organisation(self, name: str, cues: Counter[str]) -> bool:
        words, last = organisation_words(name), words_of(name)[-1]
        is_proper = not all(map(is_common_word, words))
        is_distinct = is_proper or not any(map(self._usage.is_ordinary, words))
        if cues["legal"] and (is_distinct or last in LEGAL_FORMS):
            return True
        head = words_of(name.partition(" of ")[0])[-1] if words[1:] and not name.isupper() else ""
        if head in INSTITUTIONS and not self._usage.is_ordinary(*words):
            return bool(cues["prose"] or (is_proper and cues["whole"]))
        if is_place(name) or not is_distinct:
            return False
        if is_proper and cues["firm"] and cues["PER"] > cues["ORG"]:
            return True  # named after people
        if head in TRADES:
            return bool(cues["prose"])
        owns = cues["possessive"] if head or cues["prose"] >= _OFTEN else 0
        acts = cues["firm"] + cues["agent"] + owns
        is_coined = is_proper if head else not (name.isupper() or is_in_dictionary(words[0]))
        is_active = acts > 0 if is_coined else acts > max(1, cues["firm"])
        return is_active and cues["prose"] > 1 and 2 * cues["place"] <= acts

    def _is_always_typed(self, name: str, cues: Counter[str]) -> bool:
        """Whether the resolver keeps typing a name ORG, and it is like no product or term."""
        if min(cues["ORG"], cues["sure"]) < _NEARLY_ALL * cues["mention"] or cues["whole"] < 3:
            return False
        is_proper = not all(map(is_common_word, organisation_words(name)))
        acts, threads, words = cues["firm"] + cues["agent"], cues["thread"], name.split()
        if words[1:] and is_proper:
            return threads > 3 or bool(cues["prose"] and (threads > 1 or acts or cues["neuter"]))
        if words[1:]:
            return acts > 1 or (threads > 3 and not self._usage.is_ordinary(words[0].lower()))
        if name.isupper():
            return is_proper and min(len(name), cues["prose"], max(threads, cues["neuter"])) > 2
        return is_proper and cues["prose"] > 2 and (acts > 0 or not _PRODUCT.search(name))

    def _is_well_formed(self, name: str, cues: Counter[str]) -> bool:
        """Not a far commoner name with a stray word, number or "s", as `UPDATE Mill` is."""
        words, last = organisation_words(name), words_of(name)[-1]
        if last.isdecimal() or len(last) < 2 or not 0 < len(words) <= 6:
            return False
        rest = words[-1] if words[1:] else words[0].removesuffix("s")
        is_commoner = self._usage.cues(rest)["mention"] > _FAR_COMMONER * cues["mention"]
        return not is_commoner or is_in_dictionary(rest)

    def _is_given(self, word: str) -> bool:
        return (word in self._given and len(word) > 1) or is_given_name(word)
