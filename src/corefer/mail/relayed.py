"""The author of an email that a mailing list sent on under its own address.

Google Groups, Mailman and others do that so that it passes DMARC. From then reads like
`Ann Lee via Some List <list@lists.example>`.
"""

import re

from corefer.mail.participants import name_words, read_participants
from corefer.mail.stored import Email

AUTHOR_FIELDS = ("X-Original-From", "X-Original-Sender", "X-MailFrom", "Reply-To")

_VIA = re.compile(r"[ (]via ")


def author_field(email: Email) -> tuple[str, str] | None:
    """The label and the entry that have the author's own address, if From has a list's."""
    relay = email.header("from").lower()
    via = _VIA.search(relay)
    if not (via or email.header("x-original-from")):
        return None
    words = name_words(relay[: via.start()] if via else "")
    lists = f"{relay} {email.header('to')} {email.header('list-post')}".lower()
    for label in AUTHOR_FIELDS:
        value = email.header(label.lower())
        for person in read_participants(value, "from"):
            if not person.address or f"<{person.address}>" in relay:
                continue
            is_named = name_words(person.name or person.address.partition("@")[0]) == words
            is_unnamed = not person.name and email.header("list-id") and person.address not in lists
            if label != "Reply-To" or (via and (is_named or is_unnamed)):
                return label, value[slice(*person.ranges[0])]
    return None
