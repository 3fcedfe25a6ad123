"""Whose mailbox a file belongs to, and which mail folder, judged by the folders around it."""

import csv
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from corefer.text.decoding import decode_text

_STANDARD = re.compile(
    r"(?:inbox|outbox|drafts|trash|_?sent(?:[ _-](?:items|mail|messages))?|notes_inbox"
    r"|deleted[ _](?:items|messages)|all_documents|discussion_threads)(?:\.mbox|\.sbd)?",
    re.IGNORECASE,
)
_CONTAINER_SUFFIX = re.compile(
    r"(?<=.)(?:\.(?:mbox|mbx|sbd|txt|eml|msg|[po]st|[ct]sv|jsonl?|html?|zip|tar|tgz|gz))+$", re.I
)
_NUMBERED = re.compile(r"[0-9]+[._]?")
_ONE_EMAIL = re.compile(r"[0-9]+[._]|.*\.eml", re.IGNORECASE)  # even after a separator line
_ENRON_USER = re.compile(r"[a-z]+(?:-[a-z]+)?-[a-z][0-9]?")
_IMAP_SHIFT = re.compile(r"&([A-Za-z0-9+,]*)-")
_DELIVERED = ("cur", "new")
_GENERIC = ("maildir", ".maildir", "mail")
_LEVELS_ABOVE = 4


class Folder(NamedTuple):
    """`has_standard`: it holds an inbox or the like. `is_maildir`: it holds `cur` and `new`."""

    name: str
    has_standard: bool = False
    is_maildir: bool = False
    has_apple_messages: bool = False
    is_thunderbird_profile: bool = False

    @classmethod
    def holding(cls, name: str, children: Collection[str]) -> "Folder":
        maildir = "cur" in children or (
            "new" in children and ("tmp" in children or len(children) == 1 or name.startswith("."))
        )
        has_standard = any(map(_STANDARD.fullmatch, children))
        is_profile = "prefs.js" in children and ("Mail" in children or "ImapMail" in children)
        return cls(name, has_standard, maildir, "Messages" in children, is_profile)

    @classmethod
    def on_path(cls, name: str, child: str) -> "Folder":
        return cls.holding(name, [child])


class Place(NamedTuple):
    mailbox: str
    folders: tuple[str, ...]


def folders_above(path: Path) -> tuple[Folder, ...]:
    """The nearest folders that hold the input. They matter when it is only part of a mailbox."""
    found: list[Folder] = []
    child = path
    for parent in path.parents[:_LEVELS_ABOVE]:
        if not parent.name:
            break
        try:
            names = [entry.name for entry in parent.iterdir()]
        except OSError:
            names = [child.name]
        found.insert(0, Folder.holding(parent.name.encode(errors="replace").decode(), names))
        child = parent
    return tuple(found)


def labels_of(value: str) -> tuple[str, ...]:
    """Gmail's labels. One that holds a comma is quoted."""
    labels = next(csv.reader([" ".join(value[:10_000].split())], skipinitialspace=True), [])
    return tuple(label for label in labels if label)


def place_within(name: str, folders: tuple[str, ...]) -> Place:
    """An Outlook store or a table is a mailbox by itself, and names its emails' folders."""
    return Place(_CONTAINER_SUFFIX.sub("", name), folders)


def locate(
    above: Sequence[Folder], inside: Sequence[Folder], name: str, origin: str, is_mbox: bool
) -> Place:
    """Place the file `name`, which lies in `inside`. `origin` is Enron's name for the owner."""
    path, start = [*above, *inside], len(above)
    is_mbox = is_mbox and not _ONE_EMAIL.fullmatch(name)
    in_maildir = len(path) > 1 and path[-1].name in _DELIVERED and path[-2].is_maildir
    numbered = bool(_NUMBERED.fullmatch(name)) and not in_maildir
    if in_maildir:
        path.pop()
        start = min(start, len(path) - 1)
    elif (is_mbox and name != "mbox") or not (path and (inside or is_mbox or numbered or origin)):
        path.append(Folder(name))  # an mbox is a mail folder, and a lone file its own mailbox
    start = min(start, len(path) - 1)
    owner = _owner(path, start, origin.lower(), numbered)
    below = [part for folder in path[owner + 1 :] for part in _folder_names(folder)]
    if owner > start and path[owner].is_maildir and path[owner].name.lower() in _GENERIC:
        owner -= 1
    mailbox = _CONTAINER_SUFFIX.sub("", path[owner].name)
    if not below and _ENRON_USER.fullmatch(origin.lower()) and mailbox.lower() != origin.lower():
        return Place(origin.lower(), (mailbox,))  # one folder, copied away from its user
    if not below and _STANDARD.fullmatch(mailbox):
        return Place(mailbox, (mailbox,))
    return Place(mailbox, tuple(below))


def _owner(path: Sequence[Folder], start: int, origin: str, numbered: bool) -> int:
    """The position of the mailbox in `path`, where the input is at `start`."""
    inside, outside = list(range(start, len(path))), list(range(start - 1, -1, -1))
    for at in inside + outside if origin else []:
        if _CONTAINER_SUFFIX.sub("", path[at].name).lower() == origin:
            return at
    first = path[start]
    if start and (_STANDARD.fullmatch(first.name) or _is_subfolder(first, path[start - 1])):
        return start - 1
    for at in inside:
        if path[at].has_standard or (path[at].is_maildir and not path[at].name.startswith(".")):
            return at
        if at + 1 < len(path) and _is_subfolder(path[at + 1], path[at]):
            return at
    if not numbered:
        return start
    for at in inside[:-1] + outside:
        if _ENRON_USER.fullmatch(path[at].name):
            return at
    if len(inside) > 2:
        return start + (2 if len(inside) > 3 and path[start + 1].name == "maildir" else 1)
    if len(inside) == 1:
        return next((at for at in outside[:2] if path[at].has_standard), start)
    return start


def _is_subfolder(folder: Folder, parent: Folder) -> bool:
    """Whether this is a folder of Maildir++, such as `.Sent`."""
    dotted = folder.name.startswith(".") and folder.is_maildir
    return dotted and (parent.is_maildir or folder.name.lower() not in _GENERIC)


def _folder_names(folder: Folder) -> list[str]:
    if not folder.is_maildir:
        return [_CONTAINER_SUFFIX.sub("", folder.name)]
    name = _IMAP_SHIFT.sub(_from_imap, folder.name)
    return [part for part in name.split(".") if part] if name.startswith(".") else [name]


def _from_imap(shift: re.Match[str]) -> str:
    """IMAP servers write folder names in a variant of UTF-7."""
    return decode_text(f"+{shift[1].replace(',', '/')}-".encode(), "utf-7") if shift[1] else "&"
