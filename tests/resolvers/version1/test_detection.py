"""The passages of a version-1 detector, and the stored detectors."""

import shutil
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefer import CoreferError, Document
from corefer.mail.splitting import read_message
from corefer.resolvers.mail.headers import entries_in
from corefer.resolvers.version1.detection import SpanDetector
from corefer.resolvers.version1.detection.features import features_of
from corefer.resolvers.version1.detection.passages import LONGEST_MENTION, passages_of
from corefer.text.tokens import with_tokens

STORED = Path(__file__).parents[1] / "version-1"


def email(text):
    return with_tokens(Document("m", text, message=read_message(text)))


def noise(document):
    return np.random.default_rng(0).normal(0, 0.5, (len(document.words), 768)).astype(np.float16)


@given(st.text('ab .@<>()[]"/,;:-\n😀', max_size=40))
def test_any_header_has_features_and_parts_within_their_entries(field):
    document = email(f"From: {field}\nTo: {field}\nSubject: x\n\n{field}")
    assert len(features_of(document).flags) == len(document.words)
    assert all(set(part) <= set(entry) for entry, parts in entries_in(document) for part in parts)


@given(st.lists(st.integers(1, 500), max_size=5))
def test_each_word_starts_mentions_in_one_passage_which_holds_them(sizes):
    document = Document.from_sentences("d", [["word"] * size for size in sizes])
    room = np.zeros(sum(sizes), int)
    for passage in passages_of(0, document, np.zeros((sum(sizes), 1), np.float16)):
        room[passage.start : passage.start + len(passage.room)] += passage.room
        reach = np.arange(len(passage.room)) + np.minimum(passage.room, LONGEST_MENTION)
        assert reach.max() <= len(passage.room) <= 200
    assert room.tolist() == [left for size in sizes for left in range(size, 0, -1)]


@pytest.mark.parametrize("name", ["news", "mail"])
def test_mentions_are_in_order_never_cross_and_stay_in_annotated_sentences(name):
    sentence = ["Ann", "Lee", "of", "the", "Mill", "said", "she", "left", "."]
    document = Document.from_sentences("d", [sentence, sentence * 40, sentence])
    starts = document.tokens.starts
    document = replace(document, annotated=[(starts[9], starts[369])])
    empty = with_tokens(Document("e", ""))
    detector = SpanDetector(STORED / name / "detector")
    found, nothing = detector.detect([document, empty], [noise(document), noise(empty)])
    spans = [mention.tokens for mention in found]
    assert spans and spans == sorted(set(spans)) and nothing == detector.detect([], []) == []
    assert spans[0][0] >= 9 and max(span[-1] for span in spans) < 369
    assert not any(a[0] < b[0] <= a[-1] < b[-1] for a, b in combinations(spans, 2))
    assert all(0 < mention.confidence <= 1 for mention in found)


def test_participants_are_found_whatever_the_vectors_and_a_footer_has_no_mentions():
    text = "From: Ann Lee <ann@mill.example>\nTo: Bo Park\nSubject: Flour\n\nHello\n\n"
    document = email(text + "If you are not Bo Park, write to ann@mill.example, and we thank you.")
    message = replace(document.message, footer=(len(text), len(document.text)))
    document = replace(document, message=message)
    (found,) = SpanDetector(STORED / "mail" / "detector").detect([document], [noise(document)])
    assert list(map(document.text_of, found))[:3] == ["Ann Lee", "ann@mill.example", "Bo Park"]
    assert all(document.range_of(mention)[1] <= len(text) for mention in found)


@pytest.mark.parametrize("file", ["detector.json", "network0.npz"])
@pytest.mark.parametrize("content", [None, b"", b"{}", b"PK\x03\x04 cut off"])
def test_a_broken_folder_is_refused(tmp_path, file, content):
    folder = shutil.copytree(STORED / "news" / "detector", tmp_path / "detector")
    (folder / file).unlink() if content is None else (folder / file).write_bytes(content)
    with pytest.raises(CoreferError, match="detector there can't be loaded"):
        SpanDetector(folder)
