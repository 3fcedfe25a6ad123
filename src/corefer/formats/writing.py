"""Writing a corpus in any format, and saying what that format can't hold."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from corefer.corpus import Corpus, Level
from corefer.corpus.displayed import Displayed
from corefer.exceptions import UsageError, check_choice, warn
from corefer.formats import fitting
from corefer.formats.conll.cattan import has_cattan_columns, write_cattan
from corefer.formats.conll.cerec_writer import write_cerec
from corefer.formats.conll.marks import MARKED
from corefer.formats.conll.threads import TYPES
from corefer.formats.conll.writer import write_conll
from corefer.formats.conllu.writer import write_conllu
from corefer.formats.groups import groups_of
from corefer.formats.jsonl import write_jsonl
from corefer.formats.jsonlines_writer import write_jsonlines
from corefer.formats.losses import described, lost_in
from corefer.formats.mention_writers import write_mention_json, write_parquet
from corefer.formats.output import OutputFormat, output_format
from corefer.formats.overwriting import corpus_kind, refuse_other_kind
from corefer.text.tokens import with_tokens


@dataclass(frozen=True, kw_only=True)
class Conversion(Displayed):
    """What was written. `changed` and `lost` count what the format couldn't hold as it was."""

    output: str
    format: OutputFormat | Literal["csv", "graphml"]
    level: Level
    documents: int
    mentions: int
    chains: int
    changed: Mapping[str, int]
    lost: Mapping[str, int]


class _Target(NamedTuple):
    write: Callable[[Corpus, Path], None]
    steps: tuple[fitting.Step, ...]
    holds: str


_BRACKETS = (fitting.fill_excerpts, fitting.close_gaps, fitting.uncross_conll)
_DETAILS = "heads lemmas kinds types chain_names topics subtopics spaces_in_tokens"
_TARGETS: dict[OutputFormat, _Target] = {
    "conll": _Target(write_conll, _BRACKETS, "level words_outside_mentions"),
    "cerec": _Target(
        write_cerec, _BRACKETS, "level words_outside_mentions subtopics mail_fields kinds types"
    ),
    "jsonlines": _Target(
        write_jsonlines,
        (fitting.fill_excerpts, fitting.close_gaps),
        "level words_outside_mentions blank_tokens spaces_in_tokens",
    ),
    "conllu": _Target(
        write_conllu,
        (fitting.fill_excerpts, fitting.uncross_conllu, fitting.add_heads),
        f"{_DETAILS} level words_outside_mentions splits text_metadata spacing blank_tokens"
        " empty_documents conllu_columns",
    ),
    "mention-json": _Target(write_mention_json, (), f"{_DETAILS} chain_labels blank_tokens"),
    "parquet": _Target(
        write_parquet,
        (),
        f"{_DETAILS} chain_labels words_outside_mentions splits spacing blank_tokens",
    ),
}
_CATTAN = _Target(
    write_cattan,
    (fitting.close_gaps, fitting.uncross_conll),
    "level words_outside_mentions topics subtopics splits kinds token_numbers",
)
_IN_BLOCK_NAMES: dict[Level, str] = {
    "document": "empty_documents",
    "subtopic": "topics subtopics",
    "topic": "topics",
    "corpus": "",
}


def write_path(
    corpus: Corpus, path: Path, format: OutputFormat | None = None, level: Level | None = None
) -> Conversion:
    """Write the corpus with its chains cut at `level`, and warn of every change and loss."""
    check_choice("level", level, Level)
    refuse_other_kind(path, corpus_kind(path, format))
    format = output_format(path, format)
    if format == "cerec":
        level = _thread_level(corpus, level)
    changes: Counter[str] = Counter()
    lost: dict[str, int] = {}
    if format == "corefer":
        corpus = corpus if level is None else fitting.at_level(corpus, level, changes)
        write_jsonl(corpus, path)
    else:
        if not corpus.documents:
            raise UsageError(str(path), f"{corpus.name} has no documents", "End the name in .jsonl")
        corpus = replace(corpus, documents=tuple(map(with_tokens, corpus.documents)))
        corpus = fitting.at_level(corpus, level or corpus.level, changes)
        given = corpus
        target = _CATTAN if format == "conll" and has_cattan_columns(corpus) else _TARGETS[format]
        for step in target.steps:
            corpus = step(corpus, changes)
        lost = _lost(given, format, target)
        target.write(corpus, path)
    for sentence in described(lost, +changes, format):
        warn(f"{path}: {sentence}")
    return Conversion(
        output=str(path),
        format=format,
        level=corpus.level,
        documents=len(corpus.documents),
        mentions=sum(map(len, corpus.chains)),
        chains=len(corpus.chains),
        changed=dict(+changes),
        lost=lost,
    )


def require_threads(corpus: Corpus) -> None:
    if not corpus.is_mail:
        raise UsageError(
            corpus.name, "it isn't mail, and cerec holds only email threads", "Use the format conll"
        )


def _thread_level(corpus: Corpus, level: Level | None) -> Level:
    require_threads(corpus)
    if level not in (None, "document", "subtopic"):
        raise UsageError(
            f"--level {level}", "cerec has no chains across threads", "Use the format conll"
        )
    return level or "subtopic"


def _lost(corpus: Corpus, format: OutputFormat, target: _Target) -> dict[str, int]:
    held = target.holds.split()
    if format == "cerec":
        types = sum(m.type not in (None, *TYPES.values()) for m in corpus.mentions())
        kinds = sum(m.kind == "event" for m in corpus.mentions())
        marked = MARKED if corpus.metadata.get("labels") else ()
        rest = {key: value for key, value in corpus.metadata.items() if key not in marked}
        return lost_in(replace(corpus, metadata=rest), held) | dict(
            +Counter(types=types, kinds=kinds)
        )
    if format not in ("conll", "jsonlines") or target is _CATTAN:
        return lost_in(corpus, held)
    threads = [g for g in groups_of(corpus) if g.is_block and corpus.level == "subtopic"]
    if not threads:
        return lost_in(corpus, held + _IN_BLOCK_NAMES[corpus.level].split())
    borders = len(corpus.documents) - len(threads)
    return lost_in(corpus, [*held, "subtopics"]) | ({"message_borders": borders} if borders else {})
