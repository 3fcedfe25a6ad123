"""What the linker knows of a word without its context."""

from corefer.crossdoc import terms
from corefer.crossdoc.terms import CAPITAL as CAPITAL
from corefer.crossdoc.terms import CONTENT as CONTENT
from corefer.crossdoc.terms import DATE as DATE
from corefer.crossdoc.terms import NAME as NAME
from corefer.crossdoc.terms import NUMBER as NUMBER
from corefer.crossdoc.terms import QUOTE as QUOTE
from corefer.crossdoc.terms import YEAR as YEAR
from corefer.crossdoc.terms import spelling_of as spelling_of
from corefer.crossdoc.terms import term_of as term_of
from corefer.text.lexicon import (
    FIRST_PLURAL,
    FIRST_SINGULAR,
    SECOND_PERSON,
    word_set,
)

TITLE = 1 << 7
"""One more flag of a word."""

PRONOUNS = (
    FIRST_SINGULAR,
    FIRST_PLURAL,
    SECOND_PERSON,
    word_set("he him his himself"),
    word_set("she her hers herself"),
    word_set("it its itself"),
    word_set("they them their theirs themselves"),
    word_set("who whom whose"),
    word_set("which that where"),
    word_set("this these those there"),
)
PRONOUN_CLASS = {word: number for number, own in enumerate(PRONOUNS, 1) for word in own}

MALE, FEMALE, CHILD, PARENT, THING, HUMAN = 1, 2, 4, 8, 16, 32
"""What a noun, title or pronoun says of its referent. Each two in this order exclude each other."""

_SORTS = {
    MALE: word_set(
        """
        boy boyfriend brother businessman dad father gentleman grandfather grandson gunman he him
        himself his husband king lord male man mr nephew prince sir son spokesman stepfather uncle
        """
    ),
    FEMALE: word_set(
        """
        actress aunt businesswoman daughter female girl girlfriend granddaughter grandmother her
        hers herself lady miss mom mother mrs ms niece princess queen she sister spokeswoman widow
        wife woman
        """
    ),
    CHILD: word_set("baby boy child children girl infant kid toddler"),
    PARENT: word_set("dad father grandfather grandmother mom mother parent parents stepfather"),
}
SORT = {
    word: HUMAN + sum(sort for sort, words in _SORTS.items() if word in words)
    for own in _SORTS.values()
    for word in own
} | dict.fromkeys(("it", "its", "itself"), THING)

_TITLES = word_set(
    """
    actor actress adviser ambassador attorney bishop capt captain ceo chairman chairwoman chancellor
    chief coach col colonel commissioner congressman congresswoman councillor councilman dame deputy
    det detective director dr executive father former gen general gov governor judge justice king
    lady leader lieutenant lord lt maj manager mayor minister miss mr mrs ms officer pope premier
    president prime prince princess prof professor prosecutor queen rep representative rev secretary
    sen senator sergeant sgt sheriff sir speaker spokesman spokeswoman vice
    """
)


def facts_of(word: str) -> tuple[int, int]:
    """A word's term and flags."""
    term, flags = terms.term_and_flags(word)
    return term, flags | TITLE * (word.lower().replace(".", "") in _TITLES)
