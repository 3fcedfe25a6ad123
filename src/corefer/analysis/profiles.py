"""The size, lexical diversity and ambiguity of a corpus: Table 2 of the 2022 paper."""

from collections import Counter
from collections.abc import Collection
from dataclasses import asdict, dataclass, field, replace
from statistics import fmean
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from corefer.analysis.annotation import groups_are_chains
from corefer.analysis.diversity import ChainProfile, Phrases, lemmas_of, profile_chain
from corefer.analysis.records import flatten
from corefer.corpus import Corpus, Level, cut
from corefer.corpus.displayed import Displayed
from corefer.exceptions import InputError, UsageError, check_choice, warn
from corefer.metrics import Settings, compare_corpora
from corefer.metrics.frames import to_frame
from corefer.resolvers import load_resolver, run_resolver
from corefer.text.masking import has_masked_words

if TYPE_CHECKING:
    from pandas import DataFrame

Breakdown = Literal["subtopic", "chain"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Diversity:
    """Averages over a set of chains. They are None without chains, or without words."""

    chain_size: float | None = None
    unique_lemmas: float | None = None
    phrasing_diversity: float | None = None
    lexical_ambiguity: float | None = None
    lemma_baseline_f1: float | None = None


class Shape(NamedTuple):
    """How many `chains` have one size and diversity."""

    mentions: int
    unique_lemmas: int
    phrasing_diversity: float
    chains: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile(Displayed):
    """`tokens` is None where the files lack some. Breakdowns are empty unless asked for.

    `messages` and `mean_thread_length`, which is in messages, are None but for mail.
    `shapes` are the points of the figures, and aren't in the JSON.
    """

    name: str
    topics: int
    subtopics: int
    documents: int
    tokens: int | None
    mentions: int
    event_mentions: int
    entity_mentions: int
    mentions_per_document: float
    chains: int
    singletons: int
    messages: int | None
    mean_thread_length: float | None
    with_singletons: Diversity
    without_singletons: Diversity
    by_subtopic: tuple["Profile", ...] = ()
    by_chain: tuple[ChainProfile, ...] = ()
    shapes: tuple[Shape, ...] = field(default=(), repr=False)

    def to_dict(self) -> dict[str, Any]:
        """One entry of the list that `corefer profile --json` prints."""
        result = asdict(replace(self, by_subtopic=(), by_chain=(), shapes=()))
        del result["shapes"]
        result["by_subtopic"] = [part.to_dict() for part in self.by_subtopic]
        result["by_chain"] = list(map(asdict, self.by_chain))
        return {key: value for key, value in result.items() if value != []}

    def to_frame(self, by: Breakdown | None = None) -> "DataFrame":
        """A pandas data frame with one line, or with one for each subtopic or chain."""
        check_choice("by", by, Breakdown)
        if by and self.chains and not getattr(self, f"by_{by}"):
            raise UsageError("to_frame", f"there is no breakdown by {by}", "Give `by` to profile()")
        return to_frame(profile_records(self, by))


def profile_records(profile: Profile, by: Breakdown | None) -> list[dict[str, Any]]:
    """The lines of the data frame, and of the CSV file."""
    if by is None:
        return [flatten(replace(profile, by_subtopic=(), by_chain=()).to_dict())]
    parts = profile.to_dict().get(f"by_{by}", ())
    return [{"corpus": profile.name} | flatten(part) for part in parts]


def profile_corpus(
    corpus: Corpus, *, phrases: Phrases = "content", by: Collection[Breakdown] = ()
) -> Profile:
    """The mentions must have their heads and lemmas."""
    check_choice("phrases", phrases, Phrases)
    for breakdown in by:
        check_choice("by", breakdown, Breakdown)
    if not corpus.documents:
        raise InputError(corpus.name, "it has no documents", "Check the step that wrote it")
    chains = [profile_chain(corpus, chain, phrases) for chain in corpus.chains]
    linked = replace(corpus, chains=tuple(chain for chain in corpus.chains if len(chain) > 1))
    kinds = Counter(mention.kind for mention in corpus.mentions())
    shapes = Counter((c.mentions, c.unique_lemmas, c.phrasing_diversity) for c in chains)
    is_whole = all(d.tokens is not None and not d.is_excerpt for d in corpus.documents)
    parts = cut(corpus, "subtopic") if "subtopic" in by else []
    messages = len(corpus.documents) if corpus.is_mail else None
    if is_masked := has_masked_words(corpus):
        warn(f"{corpus.name}: it masks its words, so its wording can't be measured.")
    level = None if is_masked else _baseline_level(corpus)
    return Profile(
        name=corpus.name,
        topics=corpus.count_groups("topic"),
        subtopics=corpus.count_groups("subtopic"),
        documents=len(corpus.documents),
        tokens=sum(len(d.tokens or ()) for d in corpus.documents) if is_whole else None,
        mentions=kinds.total(),
        event_mentions=kinds["event"],
        entity_mentions=kinds["entity"],
        mentions_per_document=kinds.total() / len(corpus.documents),
        chains=len(chains),
        singletons=len(chains) - len(linked.chains),
        messages=messages,
        mean_thread_length=messages and messages / corpus.count_groups("subtopic"),
        with_singletons=_diversity(corpus, chains, level),
        without_singletons=_diversity(linked, [c for c in chains if c.mentions > 1], level),
        by_subtopic=tuple(profile_corpus(part, phrases=phrases) for part in parts),
        by_chain=tuple(chains) if "chain" in by else (),
        shapes=tuple(Shape(*shape, count) for shape, count in sorted(shapes.items())),
    )


def _diversity(corpus: Corpus, chains: list[ChainProfile], level: Level | None) -> Diversity:
    """`level` is the lemma baseline's, and None where there are no words to measure."""
    if not chains:
        return Diversity()
    sizes = [chain.mentions for chain in chains]
    if level is None:
        return Diversity(chain_size=fmean(sizes))
    uses = Counter(lemma for chain in corpus.chains for lemma in lemmas_of(chain))
    return Diversity(
        chain_size=fmean(sizes),
        unique_lemmas=fmean(chain.unique_lemmas for chain in chains),
        phrasing_diversity=fmean([chain.phrasing_diversity for chain in chains], sizes),
        lexical_ambiguity=fmean(uses.values()),
        lemma_baseline_f1=_lemma_baseline_f1(corpus, level),
    )


def _baseline_level(corpus: Corpus) -> Level:
    """The paper's level is the subtopic. One that is a gold chain would give the answer away."""
    return corpus.level if corpus.level == "document" or groups_are_chains(corpus) else "subtopic"


def _lemma_baseline_f1(corpus: Corpus, level: Level) -> float:
    """As in the paper: macro-averaged, with the baseline's singletons."""
    response = run_resolver(load_resolver("lemma"), corpus, level)
    settings = Settings(level=level, aggregate="macro")
    return compare_corpora(corpus, response).scores(settings).conll_f1
