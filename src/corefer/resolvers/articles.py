"""The two steps for articles: the network's chains within each, then the linker's across them."""

from collections.abc import Sequence
from functools import lru_cache

from corefer.corpus import Chain, Document, Mention
from corefer.crossdoc.linker import Linking, link_articles
from corefer.crossdoc.pair_scorer import load_scorer
from corefer.crossdoc.summarising import summarise
from corefer.crossdoc.summary import pack
from corefer.model.chains import Resolved, resolve
from corefer.model.discourse import discourse_of
from corefer.model.events import TRIGGERS, with_events
from corefer.model.folder import Model
from corefer.model.reading import Reading, read
from corefer.model.session import Session, open_session
from corefer.resolvers.options import ModelOptions

_CONFIDENT = 0.9  # a link that stands outside `full`; the linker decides on a weaker one

_scorer = lru_cache(maxsize=2)(lambda model, scheme: load_scorer(model.linker(scheme)))


def resolve_article(
    model: Model, options: ModelOptions, document: Document, given: Sequence[Mention] | None
) -> tuple[list[Chain], bytes]:
    """The chains within an article, and their packed summary."""
    session = open_session(model, options.threads)
    scheme = options.scheme or model.linkers[0]
    if given == [] or not (discourse := discourse_of([document], given or ())):
        return [], pack(None)
    reading = read(session, discourse, _scorer(model, scheme).projection)
    linked, context = chains_and_context(session, reading, document, scheme, given)
    if not linked.chains:
        return [], pack(None)
    assert reading.vectors is not None
    summary = summarise(document.words, discourse, reading.vectors, linked, context)
    return linked.as_chains(), pack(summary)


def chains_and_context(
    session: Session,
    reading: Reading,
    document: Document,
    scheme: str,
    given: Sequence[Mention] | None,
) -> tuple[Resolved, Resolved]:
    """The article's chains in a scheme, and all the entities that the network finds around them."""
    widest = session.settings.schemes[0]
    context = resolve(session, reading, [document], widest)
    if scheme != "full" or given is not None:
        threshold = 0.0 if scheme == "full" else _CONFIDENT
        return resolve(session, reading, [document], scheme, given, threshold), context
    if TRIGGERS in session.settings.schemes:
        context = with_events(session, reading, document, context)
    return context, context


def link(model: Model, options: ModelOptions, summaries: Sequence[bytes]) -> Linking:
    """A label and a confidence for each chain that `resolve_article` gave, in order."""
    scheme = options.scheme or model.linkers[0]
    return link_articles(_scorer(model, scheme), summaries, scheme)
