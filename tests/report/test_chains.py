from dataclasses import replace

import pytest
from rich.console import Console

import corefer
from corefer.corpus import Chain, Corpus, Document, Mention
from corefer.report.resolutions import show_resolution
from corefer.text.naming import named


def chain_of(label, wordings, **fields):
    """A chain with a document of its own, which has a wording on each line."""
    document = Document.from_sentences(label, (w.split() for w in wordings.split("|")))
    mentions = [Mention(label, tuple(tokens), **fields) for tokens in document.tokens.sentences]
    return document, Chain(label, mentions)


@pytest.mark.parametrize(
    ("wordings", "kind", "name"),
    [
        ("she|she|she|Lee|Lee|Ms. Lee|Ms. Lee|Ann Lee|the owner", "entity", "Ann Lee"),
        ("Ann Lee|Ann Lee|Ann Lee|Ann Lee Foundation", "entity", "Ann Lee"),
        ("NRB|NRB|the National River Board|it", "entity", "the National River Board"),
        ("LEE , ANN|ann@mill.example|ann@mill.example|Ann Lee|I", "entity", "Ann Lee"),
        ("Lee 's|her|her", "entity", "Lee"),
        ("US|it|it", "entity", "US"),
        ("it|it|The mill|the mill|mill|mill", "entity", "the mill"),
        ("we|we|our", "entity", "we"),
        ("Washed Away|flood|flood|flooded", "event", "flood"),
        ("Storm Edna|Storm Edna|storm", "event", "Storm Edna"),
    ],
)
def test_a_chain_gets_its_most_telling_name(wordings, kind, name):
    document, chain = chain_of("a", wordings, kind=kind)
    assert named([chain], {"a": document}) == [replace(chain, name=name)]
    assert named([replace(chain, name="Own")], {"a": document})[0].name == "Own"


def account_of(corpus):
    """Of a resolver that gives the corpus's own chains."""

    def default(documents, mentions):
        ids = {
            d.id: shown.id for shown in documents for d in corpus.documents if d.text == shown.text
        }
        return [[replace(m, document=ids[m.document]) for m in c.mentions] for c in corpus.chains]

    return corefer.resolve_to_disk(corpus, resolver=default, mentions="predicted")


def shown(corpus):
    console = Console(width=200)
    with console.capture() as capture:
        for part in show_resolution(account_of(corpus)):
            console.print(part)
    return capture.get()


def test_the_main_chains_are_shown_by_kind_within_80_columns():
    long = "|".join(f"the [bold]flood[/] that closed the mill for {n} weeks" for n in range(30))
    documents, chains = zip(
        chain_of("a", "she|she|Ann Lee|Lee", kind="entity", type="PER"),
        chain_of("b", long, kind="event", type="ACTION_OCCURRENCE"),
        strict=True,
    )
    corpus = Corpus(documents, chains)
    text = shown(corpus)
    assert max(map(len, text.split("\n"))) <= 80
    assert text.split()[:5] == ["entities", "type", "count", "docs", "wordings"]
    assert "Ann Lee PER 4 1 Ann Lee (1), Lee (1), she (2) events" in " ".join(text.split())
    assert "[bold]flood[/]" in text
    main = account_of(corpus).to_dict()["main_chains"][0]
    assert main.pop("label").startswith("c")
    assert main == {
        "name": "Ann Lee",
        "kind": "entity",
        "type": "PER",
        "mentions": 4,
        "documents": 1,
        "distinct_wordings": 3,
        "wordings": [
            {"text": "Ann Lee", "count": 1},
            {"text": "Lee", "count": 1},
            {"text": "she", "count": 2},
        ],
    }
    assert shown(replace(corpus, chains=())) == "default found no mentions in 2 documents.\n"
