"""The arguments of `corefer.resolve`, and the checks that need no long work."""

import os
from dataclasses import dataclass
from pathlib import Path

from corefer.api.inputs import InputFormat
from corefer.api.reading import Input, paths_of
from corefer.api.reporting import check_report
from corefer.corpus import Corpus, KindChoice, Level, Split
from corefer.datasets import Folder
from corefer.exceptions import UsageError, check_choice
from corefer.formats import OutputFormat, corpus_kind, refuse_overwriting
from corefer.formats.output import output_format
from corefer.formats.writing import require_threads
from corefer.report.directory import DIRECTORY_CSV
from corefer.resolvers import MentionSource, Resolver, ResolverLike, Scheme, name_of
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
    output: AnyPath | None = None
    format_out: OutputFormat | None = None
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
    def outputs(self) -> list[Path]:
        named = self.output, self.directory, self.review_path, self.report
        return [Path(path) for path in named if path is not None]

    def check(self, sources: list[Input]) -> None:
        check_choice("kind", self.kind, KindChoice)
        check_choice("scope", self.scope, Level)
        check_choice("mentions", self.mentions, MentionSource)
        if self.review is not None and self.output is None:
            raise UsageError("--review", "its file goes beside the output", "Add -o FILE")
        if self.review is not None:
            LeastCertain(self.review)
        inputs = paths_of(sources) + ([Path(self.corrections)] if self.corrections else [])
        if self.output is not None:
            output = Path(self.output)
            refuse_overwriting(output, inputs, corpus_kind(output, self.format_out))
        for path, kind in ((self.directory, DIRECTORY_CSV), (self.review_path, None)):
            if path:
                refuse_overwriting(Path(path), inputs, kind)
        check_report(self.report, inputs)

    def check_resolver(self, resolver: Resolver) -> None:
        if self.review is not None and is_baseline(resolver):
            raise UsageError(
                "--review",
                f"{name_of(resolver)} is a baseline, and doesn't say how certain it is",
                "Use default or a trained model",
            )

    def check_format(self, corpus: Corpus) -> None:
        if self.output and output_format(Path(self.output), self.format_out) == "cerec":
            require_threads(corpus)

    def check_has_mail(self, name: str, has_mail: bool, is_mail: bool) -> None:
        for flag, value, fits in (
            ("--corrections", self.corrections, has_mail),
            ("--directory", self.directory, has_mail),
            ("--review", self.review, is_mail),
        ):
            if value is not None and not fits:
                state = "has other documents" if has_mail else "has none"
                raise UsageError(flag, f"it is for mail, and {name} {state}", "Leave it out")
