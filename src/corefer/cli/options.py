"""The flags that several commands share."""

from typing import Annotated

from typer import Option

from corefer.analysis import Phrases
from corefer.corpus import Split
from corefer.formats import Format
from corefer.metrics import Match, SharedSpans
from corefer.resolvers import MentionSource
from corefer.text.heads import HeadFinder

INPUT = "A file, folder or zip archive, a name from `corefer data list`, or a bundled example."
RESOLVERS = (
    "default, lemma, lemma-clustered, hb1, hb2, one that another package adds, or your own as a"
    " model folder, MODULE:NAME or FILE.py:NAME."
)

LEVEL = Option(help="The unit that is scored.")
SINGLETONS = Option(help="Keep one-mention chains, or drop them from key and response.")
AGGREGATE = Option(help="Sum counts over the groups (micro), or average their scores (macro).")
KIND = Option(help="The mentions to use.")

SplitFlag = Annotated[Split | None, Option(help="Use only this part of the corpus.")]
FormatFlag = Annotated[Format | None, Option(help="The input's format, if detection fails.")]
AttachmentsFlag = Annotated[
    bool, Option("--attachments", help="For mail: read attached PDF, DOCX and RTF files too.")
]
JsonFlag = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
SharedSpansFlag = Annotated[SharedSpans, Option(help="How to count a span in several chains.")]
MatchFlag = Annotated[
    Match, Option(help="The same tokens, a part that holds the head, or the same head.")
]
AllowMissingFlag = Annotated[
    bool, Option("--allow-missing", help="Score a document that the response lacks as empty.")
]
MentionsFlag = Annotated[
    MentionSource, Option(help="Give the resolver the corpus's mentions, or have it find them.")
]
PhrasesFlag = Annotated[
    Phrases, Option(help="Compare phrases by their content words, or as they are written.")
]
HeadsFlag = Annotated[
    HeadFinder, Option(help="How to find the heads that a file lacks. spacy needs en_core_web_sm.")
]
