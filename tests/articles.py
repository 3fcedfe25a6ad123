"""Reading articles as `corefer.resolve` does, and builders of PDF and DOCX files."""

import io
import zlib
from dataclasses import replace
from pathlib import Path

from mailboxes import zipped

from corefer import Corpus
from corefer.formats.articles.reading import distinct_ids, name_of_articles, stream_articles


def read_articles(path, *, text_column=None, skipped=None):
    paths = [path] if isinstance(path, Path) else list(path)
    documents = list(stream_articles(paths, text_column, skipped))
    ids = distinct_ids([document.id for document in documents])
    renamed = [replace(document, id=id) for document, id in zip(documents, ids, strict=True)]
    return Corpus(renamed, name=name_of_articles(paths))


def pdf(*pages, padding=0, password=None):
    """A page for each text. `padding` is the number of blanks in each page's compressed content."""
    from pypdf import PdfWriter
    from pypdf.generic import DictionaryObject, NameObject, StreamObject

    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer, data = PdfWriter(), io.BytesIO()
    font = named(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    for text in pages:
        page, content = writer.add_blank_page(600, 800), StreamObject()
        content.set_data(zlib.compress(f"BT /F 12 Tf ({text}) Tj ET{' ' * padding}".encode()))
        content.update(named(Filter=NameObject("/FlateDecode")))
        page.update(named(Resources=named(Font=named(F=font))))
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(data)
    return data.getvalue()


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def docx(body, doctype=""):
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'{doctype}<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": document})
