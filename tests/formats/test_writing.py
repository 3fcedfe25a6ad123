import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest
import samples
from hypothesis import given, settings
from hypothesis import strategies as st
from running import run
from support import corpus_of, marked, wordings

import corefer
from corefer import Chain, CoreferWarning, Corpus, Document, Mention, Message, UsageError, convert
from corefer.corpus import LEVELS, cut

FORMATS = ("conll", "conllu", "jsonlines", "mention-json", "parquet")
AWKWARD = ["#", "|", "-", "_", "(1)", "1)", "(a", "é", "\\n", "=1", "'\"", "True", "#end", "0"]
WORDS = st.sampled_from(AWKWARD) | st.text("abc", min_size=1, max_size=2)
NAMES = st.text("a1 /%#-|(é=,", min_size=1, max_size=4).filter(lambda name: name == name.strip())


@st.composite
def corpora(draw, *, gaps):
    documents = [
        Document.from_sentences(
            id,
            draw(st.lists(st.lists(WORDS, min_size=1, max_size=4), min_size=1, max_size=3)),
            topic=draw(st.sampled_from(["t", "u/v w", None])),
            subtopic=draw(st.sampled_from(["s", "-", None])),
        )
        for id in draw(st.lists(NAMES, min_size=1, max_size=3, unique=True))
    ]

    def mention():
        document = draw(st.sampled_from(documents))
        tokens = sorted(
            draw(st.sets(st.integers(0, len(document.words) - 1), min_size=1, max_size=3))
        )
        tokens = tokens if gaps else range(tokens[0], tokens[-1] + 1)
        kind = draw(st.sampled_from(["event", "entity"]))
        head, type = draw(st.sampled_from(tokens)), draw(st.none() | NAMES)
        return Mention(document.id, tokens, head=head, kind=kind, type=type)

    chains = [
        Chain(
            label, [mention() for _ in range(draw(st.integers(1, 3)))], name=draw(st.none() | NAMES)
        )
        for label in draw(st.lists(NAMES, min_size=1, max_size=3, unique=True))
    ]
    return Corpus(documents, chains)


def facts(corpus, detailed):
    """The chains, in terms that don't depend on labels, order or unmentioned words."""

    def fact(chain, mention):
        document = corpus.document(mention.document)
        tokens = document.tokens
        places = tokens.places or [
            (s, n) for s, r in enumerate(tokens.sentences) for n in range(len(r))
        ]
        id = document.id.removeprefix(f"{document.topic}/{document.subtopic}/")
        where = (id, *((places[n], document.words[n]) for n in mention.tokens))
        if not detailed:
            return where
        details = (places[mention.head], mention.kind, mention.type, chain.name)
        return where, details, document.topic, document.subtopic

    return Counter(
        frozenset(Counter(fact(c, m) for m in c.mentions).items()) for c in corpus.chains
    )


def overlaps_itself(chain):
    spans = sorted((m.document, m.tokens[0], m.tokens[-1], m.has_gaps) for m in chain.mentions)
    return any(
        a[0] == b[0] and b[1] <= a[2] and (a[3] or b[3] or (a[1] < b[1] and a[2] < b[2]))
        for n, a in enumerate(spans)
        for b in spans[n + 1 :]
    )


@pytest.mark.filterwarnings("ignore::corefer.CoreferWarning")
@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=30)
@given(data=st.data(), level=st.sampled_from(LEVELS))
def test_round_trips(tmp_path_factory, format, data, level):
    detailed = format not in ("conll", "jsonlines")
    corpus = data.draw(corpora(gaps=detailed))
    path = tmp_path_factory.mktemp("trip") / "out"
    done = convert(corpus, path, format_out=format, level=level)
    back = corefer.read(path)
    expected = sum((facts(part, detailed) for part in cut(corpus, level)), Counter())
    if left_out := done.changed.get("crossing_mentions"):
        assert any(map(overlaps_itself, corpus.chains))
        found, given = (
            Counter(f for c in x.elements() for f, n in c for _ in range(n))
            for x in (facts(back, detailed), expected)
        )
        assert found <= given and (given - found).total() == left_out
    else:
        assert facts(back, detailed) == expected
    if format != "mention-json":
        assert {d.id: d.words for d in back.documents} == {d.id: d.words for d in corpus.documents}
    assert back.level == level or "level" in done.lost


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("sample", [*samples.ALL.values(), samples.JSONLINES, samples.WEC])
def test_a_converted_file_can_be_scored_against_its_source(save, quiet, sample, format):
    key = save("key", sample)
    convert(key, response := key.with_name("response"), format_out=format)
    assert corefer.score(key, response).bcub.f1 == 1


@pytest.mark.filterwarnings("ignore::corefer.CoreferWarning")
@settings(max_examples=30)
@given(corpus=corpora(gaps=False).filter(lambda c: not any(map(overlaps_itself, c.chains))))
def test_round_trips_of_a_thread_through_cerec(tmp_path_factory, corpus):
    messages = [
        replace(d, topic=None, subtopic="thread", message=Message(body=(0, len(d.text))))
        for d in corpus.documents
    ]
    path = tmp_path_factory.mktemp("trip") / "out.cerec"
    corefer.write(replace(corpus, documents=messages), path)
    back = corefer.read(path)
    assert [d.text for d in back.documents] == [d.text for d in messages]
    assert _spans(back) == _spans(corpus)


def _spans(corpus):
    number = {document.id: n for n, document in enumerate(corpus.documents)}
    return sorted(sorted((number[m.document], m.tokens) for m in c.mentions) for c in corpus.chains)


NEWS = corpus_of(
    marked("a", "[Zoë Marsh|z] left\n[She|z] ran", topic="1", subtopic="x"),
    marked("b", "[Marsh|z] won", topic="1", subtopic="y"),
)


def test_conll_2012_as_other_scorers_read_it(tmp_path, quiet):
    convert(NEWS, path := tmp_path / "out.gold_conll", level="topic")
    rows = [line.split("\t") for line in path.read_text().splitlines()]
    assert (rows[0], rows[-1]) == (["#begin document (topic:1); part 000"], ["#end document"])
    assert rows[1] == ["a", "0", "0", "Zoë", "-", "*", "-", "-", "-", "-", "*", "(0"]
    assert [row[-1] for row in rows[2:-1]] == ["0)", "-", "", "(0)", "-", "", "(0)", "-", ""]


def test_a_block_whose_mention_runs_into_the_next_document_stays_whole(save, tmp_path, quiet):
    convert(NEWS, key := tmp_path / "key.conll")
    text = key.read_text().replace("(0)", "(0", 1).replace("(0)", "0)")
    response = save("out", text)
    assert [d.id for d in corefer.read(response).documents] == ["corpus:all"]
    assert corefer.score(key, response).mentions.recall == pytest.approx(1 / 3)


def test_jsonlines_as_e2e_coref_reads_it(save, tmp_path):
    corefer.write(corefer.read(save("in", samples.CONLL_2012)), path := tmp_path / "x.jsonlines")
    first, second = map(json.loads, path.read_text().splitlines())
    assert first["clusters"] == [[[0, 1], [3, 3]], [[3, 4], [5, 5]]]
    assert second == {
        "doc_key": "nw/gazette/00/story_1",
        "sentences": [["Rain"]],
        "speakers": [["-"]],
        "clusters": [[[0, 0]]],
    }


def test_corefud_comes_back_as_it_was(save, tmp_path):
    corpus = corefer.read(save("a/f.conllu", samples.COREFUD))
    corefer.write(corpus, path := tmp_path / "f.conllu")
    back = corefer.read(path)
    assert back.documents == corpus.documents
    assert list(back.mentions()) == list(corpus.mentions())
    corefer.write(replace(corpus, as_read={}), path)
    assert list(corefer.read(path).mentions()) == list(corpus.mentions())
    assert "\tEntity=(e3--1)e2[2/2])\n" in path.read_text()


def test_changes_and_losses_are_told(tmp_path):
    document = Document.from_sentences("d", [["gave", "it", "up", "now"]], split="dev")
    mentions = [Mention("d", (0, 2), kind="event"), Mention("d", (1, 2, 3))]
    with pytest.warns(CoreferWarning) as caught:
        done = convert(Corpus([document], [Chain("1", mentions)]), path := tmp_path / "x.conll")
    assert [str(warning.message).removeprefix(f"{path}: ") for warning in caught] == [
        "1 mention was widened to include the words in gaps.",
        "1 mention was left out for crossing another of the same chain.",
        "the format conll can't hold: kinds, splits. A .jsonl file holds everything.",
    ]
    assert (done.lost, done.mentions) == ({"kinds": 1, "splits": 1}, 1)
    assert wordings(corefer.read(path)) == [["gave it up"]]


def test_an_excerpts_words_keep_their_places(save, tmp_path, quiet):
    done = convert(key := save("list", samples.BARHOM), path := tmp_path / "x.conllu")
    assert corefer.read(path).documents[0].text == "_\n_\n_\n_ gave _ up"
    assert done.changed == {"filled_tokens": 5, "found_heads": 2}
    assert corefer.score(key, path).conll_f1 == 1


@pytest.mark.parametrize("name", ["x.conll", "x.conllu", "x.jsonlines", "x.parquet"])
def test_raw_text_is_tokenised(tmp_path, quiet, name):
    corefer.write(Corpus([Document("d", "It didn't hold.")]), tmp_path / name)
    assert corefer.read(tmp_path / name).documents[0].words == ("It", "did", "n't", "hold", ".")


@pytest.mark.parametrize(
    ("corpus", "name", "message"),
    [
        (replace(NEWS, chains=()), "x.json", "holds nothing but mentions"),
        (NEWS, "x.cerec", "cerec holds only email threads"),
        (Corpus([]), "x.conll", "has no documents"),
        (NEWS, "absent/x.parquet", "folder doesn't exist"),
    ],
)
def test_what_cant_be_written_leaves_nothing_behind(tmp_path, corpus, name, message):
    with pytest.raises(UsageError, match=message):
        convert(corpus, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_input_is_never_overwritten(tmp_path, quiet):
    convert(NEWS, folder := tmp_path / "x.parquet")
    convert(NEWS, folder)
    for source in (folder, folder / "all_mentions.parquet"):
        with pytest.raises(UsageError, match="would overwrite input"):
            convert(source, folder)


def test_the_command(save, tmp_path):
    source, path = save("in", samples.UNIFIED), tmp_path / "out"
    result = run("convert", source, "-o", path, "--format-out", "conll", "--level", "topic")
    assert (
        result.stdout
        == f"Wrote {path} as conll, at topic level: 2 documents, 5 mentions, 4 chains.\n"
    )
    assert "1 chain was cut in pieces" in result.stderr
    done = json.loads(run("convert", source, "-o", path, "--kind", "event", "--json").stdout)
    assert (done["format"], done["mentions"], done["lost"]) == ("corefer", 1, {})
    assert "overwrite input" in run("convert", source, "-o", source, status=2).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/stdout")
def test_a_pipe_gets_the_data_alone(save):
    command = [
        "convert",
        save("in", samples.JSONLINES),
        "-o",
        "/dev/stdout",
        "--format-out",
        "conll",
    ]
    done = subprocess.run([sys.executable, "-m", "corefer", *command], capture_output=True)
    assert done.stdout.endswith(b"#end document\n") and b"Wrote" in done.stderr


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("name", ["gvc-dev", "cerec/dev.20.conll", "ecbplus-reannotated"])
def test_real_corpora_keep_their_chains(real, tmp_path, quiet, name, format):
    done = convert(real(name), path := tmp_path / "out", format_out=format)
    scores = corefer.score(real(name), path)
    if (name, format) == ("ecbplus-reannotated", "conll"):
        assert (done.changed, scores.mentions.precision) == ({"crossing_mentions": 1}, 1)
    else:
        assert (done.changed.keys() - {"found_heads"}, scores.conll_f1) == (set(), 1)
