"""The report as a file: its size, its bytes, and the paths that are refused."""

import json
import re
import weakref
from dataclasses import replace

import pytest
from running import run
from support import corpus_of

import corefer
from corefer import Chain, Document, Mention, Message, UsageError
from corefer.api.reporting import write_chains_report
from corefer.report.html import pages
from corefer.report.html.categories import category_of
from corefer.report.html.texts import printable, title_of


@pytest.fixture
def report(tmp_path):
    return tmp_path / "report.html"


def corpora_in(report):
    data = re.search(r'id="data">(.*?)</script>', report.read_text(encoding="utf-8"))
    return json.loads(data[1])["corpora"]


def test_the_same_input_gives_the_same_bytes(tmp_path):
    for name in "ab":
        run("agree", "example-mail", "example-mail", "--report", tmp_path / f"{name}.html")
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()


def test_resolved_mail_opens_on_its_directory(report, tmp_path):
    run("resolve", "example-mail", "-o", tmp_path / "mail.jsonl", "--report", report)
    (corpus,) = corpora_in(report)
    assert re.search(r'data-view="(\w+)"', report.read_text(encoding="utf-8"))[1] == "people"
    tomas = next(person for person in corpus["people"] if person["name"] == "Tomas Eklind")
    sent, received, mentions, threads = tomas["counts"]
    assert (sent, received, threads) == (4, 4, 2)
    assert sum(corpus["chains"][number]["size"] for number in tomas["chains"]) == mentions > 16


def test_a_name_in_the_directory_has_its_own_chain_and_not_a_namesakes(report):
    corpus = corpus_of("[Ash|a] [Ash|b] [Ash|c] [Ash|c] [Ash|d] [Elm|e] [Elm|f]")
    types = ("LOC", "ORG", "PER", "PER", None, None)
    chains = [
        chain.with_mentions(replace(mention, type=type) for mention in chain.mentions)
        for chain, type in zip(corpus.chains, types, strict=True)
    ]
    rest = {"organisation": None, "addresses": (), "name_forms": (), "sent": 0, "received": 0}
    entries = [
        corefer.DirectoryEntry(name=name, type=type, mentions=mentions, threads=1, **rest)
        for name, type, mentions in [("Ash", "PER", 1), ("Ash", "ORG", 2), ("Elm", "PER", 2)]
    ]
    write_chains_report(
        report, name="trees", documents=corpus.documents, chains=chains, directory=entries
    )
    (page,) = corpora_in(report)
    own = [[page["chains"][number] for number in person["chains"]] for person in page["people"]]
    assert [[(chain["label"], chain["category"]) for chain in found] for found in own] == [
        [("d", "person")],
        [("c", "organisation")],
        [("e", "person"), ("f", "person")],  # not linked, as by a baseline
    ]


def test_a_page_of_errors_keeps_of_a_path_only_what_tells_responses_apart(report, tmp_path):
    paths = [tmp_path / "private" / name / "chains.jsonl" for name in ("gold", "old", "new")]
    for path in paths:
        path.parent.mkdir(parents=True)
        corefer.write(corpus_of("[Ann|a] , [she|a]"), path)
    analysis = corefer.errors(paths[0], paths[1:], report=report)
    (corpus,) = corpora_in(report)
    names = [corpus["name"], *(response["name"] for response in corpus["errors"]["responses"])]
    assert names == ["chains.jsonl", "old/chains.jsonl", "new/chains.jsonl"]
    assert "private" not in report.read_text(encoding="utf-8")
    assert analysis.responses[0].name == str(paths[1])


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("http : / / mill . example\nMay 2 , 2013 , 1 : 12 PM\nMill sold", "Mill sold"),
        ("TOLVIK —\nThe mill was sold .", "The mill was sold ."),
        ("Mill sold \\n It was old .", "Mill sold"),
        ("Budget 2024\nIt grows .", "Budget 2024"),
        ("Tolvik wins 35 - 31\nAt last .", "Tolvik wins 35 - 31"),
    ],
)
def test_a_title_is_no_address_date_or_dateline(text, title):
    assert title_of(Document("d", text)) == title


def test_only_an_articles_spelled_out_line_ends_become_real_and_all_keeps_its_place():
    text = "a \\n b \\n\nc\\n \u202e"
    assert printable(Document("d", text)) == "a   \nb  \n\nc\\n \ufffd"
    assert printable(Document("d", text, message=Message()))[:-1] == text[:-1]


def test_the_errors_of_a_resolver_that_knows_the_corpus_are_marked_as_its_scores_are(report):
    corpus = corpus_of("[Ann|a] , [she|a]", name="known")
    systems = {"resolver": ["lemma", "lemma-clustered"], "trained_on": {"lemma": "known"}}
    corefer.evaluate(corpus, **systems, report=report)
    errors = report.read_text(encoding="utf-8").split('id="view-errors"')[1].split("</section>")[0]
    assert re.findall('"col" class="figure">(.+?)<', errors) == ["lemma†", "lemma-clustered"]
    assert "† Trained" in errors


def test_a_chain_with_an_empty_label_keeps_it(report):
    document = Document.from_sentences("d", [["Ann"]])
    chain = Chain("", [Mention("d", (0,))])
    write_chains_report(report, name="", documents=[document], chains=[chain])
    (shown,) = corpora_in(report)[0]["chains"]
    assert (shown["label"], shown["name"]) == ("", "Ann")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("coder.jsonl", "overwrite input"),
        ("notes.txt", "it is no report"),
        ("absent/report.html", "folder doesn't exist"),
        (".", "it is a folder"),
    ],
)
def test_a_bad_path_is_refused_before_the_input_is_read(save, tmp_path, name, cause):
    broken, notes = save("coder.jsonl", "no corpus"), save("notes.txt", "mine")
    with pytest.raises(UsageError, match=cause):
        corefer.agree(broken, broken, report=tmp_path / name)
    assert (broken.read_text(), notes.read_text()) == ("no corpus", "mine")


def test_all_of_ecbplus_fits_with_all_its_errors(real, report):
    key = real("ecbplus")
    lone = [Chain(str(n), [mention]) for n, mention in enumerate(key.mentions())]
    analysis = corefer.errors(key, replace(key, chains=lone, name="lone"), report=report)
    (corpus,) = corpora_in(report)
    assert report.stat().st_size < 10_000_000
    assert (len(corpus["documents"]), len(corpus["chains"]), corpus["notice"]) == (982, 4958, "")
    assert sum(len(chain["mentions"]) for chain in corpus["chains"]) == 15_122
    assert len(corpus["errors"]["responses"][0]["cases"]) == len(analysis.responses[0].cases) > 1000


class Stream:
    """Makes its items anew on each walk, and notes how many of them were ever alive at once."""

    def __init__(self, make, count):
        self.make, self.count, self.most_alive = make, count, 0

    def __iter__(self):
        alive = weakref.WeakSet()
        for item in map(self.make, range(self.count)):
            alive.add(item)
            self.most_alive = max(self.most_alive, len(alive))
            yield item


def test_of_a_large_stream_only_the_largest_chains_are_held_and_shown(report, monkeypatch):
    monkeypatch.setattr(pages, "LARGEST_PAGE", 200_000)
    documents = Stream(lambda n: Document.from_sentences(str(n), [["word" * 50] * 10]), 1000)
    chains = [Chain(f"small {n}", [Mention(str(n), (0,))]) for n in range(1000)]
    chains.append(Chain("large", [Mention(str(n), (1,)) for n in range(970, 1000)]))
    write_chains_report(report, name="many", documents=documents, chains=chains)
    (corpus,) = corpora_in(report)
    assert report.stat().st_size < 200_000
    assert documents.most_alive < 100
    assert corpus["chains"][0]["label"] == "large"
    assert len(corpus["chains"][0]["mentions"]) > 1
    assert f"{1000 - len(corpus['documents'])} of 1,000 documents" in corpus["notice"]
    assert f"{1001 - len(corpus['chains'])} of 1,001 chains" in corpus["notice"]


def test_where_not_all_cases_fit_each_count_keeps_some(report, monkeypatch):
    monkeypatch.setattr(pages, "LARGEST_PAGE", 150_000)
    key = corpus_of(*(f"[a|a{n}] [b|a{n}] [c|a{n}] [d|d{n}]" for n in range(400)))
    response = corpus_of(*(f"[a|a{n}] [b|b{n}] c d" for n in range(400)), name="response")
    corefer.errors(key, response, report=report)
    (found,) = corpora_in(report)[0]["errors"]["responses"]
    assert report.stat().st_size < 150_000
    assert 0 < len(found["cases"]) < 1200
    counted = {line for line, total in enumerate(found["totals"]) if total}
    assert {line for case in found["cases"] for line in case["lines"]} == counted


def test_the_cases_of_a_masked_key_have_the_words_of_the_response(report, quiet):
    key, response = corpus_of("[_|a] _ [_|a] _ _"), corpus_of("[Ann|x] sees [herself|y] here .")
    corefer.errors(key, response, report=report)
    (corpus,) = corpora_in(report)
    (case,) = corpus["errors"]["responses"][0]["cases"]
    words = [corpus["documents"][d]["text"][start:end] for d, start, end in case["mentions"]]
    assert words == ["Ann", "herself"]


@pytest.mark.parametrize(
    ("kind", "type", "category"),
    [
        ("entity", "HUMAN_PART_PER", "person"),
        ("entity", "ACTOR-I", "person"),
        ("entity", "ORG", "organisation"),
        ("entity", "LOC_GEO", "place"),
        ("entity", "TIME_DATE", "other"),
        ("event", "MISC", "event"),
        (None, None, "other"),
    ],
)
def test_each_corpus_s_types_fall_under_common_headings(kind, type, category):
    assert category_of(Chain("c", [Mention("d", (0,), kind=kind, type=type)])) == category
