"""The immutable types that gold and predicted data share, and cutting them by level."""

from corefer.corpus.chains import Chain, Kind, Mention, Span
from corefer.corpus.collection import Corpus, merge
from corefer.corpus.columns import CARRIED, CATTAN_ROWS, CONLLU_LINES, conllu_rows
from corefer.corpus.documents import Document, Source, Split, Tokens
from corefer.corpus.levels import LEVELS, Level, group_key, is_wider
from corefer.corpus.messages import Message, Participant, Range, Role
from corefer.corpus.selection import KIND_PLURALS, KindChoice, cut, keep_mentions, select

__all__ = [
    "CARRIED",
    "CATTAN_ROWS",
    "CONLLU_LINES",
    "KIND_PLURALS",
    "LEVELS",
    "Chain",
    "Corpus",
    "Document",
    "Kind",
    "KindChoice",
    "Level",
    "Mention",
    "Message",
    "Participant",
    "Range",
    "Role",
    "Source",
    "Span",
    "Split",
    "Tokens",
    "conllu_rows",
    "cut",
    "group_key",
    "is_wider",
    "keep_mentions",
    "merge",
    "select",
]
