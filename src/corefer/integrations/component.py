"""The pipeline component `corefer`. Importing this module registers it with spaCy."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from corefer.api.rewriting import session_for
from corefer.corpus import Chain, Corpus, Document, Mention
from corefer.exceptions import UsageError, check_choice
from corefer.integrations.docs import as_docs, document_of
from corefer.integrations.spans import PREFIX, mentions_of, set_chains
from corefer.resolvers import (
    ModelOptions,
    Resolver,
    Scheme,
    load_resolver,
    require_model,
    run_resolver,
)
from corefer.resolvers.rewriting import rewritten
from corefer.text.head_rules import find_head
from corefer.text.heads import with_heads

_Scope = Literal["document", "batch"]


@dataclass
class Component:
    """Links the mentions in `doc.ents` or a span group, or with None those the resolver finds."""

    name: str
    resolver: Resolver
    mentions: str | None
    scope: _Scope
    prefix: str
    rewrites: bool = False

    def __call__(self, doc: Doc) -> Doc:
        self._resolve([doc], labelled=False)
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        if self.scope == "document":
            yield from map(self, docs)
        else:
            for batch in minibatch(docs, batch_size):  # type: ignore[no-untyped-call]
                yield from self.link(batch)

    def link(self, docs: Iterable[Doc]) -> list[Doc]:
        """Resolve these Docs together, whatever the scope and however many they are."""
        listed = as_docs(docs)
        self._resolve(listed, labelled=True)
        return listed

    def rewrite(self, doc: Doc) -> str:
        """The text, with names in place of its third-person pronouns, as from `corefer.rewrite`."""
        return rewritten(session_for(self.resolver), document_of(doc, "doc"))

    def _resolve(self, docs: list[Doc], *, labelled: bool) -> None:
        by_id = {f"doc{number}": doc for number, doc in enumerate(docs)}
        documents = tuple(replace(document_of(doc, id), id=id) for id, doc in by_id.items())
        given = [m for d in documents for m in self._given(by_id[d.id], d)]
        singletons = (Chain(str(number), (mention,)) for number, mention in enumerate(given))
        corpus = with_heads(Corpus(documents, tuple(singletons), name=self.name))
        source: Literal["gold", "predicted"] = "predicted" if self.mentions is None else "gold"
        result = run_resolver(self.resolver, corpus, "corpus", source)
        types = {mention.span: mention.type for mention in given}
        # Each batch numbers its chains from 1, so its labels need something of their own.
        texts = "\0".join(document.text for document in documents)
        batch = hashlib.blake2b(texts.encode(errors="replace"), digest_size=6).hexdigest()
        chains = (
            replace(
                chain,
                label=f"{batch}/{number}",
                mentions=tuple(
                    replace(m, type=m.type or types.get(m.span)) for m in chain.mentions
                ),
            )
            for number, chain in enumerate(result.chains, 1)
        )
        set_chains(by_id, replace(result, chains=tuple(chains)), self.prefix, labelled=labelled)
        for doc in docs if self.rewrites else ():
            doc._.resolved_text = self.rewrite(doc)

    def _given(self, doc: Doc, document: Document) -> list[Mention]:
        if self.mentions is None:
            return []
        if self.mentions == "ents":
            spans = list(doc.ents) if doc.has_annotation("ENT_IOB") else None
        else:
            spans = list(doc.spans[self.mentions]) if self.mentions in doc.spans else None
        if spans is None and len(doc):
            wanted = "doc.ents" if self.mentions == "ents" else f"doc.spans[{self.mentions!r}]"
            raise UsageError(
                f"component {self.name}",
                f"nothing has set {wanted}, from which it takes its mentions",
                'Add a component that finds them before it, or change "mentions" in its config',
            )
        # A statistical recogniser now and then marks a run of white space.
        found = mentions_of((span for span in spans or () if span.text.strip()), document)
        found = [replace(m, kind="event" if m.type == "EVENT" else "entity") for m in found]
        return [_as_name(m, document) for m in found] if self.mentions == "ents" else found


def _as_name(mention: Mention, document: Document) -> Mention:
    """A capital in an entity is a name's, even at a sentence's start: "Park" is no park."""
    if mention.head is not None:
        return mention
    head = mention.tokens[find_head([document.words[n] for n in mention.tokens], "entity", "")]
    word = document.words[head]
    return replace(mention, head=head, lemma=word if word[0].isupper() else None)


@Language.factory(
    "corefer",
    assigns=["doc.spans"],
    default_config={
        "resolver": "default",
        "scheme": None,
        "mentions": None,
        "scope": "document",
        "prefix": PREFIX,
        "rewrite": False,
    },
)
def make_component(
    nlp: Language,
    name: str,
    resolver: str,
    scheme: Scheme | None,
    mentions: str | None,
    scope: str,
    prefix: str,
    rewrite: bool,
) -> Component:
    check_choice("scope", scope, _Scope)
    chosen: _Scope = "batch" if scope == "batch" else "document"
    if rewrite and not Doc.has_extension("resolved_text"):
        Doc.set_extension("resolved_text", default=None)
    loaded = load_resolver(resolver, options := ModelOptions(scheme=scheme))
    require_model(options, [loaded])
    return Component(name, loaded, mentions, chosen, prefix, rewrite)
