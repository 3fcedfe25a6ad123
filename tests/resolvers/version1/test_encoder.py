import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefer
from corefer import Document
from corefer.resolvers.version1.encoder import Encoder, _windows
from corefer.resolvers.version1.hub import find_encoder


def document(*sentences):
    return Document.from_sentences("d", [sentence.split() for sentence in sentences])


def cosine(a, b):
    a, b = a.astype(float), b.astype(float)
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


@given(st.lists(st.integers(1, 8), min_size=1, max_size=300))
def test_windows_cover_each_word_once_and_overlap(sizes):
    pieces = [[0]] + [[0] * size for size in sizes]
    windows = list(_windows(0, range(1, len(pieces)), pieces))
    assert [word for window in windows for word in window.own] == list(range(1, len(pieces)))
    assert all(sum(len(pieces[word]) for word in w.words) == w.size <= 96 for w in windows)
    assert all(window.words.start < window.own.start for window in windows[1:])


def test_a_words_vector_has_its_sense(encoder):
    texts = (
        "fish swim by the river bank",
        "reeds grow on the muddy bank",
        "he paid cash at the bank",
    )
    (vectors,) = encoder.encode([document(*texts)])
    assert vectors.shape == (18, 768)
    assert cosine(vectors[5], vectors[11]) > cosine(vectors[5], vectors[17])


def test_a_sentence_reads_the_same_in_any_company(encoder):
    (alone,) = encoder.encode([document("Ann left")])
    both, long = encoder.encode(
        [document("Bo came home at last", "Ann left"), document("🙂 \ud800 " * 200)], [{1}, {0}]
    )
    assert np.allclose(both[5:], alone, atol=0.01)
    assert not both[:5].any()
    assert long.any(axis=1).all()


def test_an_encoder_from_a_folder(encoder, tmp_path):
    files = find_encoder(encoder.name)
    shutil.copy(files.tokenizer, tmp_path)
    with pytest.raises(corefer.InputError, match=r"has no model\.onnx"):
        Encoder(str(tmp_path))
    (tmp_path / "model.onnx").write_bytes(b"cut short")
    with pytest.raises(corefer.InputError, match="can't be loaded"):
        Encoder(str(tmp_path))
    shutil.copy(files.graph, tmp_path)
    assert Encoder(str(tmp_path)).digest == encoder.digest


def test_the_vectors_do_not_depend_on_the_number_of_cores(encoder):
    documents = corefer.read("example-mail").documents
    one, three = (Encoder(encoder.name, True, threads).encode(documents) for threads in (1, 3))
    assert [rows.tobytes() for rows in one] == [rows.tobytes() for rows in three]
