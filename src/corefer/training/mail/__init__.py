"""Fitting the mail linker."""

from corefer.training.mail.training import train_mail_linker

__all__ = ["train_mail_linker"]
