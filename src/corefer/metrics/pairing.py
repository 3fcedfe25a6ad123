"""Pairing a response's documents with the key's, whatever their formats."""

import re
from collections import defaultdict, deque
from collections.abc import Callable
from pathlib import PurePath

from corefer.corpus import Corpus, Document, Level, Split, group_key
from corefer.exceptions import InputError, counted, listing
from corefer.metrics.layout import Layout, size_of, words_of
from corefer.text.alignment import characters, has_same_text

_Units = dict[str, list[Document]]
_Naming = Callable[[Document], str]


def lay_out(
    key: Corpus, response: Corpus, *, wanted: Corpus, split: Split | None, allow_missing: bool
) -> Layout:
    """Pair the part of the key that is `wanted`. The response may cover the rest of it too."""
    name_of = _best_naming(key, response)
    keys, responses = _units(wanted, name_of), _units(response, name_of)
    known = _units(key, name_of)
    missing = _unpaired(keys, responses, key, response)
    extra = _unpaired(responses, known, response, key)
    if split is not None:  # the key may have been read without its other splits
        extra = [name for name in extra if responses[name][0].split in (None, split)]
    if extra or (missing and not allow_missing) or keys.keys().isdisjoint(responses):
        raise _mismatch(key, response, missing, extra, [keys[n] for n in keys if n in responses])
    layout = Layout()
    for name, documents in keys.items():
        layout.add(documents, responses.get(name, []), f"{response.name}, document {name}")
    layout.check()
    return layout


def _by_id(document: Document) -> str:
    return document.id


def block_of(document: Document) -> str:
    """One side may hold as a single block the thread that the other splits into messages."""
    return (document.source and document.source.block) or document.id


def _by_last_name(document: Document) -> str:
    """The unified formats put `topic/subtopic/` before the name that others use."""
    return document.id.removeprefix(f"{document.topic}/{document.subtopic}/")


def _by_thread(document: Document) -> str:
    return (document.message and document.subtopic) or block_of(document)


def _by_mailbox_and_thread(document: Document) -> str:
    return f"{document.topic}/{_by_thread(document)}"


def _best_naming(key: Corpus, response: Corpus) -> _Naming:
    """Where the two sides split threads into different messages, whole threads are paired."""

    def paired(naming: _Naming) -> int:
        return _paired(key, response, naming)

    if len(key.documents) == len(response.documents) == 1 and (
        _is_nameless(*key.documents) or _is_nameless(*response.documents)
    ):
        return lambda _: key.documents[0].id
    if _has_parted_blocks(key) and _has_parted_blocks(response) and paired(_by_id) > 0:
        return _by_id
    best = max((block_of, _by_id, _by_last_name), key=paired)
    if any(all(map(_is_numbered, side.documents)) for side in (key, response)):
        return _by_text(key, response)
    if (key.is_mail or response.is_mail) and not _fits(key, response, best):
        return max((_by_thread, _by_mailbox_and_thread, best), key=paired)
    return best


def _has_parted_blocks(corpus: Corpus) -> bool:
    """Whether a block holds several articles, whose order may differ between two files."""
    return not corpus.has_mail and len(set(map(block_of, corpus.documents))) < len(corpus.documents)


def _is_nameless(document: Document) -> bool:
    """A reader names such a document after its file."""
    file = PurePath((document.source and document.source.file) or "")
    return document.id in (file.stem, file.name.partition(".")[0]) or _is_numbered(document)


def _is_numbered(document: Document) -> bool:
    """A reader names such a document after its file, and its place there."""
    source = document.source
    if source is None or not source.file or source.block:
        return False
    stem = PurePath(source.file).name.partition(".")[0]
    return re.fullmatch(rf"{re.escape(stem)}-\d+", document.id) is not None


def _by_text(key: Corpus, response: Corpus) -> _Naming:
    """Give documents without names their partners' names: by text, and what is left by order."""

    def text(document: Document) -> str:
        return "".join(map(characters, words_of([document])))

    waiting: dict[str, deque[Document]] = defaultdict(deque)
    for document in key.documents:
        waiting[text(document)].append(document)
    names = {
        id(document): same.popleft().id
        for document in response.documents
        if (same := waiting.get(text(document)))
    }
    taken = set(names.values())
    ours = [document for document in key.documents if document.id not in taken]
    theirs = [document for document in response.documents if id(document) not in names]
    if len(ours) == len(theirs):
        names |= {id(other): document.id for document, other in zip(ours, theirs, strict=True)}
    else:
        ids = {document.id for document in key.documents}
        names |= {id(d): f"{d.id} of the response" for d in theirs if d.id in ids}
    return lambda document: names.get(id(document), document.id)


def _fits(key: Corpus, response: Corpus, name_of: _Naming) -> bool:
    """Whether each unit of the response has a partner with as many tokens or the same text."""
    if any(document.is_excerpt for document in (*key.documents, *response.documents)):
        return True
    keys = _units(key, name_of)
    return all(
        name in keys
        and (
            sum(map(size_of, theirs)) == sum(map(size_of, keys[name]))
            or has_same_text(words_of(keys[name]), words_of(theirs))
        )
        for name, theirs in _units(response, name_of).items()
    )


def _units(corpus: Corpus, name_of: _Naming) -> _Units:
    units = defaultdict(list)
    for document in corpus.documents:
        units[name_of(document)].append(document)
    for documents in units.values():
        if len({block_of(document) for document in documents}) == 1:
            documents.sort(key=lambda document: document.source.position if document.source else 0)
    return dict(units)


def _paired(key: Corpus, response: Corpus, name_of: _Naming) -> int:
    """How many of the key's documents find a partner under one way of naming them."""
    keys, responses = _units(key, name_of), _units(response, name_of)
    if name_of is not block_of:
        level: Level = "document" if name_of in (_by_id, _by_last_name) else "subtopic"
        for documents in (*keys.values(), *responses.values()):
            if len({group_key(document, level) for document in documents}) > 1:
                return -1  # the names are ambiguous
    return sum(len(documents) for name, documents in keys.items() if name in responses)


def _unpaired(units: _Units, others: _Units, corpus: Corpus, other: Corpus) -> list[str]:
    names = [name for name in units if name not in others]
    if any(document.is_excerpt for document in other.documents):
        # A list of mentions has no way to name a document that has none.
        mentioned = {mention.document for mention in corpus.mentions()}
        return [name for name in names if any(d.id in mentioned for d in units[name])]
    return names


def _mismatch(
    key: Corpus,
    response: Corpus,
    missing: list[str],
    extra: list[str],
    paired: list[list[Document]],
) -> InputError:
    causes = []
    if missing:
        causes.append(f"it lacks {counted(len(missing), 'document')} ({listing(missing)})")
    if extra:
        causes.append(f"the key lacks {counted(len(extra), 'document')} ({listing(extra)})")
    splits = {documents[0].split for documents in paired}
    if extra or not paired:
        remedy = "Check that both files cover the same documents, under the same names"
    elif len(splits) == 1 and splits != {document.split for document in key.documents}:
        remedy = f"Use --split {splits.pop()}, or --allow-missing to score them as empty"
    else:
        remedy = "Add them to the response, or use --allow-missing to score them as empty"
    cause = f"its documents don't pair up with those of {key.name}"
    return InputError(response.name, f"{cause}: {'; '.join(causes)}" if causes else cause, remedy)
