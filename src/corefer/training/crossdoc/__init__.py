"""Fitting the linker for articles."""

from corefer.training.crossdoc.linker import train_news_linker

__all__ = ["train_news_linker"]
