"""Fitting the linker for articles."""

from corefer.training.news.linker import train_news_linker
from corefer.training.news.recipes import RECIPES

__all__ = ["RECIPES", "train_news_linker"]
