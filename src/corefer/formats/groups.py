"""The documents of one group end to end, for formats whose chains can't leave a block.

A block of several documents is named for its group, as in `topic:36` or `subtopic:36/36ecb`.
That name tells a reader to part the block into its documents again.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from typing import NamedTuple
from urllib.parse import unquote

from corefer.corpus import Corpus, Document, Level, Mention, Source, cut, group_key
from corefer.formats.conll.brackets import Bracketed
from corefer.formats.words import escaped

_NAME = re.compile(r"subtopic:[^/]*/[^/]*|topic:[^/]*|corpus:all")


class Group(NamedTuple):
    """`is_block` says that the name is that of the CoNLL block from which the group was read."""

    name: str
    is_block: bool
    documents: tuple[Document, ...]
    chains: list[list[range]]

    def bracketed(self) -> Iterator[Bracketed]:
        return (Bracketed(str(n), rows) for n, chain in enumerate(self.chains) for rows in chain)


def groups_of(corpus: Corpus) -> list[Group]:
    """The groups of the corpus's level. Its mentions must have no gaps."""
    parts = cut(corpus, corpus.level)
    blocks = [_block(part) for part in parts]
    keep_blocks = None not in blocks and len(set(blocks)) == len(blocks)
    groups = []
    for part, block in zip(parts, blocks, strict=True):
        sizes = (len(document.require_tokens()) for document in part.documents)
        starts = dict(
            zip((d.id for d in part.documents), accumulate(sizes, initial=0), strict=False)
        )
        chains = [
            [
                range(starts[m.document] + m.tokens[0], starts[m.document] + m.tokens[-1] + 1)
                for m in chain.mentions
            ]
            for chain in part.chains
        ]
        name = block if block and keep_blocks else _name(part.documents[0], corpus.level)
        groups.append(Group(name, keep_blocks, part.documents, chains))
    return groups


def _block(part: Corpus) -> str | None:
    """The CoNLL block that a document or thread came from, by which scorers pair two files."""
    blocks = {(document.source or Source()).block for document in part.documents}
    is_whole = part.level == "document" or (part.level == "subtopic" and part.is_mail)
    block = blocks.pop() if is_whole and len(blocks) == 1 else None
    return None if block is None or is_group_name(block) else block


def _name(document: Document, level: Level) -> str:
    if level == "document":
        return document.id
    key = "/".join(escaped(name or "", "/;()") for name in group_key(document, level))
    return "corpus:all" if level == "corpus" else f"{level}:{key}"


def is_group_name(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


def parted(corpus: Corpus, owners: Mapping[str, Sequence[str]]) -> Corpus:
    """Split blocks named like `topic:36` into the documents that `owners` gives by sentence.

    Blocks stay whole where that can't be done, as when a mention runs into the next document.
    """
    if not corpus.documents or not all(
        is_group_name(d.id) and len(owners.get(d.id, ())) == len(d.require_tokens().sentence_starts)
        for d in corpus.documents
    ):
        return corpus
    pieces = {block.id: list(_pieces(block, owners[block.id])) for block in corpus.documents}
    documents = tuple(document for parts in pieces.values() for _, document in parts)
    levels: dict[str, Level] = {"subtopic": "subtopic", "topic": "topic", "corpus": "corpus"}
    named = {levels[name.partition(":")[0]] for name in pieces}
    if len(named) > 1 or max(Counter(d.id for d in documents).values(), default=0) != 1:
        return corpus

    def moved(mention: Mention) -> Mention | None:
        parts = pieces[mention.document]
        start, document = parts[bisect_right(parts, mention.tokens[0], key=lambda p: p[0]) - 1]
        tokens = tuple(position - start for position in mention.tokens)
        return Mention(document.id, tokens) if tokens[-1] < len(document.words) else None

    chains = []
    for chain in corpus.chains:
        if None in (mentions := list(map(moved, chain.mentions))):
            return corpus
        chains.append(chain.with_mentions(filter(None, mentions)))
    return Corpus(documents, tuple(chains), level=named.pop())


def _pieces(block: Document, owners: Sequence[str]) -> Iterator[tuple[int, Document]]:
    names = [unquote(name) or None for name in block.id.partition(":")[2].split("/")]
    topic, subtopic = [None, None] if block.id == "corpus:all" else [*names, None][:2]
    sentences = zip(owners, block.require_tokens().sentences, strict=True)
    for id, pairs in groupby(sentences, lambda pair: pair[0]):
        ranges = [sentence for _, sentence in pairs]
        source = replace(block.source or Source(), block=block.id, position=ranges[0].start)
        words = (block.words[sentence.start : sentence.stop] for sentence in ranges)
        yield (
            ranges[0].start,
            Document.from_sentences(id, words, topic=topic, subtopic=subtopic, source=source),
        )
