"""Running a resolver over a corpus in memory, one group of documents at a time."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any, Literal

from corefer.corpus import Chain, Corpus, Level, Mention, cut
from corefer.exceptions import InputError, check_choice, counted
from corefer.model.folder import MANIFEST
from corefer.resolvers.blinding import Blinded, blind
from corefer.resolvers.neural import NeuralResolver
from corefer.resolvers.protocol import Resolver, name_of, trained_on
from corefer.text.tokens import with_tokens
from corefer.text.training_data import HELD_OUT, SEEN

MentionSource = Literal["gold", "predicted"]

_OF_A_RESOLVER = ("trained_on", "model", "corrections", SEEN, HELD_OUT)


def run_resolver(
    resolver: Resolver,
    corpus: Corpus,
    scope: Level,
    mentions: MentionSource = "gold",
) -> Corpus:
    """The corpus with the resolver's chains in place of its own.

    Given mentions must have their heads and lemmas already.
    """
    check_choice("scope", scope, Level)
    check_choice("mentions", mentions, MentionSource)
    if mentions == "predicted":
        corpus = replace(corpus, documents=tuple(map(with_tokens, corpus.documents)), chains=())
    order = {document.id: number for number, document in enumerate(corpus.documents)}
    found: list[tuple[list[Mention], Chain]] = []
    groups = [g for g in map(blind, cut(corpus, scope)) if mentions == "predicted" or g.mentions]
    for shown in groups:
        for chain in resolve_group(resolver, shown, mentions):
            real = map(shown.restore, chain.mentions)
            found.append((sorted(real, key=lambda m: (order[m.document], m.tokens)), chain))
    # Chains are numbered in text order, since a resolver's labels repeat from group to group.
    found.sort(key=lambda pair: (order[pair[0][0].document], pair[0][0].tokens[0]))
    chains = (
        Chain(str(number), tuple(members), name=chain.name, addresses=chain.addresses)
        for number, (members, chain) in enumerate(found)
    )
    are_mail = {document.message is not None for document in corpus.documents}
    metadata = labelled_by(resolver, corpus.metadata, are_mail)
    return replace(corpus, chains=tuple(chains), level=scope, metadata=metadata)


def labelled_by(
    resolver: Resolver, metadata: Mapping[str, Any], are_mail: set[bool]
) -> dict[str, Any]:
    """The metadata of a resolver's output. `are_mail` has True for mail, and False for articles."""
    labelled = {key: value for key, value in metadata.items() if key not in _OF_A_RESOLVER}
    labelled |= {"labels": "model-labelled", "resolver": name_of(resolver)}
    if seen := trained_on(resolver):
        labelled["trained_on"] = list(seen)
    if isinstance(resolver, NeuralResolver) and are_mail:
        manifests = (
            (resolver.model_for(is_mail).folder / MANIFEST) for is_mail in sorted(are_mail)
        )
        labelled["model"] = "+".join(
            sha256(path.read_bytes()).hexdigest()[:16] for path in manifests
        )
    return labelled


def resolve_group(resolver: Resolver, shown: Blinded, mentions: MentionSource) -> Iterator[Chain]:
    place = f"resolver {name_of(resolver)}"
    sizes = {document.id: len(document.tokens or ()) for document in shown.documents}
    result = resolver.resolve(shown.documents, shown.mentions if mentions == "gold" else None)
    for linked in result if isinstance(result, Iterable) else [result]:
        chain = _as_chain(linked, place)
        for mention in chain.mentions:
            if (size := sizes.get(mention.document)) is None:
                raise InputError(
                    place,
                    f"it returned a mention in {mention.document!r}, which it wasn't given",
                    "Use the ids of the documents that resolve() receives",
                )
            if mention.tokens[-1] >= size:
                raise InputError(
                    place,
                    f"it returned a mention that ends at token {mention.tokens[-1]} of"
                    f" {shown.real_id[mention.document]}, which has {counted(size, 'token')}",
                    "Give positions in document.words, counted from 0",
                )
        yield chain


def _as_chain(linked: object, place: str) -> Chain:
    members = linked.mentions if isinstance(linked, Chain) else linked
    members = tuple(members) if isinstance(members, Iterable) else ()
    if not members or not all(isinstance(member, Mention) for member in members):
        raise InputError(
            place,
            f"it gave {linked!r:.60} for a chain",
            "Return a list of chains, each a corefer.Chain or a list of corefer.Mention",
        )
    return linked if isinstance(linked, Chain) else Chain("", members)
