"""Which wordings in running text are names, going by their use all over the mailbox."""

import re
import sqlite3
from collections.abc import Iterator
from functools import lru_cache

from corefer.resolvers.directory.addresses import label_of
from corefer.resolvers.directory.cards import Deck
from corefer.resolvers.directory.names import (
    REMEMBERED,
    is_given_name,
    is_proper,
    organisation_words,
    person_name,
    tidy,
    words_of,
)
from corefer.resolvers.directory.sketches import Sketch
from corefer.resolvers.directory.tables import Counts, Table
from corefer.resolvers.directory.uses import EntryType
from corefer.resolvers.directory.vocabulary import (
    COLLECTIVES,
    DEGREES,
    GENERATIONS,
    LEGAL_FORMS,
    PARTICLES,
    POSTS,
)
from corefer.text.lexicon import STOP_WORDS

_LONGEST = 80  # characters in a name
_NO_NAME = re.compile(r"[@/;:<=(){}_\x00-\x1f]|\.\.|^\W|^www\.|\w\.(?!com\b|net\b|org\b)[a-z]")
_LEAD = re.compile(rf".*(?:\w ?['’]s|\b(?:{'|'.join(sorted(POSTS))})) (?=\S+ \S)", re.IGNORECASE)


@lru_cache(maxsize=REMEMBERED)
def as_name(wording: str) -> str | None:
    """A wording in its tidy form, if it is written as a name."""
    name = tidy(wording).removeprefix("the ") if len(wording) <= _LONGEST else ""
    return (
        None if _NO_NAME.search(name) or not is_proper(name) or name.lower() in STOP_WORDS else name
    )


@lru_cache(maxsize=REMEMBERED)
def without_apposition(name: str) -> str | None:
    """Ann Lee, of `Mill CEO Ann Lee` and `Ann Lee, Mill Daily`. None for `Ann Lee, Bob Roth`.

    Otherwise what follows the comma would be read as given names, as in `Lee, Ann`.
    """
    front, _, back = name.partition(",")
    rest = [word for word in words_of(back) if word not in DEGREES | GENERATIONS]
    if rest and person_name(front) and words_of(front)[0] not in PARTICLES:
        if not is_given_name(rest[0]):
            name = front.strip()
        elif person_name(back):
            return None
    bare = _LEAD.sub("", name, count=1)
    return bare if person_name(bare) else name


class Usage:
    """How all the mail writes each word, and which types it gives to each name."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._votes, self._cases = Counts(database, "votes"), Counts(database, "cases")
        self._names = Table(database, "wordings", "name, type", key="name, type")

    def add(self, sketch: Sketch) -> None:
        self._cases.update(sketch.cases)
        self._names.extend((wording.name, wording.type or "") for wording in sketch.wordings)
        votes = sketch.votes.items()
        self._votes.update({f"{name}/{type}": n for name, own in votes for type, n in own.items()})

    def __iter__(self) -> Iterator[tuple[str, str | None]]:
        """Each name, once for every type of chain that it is in."""
        return ((name, type or None) for name, type in self._names.run("SELECT * FROM @"))

    def usual_type(self, words: tuple[str, ...], own: str) -> str:
        """A detector's type is often wrong in one place, so all mentions of a name vote on it."""
        name = " ".join(words)
        found = self._votes.between(f"{name}/", f"{name}0")  # 0 is the next sign after the slash
        votes = {key.partition("/")[2]: count for key, count in found.items()}
        return max((own, *votes), key=lambda type: votes.get(type, 0))

    def is_ordinary(self, words: tuple[str, ...]) -> bool:
        return all(self._cases.between(word, word).get(word, 0) > 0 for word in words)


class Wordings:
    def __init__(self, usage: Usage, deck: Deck) -> None:
        self._usage = usage
        self.type_of = lru_cache(maxsize=REMEMBERED)(self._type_of)
        people = [card.person for card in (*deck.cards, *deck.blanks) if card.person]
        self._people = {(person.given, person.surname) for person in people}
        self._given = {person.given for person in people}
        self._labels = {
            label_of(a.site) for card in deck.cards for a in card.addresses if not a.is_free
        }

    def _type_of(self, name: str, chains: str | None) -> EntryType | None:
        """For a name in a chain of this type. One without a type needs more than capitals."""
        words, full = words_of(name), person_name(name)
        if full and (full.given, full.surname) in self._people:
            return "PER"
        is_domain = "".join(organisation_words(name)) in self._labels
        has_given = bool(words) and (words[0] in self._given or is_given_name(words[0]))
        if not words or chains not in ("PER", "ORG", None):
            return None
        if chains is None:
            if is_domain or (len(words) > 1 and words[-1] in LEGAL_FORMS):
                return "ORG"
            return "PER" if full and has_given else None
        usual, is_ordinary = self._usage.usual_type(words, chains), self._usage.is_ordinary
        if usual == "ORG":
            is_doubtful = len(words) == 1 and (words[0] in self._given or is_ordinary(words))
            return None if is_doubtful and not is_domain else "ORG"
        if usual != "PER" or (not has_given and is_ordinary(words)):
            return None
        return "PER" if full or (len(words) <= 2 and COLLECTIVES.isdisjoint(words)) else None
