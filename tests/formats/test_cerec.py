"""Writing CEREC as a stream, the mark of who labelled a thread, and correcting by hand."""

import io
import re
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import corefer
from corefer import Chain, CoreferWarning, Corpus, Document, InputError, Mention, Message
from corefer.formats.conll import cerec_writer
from corefer.formats.conll.cerec_writer import thread_blocks, write_blocks

MARK = {"labels": "model-labelled", "resolver": "default", "model": "3fa2c1d0"}


def thread(name, topic=None, metadata=None):
    document = Document.from_sentences(
        f"{topic}/{name}", [["Ann", "Lee", "left", "."], ["She", "ran"]], topic=topic, subtopic=name
    )
    document = replace(document, message=Message(body=(0, len(document.text)), speaker="Bo"))
    mentions = [Mention(document.id, tokens, type="PER") for tokens in ((0, 1), (4,))]
    return Corpus((document,), (Chain("0", mentions),), level="subtopic", metadata=metadata or {})


def written(*threads):
    with TemporaryDirectory() as folder:
        write_blocks((b for t in threads for b in thread_blocks(t)), path := Path(folder, "out"))
        return path.read_text()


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


def test_a_thread_is_written_before_the_next_is_asked_for(monkeypatch):
    stream = io.BytesIO()
    monkeypatch.setattr(cerec_writer, "replacing", lambda path, private: nullcontext(stream))

    def threads():
        for number in range(3):
            assert stream.getvalue().count(b"#end document") == number
            yield from thread_blocks(thread(str(number)))

    write_blocks(threads(), None)
    assert stream.getvalue().count(b"#end document") == 3


def test_threads_of_one_name_stay_apart(save):
    text = written(thread("a", "x"), thread("a", "y"), thread("a"), thread("a"))
    assert corefer.read(save("t.conll", text)).count_groups("subtopic") == 4


def test_the_stream_counts_what_brackets_cannot_hold():
    one = thread("a")
    mentions = [Mention(one.documents[0].id, tokens) for tokens in ((0, 2), (1, 2, 3))]
    one = replace(one, chains=(Chain("0", mentions),))
    assert next(thread_blocks(one)).changes == {"closed_gaps": 1, "crossing_mentions": 1}
    with pytest.warns(corefer.CoreferWarning) as told:
        written(one, one)
    assert all(" 2 " in str(each.message) for each in told)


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


LABELLED = written(thread("a", metadata=MARK))
FOUND = [[("Ann Lee", "PER"), ("She", "PER")]]


def found_in(path):
    corpus = corefer.read(path)
    assert (corpus.is_mail, len(corpus.documents)) == (True, 1)
    return [[(corpus.text_of(m), m.type) for m in chain.mentions] for chain in corpus.chains]


def with_row(row, text=LABELLED):
    """In place of the row of the same token. `~` is a blank cell."""
    cells = [cell.replace("~", "") for cell in row.split()]
    return re.sub(rf"(?m)^{cells[0]}\t.*", "\t\t".join(cells), text)


@pytest.mark.parametrize("separator", ["\t\t", "\t"])
@pytest.mark.parametrize("padding", ["", "\t\t"])
@pytest.mark.parametrize(
    ("row", "found"),
    [
        ("She 1 2 Bo (P1) (0) (9)", [[("Ann Lee", "PER")], [("She", "PER")]]),
        ("She 1 2 Bo ~ ~ ~", [[("Ann Lee", "PER")]]),
        ("She 1 2 Bo ~ (0) (0)", [[("Ann Lee", "PER"), ("She", None)]]),
        ("ran 1 2 Bo (d) - (file)", [*FOUND, [("ran", "DIG")]]),
        ("ran - 2 Bo - - -", FOUND),
    ],
)
def test_corrections_read_back(save, row, found, separator, padding):
    text = with_row(row).replace("\t\t", separator).replace("\n", f"{padding}\n")
    assert found_in(save("t.conll", text)) == found


def test_brackets_that_a_spreadsheet_took_for_negative_numbers_are_restored(save):
    text = with_row("ran 1 2 Bo - 0 -12", LABELLED.replace("(0)", "0"))
    with pytest.warns(CoreferWarning, match="a spreadsheet has turned"):
        assert found_in(save("t.conll", text)) == [*FOUND, [("ran", None)]]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("ran 1 2 Bo - - -12", r"line 9: .* A spreadsheet turns `\(12\)` into `-12`"),
        ("ran 1 2 Bo - - (3", r"line 9: the bracket `\(3` is never closed"),
        ("Lee 1 2 Bo - 0) 0)", r"line 3: in the type column, the bracket `\(P0` is never closed"),
        ("ran 1 2 Bo PER - (3)", "line 9: `PER` is not a cell of the type column"),
        ("ran 1 2 Bo (X) - (3)", "line 9: `X` is no type"),
        ("ran 1 2 Bo - (3)", "line 9: .* seven columns: it has 6"),
        ("ran 1 2 Bo - - - (3)", "line 9: .* seven columns: it has 8"),
        ("ran 1 body Bo - - -", "line 9: .* `body` is no section"),
        ("left 11 2 Bo - - -", "line 6: message 1 goes on after message 11"),
    ],
)
def test_a_slip_is_named_by_its_line(save, row, message):
    with pytest.raises(InputError, match=message):
        corefer.read(save("t.conll", with_row(row)))


@pytest.mark.parametrize("row", ["ran 1 2 Bo - (0) -", "ran 1 2 Bo (P) - -"])
def test_a_mention_without_a_chain_is_not_lost_silently(save, row):
    with pytest.warns(CoreferWarning, match="line 9: .* a span that is in no chain"):
        assert found_in(save("t.conll", with_row(row))) == FOUND
