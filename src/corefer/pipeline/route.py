"""The route from input to chains: read, resolve within each unit, and link across the units."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import msgspec

from corefer.corpus import Chain, Corpus, Mention, select
from corefer.corpus.selection import require_chains
from corefer.datasets.sources import Input
from corefer.directory import Outcomes
from corefer.exceptions import InputError, counted, listing, warn
from corefer.pipeline import reading
from corefer.pipeline.across import Linking
from corefer.pipeline.correcting import correct
from corefer.pipeline.inputs import by_kind
from corefer.pipeline.job import Job, is_baseline
from corefer.pipeline.portable import portable
from corefer.pipeline.reading import Given
from corefer.pipeline.result import Account, Result
from corefer.pipeline.units import Index, Unit
from corefer.pipeline.within import Found, Load, item_of, resolve_unit
from corefer.resolvers import MentionSource, Resolver, name_of, suited_to, training_data_of
from corefer.resolvers.blinding import blind, digest_of
from corefer.resolvers.neural import NeuralResolver
from corefer.resolvers.protocol import require_mentions
from corefer.resolvers.running import labelled_by
from corefer.runner import Run
from corefer.text.heads import with_heads
from corefer.text.language import warn_of_languages
from corefer.text.masking import require_words

_SHARD_CHARACTERS = 20_000  # two seconds of work or so


def resolve(
    run: Run, job: Job, resolver: Resolver, sources: list[Input], skipped: list[str]
) -> Result:
    """Resolve the sources. What can't be read is added to `skipped`."""
    given = _read(run, job, resolver, sources, skipped)
    scope = job.scope or (given.outline.level if given.chains else "corpus")
    source: MentionSource = job.mentions or ("gold" if given.chains else "predicted")
    if given.chains:
        resolver = suited_to(given.corpus(), resolver)
    corrections = resolver.options.corrections if isinstance(resolver, NeuralResolver) else None

    index = Index(run.scratch("index"), given.outline.name, given.documents, scope, resolver)
    job.check_documents(given.outline, index.are_mail)
    mentions = _gold_mentions(given, job) if source == "gold" else {}
    metadata = labelled_by(resolver, given.outline.metadata, index.are_mail)
    metadata |= training_data_of(resolver).record(given.outline.name, given.documents, given.corpus)
    if corrections is not None:
        metadata["corrections"] = list(corrections.lines)
    outline = replace(given.outline, level=scope, metadata=metadata)
    unit_name = next(iter(index.counts)) if len(index.counts) == 1 else "item"
    account = Account(unit_name, source, given.tally, skipped)
    result = Result(run.scratch("result"), outline, given.documents, index, job.kind, account)

    linking = Linking(run, resolver, result)
    under_way: deque[_Sent] = deque()
    loads = _blinded(index.units(), given, mentions, under_way)
    not_english: dict[str, str] = {}
    for found in _first_step(run, job, resolver, result, loads):
        sent = under_way.popleft()
        _restore_ids(found, sent.real_id, result)
        linking.add(sent.unit, sent.digest, found)
        where = f" in {sent.name}" * (sent.unit.kind == "thread")
        not_english |= {id + where: language for id, language in found.not_english.items()}
        account.failed += [f"{sent.name} ({found.failure})"] if found.failure else []
    run.end_workers()
    warn_of_languages(not_english)
    if account.failed:
        warn(
            f"the resolver failed on {counted(len(account.failed), 'item')}, which got no chains:"
            f" {listing(account.failed, 10)}."
        )

    outcomes = Outcomes(corrections) if corrections else None
    linking.link(outcomes)
    result.give_ids()
    if outcomes:
        correct(result, outcomes)
        outcomes.warn()
    result.finish()
    return result


def _read(
    run: Run, job: Job, resolver: Resolver, sources: list[Input], skipped: list[str]
) -> Given:
    kinds = by_kind(sources, job.format, job.text_column)
    parts = reading.read_corpora(run, job, kinds.corpora)
    if kinds.articles:
        parts.append(reading.read_articles(run, job, kinds.articles, skipped))
    if kinds.mail:  # refuse now what would be refused once the mail is threaded
        if not any(part.chains for part in parts):
            if job.mentions == "gold":
                require_chains(Corpus((), name=str(kinds.mail[0])))
            if is_baseline(resolver):
                require_mentions(name_of(resolver), None)
        if isinstance(resolver, NeuralResolver):
            resolver.model_for(is_mail=True)
        parts.append(reading.read_mail(run, job, kinds.mail))
    return reading.joined(parts, job)


def _gold_mentions(given: Given, job: Job) -> dict[str, list[Mention]]:
    """Those of the wanted kind, with their heads, for each document's id."""
    require_chains(corpus := given.corpus() if given.chains else given.outline)
    require_words(corpus)
    mentions = defaultdict(list)
    for mention in with_heads(select(corpus, kind=job.kind), job.heads).mentions():
        mentions[mention.document].append(mention)
    return mentions


class _Sent(NamedTuple):
    """What the resolver wasn't told of a unit. `name` is the article's or the thread's."""

    unit: Unit
    name: str
    digest: bytes
    real_id: dict[str, str]


def _blinded(
    units: Iterable[Unit], given: Given, mentions: dict[str, list[Mention]], sent: deque[_Sent]
) -> Iterator[Load]:
    """What the resolver is shown of each unit. The rest is added to `sent`."""
    for unit in units:
        documents = tuple(given.documents[position] for position in unit.positions)
        chains = (Chain(d.id, tuple(mentions[d.id])) for d in documents if d.id in mentions)
        shown = blind(Corpus(documents, tuple(chains)))
        name = (unit.kind == "thread" and documents[0].subtopic) or documents[0].id
        sent.append(_Sent(unit, name, digest_of(documents), shown.real_id))
        yield unit.kind, shown


def _first_step(
    run: Run,
    job: Job,
    resolver: Resolver,
    result: Result,
    loads: Iterator[Load],
) -> Iterator[Found]:
    """A trained model's work is shared among workers, and kept in the run folder.

    Another resolver stays in this process unless workers are asked for: a baseline is too quick to
    need them, and a user's own may not survive the journey.
    """
    index, account, source = result.index, result.account, result.account.source
    stage = f"Resolving {account.unit}s"
    is_asked = job.cluster is not None or (job.workers or 1) > 1
    if index.counts and (isinstance(resolver, NeuralResolver) or is_asked):
        sent = portable(run, job.resolver, resolver, index.are_mail)
        results = run.map(
            stage,
            partial(resolve_unit, sent, source),
            map(item_of, loads),
            settings=sent.settings + source.encode(),
            unit=f"{account.unit}s",
            total_weight=index.characters,
            shard_weight=_SHARD_CHARACTERS,
        )
    else:
        results = map(partial(resolve_unit, resolver, source), loads)
    for encoded in results:
        try:
            yield msgspec.msgpack.decode(encoded, type=Found)
        except msgspec.ValidationError as error:
            raise InputError(
                f"resolver {name_of(resolver)}",
                f"a mention that it returned has a wrong value ({error})",
                'Give "event" or "entity" as its kind, and a number as its confidence',
            ) from None
    account.reused = run.counts[stage].reused
    account.resolved = index.counts.total() - account.reused


def _restore_ids(found: Found, real_id: dict[str, str], result: Result) -> None:
    """Undo the blinding of what was found, and give the documents their tokens."""
    stored = {blinded: result.stored_id(id) for blinded, id in real_id.items()}
    for id, tokens in found.tokens.items():
        result.add_tokens(stored[id], tokens)
    for chain in found.chains:
        for mention in chain.mentions:
            mention.document = stored[mention.document]
    found.not_english = {stored[id]: language for id, language in found.not_english.items()}
