"""A resolver's result in the terminal."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import wrap
from typing import TYPE_CHECKING, Any

from rich.console import RenderableType
from rich.table import Table

from corefer.corpus import KIND_PLURALS, Kind, Level
from corefer.directory.summaries import decode_mentions
from corefer.exceptions import counted
from corefer.report.terminal import number, plain, table
from corefer.text.naming import is_pronoun, name_from

if TYPE_CHECKING:
    from corefer.pipeline.result import Result, StoredChain

_CHAINS_SHOWN: dict[Kind, int] = {"entity": 10, "event": 5}
_WORDINGS_LISTED = 20
_NAME_WIDTH, _TYPE_WIDTH, _WORDINGS_WIDTH = 20, 6, 31  # with the figures, 80 columns
_WORDING_LINES = 2


@dataclass(frozen=True, kw_only=True)
class ChainSummary:
    """A span in several chains counts once in `spans`, and in `mentions` once for each."""

    resolver: str | None
    scope: Level
    documents: int
    mentions: int
    spans: int
    chains: int
    main_chains: tuple[dict[str, Any], ...]

    def to_dict(self) -> dict[str, Any]:
        """The object that `corefer resolve --json` prints."""
        return {
            "resolver": self.resolver,
            "scope": self.scope,
            "documents": self.documents,
            "mentions": self.mentions,
            "chains": self.chains,
            "main_chains": list(self.main_chains),
        }


def summarise(result: "Result") -> ChainSummary:
    return ChainSummary(
        resolver=result.outline.metadata["resolver"],
        scope=result.outline.level,
        documents=len(result.documents()),
        mentions=result.mention_count,
        spans=result.count_spans(),
        chains=result.chain_count,
        main_chains=tuple(
            _described(chain, kind)
            for kind, count in _CHAINS_SHOWN.items()
            for chain in result.largest(kind, count)
        ),
    )


def show_chains(facts: ChainSummary) -> Iterator[RenderableType]:
    """The largest chains of entities and of events, each with its commonest wordings."""
    for kind in _CHAINS_SHOWN:
        heading = KIND_PLURALS[kind]
        if chains := [chain for chain in facts.main_chains if chain["kind"] == kind]:
            yield _table(heading, chains)
            yield ""
    repeats = facts.mentions - facts.spans
    documents = counted(facts.documents, "document")
    if not facts.spans:
        yield plain(f"{facts.resolver} found no mentions in {documents}.")
        return
    yield plain(
        f"{facts.resolver} put {counted(facts.spans, 'mention')} from"
        f" {documents} into {counted(facts.chains, 'chain')}"
        + (f", with {counted(repeats, 'repeat')} in further chains." if repeats else ".")
    )


def _described(chain: "StoredChain", kind: Kind) -> dict[str, Any]:
    types, texts, documents = Counter[str](), Counter[str](), 0
    for mentions in map(decode_mentions, chain.parts):
        documents += 1
        types.update(mention.type for mention in mentions if mention.type)
        texts.update(" ".join(mention.text.split()) for mention in mentions)
    wordings = sorted(texts.most_common(), key=lambda wording: is_pronoun(wording[0]))
    return {
        "label": chain.label,
        "name": chain.name or name_from(texts, kind == "event"),
        "kind": kind,
        "type": types.most_common(1)[0][0] if types else None,
        "mentions": texts.total(),
        "documents": documents,
        "distinct_wordings": len(wordings),
        "wordings": [{"text": text, "count": n} for text, n in wordings[:_WORDINGS_LISTED]],
    }


def _table(heading: str, chains: list[dict[str, Any]]) -> Table:
    has_types = any(chain["type"] for chain in chains)
    result = table([heading, *["type"] * has_types], ["count", "docs"])
    result.add_column("wordings", overflow="fold", max_width=_WORDINGS_WIDTH)
    result.columns[0].max_width = _NAME_WIDTH
    for chain in chains:
        result.add_row(
            plain(_cut(chain["name"], 2 * _NAME_WIDTH - 4)),
            *[plain((chain["type"] or "").split("_")[0][:_TYPE_WIDTH])] * has_types,
            number(chain["mentions"]),
            number(chain["documents"]),
            plain(_wordings(chain)),
        )
    return result


def _wordings(chain: dict[str, Any]) -> str:
    """As many as fit, pronouns last, and a count of the rest."""
    shown: list[str] = []
    cell = ""
    for wording in chain["wordings"]:
        shown.append(f"{_cut(wording['text'], _WORDINGS_WIDTH)} ({wording['count']:,})")
        rest = chain["distinct_wordings"] - len(shown)
        longer = ", ".join(shown) + f", +{rest:,}" * bool(rest)
        if len(shown) > 2 and len(wrap(longer, _WORDINGS_WIDTH)) > _WORDING_LINES:
            break
        cell = longer
    return cell


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1].rstrip()}…"
