"""Small mailboxes for the directory's tests."""

import re
from dataclasses import replace

from corefer import Chain, Corpus, Document, Mention
from corefer.directory import directory_of, link_threads
from corefer.directory.corrections import parse_corrections
from corefer.mail.splitting.fields import read_stored
from corefer.text.tokens import with_tokens

OWNER = "Ida Vane <ida@home.example>"


def email(sender, to=OWNER, body="", thread=None, **more):
    """Fields and a body. `{Ann|a}` marks a person in chain a, and `{Mill|m:ORG}` another type."""
    fields = {"From": sender, "To": to, **{k.replace("_", "-"): v for k, v in more.items()}}
    return fields, body, thread


def mailbox(*emails):
    """Each email is a thread of its own, unless it names one. Labels are local to a thread."""
    mark = re.compile(r"\{([^|{}]+)\|([\w+]+)(?::(\w*))?\}")
    documents, chains = [], {}
    for number, (fields, body, thread) in enumerate(emails):
        header, message = read_stored((k, mark.sub(r"\1", v)) for k, v in fields.items())
        marked = "\n".join(f"{k}: {v}" for k, v in fields.items()) + "\n\n" + body
        text = mark.sub(r"\1", marked)
        assert text.startswith(header)
        thread = thread or f"t{number}"
        document = with_tokens(Document(f"d{number}", text, subtopic=thread, message=message))
        documents.append(document)
        for found in mark.finditer(marked):
            start = len(mark.sub(r"\1", marked[: found.start()]))
            edges = enumerate(zip(document.tokens.starts, document.tokens.ends, strict=True))
            tokens = [n for n, (a, b) in edges if a < start + len(found[1]) and b > start]
            mention = Mention(
                document.id, tokens, type="PER" if found[3] is None else found[3] or None
            )
            for label in found[2].split("+"):
                chains.setdefault(f"{thread}/{label}", []).append(mention)
    return Corpus(documents, [Chain(*pair) for pair in chains.items()], level="subtopic")


def corrections(*lines):
    return parse_corrections(lines, "fixes.txt")


def linked(corpus, *lines):
    """Each chain's name and wordings, after linking."""
    chains = link_threads(corpus.documents, corpus.chains, corrections(*lines))
    return [(chain.name, list(map(corpus.text_of, chain.mentions))) for chain in chains]


def people(corpus, *lines):
    """The name and addresses of each person but the owner."""
    found = directory_of(corpus, corrections(*lines)).people
    return sorted((e.name, *sorted(e.addresses)) for e in found if e.name != "Ida Vane")


def without_ids(entries):
    """In a corpus's directory, they are the labels of its chains."""
    return [replace(entry, id="") for entry in entries]
