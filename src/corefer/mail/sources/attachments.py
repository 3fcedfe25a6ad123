"""The text of the files that are attached to an email."""

from corefer.mail.sources.parts import Part
from corefer.mail.stored import Attachment
from corefer.text.limits import RefusedError
from corefer.text.office import extract, office_format

_SUFFIXES = (".pdf", ".docx", ".docm", ".rtf")


def read_attachment(name: str, part: Part) -> Attachment | None:
    """None for a file that is no PDF, DOCX or RTF, and isn't named like one."""
    data = part.decoded()
    if (format := office_format(data[:1024], name)) is None:
        is_named = name.lower().endswith(_SUFFIXES)
        return Attachment(name, problem="it is not what its suffix says") if is_named else None
    try:
        text, textless_pages = extract(data, format, part.limits)
    except RefusedError as error:
        return Attachment(name, problem=str(error))
    return Attachment(name, text, textless_pages)
