"""Linking across articles: blocks of like documents, scores for pairs of mentions, and clusters."""

from corefer.crossdoc.description import Article, Projection, describe
from corefer.crossdoc.linker import NewsLinker

__all__ = ["Article", "NewsLinker", "Projection", "describe"]
