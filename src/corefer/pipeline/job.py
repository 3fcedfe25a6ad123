"""The arguments of `corefer.resolve`, and the checks that need no long work."""

import os
from dataclasses import dataclass
from pathlib import Path

from corefer.corpus import Corpus, KindChoice, Level, Split
from corefer.datasets import Folder
from corefer.directory import read_corrections
from corefer.exceptions import UsageError, check_choice
from corefer.formats import OutputFormat, refuse_overwriting
from corefer.formats.output import output_format
from corefer.formats.writing import require_threads
from corefer.pipeline.exports import Exports
from corefer.pipeline.inputs import InputFormat
from corefer.resolvers import (
    MentionSource,
    ModelOptions,
    Resolver,
    ResolverLike,
    Scheme,
    load_resolver,
    name_of,
    require_model,
)
from corefer.resolvers.certainty import LeastCertain
from corefer.resolvers.header_baselines import HeaderBaseline
from corefer.resolvers.lemma import ClusteredLemma, SameLemma
from corefer.text.heads import HeadFinder

AnyPath = str | os.PathLike[str]


def is_baseline(resolver: Resolver) -> bool:
    return isinstance(resolver, HeaderBaseline | SameLemma | ClusteredLemma)


@dataclass(frozen=True, kw_only=True)
class Job:
    resolver: ResolverLike = "default"
    scheme: Scheme | None = None
    encoder: AnyPath | None = None
    corrections: AnyPath | None = None
    scope: Level | None = None
    mentions: MentionSource | None = None
    kind: KindChoice = "all"
    split: Split | None = None
    heads: HeadFinder = "rules"
    format: InputFormat | None = None
    text_column: str | None = None
    attachments: bool = False
    output: AnyPath | None = None
    format_out: OutputFormat | None = None
    tables: AnyPath | None = None
    graph: AnyPath | None = None
    directory: AnyPath | None = None
    report: AnyPath | None = None
    review: int | None = None
    workers: int | None = None
    cluster: str | None = None
    run_dir: AnyPath | None = None
    data_dir: Folder | None = None

    @property
    def review_path(self) -> Path | None:
        if self.review is None or self.output is None:
            return None
        return Path(self.output).with_name(f"{Path(self.output).stem}.review.conll")

    @property
    def exports(self) -> Exports:
        return Exports.of(self.output, self.format_out, self.tables, self.graph)

    @property
    def outputs(self) -> list[Path]:
        named = *self.exports.paths, self.directory, self.review_path, self.report
        return [Path(path) for path in named if path is not None]

    def check(self, inputs: list[Path]) -> None:
        check_choice("kind", self.kind, KindChoice)
        check_choice("scope", self.scope, Level)
        check_choice("mentions", self.mentions, MentionSource)
        if self.review is not None and self.output is None:
            raise UsageError("--review", "its file goes beside the output", "Add -o FILE")
        if self.review is not None:
            LeastCertain(self.review)
        self.exports.check(inputs)
        if self.review_path:
            refuse_overwriting(self.review_path, inputs, None)

    def load_resolver(self) -> Resolver:
        corrections = None if self.corrections is None else read_corrections(Path(self.corrections))
        options = ModelOptions(
            scheme=self.scheme,
            encoder=None if self.encoder is None else os.fspath(self.encoder),
            corrections=corrections,
            threads=1 if self.workers == 1 else None,
        )
        resolver = load_resolver(self.resolver, options)
        require_model(options, [resolver])
        if self.review is not None and is_baseline(resolver):
            raise UsageError(
                "--review",
                f"{name_of(resolver)} is a baseline, and doesn't say how certain it is",
                "Use default or a trained model",
            )
        return resolver

    def check_documents(self, outline: Corpus, are_mail: set[bool]) -> None:
        """`are_mail` has True if there is mail, and False if there are articles."""
        has_mail, is_mail = True in are_mail, are_mail == {True}
        for flag, value, fits in (
            ("--attachments", self.attachments or None, has_mail),
            ("--directory", self.directory, has_mail),
            ("--review", self.review, is_mail),
        ):
            if value is not None and not fits:
                state = "has other documents" if has_mail else "has none"
                raise UsageError(
                    flag, f"it is for mail, and {outline.name} {state}", "Leave it out"
                )
        output = self.exports.corpus
        if output and output_format(output, self.format_out) == "cerec" and not is_mail:
            require_threads(outline)
