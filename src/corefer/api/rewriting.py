"""`corefer.rewrite`."""

from collections.abc import Iterable

from corefer.corpus import Document
from corefer.exceptions import UsageError
from corefer.model.session import Session, open_session
from corefer.resolvers import Resolver, ResolverLike, load_resolver, name_of
from corefer.resolvers.neural import NeuralResolver
from corefer.resolvers.rewriting import rewritten
from corefer.text.language import warn_if_not_english
from corefer.text.limits import current_limits
from corefer.text.tokens import with_tokens


def rewrite(texts: str | Iterable[str], *, resolver: ResolverLike = "default") -> list[str]:
    """Each text, with its chain's best name in place of each third-person pronoun.

    A possessive gets `'s`. A pronoun with no confident antecedent stays, and so does every other
    character.

    Args:
        texts: One or more texts. Each is read alone, and is never taken for a file's name.
        resolver: `default`, or a model folder.
    """
    listed = (
        list(texts)
        if isinstance(texts, Iterable) and not isinstance(texts, str | bytes)
        else [texts]
    )
    documents, limits = [], current_limits()
    for number, text in enumerate(listed, 1):
        if not isinstance(text, str):
            raise UsageError(f"text {number}", f"{text!r:.60} is no string", "Give the text itself")
        if len(text) > limits.document_characters:
            raise limits.too_long().at(f"text {number}")
        documents.append(Document(f"text {number}", text))
    session = session_for(load_resolver(resolver))
    warn_if_not_english(documents)
    return [rewritten(session, with_tokens(document)) for document in documents]


def session_for(resolver: Resolver) -> Session:
    if (
        not isinstance(resolver, NeuralResolver)
        or (model := resolver.model_for(False)).manifest.version < 2
    ):
        raise UsageError(
            f"resolver {name_of(resolver)}",
            "it doesn't say how sure it is of a pronoun's antecedent",
            "Use default, or a model that this release has trained",
        )
    return open_session(model)
