import json

import numpy as np
import pytest
from mailboxes import mbox, stored

from corefer import Chain, Mention
from corefer.resolvers.neural import NeuralResolver


def _by_last_word(document, start=0):
    words, chains = document.words, {}
    for end in document.tokens.overlapping(start, len(document.text)):
        if (word := words[end]) == "Boom":
            raise ZeroDivisionError
        following = words[end + 1 : end + 2]
        if word.istitle() and not (following and following[0].istitle()):
            tokens = (end - 1, end) if end and words[end - 1].istitle() else (end,)
            chains.setdefault(word, []).append(Mention(document.id, tokens, confidence=0.8))
        elif word == "she" and chains:
            chains[[*chains][-1]].append(Mention(document.id, (end,), confidence=0.8))
        elif word == "fire":
            chains.setdefault(word, []).append(Mention(document.id, (end - 1, end), confidence=0.8))
    return chains


@pytest.fixture
def by_surname(monkeypatch):
    """Mentions are one or two capitalised words, and "the fire". "she" is the last one named.

    Those with one last word are linked, across articles at 0.5. In mail, only bodies have any.
    """

    def resolve_article(self, document, mentions):
        chains = _by_last_word(document)
        return [Chain(*pair) for pair in chains.items()], json.dumps(list(chains)).encode()

    def link(self, summaries):
        assert list(summaries) == [summaries[n] for n in range(len(summaries))]
        surnames = [surname for summary in summaries for surname in json.loads(summary)]
        return np.unique(surnames, return_inverse=True)[1], np.full(len(surnames), 0.5)

    def resolve_thread(self, documents, mentions=None):
        chains = {}
        for document in (document for document in documents if document.message.body):
            for word, found in _by_last_word(document, document.message.body[0]).items():
                chains.setdefault(word, []).extend(found)
        return [Chain(*pair) for pair in chains.items()]

    for function in (resolve_article, link, resolve_thread):
        monkeypatch.setattr(NeuralResolver, function.__name__, function)
    monkeypatch.setattr("corefer.pipeline.portable._encoder_of", lambda *_: None, raising=False)


@pytest.fixture
def inbox(tmp_path, monkeypatch, by_surname):
    """Writes `in.mbox` in the working folder, with an email for each (day, sender, to, body)."""
    monkeypatch.chdir(tmp_path)

    def write(*emails):
        written = (
            stored(
                f"{body}\n",
                Message_ID=f"<{day}@mill.example>",
                From=sender,
                To=to,
                Date=f"{day} Jan 2015 10:00:00 -0100",
                **({"Subject": f"day {day}"} | dict(*more)),
            )
            for day, sender, to, body, *more in emails
        )
        (tmp_path / "in.mbox").write_bytes(mbox(*written))
        return "in.mbox"

    return write
