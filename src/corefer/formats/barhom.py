"""ECB+ as Barhom et al. (2019) publish it: lists of mentions, and a table of tokens.

The table has the validated sentences alone.
"""

import re
from collections import defaultdict

import msgspec

from corefer.corpus import Corpus, Document, Mention, Source
from corefer.exceptions import InputError, line_of, warn
from corefer.formats.building import Labelled, Place, excerpt, named_chains
from corefer.formats.conll.blocks import has_blocks
from corefer.formats.ecbplus import ecb_name
from corefer.formats.json_records import has_keys, read_mentions
from corefer.formats.labels import kind_of_file, kind_of_type
from corefer.formats.mention_records import Count
from corefer.formats.predictions import Side
from corefer.formats.spreadsheets import unquoted
from corefer.text.files import File

_LIKE_A_ROW = re.compile(r'\s*"?\d+_\d+ecb(?:plus)?"?[ \t,;]+"?\d', re.IGNORECASE)
_ROW = re.compile(r"\s*(\S+)[ \t]+(\d{1,9})[ \t]+(\d{1,9})[ \t]+(?:(.*?)[ \t]+)??\S+\s*")


class _Record(msgspec.Struct):
    coref_chain: str | int
    doc_id: str
    sent_id: Count
    tokens_number: list[Count]
    tokens_str: str
    mention_type: str | None = None


_Words = dict[str, dict[Place, str]]


def is_barhom(file: File) -> bool:
    is_list = has_keys(file, "coref_chain", "tokens_str")
    return (is_list and '"tokens_text"' not in file.opening) or _is_table(file)


def _is_table(file: File) -> bool:
    if file.opening.lstrip().startswith(("[", "{", "<")) or has_blocks(file.opening):
        return False
    return any(map(_LIKE_A_ROW.match, file.opening.split("\n", 20)[:20]))


def read_barhom(files: list[File], side: Side | None) -> Corpus:
    """Without the table, a document has only the words of its mentions."""
    words: _Words = defaultdict(dict)
    sources: dict[str, Source] = {}
    tables, lists = ([f for f in files if _is_table(f) is wanted] for wanted in (True, False))
    if not lists:
        raise InputError(
            files[0].place,
            "this table of tokens doesn't show where one mention ends and the next begins",
            "Put its `gold_mentions.json` files next to it, and name their folder",
        )
    for file in tables:
        _read_table(file, words, sources)
    tabled = set(words)
    records = []
    for file in lists:
        remedy = "Give a list of mentions in the format of Barhom et al."
        for place, record in read_mentions(file, _Record, side, remedy):
            sources.setdefault(record.doc_id, Source(file=str(file.name)))
            _add_words(record, words[record.doc_id], record.doc_id in tabled, place)
            records.append((record, kind_of_file(file.name.name)))
    positions = {id: {at: n for n, at in enumerate(sorted(known))} for id, known in words.items()}
    mentions = []
    for record, kind in records:
        tokens = {positions[record.doc_id][record.sent_id, n] for n in record.tokens_number}
        type = record.mention_type
        mention = Mention(
            record.doc_id, tuple(sorted(tokens)), kind=kind or kind_of_type(type), type=type
        )
        mentions.append(Labelled(str(record.coref_chain), mention))
    documents = (_document(id, known, sources[id]) for id, known in sorted(words.items()))
    return Corpus(tuple(documents), named_chains(mentions))


def _read_table(file: File, words: _Words, sources: dict[str, Source]) -> None:
    for number, line in enumerate(unquoted(file.text()).split("\n"), 1):
        if not line.strip():
            continue
        if (row := _ROW.fullmatch(line[:1000])) is None:
            raise InputError(
                line_of(file.place, number),
                f"`{line[:60]}` is no row of the token table",
                "Write document, sentence number, token number, word and chain, with tabs between",
            )
        sources.setdefault(row[1], Source(file=str(file.name)))
        words[row[1]][int(row[2]), int(row[3])] = (row[4] or "").strip()


def _add_words(record: _Record, known: dict[Place, str], is_tabled: bool, place: str) -> None:
    if not (places := [(record.sent_id, number) for number in record.tokens_number]):
        raise InputError(place, "it has no tokens_number", "Give one or more positions")
    given = [word.strip() for word in record.tokens_str.split(" ")]
    if len(given) != len(places):
        given = record.tokens_str.split()
    if len(given) != len(places):  # a word has a space in it, and nothing says which
        if not is_tabled:
            warn(f"{place}: tokens_str doesn't have a word for each position, so they are blank.")
        given = [""] * len(places)
    for at, word in zip(places, given, strict=True):
        if not is_tabled and not known.get(at):
            known[at] = word
        # The two files write characters outside ASCII in their own ways.
        found = known.get(at)
        if found is None or (
            found != word and f"{found}{word}".isascii() and _are_words(found, word)
        ):
            raise InputError(
                place,
                f"it has {word!r} as token {at[1]} of sentence {at[0]}, where {record.doc_id} has"
                f" {'nothing' if found is None else repr(found)}",
                "Use mention lists and a token table that were made together",
            )


def _are_words(*tokens: str) -> bool:
    return all(map(str.isalnum, tokens))


def _document(id: str, words: dict[Place, str], source: Source) -> Document:
    name = ecb_name(id)
    if name and name.part == "ecbplus":  # ECB+ counts the article's address as sentence 0
        words = {(sentence + 1, number): word for (sentence, number), word in words.items()}
    document = excerpt(id, words, source=source)
    return name.placed(document) if name else document
