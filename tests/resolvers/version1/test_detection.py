"""The detector's rules and passages, and the shipped detectors."""

import re
import shutil
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefer import CoreferError, Document
from corefer.mail.splitting import read_message
from corefer.resolvers.mail.headers import addresses_in, entries_in
from corefer.resolvers.version1 import SHIPPED
from corefer.resolvers.version1.detection import SpanDetector
from corefer.resolvers.version1.detection.features import features_of
from corefer.resolvers.version1.detection.passages import LONGEST_MENTION, passages_of
from corefer.text.tokens import with_tokens


def email(text):
    return with_tokens(Document("m", text, message=read_message(text)))


def tokenised(text):
    document = Document.from_sentences("m", map(str.split, text.splitlines()))
    return replace(document, message=read_message(document.text))


def texts(document, spans):
    tokens = document.tokens
    return [document.text[tokens.starts[span[0]] : tokens.ends[span[-1]]] for span in spans]


def noise(document):
    return np.random.default_rng(0).normal(0, 0.5, (len(document.words), 768)).astype(np.float16)


@pytest.mark.parametrize(
    ("field", "wanted"),
    [
        ("Ann Lee <ann@mill.example>", ["ann@mill.example", "Ann Lee"]),
        ('"Lee, Ann" <ann@mill.example>; Bo Park', ["ann@mill.example", "Lee, Ann", "Bo Park"]),
        ("Lee, Ann M. </O=MILL/OU=NA/CN=RECIPIENTS/CN=ALEE>", ["Lee, Ann M."]),
        ("Ann Lee/HQ/Mill@Mill, Bo Park/HQ/Mill@Mill", ["Ann Lee", "Bo Park"]),
        ("Ann Lee (E-mail) <ann@mill.example>", ["ann@mill.example", "Ann Lee"]),
        ("ann.lee at lists.example.org (Ann Lee)", ["ann.lee at lists.example.org", "Ann Lee"]),
        ("Zoë Brontë <zoë@mill.example>", ["zoë@mill.example", "Zoë Brontë"]),
        ("undisclosed-recipients:;", []),
    ],
)
def test_names_and_addresses_of_recipients(field, wanted):
    document = email(f"From: Cy Dunn\nTo: {field}\nSubject: Flour\n\nHello")
    found = [part for _, parts in entries_in(document) for part in parts]
    assert texts(document, found) == ["Cy Dunn", *wanted]


def test_an_address_that_is_cut_into_tokens_is_found_whole():
    document = tokenised(
        "From : Lee , Ann [ mailto : ann . lee @ mail . mill . example ]\nTo : Bo Park\n"
        "Subject : Flour\nWrite to bo _ park @ mill . example . Thanks"
    )
    address = "ann . lee @ mail . mill . example"
    assert texts(document, next(entries_in(document))[1]) == [address, "Lee , Ann"]
    assert texts(document, addresses_in(document)) == [address, "bo _ park @ mill . example"]


def test_the_word_at_in_a_sentence_makes_no_address():
    document = email("Please look at shop.example.org today.\n--\nann at lists.example.org")
    assert texts(document, addresses_in(document)) == ["ann at lists.example.org"]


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


@pytest.mark.parametrize("name", ["strict", "loose", "mail"])
def test_mentions_are_in_order_never_cross_and_stay_in_annotated_sentences(name):
    sentence = ["Ann", "Lee", "of", "the", "Mill", "said", "she", "left", "."]
    document = Document.from_sentences("d", [sentence, sentence * 40, sentence])
    starts = document.tokens.starts
    document = replace(document, annotated=[(starts[9], starts[369])])
    empty = with_tokens(Document("e", ""))
    detector = SpanDetector(SHIPPED / name / "detector")
    found, nothing = detector.detect([document, empty], [noise(document), noise(empty)])
    spans = [mention.tokens for mention in found]
    assert spans and spans == sorted(set(spans)) and nothing == detector.detect([], []) == []
    assert spans[0][0] >= 9 and max(span[-1] for span in spans) < 369
    assert not any(a[0] < b[0] <= a[-1] < b[-1] for a, b in combinations(spans, 2))
    assert {m.type for m in found} <= {"PER", "ORG", "LOC", "DIG", "TIME", "OTHER", "EVENT"}
    assert all((m.kind == "event") == (m.type == "EVENT") and 0 < m.confidence <= 1 for m in found)


def test_participants_are_found_whatever_the_vectors_and_a_footer_has_no_mentions():
    text = "From: Ann Lee <ann@mill.example>\nTo: Bo Park\nSubject: Flour\n\nHello\n\n"
    document = email(text + "If you are not Bo Park, write to ann@mill.example, and we thank you.")
    message = replace(document.message, footer=(len(text), len(document.text)))
    document = replace(document, message=message)
    (found,) = SpanDetector(SHIPPED / "mail" / "detector").detect([document], [noise(document)])
    assert list(map(document.text_of, found))[:3] == ["Ann Lee", "ann@mill.example", "Bo Park"]
    assert all(document.range_of(mention)[1] <= len(text) for mention in found)


@pytest.mark.parametrize("file", ["detector.json", "network0.npz"])
@pytest.mark.parametrize("content", [None, b"", b"{}", b"PK\x03\x04 cut off"])
def test_a_broken_folder_is_refused(tmp_path, file, content):
    folder = shutil.copytree(SHIPPED / "loose" / "detector", tmp_path / "detector")
    (folder / file).unlink() if content is None else (folder / file).write_bytes(content)
    with pytest.raises(CoreferError, match="detector there can't be loaded"):
        SpanDetector(folder)


def read(name, document, encoder):
    detector = SpanDetector(SHIPPED / name / "detector")
    (found,) = detector.detect([document], encoder.encode([document]))
    return {document.text_of(mention): mention.type for mention in found}


def test_strict_finds_minimal_spans_and_loose_whole_phrases(encoder):
    text = "The striking workers accused Ann Lee of fraud, and she resigned on Monday."
    document = with_tokens(Document("d", text))
    strict, loose = (read(name, document, encoder) for name in ("strict", "loose"))
    wanted = {"workers": "PER", "accused": "EVENT", "Ann Lee": "PER", "she": "PER"}
    assert strict.items() >= {**wanted, "resigned": "EVENT", "on Monday": "TIME"}.items()
    assert loose.items() >= {"The striking workers": "PER", "Ann Lee": "PER"}.items()


def test_mail_gives_the_same_mentions_from_text_and_from_tokens(encoder):
    raw = email(
        "From: Ann Lee <ann.lee@mill.example>\nTo: Park, Bo\nSubject: Flour\n\n"
        "Bo,\n\nI'm in Houston today. Could you write to cy.dunn@mill.example for me?\n\nAnn"
    )
    cut = tokenised(re.sub(r"[^\w\s]", r" \g<0> ", raw.text))
    wanted = ["AnnLee", "ann.lee@mill.example", "Park,Bo", "Bo", "I", "Houston", "you"]
    for document in (raw, cut):
        found = [text.replace(" ", "") for text in read("mail", document, encoder)]
        assert found == [*wanted, "cy.dunn@mill.example", "me", "Ann"]


def test_a_mailing_lists_tag_is_nobody(encoder):
    document = email("From: Ann Lee\nTo: Bo\nSubject: Re: [Mill-Users] Call Cy Dunn\n\nHello")
    assert list(read("mail", document, encoder)) == ["Ann Lee", "Bo", "Cy Dunn"]


def test_doubt_about_its_edges_loses_no_name(encoder):
    text = "The report by Professor Ines Kolar of Northgate University angered the minister."
    found = read("strict", with_tokens(Document("d", text)), encoder)
    assert [type for words, type in found.items() if "Ines Kolar" in words] == ["PER"]
