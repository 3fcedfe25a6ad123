"""Writing e2e-coref's `jsonlines`: a line for each group of the corpus's level."""

import json
import re
from pathlib import Path

from corefer.corpus import Corpus
from corefer.formats.conll.writer import speaker_in
from corefer.formats.groups import Group, groups_of, is_group_name
from corefer.formats.output import write_lines

_PART = re.compile(r"(.+); part (\d+)")


def write_jsonlines(corpus: Corpus, path: Path) -> None:
    write_lines(
        (json.dumps(_record(group)) for group in groups_of(corpus)), path, private=corpus.has_mail
    )


def _record(group: Group) -> dict[str, object]:
    sentences = [(d, s) for d in group.documents for s in d.require_tokens().sentences]
    record: dict[str, object] = {
        "doc_key": _key(group),
        "sentences": [d.words[sentence.start : sentence.stop] for d, sentence in sentences],
        "speakers": [[speaker_in(d)] * len(sentence) for d, sentence in sentences],
        "clusters": [[(rows[0], rows[-1]) for rows in chain] for chain in group.chains],
    }
    if is_group_name(group.name):
        record["sentence_documents"] = [document.id for document, _ in sentences]
    return record


def _key(group: Group) -> str:
    """e2e-coref names a CoNLL block `NAME_PART`."""
    if not group.is_block:
        return group.name
    numbered = _PART.fullmatch(group.name)
    return f"{numbered[1]}_{numbered[2]}" if numbered else f"{group.name}_0"
