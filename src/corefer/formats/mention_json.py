"""The unified mention JSON: a list of mentions, each with its own words, but no whole text."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from corefer.corpus import Corpus, Kind, Source, Split
from corefer.exceptions import InputError, warn
from corefer.formats.building import Place, excerpt, named_chains
from corefer.formats.json_records import has_keys, read_mentions
from corefer.formats.labels import kind_of_file
from corefer.formats.mention_records import Record
from corefer.formats.predictions import Side
from corefer.formats.splits import split_named
from corefer.text.files import File


class Listed(NamedTuple):
    """A mention's record, its file and place there, and the kind that a file's name gives it."""

    record: Record
    file: File
    place: str
    kind: Kind | None


@dataclass
class _Known:
    """What the mentions so far have told of a document."""

    topic: str | None
    subtopic: str | None
    split: Split | None
    source: Source
    words: dict[Place, str] = field(default_factory=dict)


def is_mention_json(file: File) -> bool:
    return has_keys(file, "coref_chain")


def read_mention_json(files: list[File], side: Side | None) -> Corpus:
    """Events and entities come in separate files, which may name the same documents."""
    remedy = "Give a list of mentions in the unified format"
    return as_excerpts(
        Listed(record, file, place, kind_of_file(file.name.name))
        for file in files
        for place, record in read_mentions(file, Record, side, remedy)
    )


def as_excerpts(listed: Iterable[Listed]) -> Corpus:
    """A corpus whose documents have only the words of these mentions."""
    known: dict[str, _Known] = {}
    records = []
    for record, file, place, kind in listed:
        id, new = _identify(record, file)
        _add_words(record, known.setdefault(id, new), place)
        records.append((id, record, kind))
    documents = (
        excerpt(
            id,
            its.words,
            topic=its.topic,
            subtopic=its.subtopic,
            split=its.split,
            source=its.source,
        )
        for id, its in sorted(known.items())
    )
    positions = {id: {at: n for n, at in enumerate(sorted(k.words))} for id, k in known.items()}
    mentions = (
        record.labelled(id, positions[id].__getitem__, kind) for id, record, kind in records
    )
    return Corpus(tuple(documents), named_chains(mentions))


def _identify(record: Record, file: File) -> tuple[str, _Known]:
    split, source = split_named(record.split), Source(file=str(file.name))
    if record.conll_doc_key and record.conll_doc_key.count("/") == 2:
        topic, subtopic, _ = record.conll_doc_key.split("/")
        return record.conll_doc_key, _Known(topic, subtopic, split, source)
    given = record.topic_id, record.subtopic if record.subtopic_id is None else record.subtopic_id
    names = [None if value is None else str(value) for value in given]
    return str(record.doc_id), _Known(names[0], names[1], split, source)


def _add_words(record: Record, known: _Known, place: str) -> None:
    for at, word in record.words(place).items():
        if (earlier := known.words.setdefault(at, word)) != word:
            raise InputError(
                place,
                f"it has {word!r} as token {at[1]} of sentence {at[0]}, where an earlier"
                f" mention in {record.doc_id} has {earlier!r}",
                "Correct the position of one of them",
            )


def add_details(corpus: Corpus, listed: Corpus, place: str) -> Corpus:
    """Give a CoNLL file's mentions the heads, lemmas, kinds and types of its mention JSON."""
    details = {}
    sentences = {d.id: d.require_tokens().sentence_starts for d in corpus.documents}
    for chain in listed.chains:
        for mention in chain.mentions:
            places = listed.document(mention.document).require_tokens().places or ()
            starts = sentences.get(mention.document, ())
            if places[mention.tokens[-1]][0] >= len(starts):
                continue
            moved = {n: starts[places[n][0]] + places[n][1] for n in mention.tokens}
            if list(moved.values()) == sorted(set(moved.values())):
                head = None if mention.head is None else moved[mention.head]
                mention = replace(mention, tokens=tuple(moved.values()), head=head)
                details[chain.label, mention.span] = mention
    spans = {(chain.label, mention.span) for chain in corpus.chains for mention in chain.mentions}
    total = sum(map(len, listed.chains))
    if (fitting := len(details.keys() & spans)) * 10 < total * 9:
        warn(
            f"{place}: only {fitting:,} of the {total:,} mentions in the JSON have the same"
            " positions in the CoNLL file, so the CoNLL file alone was read."
        )
        return corpus
    chains = (
        chain.with_mentions(details.get((chain.label, m.span), m) for m in chain.mentions)
        for chain in corpus.chains
    )
    return replace(corpus, chains=tuple(chains))
