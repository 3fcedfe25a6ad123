"""What makes a corpus, a document or a result show as HTML in a notebook."""


class Displayed:
    __slots__ = ()

    def _repr_html_(self) -> str:
        from corefer.report.html.notebook import html_of  # the one import from a layer above

        return html_of(self)
