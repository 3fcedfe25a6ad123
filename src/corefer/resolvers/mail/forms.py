"""The wording of a name, address or phrase, and how two wordings compare.

All of it is read from characters, so `ann . lee @ mill . example` and `ann.lee@mill.example` are
one form, whatever the tokens.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from corefer.text.lexicon import STOP_WORDS, word_set
from corefer.text.names import (
    FILLERS,
    GENERATIONS,
    HONORIFICS,
    LEGAL_ABBREVIATIONS,
    fold,
    uninverted,
)
from corefer.text.nicknames import FULL_NAMES, are_one_name, may_be_one_name

_LONGEST = 200  # characters
_WORD = re.compile(r"[^\W\d_]+|\d+")
_INVERTED = re.compile(r"[^\W\d][\w -]*, ?[^\W\d][\w .-]*")
_SPELLED_AT = re.compile(r"^(\S+) at (?=\S+\.\S+$)")
_FILE = re.compile(
    r"(?:\. ?(?:docx?|xlsx?|pptx?|pdf|txt|rtf|wpd|csv|vcf|zip|gz|exe|jpe?g|gif|png|mpe?g|mp[34])"
    r"|(?<=\w\w)\.(?:[chr]|cpp|py|js|json|xml|log))\W*$"
)
_LINK = re.compile(r"^\W*(?:https? ?:|www ?\.)")
_EMPTY = word_set("a an this that these those my our your his her its their corporation").union(
    FILLERS, HONORIFICS, LEGAL_ABBREVIATIONS
)
_GENERATION = re.compile(rf"(?<=\w) ?,? ({'|'.join(sorted(GENERATIONS))})\b ?\.?")
_PUBLIC = word_set("aol gmail googlemail hotmail icloud msn outlook yahoo com co org net ac edu")


class Form(NamedTuple):
    """Of an address, `words` are those before the `@`, and `domain` is the owner's label."""

    words: tuple[str, ...]
    domain: str = ""
    is_address: bool = False
    is_file: bool = False
    is_link: bool = False
    generation: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        """The words without initials and numbers."""
        return tuple(word for word in self.words if len(word) > 1 and word.isalpha())


@lru_cache(maxsize=1 << 16)
def form_of(text: str) -> Form:
    text = _SPELLED_AT.sub(r"\1@", fold(" ".join(text[:_LONGEST].split())))
    local, at, host = text.partition("@")
    if at and local.strip():
        labels = _WORD.findall(host.partition("@")[0])
        owners = [label for label in labels[:-1] or labels if label not in _PUBLIC]
        words = _WORD.findall(local.partition("/")[0].rpartition(":")[2])
        return Form(tuple(words), "".join(owners[-1:]), is_address="." in host)
    generation = "".join(_GENERATION.findall(text))
    text = _GENERATION.sub("", text)
    if (inverted := _INVERTED.fullmatch(text.strip("\"' "))) and len(_WORD.findall(text)) <= 4:
        text = uninverted(inverted[0])
    text, files = _FILE.subn("", text)
    words = _WORD.findall(text)
    kept = [word for n, word in enumerate(words) if word not in _EMPTY or (n and word == "a")]
    return Form(tuple(kept or words), "", False, bool(files), bool(_LINK.match(text)), generation)


def keys_of(form: Form) -> set[str]:
    """Two forms are compared only if they have one of these in common."""
    words = [word for word in form.words[:12] if word not in STOP_WORDS] or form.words[:1]
    keys = {"".join(form.words), *words, *(word[:3] for word in words)}
    keys.update(FULL_NAMES.get(form.words[0], ()) if form.words else ())
    if len(form.words) > 1:
        keys.update(_abbreviations(form), _logins(form))
        keys.add(form.words[0][0] + form.words[1][0])
    elif form.words:
        keys.add(form.words[0][:2])
    return keys - {""}


def _abbreviations(form: Form) -> set[str]:
    first = [word[0] for word in form.words]
    return {"".join(first), first[0] + first[-1], "".join(word[0] for word in form.names)}


def _logins(form: Form) -> set[str]:
    if len(names := form.names) < 2:
        return set()
    first, last = names[0], names[-1]
    initials = "".join(word[0] for word in form.words[:-1])
    cut = {(first[0] + last)[:length] for length in (7, 8)}
    starts = {first + last, first[0] + last, initials + last, first + last[0]}
    return starts | cut | {last + first, last + first[0]}


def is_login_of(address: Form, name: Form) -> bool:
    """As `alee`, `a.lee` and `leea7` are of Ann Lee."""
    letters = "".join(filter(str.isalpha, address.words))
    return len(letters) > 3 and letters in _logins(name)


def name_one_person(a: Form, b: Form) -> bool:
    """Whether both are full names that differ at most in short forms and omitted middle names."""
    x, y = a.names, b.names
    if len(x) < 2 or len(y) < 2 or x[-1] != y[-1] or _are_namesakes(a, b):
        return False
    return are_one_name(x[0], y[0]) or x[1:] == y or y[1:] == x


def name_two_people(a: Form, b: Form) -> bool:
    """Whether both are full names, and can't be one person's."""
    x, y = set(a.names), set(b.names)
    if len(x) < 2 or len(y) < 2:
        return False
    if x == y:
        return _are_namesakes(a, b)
    return not ("".join(a.names) == "".join(b.names) or name_one_person(a, b) or x < y or y < x)


def _are_namesakes(a: Form, b: Form) -> bool:
    """Whether a middle initial or a `Jr.` tells them apart."""
    x, y = ([w[0] for w in form.words[1:-1] if w.isalpha()] for form in (a, b))
    if a.generation and b.generation and a.generation != b.generation:
        return True
    return bool(x and y) and a.words[0] == b.words[0] and x[0] != y[0]


COMPARISONS = 24
CONFLICT = 0
"""The place, among the comparisons, of `name_two_people`."""


def compare(a: Form, b: Form) -> tuple[float, ...]:
    """`a` is the form of the mention to place, and `b` that of a candidate."""
    x, y = set(a.words), set(b.words)
    s, t = "".join(a.words), "".join(b.words)
    if not (s and t):
        return (0.0,) * COMPARISONS
    shared = (x & y) - STOP_WORDS
    alone = len(a.names) == 1 and len(a.words) <= 2
    grams = [{text[n : n + 3] for n in range(max(len(text) - 2, 1))} for text in (s, t)]
    numbers = [{word for word in words if word.isdigit()} for words in (x, y)]
    short, long = sorted((a, b), key=lambda form: len("".join(form.words)))
    letters = "".join(short.words)
    return (
        bool(shared) and name_two_people(a, b),
        s == t or x == y,
        s == t and len(x) > 1,
        x < y,
        y < x,
        bool(shared),
        len(shared) / len(x | y),
        bool(shared) and not (x <= y or y <= x),
        a.words[0] == b.words[0],
        a.words[-1] == b.words[-1],
        a.words[-1].rstrip("s") == b.words[-1].rstrip("s"),
        alone and any(may_be_one_name(a.names[0], name) for name in b.names[:-1] or b.names),
        alone and len(b.names) > 1 and a.names[0] == b.names[-1],
        name_one_person(a, b),
        is_login_of(a, b) or is_login_of(b, a),
        len(long.words) > 1 and len(letters) > 1 and letters in _abbreviations(long),
        1 < len(letters) <= 5 and s != t and _is_spelled_by(letters, "".join(long.words)),
        s != t and len(letters) > 2 and (s.startswith(t) or t.startswith(s)),
        s != t and len(letters) > 3 and (s in t or t in s),
        len(grams[0] & grams[1]) / len(grams[0] | grams[1]),
        all(numbers) and numbers[0] != numbers[1],
        a == b,
        s != t and len(s) > 2 and (sorted(s) == sorted(t) or _differ_in_one_letter(s, t)),
        alone and bool(b.names) and _differ_in_one_letter(a.names[0], b.names[0]),
    )


def _is_spelled_by(letters: str, text: str) -> bool:
    rest = iter(text)
    return letters[0] == text[0] and all(letter in rest for letter in letters)


def _differ_in_one_letter(a: str, b: str) -> bool:
    if min(len(a), len(b)) < 4 or abs(len(a) - len(b)) > 1:
        return False
    at = next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), -1)
    return at > 0 and a[at + (len(a) >= len(b)) :] == b[at + (len(b) >= len(a)) :]
