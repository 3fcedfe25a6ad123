"""corefer's own JSON Lines format, which holds everything that a `Corpus` does.

The records below are the stored format, and are kept apart from the model on purpose. Any change
to them needs a new `VERSION`, and earlier versions must go on being read.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from corefer.corpus import (
    Chain,
    Corpus,
    Document,
    Mention,
    Message,
    Participant,
    Source,
    Tokens,
)
from corefer.exceptions import CoreferError, InputError, line_of
from corefer.formats.json_errors import decode_json
from corefer.formats.output import replacing
from corefer.text.files import File
from corefer.text.limits import current_limits, refusing

VERSION = 1

_Count = Annotated[int, msgspec.Meta(ge=0)]
_Pair = tuple[_Count, _Count]


class _Record(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class _Header(_Record):
    format: Literal["corefer"]
    version: int
    name: str | None = None
    level: Literal["document", "subtopic", "topic", "corpus"] = "corpus"
    documents: _Count | None = None
    chains: _Count | None = None
    metadata: dict[str, Any] = {}


class _Tokens(_Record):
    starts: tuple[_Count, ...]
    ends: tuple[_Count, ...]
    sentence_starts: tuple[_Count, ...]
    places: tuple[_Pair, ...] | None = None


class _Participant(_Record):
    role: Literal["from", "to", "cc", "bcc"]
    name: str | None = None
    address: str | None = None
    ranges: tuple[_Pair, ...] = ()


class _Message(_Record):
    header: _Pair | None = None
    body: _Pair | None = None
    footer: _Pair | None = None
    gaps: tuple[_Pair, ...] = ()
    sender: _Participant | None = None
    recipients: tuple[_Participant, ...] = ()
    date: str | None = None
    subject: str | None = None
    speaker: str | None = None
    attachments: tuple[str, ...] = ()


class _Source(_Record):
    file: str | None = None
    range: _Pair | None = None
    block: str | None = None
    position: _Count = 0


class _Document(_Record, tag="document"):
    id: str
    text: str
    topic: str | None = None
    subtopic: str | None = None
    split: Literal["train", "dev", "test"] | None = None
    metadata: dict[str, Any] = {}
    source: _Source | None = None
    message: _Message | None = None
    annotated: tuple[_Pair, ...] | None = None
    tokens: _Tokens | None = None


class _Mention(_Record):
    document: str
    tokens: tuple[_Count, ...]
    text: str | None = None  # this and `range` are derived, for the file's other readers
    range: _Pair | None = None
    head: _Count | None = None
    lemma: str | None = None
    kind: Literal["event", "entity"] | None = None
    type: str | None = None
    confidence: float | None = None


class _Chain(_Record, tag="chain", kw_only=True):
    label: str
    name: str | None = None
    addresses: tuple[str, ...] = ()
    mentions: tuple[_Mention, ...]


class _Version(msgspec.Struct):
    version: int


_MODEL: dict[type, type] = {
    _Tokens: Tokens,
    _Participant: Participant,
    _Message: Message,
    _Source: Source,
    _Document: Document,
    _Mention: Mention,
    _Chain: Chain,
}
_STORED = {model: record for record, model in _MODEL.items()}
_FIELDS = {model: [field.name for field in fields(model)] for model in _STORED}
_BODY: "msgspec.json.Decoder[_Document | _Chain]" = msgspec.json.Decoder(_Document | _Chain)
_DOCUMENTS = msgspec.json.Decoder(_Document)
_LONGEST_HEADER = 1 << 20  # bytes
_REMEDY = "Compare the line with the format's description in docs/formats.md"


def _convert(value: Any, to: dict[type, type]) -> Any:
    """Copy a record to the model's type or back, field by field."""
    target = to[type(value)]
    values = {}
    for name in _FIELDS[target if to is _MODEL else type(value)]:
        content = getattr(value, name)
        if type(content) in to:
            content = _convert(content, to)
        elif type(content) is tuple and content and type(content[0]) in to:
            content = tuple([_convert(item, to) for item in content])
        values[name] = content
    return target(**values)


def is_jsonl(file: File) -> bool:
    first = file.opening.lstrip().partition("\n")[0]
    return first.startswith("{") and re.search(r'"format"\s*:\s*"corefer"', first) is not None


def read_jsonl(file: File) -> Corpus:
    lines = ((n, line) for n, line in enumerate(file.text().split("\n"), 1) if line.strip())
    header = _read_header(file, *next(lines))
    documents: list[Document] = []
    chains: list[Chain] = []
    for number, line in lines:
        record = decode_json(line, _BODY, file.place, _REMEDY, number)
        try:
            (documents if isinstance(record, _Document) else chains).append(
                _convert(record, _MODEL)
            )
        except CoreferError as error:
            place = f"{line_of(file.place, number)}, {error.place}"
            raise InputError(place, error.cause, error.remedy) from None
    for what, stated, found in (
        ("documents", header.documents, len(documents)),
        ("chains", header.chains, len(chains)),
    ):
        if stated not in (None, found):
            raise InputError(
                file.place,
                f"its first line announces {stated:,} {what}, but it has {found:,}",
                f'Get a whole copy, or remove "{what}" from the first line if you edited the file',
            )
    try:
        return Corpus(
            tuple(documents),
            tuple(chains),
            name=file.name.name if header.name is None else header.name,
            level=header.level,
            metadata=header.metadata,
        )
    except CoreferError as error:
        raise InputError(f"{file.place} ({error.place})", error.cause, error.remedy) from None


def stream_documents(path: Path) -> tuple[Corpus, Iterator[Document]] | None:
    """An empty corpus with the header's values, and the documents one at a time.

    This is only for a file with no chains that is as corefer wrote it. For another, the result is
    None, or the documents end in an error. `read_jsonl` is the one to say what is wrong.
    """
    if not path.is_file():
        return None
    with path.open("rb") as stream:
        first = stream.readline(_LONGEST_HEADER)
    try:
        header = msgspec.json.decode(first, type=_Header)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    if header.version != VERSION or header.chains != 0 or header.name is None:
        return None

    def documents() -> Iterator[Document]:
        count = 0
        with path.open("rb") as stream, refusing(str(path)):
            stream.seek(len(first))
            for count, line in enumerate(stream, 1):
                text = line.decode(errors="surrogateescape")
                record = decode_json(text, _DOCUMENTS, str(path), _REMEDY, count + 1)
                current_limits().check_length(len(record.text))
                yield _convert(record, _MODEL)
        if count != header.documents:
            raise InputError(str(path), "documents are missing", "Get a whole copy")

    return Corpus((), name=header.name, level=header.level, metadata=header.metadata), documents()


def _read_header(file: File, number: int, line: str) -> _Header:
    version = decode_json(line, msgspec.json.Decoder(_Version), file.place, _REMEDY, number).version
    if not 1 <= version <= VERSION:
        raise InputError(
            line_of(file.place, number),
            f"it has format version {version}, and this release reads up to {VERSION}",
            "Upgrade corefer",
        )
    return decode_json(line, msgspec.json.Decoder(_Header), file.place, _REMEDY, number)


def write_jsonl(corpus: Corpus, path: Path) -> None:
    with replacing(path, private=corpus.has_mail) as stream:
        stream.write(header_line(corpus, len(corpus.documents), len(corpus.chains)))
        stream.writelines(map(document_line, corpus.documents))
        for chain in corpus.chains:
            documents = map(corpus.document, (mention.document for mention in chain.mentions))
            pairs = zip(documents, chain.mentions, strict=True)
            stream.write(_chain_line(chain, ((d.text_of(m), d.range_of(m)) for d, m in pairs)))


def header_line(like: Corpus, documents: int, chains: int) -> bytes:
    """A file's first line, with the name, level and metadata of a corpus that may be empty."""
    header = _Header(
        format="corefer",
        version=VERSION,
        name=like.name,
        level=like.level,
        documents=documents,
        chains=chains,
        metadata=dict(like.metadata),
    )
    return _line(header, like.name)


def document_line(document: Document) -> bytes:
    stored = _convert(document, _STORED)
    stored.metadata = dict(document.metadata)
    return _line(stored, f"document {document.id}")


def _chain_line(chain: Chain, wordings: Iterable[tuple[str, tuple[int, int]]]) -> bytes:
    """`wordings` has the text and the character range of each mention."""
    stored = _convert(chain, _STORED)
    for record, wording in zip(stored.mentions, wordings, strict=True):
        record.text, record.range = wording
    return _line(stored, f"chain {chain.label}")


def chain_pieces(
    label: str, name: str | None, addresses: tuple[str, ...], parts: Iterable[bytes]
) -> Iterator[bytes]:
    """A chain's line in pieces, from JSON arrays of its mentions, so that it is never whole."""
    empty = _line(_Chain(label=label, name=name, addresses=addresses, mentions=()), label)
    opening, _, closing = empty.rpartition(b"[]")
    yield opening
    for number, part in enumerate(parts):
        yield (b"," if number else b"[") + part[1:-1]
    yield b"]" + closing


def from_line(line: bytes) -> Any:
    """The document or chain of a line that this module wrote."""
    return _convert(_BODY.decode(line), _MODEL)


def _line(record: _Record, place: str) -> bytes:
    try:
        return msgspec.json.encode(record, enc_hook=plain_number) + b"\n"
    except (TypeError, UnicodeError) as error:
        raise InputError(
            place, f"it can't be stored as JSON ({error})", "Use text, numbers, lists and dicts"
        ) from None


def plain_number(value: Any) -> Any:
    """Turn a NumPy value, as resolvers often give for a position, into one that JSON can hold."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"a value is of type {type(value).__name__}")
    return value.tolist()
