"""Raw articles: text, Markdown, HTML, PDF, DOCX, RTF and tables, and telling them from the rest."""

from corefer.formats.articles.kinds import input_kind

__all__ = ["input_kind"]
