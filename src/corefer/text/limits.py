"""What every reader refuses, so that one broken or hostile file can't stall a run.

Each field of `Limits` is set by the environment variable `COREFER_MAX_` and its name in capitals.
"""

import os
import re
from array import array
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import accumulate

from corefer.exceptions import InputError, UsageError, counted

HARMLESS_BYTES = 1 << 20
"""Up to this size, an archive may expand as far as it likes."""

_NUMBER = re.compile(r"([0-9][0-9_,]{0,17}) *([KMG]B)?", re.IGNORECASE)
_UNITS = {"": 1, "KB": 1 << 10, "MB": 1 << 20, "GB": 1 << 30}
_QUOTE_MARKS = re.compile(r"^[ \t]*+>[> \t]*+", re.MULTILINE)
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")


class RefusedError(Exception):
    """An item can't be read. The message is "cause; remedy", and whoever catches it knows where."""

    def at(self, place: str) -> InputError:
        cause, _, remedy = str(self).partition("; ")
        return InputError(place, cause, remedy[:1].upper() + remedy[1:] or "Get a new copy")


class BombError(RefusedError):
    """An archive expands too far. Unlike a damaged one's, its unfinished email isn't kept."""


@contextmanager
def refusing(place: str) -> Iterator[None]:
    """Turn a refusal into the error that users see."""
    try:
        yield
    except RefusedError as error:
        raise error.at(place) from None


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    """A value that can be sent to a worker. Its `repr` is the same on every machine."""

    message_bytes: int = 64 << 20
    document_characters: int = 5_000_000
    nesting: int = 200
    expansion: int = 200
    xml_entities: int = 0

    @contextmanager
    def applied(self) -> Iterator[None]:
        """Make these the `current_limits` of this thread, whatever its environment says."""
        token = _APPLIED.set(self)
        try:
            yield
        finally:
            _APPLIED.reset(token)

    def too_large(self, what: str = "message") -> RefusedError:
        megabytes, rest = divmod(self.message_bytes, 1 << 20)
        size = f"{self.message_bytes:,} bytes" if rest else f"{megabytes:,} MB"
        remedy = "remove its attachments" if what == "message" else "save it as plain text"
        return RefusedError(
            f"the {what} is larger than {size}; {remedy}, or raise {_variable('message_bytes')}"
        )

    def too_long(self) -> RefusedError:
        return RefusedError(
            f"it has more than {self.document_characters:,} characters; cut it into several"
            f" documents, or raise {_variable('document_characters')}"
        )

    def too_deep(self, what: str) -> RefusedError:
        """`what` is a plural, such as "quotes"."""
        return RefusedError(
            f"its {what} are nested more than {self.nesting:,} deep;"
            f" if you trust it, raise {_variable('nesting')}"
        )

    def too_packed(self) -> BombError:
        return BombError(
            f"it would expand more than {self.expansion:,}-fold;"
            f" if you trust it, raise {_variable('expansion')}"
        )

    def allowance(self, packed: int) -> int:
        """The bytes that an archive of this size may expand to."""
        return max(HARMLESS_BYTES, packed * self.expansion)

    def check_length(self, characters: int) -> None:
        if characters > self.document_characters:
            raise self.too_long()

    def check_message(self, text: str) -> None:
        """Check the text of an email, history included."""
        self.check_length(len(text))
        self.check_quotes(text)

    def check_quotes(self, text: str) -> None:
        if text.count(">") > self.nesting and any(
            marks.count(">") > self.nesting for marks in _QUOTE_MARKS.findall(text)
        ):
            raise self.too_deep("quotes")

    def check_json(self, text: str) -> None:
        """Parsers recurse, so this comes before them. The JSON may be broken."""
        if len(text) <= self.nesting or text.count("[") + text.count("{") <= self.nesting:
            return
        data = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
        marks = data.translate(_STEPS, _NOT_STRUCTURE).replace(b'""', b"")
        steps = array("b", b"".join(marks.split(b'"')[::2]))
        if max(accumulate(steps), default=0) > self.nesting:
            raise self.too_deep("lists and objects")

    def check_spans(self, spans: Collection[tuple[int, int]]) -> None:
        """Check mentions given by first and last token, before their positions are listed."""
        if len(spans) > self.nesting:
            edges = sorted(edge for a, b in spans if a < b for edge in ((a, 1), (b, -1)))
            if max(accumulate(step for _, step in edges), default=0) > self.nesting:
                raise self.too_deep("mentions")

    def check_entities(self, xml: str) -> None:
        if (found := xml.count("<!ENTITY")) > self.xml_entities:
            raise RefusedError(
                f"it has {counted(found, 'XML entity declaration')};"
                f" write the text out, or raise {_variable('xml_entities')}"
            )


def _variable(field: str) -> str:
    return f"COREFER_MAX_{field.upper()}"


_VARIABLES = {field.name: _variable(field.name) for field in fields(Limits)}
_APPLIED: ContextVar[Limits | None] = ContextVar("limits", default=None)


def current_limits() -> Limits:
    return _APPLIED.get() or _parsed(tuple(map(os.environ.get, _VARIABLES.values())))


@lru_cache(maxsize=8)
def _parsed(values: tuple[str | None, ...]) -> Limits:
    given = zip(_VARIABLES, values, strict=True)
    return Limits(**{field: _number(field, text) for field, text in given if text})


def _number(field: str, text: str) -> int:
    least = int(field != "xml_entities")
    is_size = field == "message_bytes"
    if (match := _NUMBER.fullmatch(text.strip())) and (is_size or not match[2]):
        number = int(re.sub("[_,]", "", match[1])) * _UNITS[(match[2] or "").upper()]
        if least <= number < 1 << 50:
            return number
    example = "128MB" if is_size else 2 * getattr(Limits(), field) or 10
    raise UsageError(
        _VARIABLES[field],
        f"{text!r:.60} is no limit",
        f"Give a whole number of at least {least}, such as {example}, or unset it",
    )
