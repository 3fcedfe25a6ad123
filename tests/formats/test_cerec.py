"""Writing CEREC as a stream, and the mark of who labelled a thread."""

import io
from dataclasses import replace

import pytest

import corefer
from corefer import Chain, Corpus, Document, Mention, Message
from corefer.formats.conll.cerec_writer import stream_cerec

MARK = {"labels": "model-labelled", "resolver": "default", "model": "3fa2c1d0"}


def thread(name, topic=None, metadata=None):
    document = Document.from_sentences(
        f"{topic}/{name}", [["Ann", "Lee", "left", "."], ["She", "ran"]], topic=topic, subtopic=name
    )
    document = replace(document, message=Message(body=(0, len(document.text)), speaker="Bo"))
    mentions = [Mention(document.id, tokens, type="PER") for tokens in ((0, 1), (4,))]
    return Corpus((document,), (Chain("0", mentions),), level="subtopic", metadata=metadata or {})


def written(*threads):
    stream = io.BytesIO()
    stream_cerec(threads, stream)
    return stream.getvalue().decode()


def test_a_thread_has_its_mark_and_all_seven_columns():
    assert written(thread("a", metadata=MARK)).replace("\t\t", " ").splitlines() == [
        "# labels=model-labelled resolver=default model=3fa2c1d0",
        "#begin document a",
        "Ann 1 2 Bo (P0 (0 (0",
        "Lee 1 2 Bo P0) 0) 0)",
        "left 1 2 Bo - - -",
        ". 1 2 Bo - - -",
        "",
        "She 1 2 Bo (P1) (0) (0)",
        "ran 1 2 Bo - - -",
        "",
        "#end document",
    ]


def test_a_thread_is_written_before_the_next_is_asked_for():
    stream = io.BytesIO()

    def threads():
        for number in range(3):
            assert stream.getvalue().count(b"#end document") == number
            yield thread(str(number))

    stream_cerec(threads(), stream)
    assert stream.getvalue().count(b"#end document") == 3


def test_threads_of_one_name_stay_apart(save):
    text = written(thread("a", "x"), thread("a", "y"), thread("a"), thread("a"))
    assert corefer.read(save("t.conll", text)).count_groups("subtopic") == 4


def test_the_stream_counts_what_brackets_cannot_hold():
    one = thread("a")
    mentions = [Mention(one.documents[0].id, tokens) for tokens in ((0, 2), (1, 2, 3))]
    changes = stream_cerec([replace(one, chains=(Chain("0", mentions),))], io.BytesIO())
    assert changes == {"closed_gaps": 1, "crossing_mentions": 1}


@pytest.mark.parametrize("resolver", ["default", 'my models/a,b;"c"=1\n#begin document x'])
def test_the_mark_reads_back_as_metadata(tmp_path, resolver):
    metadata = MARK | {"resolver": resolver}
    corefer.write(thread("a", metadata=metadata), tmp_path / "t.cerec")  # warns of no loss
    assert corefer.read(tmp_path / "t.cerec").metadata == metadata


def test_a_file_is_model_labelled_while_one_of_its_threads_is(save):
    def metadata(*marks):
        text = written(*(thread(str(n), metadata=mark) for n, mark in enumerate(marks)))
        return corefer.read(save("t.conll", text)).metadata

    corrected = MARK | {"labels": "corrected", "model": "0000"}
    assert metadata(None, corrected, MARK) == MARK
    assert metadata(corrected, None) == corrected
    assert metadata(None) == {}
    assert metadata(MARK, MARK | {"model": "77"})["model"] == "3fa2c1d0, 77"
