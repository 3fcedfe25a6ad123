import re

import pytest
import samples
from hypothesis import given
from hypothesis import strategies as st
from support import block, cells, wordings

import corefer
from corefer import CoreferWarning, InputError


@pytest.fixture
def read(save):
    return lambda content, **options: corefer.read(save("file", content), **options)


def test_conll_2012_has_labels_local_to_each_part(read):
    corpus = read(samples.CONLL_2012)
    assert [d.id for d in corpus.documents] == [
        "nw/gazette/00/story",
        "nw/gazette/00/story; part 1",
    ]
    assert corpus.documents[0].text == "Zoë Marsh sold her café\nIt |"
    assert wordings(corpus) == [["Zoë Marsh", "her"], ["her café", "It"], ["Rain"]]
    assert corpus.level == "document"


def test_unified_has_global_labels_with_types(read):
    corpus = read(samples.UNIFIED)
    first = corpus.documents[0]
    assert (first.topic, first.subtopic, corpus.level) == ("0", "-", "corpus")
    assert first.words == ("Zoë", "Marsh", "\\n", "", "their", "\xa0", "|", "deal")
    assert {c.label: (len(c), c.mentions[0].kind, c.mentions[0].type) for c in corpus.chains} == {
        "0_Marsh_ACTOR": (3, "entity", "ACTOR"),
        "0_Marsh's_sale/lease_EVENT": (1, "event", "EVENT"),
        "0_Town_GROUP": (1, "entity", "GROUP"),
    }


def test_five_columns_with_a_part_number_are_not_unified(read):
    corpus = read(block("(a/b/c); part 000", "a/b/c 0 0 x (1)", "", "a/b/c 0 0 y (1)"))
    assert (corpus.level, corpus.documents[0].topic) == ("document", None)


def test_unified_mail_has_headers_and_no_guessed_types(read):
    corpus = read(samples.UNIFIED_MAIL)
    message = corpus.documents[0].message
    assert (corpus.level, message.sender.name, message.body) == ("subtopic", "Zoë", (11, 12))
    assert {mention.type for mention in corpus.mentions()} == {None}


def test_cerec_has_a_document_for_each_message(read):
    corpus = read(samples.CEREC)
    first, banner, _ = corpus.documents
    message = first.message
    assert [first.text[slice(*part)] for part in (message.body, message.footer)] == [
        "I signed order # 4 for us .",
        "This email is private .",
    ]
    assert (message.sender.address, message.speaker) == ("zoe.marsh@mill.example", "Zoë")
    assert [person.name for person in message.recipients] == ["Ben Okafor"]
    assert (banner.message.body, banner.message.sender.name) == (None, "Ben Okafor")
    assert (banner.subtopic, banner.source.position) == ("marsh-z_inbox_4.txt", 27)
    assert wordings(corpus) == [
        ["zoe . marsh @ mill . example", "I", "us"],
        ["Okafor , Ben", "us", "Ben Okafor"],
        ["Zoë"],
    ]


@pytest.mark.parametrize("blank", ["", "-"])
def test_cerec_may_have_blank_columns(read, blank):
    rows = ["  ".join([word, *[blank] * 4, "(0)", "(0)"]) for word in ("Ann", "she")]
    corpus = read(block("t", *rows))
    assert (wordings(corpus), corpus.is_mail) == ([["Ann", "she"]], True)


def test_a_mention_across_two_messages_is_not_cut(read):
    with pytest.warns(CoreferWarning, match="line 3: a mention runs from one message"):
        corpus = read(block("t", "a  1  2  A  -  (0  (0", "b  2  2  B  -  0)  0)"))
    assert wordings(corpus) == [["a b"]]


def test_seed_threads_stay_whole_and_have_types(read):
    corpus = read(samples.SEED)
    assert (len(corpus.documents), corpus.level, corpus.is_mail) == (1, "subtopic", True)
    assert [(corpus.text_of(m), m.type) for m in corpus.mentions()] == [
        ("zoe@mill.example", "PER"),
        ("your file", "DIG"),
        ("your", "PER"),
        ("Leeds", "LOC"),
    ]


def test_cells_may_be_empty_or_lack_bars_and_comments_are_no_tokens(read):
    corpus = read("# begin document d\n# a note\n0\ta\t(x(y)\n1\tb\t\n2\tc\tx)\n# end document")
    assert wordings(corpus) == [["a b c"], ["a"]]


WAYS_OF_SAVING = {
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "one space": lambda text: re.sub("\t+", " ", text),
    "aligned": lambda text: text.replace("\t", "    "),
    "trailing blanks": lambda text: text.replace("\n", " \t \n"),
    "blank lines": lambda text: "\n\n" + text.replace("\n\n", "\n\n\n").replace("\n#e", "\n\n#e"),
    "no last newline": str.rstrip,
    "capitals": lambda text: text.replace("#begin document", "#Begin Document"),
}


@pytest.mark.parametrize("way", WAYS_OF_SAVING)
@pytest.mark.parametrize("dialect", samples.ALL)
def test_a_file_reads_the_same_however_it_was_saved(read, dialect, way):
    assert read(WAYS_OF_SAVING[way](samples.ALL[dialect])) == read(samples.ALL[dialect])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (cells("d", "-", "(7", "-"), r"file, line 3: the bracket `\(7` is never closed. Add `7\)`"),
        (cells("d", "7)"), r"line 2: `7\)` closes a mention that was never opened"),
        (cells("d", "(1)", "7"), "line 3: `7` is not a chain cell"),
        (cells("d", "(1)", "-7"), r"A spreadsheet turns `\(7\)` into `-7`"),
        (cells("d", "-") * 2, "line 4: the document d already began on line 1"),
        (cells("d", "-") + "w (1)\n", "line 4: this line is outside any document"),
        ("#begin document d\nw -\n", "line 1: .* no `#end document` before the file ends"),
        ("#begin document d\n" + cells("e", "-"), "before the next one begins on line 2"),
        (samples.CEREC.replace("signed\t\t1\t\t2", "signed\t\t1\t\t9"), "line 19: .* CEREC's"),
    ],
)
def test_broken_files_name_the_line(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_format_can_be_forced(read):
    assert read(samples.UNIFIED, format="conll").level == "document"
    with pytest.raises(InputError, match=r"line 2: .* unified format"):
        read(cells("d", "(1)"), format="unified")


spans = st.tuples(st.integers(0, 11), st.integers(0, 3)).map(lambda s: (s[0], s[0] + s[1]))


@given(st.lists(spans, min_size=1, max_size=10), st.sampled_from(["|", "|~", "~|~"]))
def test_written_brackets_read_back(tmp_path_factory, written, bar):
    column = [[] for _ in range(15)]
    for label, (first, last) in enumerate(written):
        column[first].append(f"(c{label}")
        if first == last:
            column[last][-1] += ")"
        else:
            column[last].append(f"c{label})")
    path = tmp_path_factory.getbasetemp() / "brackets"
    path.write_text(cells("d", *(bar.join(cell) or "-" for cell in column)))
    found = {c.label: c.mentions[0].tokens for c in corefer.read(path).chains}
    assert found == {f"d/c{n}": tuple(range(a, b + 1)) for n, (a, b) in enumerate(written)}


@given(
    st.sampled_from(list(samples.ALL.values())),
    st.integers(0),
    st.integers(0, 30),
    st.text("()|#-\t\n 1²"),
)
@pytest.mark.filterwarnings("ignore::corefer.CoreferWarning")
def test_damage_gives_a_corpus_or_our_own_error(tmp_path_factory, text, at, removed, added):
    at %= len(text)
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_text(text[:at] + added + text[at + removed :], encoding="utf-8")
    try:
        assert corefer.read(path).documents
    except InputError as error:
        assert error.place.startswith(str(path))
