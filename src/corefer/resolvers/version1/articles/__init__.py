"""The version-1 linker for articles, which scores and clusters pairs of single mentions."""

from corefer.resolvers.version1.articles.description import Article, Projection, describe
from corefer.resolvers.version1.articles.linker import NewsLinker

__all__ = ["Article", "NewsLinker", "Projection", "describe"]
