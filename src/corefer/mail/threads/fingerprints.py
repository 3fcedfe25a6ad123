"""What stays the same when a message is quoted, wrapped again, or tokenised."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from corefer.corpus import Message, Participant
from corefer.mail.participants import name_words
from corefer.mail.splitting.vocabulary import without_marks

SHINGLE = 4  # words

GATEWAY_WARNING = re.compile(
    r"\n[^\n]{0,40}this (?:e-?mail|message) (?:originated|came|was sent|is) from "
    r"(?:outside|an ext)[^\n]{0,300}+"
    r"(?:\n[^\n]{0,200}(?:click|attachments|sender|safe)[^\n]{0,200}+){0,3}",
    re.IGNORECASE,
)
"""What a firm's gateway writes above mail from outside. The text must start with a line end."""

# What clients add to quoted text: link targets, attachment names, places of images, warnings.
# Each choice starts with a fixed character, which lets the search skip most of a text.
_ADDED = re.compile(
    r"<(?:mailto:|https?:|tel:)[^<>\n]{0,500}+>|< ?<[^<>]{1,200}+> ?>"
    r"|\[(?:image|cid)[^\]\n]{0,200}+\]"
    r"|\((?:see attached file|embedded image)[^()]{0,200}+\)|\n ?- ?[^\n]{1,100}\.\w{3,4}$"
    r"|\[\[alternative html version deleted\]\]"
    rf"|{GATEWAY_WARNING.pattern}",
    re.MULTILINE,
)
_WORD = re.compile(r"[a-z0-9]++|[\u0370-\u1fff]++|[\u3040-\ud7ff]")
_WORDS_ONLY = bytes(byte if _WORD.match(chr(byte)) else ord(" ") for byte in range(256))
_NO_NAMES = frozenset(("com", "org", "net", "the", "mail", "info", "via", "noreply", "mailto"))


class Fingerprint(NamedTuple):
    """`words` are the body's. Accents are left out, since gateways often lose them."""

    words: str
    subject: str
    sender: frozenset[str]


def fingerprint(body: str, message: Message) -> Fingerprint:
    sender = names_of([message.sender] if message.sender else [])
    return Fingerprint(words_of(body), bare_subject(message.subject), sender)


def words_of(text: str) -> str:
    text = _ADDED.sub(" ", "\n" + text.lower().replace("=\n", ""))
    if text.isascii():
        return b" ".join(text.encode().translate(_WORDS_ONLY).split()).decode()
    return " ".join(_WORD.findall(text))


def exact(text: str) -> str:
    """A text with all that a reader can tell apart. Only wrapping and spacing are evened out."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def shingles(words: str) -> list[tuple[str, ...]]:
    """Each run of a few words, in order. A shorter text is one run."""
    listed = words.split()
    runs = list(zip(*(listed[start:] for start in range(SHINGLE)), strict=False))
    return runs or ([tuple(listed)] if listed else [])


def share_within(part: Sequence[tuple[str, ...]], whole: Iterable[tuple[str, ...]]) -> float:
    """How much of one text's shingles another has."""
    wanted = set(part)
    return len(wanted.intersection(whole)) / len(wanted) if wanted else 0.0


def bare_subject(subject: str | None) -> str:
    """A subject's words, without `Re:`, `Fwd:` and a list's tag."""
    return " ".join(_WORD.findall(without_marks(subject or "").lower()))


def names_of(people: Iterable[Participant]) -> frozenset[str]:
    """The words of people's names and of their addresses' local parts."""
    return frozenset(word for person in people for word in _names(person)) - _NO_NAMES


def _names(person: Participant) -> list[str]:
    address = person.address or ""
    local = address.rpartition("=")[2] if address.startswith("/") else address.partition("/")[0]
    return name_words(f"{person.name or ''} {local.partition('@')[0]}")


def key_of(person: Participant) -> set[str]:
    """What tells a person from a namesake: the address, and first and last name together.

    One word counts only where there is no address: every firm has its `info`.
    """
    words = name_words(person.name or (person.address or "").partition("@")[0])
    name = f"{words[0]} {words[-1]}" if len(words) > 1 else "" if person.address else "".join(words)
    return set(filter(None, (person.address, name)))
