"""Whether an input is an annotated corpus, mail or raw articles."""

from collections import defaultdict
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from corefer.exceptions import InputError, listing, warn
from corefer.formats.articles.exports import is_export
from corefer.formats.articles.forms import Form, form_of
from corefer.formats.articles.walking import walk
from corefer.mail.sources.tables import layout_of
from corefer.mail.splitting import split_parts
from corefer.text.decoding import decode
from corefer.text.html import html_to_text
from corefer.text.limits import RefusedError
from corefer.text.tables import names_text_column

InputKind = Literal["corpus", "mail", "articles"]

_MOST_FILES = 2000
_CLEAR_SHARE = 0.8
_LONGEST_REPLY = 2500  # characters above the only quoted header; after more, an article cites it
_SOURCE_FOLDERS = frozenset(("raw", "original", "source"))
_NOUNS = {"corpus": "an annotated corpus", "mail": "mail", "articles": "articles"}


class _Vote(NamedTuple):
    name: str
    size: int
    is_source: bool


def input_kind(path: Path) -> InputKind:
    """Judge a file, a folder or an archive by the content of its first 2,000 files.

    A README, an empty file or a picture has no say. Stray files of another kind are outvoted, and
    a real mixture is an error. A pipe can't be looked into, and is taken for a corpus.
    """
    if path.exists() and not (path.is_file() or path.is_dir()):
        return "corpus"
    votes: defaultdict[InputKind, list[_Vote]] = defaultdict(list)
    pasted, office = [], []
    for found in islice(walk(path), _MOST_FILES):
        form = form_of(found)
        is_source = not _SOURCE_FOLDERS.isdisjoint(found.name.parts[1:-1])
        vote = _Vote(found.name.name, len(found.opening), is_source)
        if form in ("corpus", "mail"):
            votes["mail" if form == "mail" else "corpus"].append(vote)
        elif form == "office":
            office.append(vote)
        elif form in ("note", "binary", "other") or not (text := decode(found.opening).strip()):
            continue
        elif layout_of(text, found.name.name):
            votes["mail"].append(vote)
        elif _is_pasted_mail(text, form):
            pasted.append(vote)
        elif form not in ("csv", "json") or names_text_column(text):
            votes["articles"].append(vote)
    if not votes["corpus"] and not votes["mail"] and len(office) > 2 * len(pasted):
        votes["articles"] += office  # beside mail or a corpus, they are attachments or its papers
    if len(pasted) > len(votes["articles"]):  # the other texts are emails that quote nothing
        pasted += votes.pop("articles")
    is_mail = len(pasted) + len(votes["mail"]) > 2 * len(votes["articles"])
    votes["mail" if is_mail else "articles"] += pasted  # an article may quote an email
    if votes["corpus"]:  # a corpus may come with the texts that it was made from
        for kind in ("mail", "articles"):
            votes[kind] = [vote for vote in votes[kind] if not vote.is_source]
    return _winner(path, {kind: of_kind for kind, of_kind in votes.items() if of_kind})


def _is_pasted_mail(text: str, form: Form) -> bool:
    if form not in ("text", "html"):
        return False
    try:
        text = html_to_text(text) if form == "html" else text
    except RefusedError:
        return False
    if is_export(text):  # its fields look like headers
        return False
    messages = [part.message for part in split_parts(text)]
    starts = [m.header[0] for m in messages if m.header and (m.sender or m.subject)]
    return len(starts) > 1 or any(start < _LONGEST_REPLY for start in starts)


def _winner(path: Path, votes: dict[InputKind, list[_Vote]]) -> InputKind:
    if len(votes) < 2:
        return next(iter(votes), "articles")
    sizes = {kind: sum(vote.size for vote in of_kind) for kind, of_kind in votes.items()}
    best = max(sizes, key=sizes.__getitem__)
    strays = [vote.name for kind, of_kind in votes.items() if kind != best for vote in of_kind]
    if sizes[best] < _CLEAR_SHARE * sum(sizes.values()) or len(strays) > len(votes[best]):
        parts = (
            f"{_NOUNS[k]} ({listing((v.name for v in of_kind), 2)})" for k, of_kind in votes.items()
        )
        raise InputError(
            str(path),
            f"it mixes {' and '.join(parts)}",
            "Put each kind in a folder of its own, or name the files of one kind",
        )
    if best == "corpus":  # the readers of the other two list what they leave out
        warn(f"{path}: read as an annotated corpus, without {listing(strays)}.")
    return best
