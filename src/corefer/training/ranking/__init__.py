"""Fitting the span ranker, and the study of its features."""
