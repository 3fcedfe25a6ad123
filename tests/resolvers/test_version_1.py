"""Model folders of format version 1, which every later release must read. Never make them anew.

They are tiny, and learned the bundled examples. `chains.json` has what the rankers gave then.
"""

import json
from pathlib import Path

import pytest

import corefer
from corefer.corpus import cut
from corefer.resolvers import load_resolver

FOLDERS = Path(__file__).with_name("version-1")


@pytest.mark.parametrize("domain", ["mail", "news"])
def test_a_detector_and_a_linker(encoder, quiet, domain):
    key = corefer.read(f"example-{domain}")
    result = corefer.resolve(key, resolver=FOLDERS / domain, mentions="predicted", workers=1)
    scores = corefer.score(key, result)
    assert scores.mentions.f1 > 0.9
    assert scores.muc.f1 > 0.75


@pytest.mark.parametrize("method", ["c2f", "spanbert"])
def test_a_ranker(method):
    thread = cut(corefer.read("example-mail"), "subtopic")[0]
    chains = load_resolver(FOLDERS / method).resolve_thread(thread.documents)
    assert json.loads((FOLDERS / "chains.json").read_text())[method] == [
        [
            [m.document, list(m.tokens), pytest.approx(m.confidence, abs=2e-3)]
            for m in chain.mentions
        ]
        for chain in chains
    ]
