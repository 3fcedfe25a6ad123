"""Linking within email threads: header rules, and a learned ranking of chains."""

from corefer.resolvers.mail.linker import MailLinker

__all__ = ["MailLinker"]
