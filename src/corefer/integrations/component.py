"""The pipeline component `corefer`. Importing this module registers it with spaCy."""

import hashlib
import shutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch, raise_error

from corefer.api.rewriting import session_for
from corefer.corpus import Chain, Corpus, Document, Mention
from corefer.exceptions import UsageError, check_choice
from corefer.integrations.docs import as_docs, document_of
from corefer.integrations.spans import PREFIX, mentions_of, set_chains
from corefer.model.folder import MANIFEST, Model
from corefer.resolvers import (
    ModelOptions,
    Resolver,
    Scheme,
    load_resolver,
    require_model,
    run_resolver,
)
from corefer.resolvers.neural import NeuralResolver
from corefer.resolvers.rewriting import rewritten
from corefer.text.head_rules import find_head
from corefer.text.heads import with_heads

_Scope = Literal["document", "batch"]
_ErrorHandler = Callable[[str, Any, list[Doc], Exception], Any]

_SAVED_MODEL = "model"  # a folder within the component's own
_SAVED_MODELS = "corefer_models"  # in `nlp.meta`: the `resolver` values that are model folders


@dataclass
class Component:
    """Links the mentions in `doc.ents` or a span group, or with None those the resolver finds.

    `source` is a resolver, or a model folder that is loaded when first needed. A saved pipeline
    names the folder that it was built from, which may be gone, and then `from_disk` names its copy.
    """

    name: str
    source: Resolver | Path
    mentions: str | None
    scope: _Scope
    prefix: str
    rewrites: bool = False
    error_handler: _ErrorHandler = raise_error

    @property
    def resolver(self) -> Resolver:
        if isinstance(self.source, Path):
            self.source = load_resolver(self.source)
        return self.source

    def __call__(self, doc: Doc) -> Doc:
        self._resolve([doc], labelled=False)
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        """As in spaCy's components, a batch that fails goes only to the error handler."""
        size = 1 if self.scope == "document" else batch_size
        for batch in minibatch(docs, size):  # type: ignore[no-untyped-call]
            try:
                self._resolve(as_docs(batch), labelled=self.scope == "batch")
            except Exception as error:
                self.error_handler(self.name, self, batch, error)
            else:
                yield from batch

    def set_error_handler(self, error_handler: _ErrorHandler) -> None:
        self.error_handler = error_handler

    def get_error_handler(self) -> _ErrorHandler:
        return self.error_handler

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Copy a user's model folder to `path`. Other resolvers are found again by their names."""
        model, copy = _custom_model(self.resolver), Path(path, _SAVED_MODEL)
        if copy.exists():
            if model and copy.samefile(model.folder):
                return
            shutil.rmtree(copy)
        if model:
            copy.mkdir(parents=True)
            # A folder that was trained on mail is for its owner alone.
            copy.chmod(model.folder.stat().st_mode | 0o700)
            for name in (*model.manifest.files, MANIFEST):
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(model.folder / name, copy / name)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Component":
        """Use the model folder that `to_disk` copied to `path`, if it did."""
        if (copy := Path(path, _SAVED_MODEL).absolute()).is_dir():
            self.source = load_resolver(copy)
        return self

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


def _custom_model(resolver: Resolver) -> Model | None:
    """The default resolver has a model for articles and one for mail. A folder has one."""
    models = resolver.models if isinstance(resolver, NeuralResolver) else []
    return models[0] if len(models) == 1 else None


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
    source: Resolver | Path = Path(resolver)
    if scheme or resolver not in nlp.meta.get(_SAVED_MODELS, ()):
        source = load_resolver(resolver, options := ModelOptions(scheme=scheme))
        require_model(options, [source])
        if _custom_model(source):
            nlp.meta.setdefault(_SAVED_MODELS, []).append(resolver)
    return Component(name, source, mentions, chosen, prefix, rewrite, nlp.default_error_handler)
