"""Names as mail writes them: which wordings are names, and what the words around them suggest."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from corefer.directory.vocabulary import COLLECTIVES, INSTITUTIONS, JOBS, PLACES
from corefer.text.lexicon import STOP_WORDS, is_common_word
from corefer.text.names import (
    FILLERS,
    LEGAL_FORMS,
    PARTICLES,
    TITLES,
    FullName,
    after_titles,
    full_name,
    is_suffix,
    organisation_words,
    words_of,
)
from corefer.text.nicknames import is_given_name

CACHED = 20_000  # results in each cache
_LONGEST = 80  # characters in a name
_NEAR = 50  # characters of context


def _any_of(words: frozenset[str]) -> str:
    return f"(?i:{'|'.join(sorted(words))})"


_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_AFFILIATION = re.compile(r"(?<=\S)- | [–|@] | - (?=[A-Z]{2}|\w+ \w|Home$|Work$)")
_POSSESSIVE = re.compile(r" ?['’]s?$")
_NO_PERSON = re.compile(r"[\d&!#:@/]|['’]s\b|\.(?:com|net|org)\b|\b(?:the|of|and|for)\b", re.I)
_NO_NAME = re.compile(r'[@/;:<=$"(){}\]_\x00-\x1f]|\.\.|^\W|^www\.|\w\.(?!com\b|net\b|org\b)[a-z]')
_COLUMNS = re.compile(r"\S(?: *\t[ \t]*| {3,})\S|\n[\s>]*\n")
_WRAP = re.compile(r"(?<=\w)(?: ?\n[> ]{0,3}|  )(?=\w|$)")
_LOWER_CASE_WORDS = re.compile(r" [a-z]+\b.* [a-z]+\b")
_LEAD = re.compile(r"^(?:the |.*-based |.*\b\d{4,} )")
_OWNER = re.compile(r".*\w\.? ?['’]s (?=\S+ \S)")
_LEGAL = _any_of(LEGAL_FORMS - {"ag", "sa", "limited"})
_AT_WORK = r"(?:(?<!look)(?<!looking)(?<!looked)\sat|\b(?:firm|analyst with|shares of))\s+"
_STAFF = r"(?:['’]s)?\s(?:analysts?|auditors?|partners?|employees|Securities)\b"
_LEGAL_TAIL = rf"!?,? (?:& |and )?(?!CO\b|NV\b)(?=[A-Z]){_LEGAL}\b"
_RUN = r"[A-Z][\w.]*+(?:\s[A-Z][\w.]*+){1,2}"
_FIRM = re.compile(rf"{_AT_WORK}({_RUN})(?!['’]s|\s[A-Z])|\b({_RUN}?)(?={_STAFF}|{_LEGAL_TAIL})")
_CUES = {  # each with the text before a name, and the text after it
    "legal": (r"(?!)", _LEGAL_TAIL),
    "firm": (rf"{_AT_WORK}(?:(?:[A-Z][\w.&]*\s){{1,3}}and\s)?$", _STAFF),
    "agent": (
        r"\b(?:according to|told|spokes\w+ for|owned by|unit of)\s+$",
        r"(?:['’]s)?\s+(?:(?:has|had|will|also)\s+)?(?:said|says|announce[ds]?|reported|agreed|plans"
        r"|expects|declined|filed|approved?|ordered|owns|bought|sold|offers|wants|spokes\w+)\b",
    ),
    "person": (
        rf"(?:\b{_any_of(TITLES | JOBS)}\.?|\bBy|\b(?:said|says))\s+$",
        rf",\s+(?:who|\d\d,|(?:[\w-]+\s+){{0,3}}{_any_of(JOBS)}\b)",
    ),
    "place": (r"(?:\bin|\b\d+)\s$", r",\s[A-Z]{2}\s+\d{5}"),
    "preceded": (r"(?:\w\w['’]s|\b(?!The\b|THE\b)(?<![.!?] )[A-Z][\w-]+|&) $", r"(?!)"),
    "followed": (r"(?!)", rf" (?:& )?(?!{_LEGAL}\b|I\b|Securities)[A-Z]"),
}
_CONTEXTS = [(cue, re.compile(left), re.compile(right)) for cue, (left, right) in _CUES.items()]


def tidy(wording: str) -> str:
    """A wording on one line, without an aside in brackets or a possessive ending."""
    composed = unicodedata.normalize("NFC", wording)
    spaced = " ".join(_ASIDE.sub(" ", composed).replace(">", " ").split())
    return re.sub(r" (?=[.,])", "", _POSSESSIVE.sub("", spaced)).strip(" ,;:(\"'*-")


def without_affiliation(name: str) -> str:
    """Ann Lee, of `Ann Lee - Sales Desk` and `Ann Lee | Mill`."""
    return _AFFILIATION.split(name, maxsplit=1)[0]


@lru_cache(maxsize=CACHED)
def person_name(text: str) -> FullName | None:
    """The full name in a text, unless it has a word or sign that no person's name has."""
    name = without_affiliation(tidy(text))
    return None if _NO_PERSON.search(name) or COLLECTIVES & {*words_of(name)} else full_name(name)


def compact(name: str) -> str:
    """A name's letters and digits without its legal form, as a domain would spell it."""
    return "".join(organisation_words(name))


def is_generic(name: str) -> bool:
    """Whether any company could have a part of this name, as with `Customer Service`."""
    words = organisation_words(name)
    is_institution = len(words) > 2 and words[-1] in INSTITUTIONS
    return not is_institution and all(word in COLLECTIVES or word in STOP_WORDS for word in words)


def is_place(name: str) -> bool:
    """Whether a name is such as `Mill Lane` or `Mill Center North`."""
    words = [word for word in words_of(name) if word not in ("north", "south", "east", "west")]
    return not PLACES.isdisjoint(words[-1:])


def name_at(text: str, start: int, end: int, *, is_person: bool) -> str | None:
    """The name that a mention gives, if any. One that runs over a table's cells is none."""
    wording = text[start:end]
    if len(wording) > _LONGEST or wording.islower() or _COLUMNS.search(wording):
        return None
    is_wrapped = "\n" not in wording or _is_prose(text, start)
    return _as_name(wording, is_person) if is_wrapped else None


def cues_at(text: str, start: int, end: int) -> Iterator[str]:
    """What the words around a name suggest. `Usage` says what each cue means."""
    if possessive := _POSSESSIVE.search(text[start:end]):
        end = start + possessive.start()
    before, after = text[max(start - _NEAR, 0) : start], text[end : end + _NEAR]
    if is_prose := _is_prose(text, start):
        before, after = _WRAP.sub(" ", before), _WRAP.sub(" ", after)
    found = {cue for cue, left, right in _CONTEXTS if left.search(before) or right.match(after)}
    if after.startswith(("'s", "’s")):
        yield "possessive"
        found -= {"firm"} if before.endswith("at ") else set()  # "dinner at Ann Lee's"
    if found.isdisjoint(("preceded", "followed")):
        yield from ["whole", *["prose"] * is_prose]
    else:  # those cues are about a longer name
        found -= {"legal", "firm", "agent"}
    yield from sorted(found)


def firms_in(text: str) -> Iterator[str]:
    """The personal names that a text uses as a firm's, whether or not they are mentions."""
    names = (re.sub(r"^(?:An?|The)\s", "", found[1] or found[2]) for found in _FIRM.finditer(text))
    return (name for name in names if person_name(name))


def _is_prose(text: str, position: int) -> bool:
    """Whether the line at a position is running text, and no heading or row of a table."""
    before = text[max(position - _LONGEST, 0) : position].rpartition("\n")[2]
    after = text[position : position + _LONGEST].partition("\n")[0]
    return bool(_LOWER_CASE_WORDS.search(f" {before}{after}"))


@lru_cache(maxsize=CACHED)
def _as_name(wording: str, is_person: bool) -> str | None:
    name = _LEAD.sub("", tidy(wording))
    words = [w for w in name.split() if w.lower() not in FILLERS and w not in PARTICLES]
    words = [word for word in words if any(map(str.isalpha, word))]
    if not words or _NO_NAME.search(name) or any(w.islower() and "." not in w for w in words):
        return None
    if words[0].lower() in STOP_WORDS and (len(words) == 1 or not is_given_name(words[0].lower())):
        return None
    if is_person:
        return _without_apposition(name)
    return _OWNER.sub("", name) if words[-1].lower().rstrip(".") in LEGAL_FORMS else name


def _without_apposition(name: str) -> str | None:
    """Ann Lee, of `Mill CEO Ann Lee` and `Ann Lee, Mill Daily`. None for `Ann Lee, Bob Roth`.

    Otherwise what follows the comma would be read as given names, as in `Lee, Ann`.
    """
    front, _, back = name.partition(",")
    rest = () if is_suffix(back.strip(), is_sure=False) else words_of(back)
    if rest and person_name(front) and words_of(front)[0] not in PARTICLES:
        if not is_given_name(rest[0]):
            name = front.strip()
        elif person_name(back):
            return None
    words = _OWNER.sub("", without_affiliation(name)).split()
    first, *others = (word.lower() for word in words[after_titles(words) :] or words)
    is_role = others[1:] and is_given_name(others[0]) and not is_given_name(first)
    bare = " ".join(words[-len(others) - 1 + bool(is_role and is_common_word(first)) :])
    return bare if person_name(bare) else name
