"""The files among mail that are no emails: indexes, settings and detached attachments."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Literal

from corefer.mail.sources.places import Folder

Aside = Literal["hidden", "side_file", "detached", "undelivered"]
"""What is `detached` belongs to mail that is stored elsewhere, even if it looks like one."""

_SIDE_FILE = re.compile(
    r"dovecot[.-].*|courierimap.*|courierpop3.*|maildirfolder|maildirsize|subscriptions"
    r"|.*\.(?:plist|ibex\.index(?:\.data)?|ev-summary|cmeta)"
    r"|(?:msgFilterRules|popstate|rules|hostinfo|virtualFolders|mailViews)\.dat"
    r"|(?:filter|junk)log\.html|feed(?:item)?s\.(?:json|rdf)|Envelope Index.*"
    r"|table_of_contents|archive_browser\.html|Thumbs\.db|desktop\.ini"
)
_NOTE = re.compile(
    r"(?:(?i:read_?me|licen[cs]e)|LICEN[CS]E[\w-]+|NOTICE|COPYING|CHANGELOG)(?:\.\w+)?"
)
_DETACHED = (".msf", ".wdseml", ".mozeml", ".emlxpart", ".mailsignature")
_MAILDIR_NAME = re.compile(r"[0-9]+\.(?!(?:.*\.)?(?:eml|mbox|txt)$).+", re.IGNORECASE)
_APPLE_DATA = re.compile(r"Data|[0-9]|.*\.(?:imap)?mbox")
_THUNDERBIRD_MAIL = ("Mail", "ImapMail", "News")


def set_aside(folders: Sequence[Folder], name: str) -> Aside | None:
    """Why a file in these folders is not taken for an email, if it isn't."""
    names = [folder.name for folder in folders]
    if name.endswith(_DETACHED) or ("Attachments" in names and _is_apple_attachment(folders)):
        return "detached"
    if _SIDE_FILE.fullmatch(name) or _is_among_settings(folders):
        return "side_file"
    if name.startswith(".") or any(
        folder.name == "__MACOSX" or (folder.name.startswith(".") and not folder.is_maildir)
        for folder in folders[1:]
    ):
        return "hidden"
    is_in_tmp = len(folders) > 1 and folders[-1].name == "tmp" and folders[-2].is_maildir
    return "undelivered" if is_in_tmp and _MAILDIR_NAME.fullmatch(name) else None


def is_note(name: str) -> bool:
    """Whether a file in a folder is about the others, as a README or a licence is."""
    return bool(_NOTE.fullmatch(name))


def _is_apple_attachment(folders: Sequence[Folder]) -> bool:
    """Apple Mail keeps an email's attachments in `Attachments/NUMBER`, beside `Messages`."""
    return any(
        (inner.name, number.name.isdecimal()) == ("Attachments", True)
        and _APPLE_DATA.fullmatch(outer.name)
        and (outer.has_apple_messages or any(f.name.endswith(".mbox") for f in folders))
        for outer, inner, number in zip(folders, folders[1:], folders[2:], strict=False)
    )


def _is_among_settings(folders: Sequence[Folder]) -> bool:
    """Whether these are Apple Mail's `MailData`, or a Thunderbird profile but not its mail."""
    for outer, inner in zip_longest(folders, (folder.name for folder in folders[1:])):
        if outer.is_thunderbird_profile and inner not in _THUNDERBIRD_MAIL:
            return True
        if inner == "MailData" and re.fullmatch(r"V[0-9]+", outer.name):
            return True
    return False
