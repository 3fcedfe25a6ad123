"""Model folders of each format version, which every later release must read. Never make them anew.

They are tiny, and learned the bundled examples. Each `chains.json` has what the release that stored
them gave for the texts of `unseen.json`.
"""

import json
from pathlib import Path

import pytest

import corefer
from corefer.mail.splitting import read_message

HERE = Path(__file__).parent
TEXTS = json.loads((HERE / "version-1" / "unseen.json").read_text())


def chains_of(folder):
    if folder.name == "news":
        documents = [corefer.Document(f"a{n}", text) for n, text in enumerate(TEXTS["news"])]
    else:
        documents = [
            corefer.Document(f"m{n}", text, subtopic="lease", message=read_message(text))
            for n, text in enumerate(TEXTS["mail"])
        ]
    result = corefer.resolve(documents, resolver=folder, workers=1)
    return [
        [
            [m.document, m.tokens[0], m.tokens[-1], m.kind, m.type, m.confidence]
            for m in chain.mentions
        ]
        for chain in result.chains
    ]


@pytest.mark.parametrize("version", ["version-1", "version-3"])
@pytest.mark.parametrize("name", ["news", "mail", "c2f", "spanbert"])
def test_a_folder_gives_the_chains_that_it_gave_when_it_was_stored(encoder, version, name):
    frozen = json.loads((HERE / version / "chains.json").read_text())[name]
    assert any(len(chain) > 1 for chain in frozen)
    assert chains_of(HERE / version / name) == [
        [[*mention, pytest.approx(confidence, abs=5e-3)] for *mention, confidence in chain]
        for chain in frozen
    ]
