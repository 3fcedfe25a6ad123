"""A readable name for each chain, chosen from its own wordings."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Protocol

from corefer.corpus import Chain, Document, Mention
from corefer.text.lexicon import DETERMINERS, PRONOUN_LOOKALIKES, PRONOUNS, is_common_word, word_set
from corefer.text.names import LEGAL_ABBREVIATIONS, TITLES, after_roles, name_range, parse_name
from corefer.text.nicknames import is_given_name

NAMELESS = PRONOUNS | word_set("what where there here one both each all 's ’s")
"""Pronouns, and other words that tell as little of what is meant."""
_JOINERS = word_set("the of for and & in on at de del der van von la le bin al da di , . - ' 's")
_RANKS = word_set("former prime vice")
_POSSESSIVE = re.compile(r"(?<=\w) ?['’]s$")
_LONGEST_NAME = 7  # words
_TYPICAL = 0.25  # the least share of a name among the wordings, where it need not be the name


def named(chains: Iterable[Chain], documents_by_id: Mapping[str, Document]) -> list[Chain]:
    """The same chains. Each that had no name has its fullest proper name or usual wording."""
    return [
        chain
        if chain.name
        else Chain(
            chain.label,
            chain.mentions,
            name=name_of_chain(bare_wordings(chain, documents_by_id), chain.mentions),
            addresses=chain.addresses,
        )
        for chain in chains
    ]


class Labelled(Protocol):
    @property
    def kind(self) -> str | None: ...

    @property
    def type(self) -> str | None: ...


def name_of_chain(wordings: Counter[str], mentions: Sequence[Labelled]) -> str:
    ((type, _),) = Counter(mention.type for mention in mentions).most_common(1)
    return name_from(wordings, mentions[0].kind == "event", type)


def wordings_of(chain: Chain, documents_by_id: Mapping[str, Document]) -> Counter[str]:
    """How often a chain has each wording, with its white space made single spaces."""
    return Counter(
        " ".join(documents_by_id[mention.document].text_of(mention).split())
        for mention in chain.mentions
    )


def bare_wordings(chain: Chain, documents_by_id: Mapping[str, Document]) -> Counter[str]:
    """In an article, a phrase that is headed by a name counts as that name."""
    wordings: Counter[str] = Counter()
    for mention in chain.mentions:
        document = documents_by_id[mention.document]
        name = None if document.message else name_in(document, mention)
        wordings[name or " ".join(document.text_of(mention).split())] += 1
    return wordings


def name_in(document: Document, mention: Mention) -> str | None:
    """The name at a mention's head, with its "the", but without the roles and clauses around it.

    A title stays before a surname alone.
    """
    if mention.head is None or mention.kind == "event" or mention.has_gaps:
        return None
    first, words = mention.tokens[0], document.words
    phrase = words[first : mention.tokens[-1] + 1]
    if not (name := name_range(phrase, mention.head - first, mention.type == "PER")):
        return None
    start, stop = first + name.start, first + name.stop
    if mention.type == "PER":
        if parse_name(tuple(words[start:stop]), is_person=True) is None:  # "Secretary of State"
            return None
        if (titles := after_roles(words[start:stop])) + 1 < len(name):
            start += titles
    start -= start > first and words[start - 1].lower() == "the"
    tokens = document.require_tokens()
    return " ".join(document.text[tokens.starts[start] : tokens.ends[stop - 1]].split())


def is_pronoun(wording: str) -> bool:
    return wording.lower() in NAMELESS and wording not in PRONOUN_LOOKALIKES


def name_from(wordings: Counter[str], is_event: bool, type: str | None = None) -> str:
    """The most typical full name among a chain's wordings, or else its usual description.

    A person is named in full, if only once. Of another `type`, a rare longer form such as "Greater
    London" is no name, and neither is a rare proper name of a thing or a time.
    """
    counts: dict[str, int] = {}
    for wording, count in wordings.items():
        if not is_pronoun(wording):
            bare = _POSSESSIVE.sub("", wording) if wording.endswith("s") else wording
            counts[bare] = counts.get(bare, 0) + count
    if len(counts) < 2:
        return next(iter(counts), None) or wordings.most_common(1)[0][0]
    for wording in list(counts):  # capitals that only a headline or a sentence's start gave
        for lowered in (wording.lower(), wording[:1].lower() + wording[1:]):
            if lowered != wording and counts.get(lowered, 0) >= counts.get(wording, 0) / 4 > 0:
                counts[lowered] += counts.pop(wording)
    counts = {wording: n for wording, n in counts.items() if not _is_headline(wording, counts)}
    names = {  # but "Miners Monday" is none, beside "miners"
        wording: count
        for wording, count in counts.items()
        if _is_proper(wording) and counts.get(wording.split()[0].lower(), 0) <= count
    }
    if type == "PER":
        names = {name: n for name, n in names.items() if parse_name(tuple(name.split()), True)}
    elif names and any(n > 2 * sum(names.values()) and _has_name(w) for w, n in counts.items()):
        names = {}  # a stray name among many of "the Lee campaign"
    least = 0.5 if is_event else _TYPICAL if type in ("OTHER", "TIME") else 0
    if names and sum(names.values()) >= least * sum(counts.values()):
        return _fullest(names, is_person=type in ("PER", None))
    return max(counts, key=lambda wording: _telling(wording, counts[wording]))


def _is_headline(wording: str, counts: Mapping[str, int]) -> bool:
    """As "GRAIN CONTRACTS" is, in a chain that as often has "contracts" in lower case."""
    if not wording.isupper() or (last := wording.split()[-1].lower()) in NAMELESS:
        return False
    plain = (n for other, n in counts.items() if not other.isupper() and last in other.split())
    return sum(plain) >= counts[wording]


def _has_name(description: str) -> bool:
    return any(word[0].isupper() for word in description.split()[1:])


def _is_proper(wording: str) -> bool:
    words = wording.split()
    words_of_name = [word for word in words if word.lower() not in _JOINERS]
    if not words_of_name or len(words) > _LONGEST_NAME or "@" in wording or "/" in wording:
        return False
    return words_of_name[0][0].isalpha() and not any(map(str.islower, words_of_name))


def _fullest(names: dict[str, int], is_person: bool) -> str:
    """The commonest name, what its letters stand for, or a longer form.

    That may be rare only if it is a person's, or a firm's with its legal form.
    """
    least = 0 if is_person else _TYPICAL
    parts = {name: _parts(name, is_person) for name in names}
    surnames: Counter[str] = Counter()
    for name, words in parts.items():
        surnames["".join(words[-1:])] += names[name] * is_person
    usual = max(
        names,
        key=lambda name: (
            bool(parts[name]),
            surnames["".join(parts[name][-1:])],
            names[name],
            len(parts[name]),
        ),
    )
    core = set(parts[usual])
    has_given_name = any(len(words) > 1 and is_given_name(words[0]) for words in parts.values())
    if usual.endswith("s") and len(core) == 1 and not has_given_name:  # a party gets epithets
        least = max(least, _TYPICAL * (f"the {usual}" in names or usual.startswith("the ")))
    fuller = [
        name
        for name, words in parts.items()
        if len(words) > 1
        and (
            (core <= set(words) and names[name] >= least * names[usual])
            or (words[-1] in LEGAL_ABBREVIATIONS and words[: len(core)] == parts[usual])
            or core == {"".join(word[0] for word in words)}
        )
    ]
    most = max(map(names.__getitem__, fuller), default=0)
    common = (name for name in fuller if 2 * names[name] >= most)
    return max(
        common,
        key=lambda name: (
            "," not in name,
            not name.isupper(),
            not (is_person and _opens_with_role(parts[name], parts.values())),
            len(parts[name]),
            names[name],
        ),
        default=usual,
    )


def _opens_with_role(words: list[str], forms: Collection[list[str]]) -> bool:
    """As "Novelist Hamid Lee" does, beside "Hamid Lee"."""
    if len(words) < 3 or words[1:] not in forms or is_given_name(words[0]):
        return False
    return is_common_word(words[0]) or is_given_name(words[1])


def _parts(name: str, is_person: bool) -> list[str]:
    words = (
        _POSSESSIVE.sub("", w) for w in name.lower().replace(".", "").replace(",", " ").split()
    )
    return [w for w in words if w not in _JOINERS and not (is_person and w in TITLES | _RANKS)]


def _telling(wording: str, count: int) -> tuple[bool, float, int]:
    """A short phrase tells more than one word or a whole clause, and any more than an address."""
    words = sum(word not in DETERMINERS for word in wording.lower().split())
    return "@" not in wording, count * (1.5 if 2 <= words <= 5 else 1), -words
