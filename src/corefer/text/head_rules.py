"""The head of a phrase, by rules that need neither a tagger nor a parser.

An English noun phrase has its head at the end of its first chunk, before any preposition, clause
or apposition. A verb phrase has it at the start, after any auxiliaries.
"""

from collections.abc import Sequence

from corefer.corpus import Kind
from corefer.text.lexicon import (
    ADVERBS,
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    OBJECT_PRONOUNS,
    PREPOSITIONS,
    SUBORDINATORS,
    is_word,
    lemma_of,
    verb_lemma_of,
    word_set,
)
from corefer.text.names import GENERATIONS, LEGAL_ABBREVIATIONS

_OPENERS = PREPOSITIONS | CONJUNCTIONS | SUBORDINATORS
_CLOSERS = _OPENERS | DETERMINERS | OBJECT_PRONOUNS | AUXILIARIES | ADVERBS
_AFTER_NOUNS = word_set(
    "abroad et online overseas so today together tomorrow tonight whatsoever whereby yesterday you"
)
_PRONOUN_HEADS = word_set("anyone anything everyone everything someone something these those")
_PARTICIPLES = word_set(
    "born brought built caught done drawn driven found given held known led made paid put seen sent"
    " shown sold taken told written"
)
_PREDICATIVES = word_set(
    "able available aware capable close different due familiar full present responsible similar"
    " specific suitable willing"
)
_BREAKS = word_set(", ; : ( [ -- — – ? !")
_POSSESSIVES = word_set("'s ’s ' ’")
_TRAILERS = {"s"} | {word + dot for word in GENERATIONS | LEGAL_ABBREVIATIONS for dot in ("", ".")}
_QUANTIFIERS = word_set("all both half least less fewer more most such")
_ADJECTIVE_ENDINGS = ("al", "ar", "ed", "ful", "ian", "ible", "able", "ic", "ish", "ive", "ous")


def find_head(words: Sequence[str], kind: Kind | None = None, before: str = "") -> int:
    """The index of the head among a mention's words. `before` is the token that precedes them."""
    content = [n for n, word in enumerate(words) if _can_head(word)]
    if len(content) <= 1:
        return content[0] if content else len(words) - 1
    verb = _leading_verb(words, content, kind, before.lower())
    return _end_of_first_chunk(words, content) if verb is None else verb


def _can_head(word: str) -> bool:
    return word == "%" or (is_word(word) and word not in _POSSESSIVES)


def _is_hyphenated(words: Sequence[str], n: int) -> bool:
    return "-" in words[max(n - 1, 0) : n + 2]


def _is_participle(word: str) -> bool:
    return word.endswith(("ed", "ing")) and lemma_of(word) != word.lower()


def _is_inflected_verb(word: str) -> bool:
    return word.endswith("ing") or (verb_lemma_of(word) != word and not word.endswith("s"))


def _is_adverb(word: str) -> bool:
    return word in ADVERBS or (word.endswith("ly") and word.islower() and len(word) > 5)


def _leading_verb(
    words: Sequence[str], content: list[int], kind: Kind | None, before: str
) -> int | None:
    helper = None
    for n in content:
        word = words[n] if n != content[0] or kind != "event" else words[n].lower()
        if _is_hyphenated(words, n):
            break
        if word in AUXILIARIES or (word == "to" and kind != "entity"):
            helper = n
        elif not _is_adverb(word) and not (helper is not None and word in CONJUNCTIONS):
            if word in _CLOSERS or not word.islower():
                break
            after_helper = helper is not None or before in AUXILIARIES or before == "to"
            if helper is not None and words[helper] in ("has", "have", "had", "having"):
                return n if _is_inflected_verb(word) else helper
            opens_event = kind == "event" and before not in DETERMINERS | _POSSESSIVES
            if helper is not None or (opens_event and (after_helper or _is_inflected_verb(word))):
                return n
            break
    return None if helper is None or words[helper].lower() == "to" else helper


def _end_of_first_chunk(words: Sequence[str], content: list[int]) -> int:
    nouns: list[int] = []
    start = _after_possessor(words, content)
    if (
        words[start].lower() in _PRONOUN_HEADS
        and words[start + 1 : start + 2]
        and (words[start + 1] in _OPENERS)
    ):
        return start  # "those who left"
    for n in range(start, content[-1] + 1):
        word = words[n]
        if nouns and _in_abbreviation(words, n, content[-1]):
            continue
        if nouns and _ends_chunk(words, n, nouns[-1], content[-1]):
            break
        folded = word.lower() if n == content[0] and not word[1:].isupper() else word
        if n in content and (folded not in _CLOSERS or _is_hyphenated(words, n)):
            nouns.append(n)
        elif not nouns and n < content[-1] and words[n + 1] == "of" and folded not in _OPENERS:
            return n  # "some of them"
    while len(nouns) > 1 and (
        words[nouns[-1]].lower() in _TRAILERS or _is_number(words[nouns[-1]])
    ):
        nouns.pop()
    return nouns[-1] if nouns else content[0]


def _is_number(word: str) -> bool:
    return word != "%" and not any(map(str.isalpha, word))


def _after_possessor(words: Sequence[str], content: list[int]) -> int:
    """Where the chunk starts: after the name in "the Bank of England 's reserves"."""
    for n in range(content[0] + 1, content[-1]):
        if words[n] in ("'s", "’s"):
            return next(later for later in content if later > n)
        if not (words[n][:1].isupper() or (words[n] == "of" and words[n - 1][:1].isupper())):
            break
    return content[0]


def _in_abbreviation(words: Sequence[str], n: int, last: int) -> bool:
    """The brackets in "a light - emitting diode ( LED ) bulb" don't end the chunk."""
    return any(
        (words[at], words[at + 2]) == ("(", ")")
        and words[at + 1].isupper()
        and words[at + 3].islower()
        and words[at + 3] not in _CLOSERS
        and not _is_participle(words[at + 3])
        for at in range(max(n - 2, 0), min(n, last - 3) + 1)
    )


def _opens_modifier(words: Sequence[str], n: int, last: int) -> bool:
    """Whether a word after a noun begins what describes it: "the data available on request"."""
    word, following = words[n], words[n + 1] if n < last else None
    if word == "I":
        return words[n - 1].islower()
    if word in _AFTER_NOUNS:
        return word in ("et", "so", "you") or following is None or following in _CLOSERS
    if word in _PARTICIPLES or word in _PREDICATIVES:
        return following in PREPOSITIONS
    return (word, following) == ("such", "as") or (following == "than" and word.endswith("er"))


def _ends_chunk(words: Sequence[str], n: int, noun: int, last: int) -> bool:
    word, previous = words[n], words[noun]
    if _is_hyphenated(words, n) or words[n - 1] in _POSSESSIVES:
        return False
    is_adjective = previous.islower() and (
        previous.endswith(_ADJECTIVE_ENDINGS) or _is_adverb(previous)
    )
    if word == "to" and _is_number(previous) and n < last and _is_number(words[n + 1]):
        return False  # "40 to 50 questions"
    if _opens_modifier(words, n, last):
        return True
    if word in CONJUNCTIONS or word == ",":
        return not is_adjective and not previous.isdigit()
    if word in _BREAKS or word in _CLOSERS:
        return word == "of" or previous.lower() not in _QUANTIFIERS  # "more than a year"
    if not word.islower() or not _is_participle(word) or is_adjective:
        return False
    # "immigrants seeking hope" and "memos released", but not "the Trump meeting"
    is_plural = previous.endswith("s") and lemma_of(previous) != previous.lower()
    if word.endswith("ed"):
        return is_plural or n == last or words[n + 1] in _CLOSERS or words[n + 1][:1].isupper()
    return n < last and (is_plural or words[n + 1] in DETERMINERS or words[n + 1][:1].isupper())
