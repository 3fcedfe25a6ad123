"""Model folders of format version 1, which every later release must read. Never make them anew.

They are tiny, and learned the bundled examples. `chains.json` has what release 24cb05b gave with
them for the texts of `unseen.json`.
"""

import json
from pathlib import Path

import pytest

import corefer
from corefer.mail.splitting import read_message

FOLDERS = Path(__file__).with_name("version-1")
TEXTS = json.loads((FOLDERS / "unseen.json").read_text())


def chains_of(folder):
    if folder == "news":
        documents = [corefer.Document(f"a{n}", text) for n, text in enumerate(TEXTS["news"])]
    else:
        documents = [
            corefer.Document(f"m{n}", text, subtopic="lease", message=read_message(text))
            for n, text in enumerate(TEXTS["mail"])
        ]
    result = corefer.resolve(documents, resolver=FOLDERS / folder, workers=1)
    return [
        [
            [m.document, m.tokens[0], m.tokens[-1], m.kind, m.type, m.confidence]
            for m in chain.mentions
        ]
        for chain in result.chains
    ]


@pytest.mark.parametrize("folder", ["news", "mail", "c2f", "spanbert"])
def test_a_folder_gives_the_chains_that_it_gave_when_it_was_stored(encoder, folder):
    frozen = json.loads((FOLDERS / "chains.json").read_text())[folder]
    assert any(len(chain) > 1 for chain in frozen)
    assert chains_of(folder) == [
        [[*mention, pytest.approx(confidence, abs=5e-3)] for *mention, confidence in chain]
        for chain in frozen
    ]
