import dataclasses
import sys
from dataclasses import replace

import pytest
from support import corpus_of, marked, wordings

import corefer
from corefer import Chain, CoreferError, Mention, Source


class Spy:
    def __init__(self):
        self.calls = []

    def resolve(self, documents, mentions=None):
        self.calls.append((documents, mentions))
        return [Chain("all", mentions)] if mentions else []


def shown(corpus, **options):
    spy = Spy()
    corefer.resolve(corpus, resolver=spy, **options)
    return spy.calls


def with_other_gold(corpus):
    """The same text and spans, with every annotation changed and the file in another order."""
    ids = {document.id: f"other{n}" for n, document in enumerate(corpus.documents)}
    documents = [
        replace(
            document,
            id=ids[document.id],
            topic="other",
            subtopic=f"other {document.subtopic}" if corpus.is_mail else ids[document.id],
            split="test",
            source=Source(file="other"),
        )
        for document in corpus.documents
    ]
    spans = {m.span: m for m in corpus.mentions()}.values()
    mentions = [replace(m, document=ids[m.document], type="X", confidence=1) for m in spans]
    chains = [Chain(f"other{n}", [m], name="other") for n, m in enumerate(reversed(mentions))]
    # Messages keep their order within a thread.
    documents.sort(key=lambda document: document.subtopic, reverse=True)
    return replace(corpus, documents=documents, chains=chains)


@pytest.mark.parametrize("name", ["example-news", "example-mail"])
def test_what_a_resolver_sees_doesnt_depend_on_the_gold(name):
    corpus = corefer.read(name)
    assert shown(corpus, scope="corpus") == shown(with_other_gold(corpus), scope="corpus")


def strings_in(value):
    if dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    if isinstance(value, list | tuple):
        return {text for item in value for text in strings_in(item)}
    return {value} if isinstance(value, str) else set()


def test_no_label_type_topic_or_id_reaches_a_resolver():
    fields = {"topic": "TOPIC", "subtopic": "SUB", "split": "test", "source": Source(file="FILE")}
    fields["metadata"] = {"outlet": "Gazette", "Topic": "TOPIC", "salientEntities": "1 (5)"}
    corpus = corpus_of(marked("ID", "[dogs|LABEL+OTHER] bark", **fields))
    typed = [c.with_mentions(replace(m, type="TYPE") for m in c.mentions) for c in corpus.chains]
    calls = shown(replace(corpus, chains=typed))
    assert strings_in(calls) == {"d0", "dogs bark", "dog"}
    assert calls[0][0][0].metadata == {"outlet": "Gazette"}
    assert calls[0][1] == (Mention("d0", (0,), head=0, lemma="dog"),)


def test_groups_arrive_one_at_a_time_with_mentions_in_text_order():
    calls = shown("example-news", scope="subtopic")
    assert [len(documents) for documents, _ in calls] == [3] * 4
    for documents, mentions in calls:
        places = [([d.id for d in documents].index(m.document), m.tokens) for m in mentions]
        assert places == sorted(set(places))


def test_mail_keeps_its_threads():
    ((documents, _),) = shown("example-mail", scope="corpus")
    assert [d.subtopic for d in documents] == [f"thread{n}" for n in range(3) for _ in range(4)]


def test_a_resolver_that_finds_its_own_mentions_is_given_none():
    class FirstWords:
        def resolve(self, documents, mentions=None):
            assert mentions is None
            return [Chain("c", [Mention(d.id, [0], confidence=0.5) for d in documents], name="N")]

    result = corefer.resolve(corpus_of("a b", "c d"), resolver=FirstWords(), mentions="predicted")
    assert wordings(result) == [["a", "c"]]
    assert (result.chains[0].name, result.chains[0].mentions[0].confidence) == ("N", 0.5)
    assert result.metadata == {"labels": "model-labelled", "resolver": "FirstWords"}


@pytest.mark.parametrize(
    ("result", "message"),
    [
        (None, "gave None for a chain"),
        ([[1, 2]], r"gave \[1, 2\] for a chain"),
        ([Chain("c", [Mention("36_1ecb", [0])])], "in '36_1ecb', which it wasn't given"),
        ([[Mention("d0", [1])]], "ends at token 1 of d0, which has 1 token"),
        ([[Mention("d0", [0], kind="PER")]], "has a wrong value.*'PER'"),
        ([[]], r"gave \[\] for a chain"),
    ],
)
def test_a_wrong_result_names_the_resolver(result, message):
    class Broken:
        def resolve(self, documents, mentions=None):
            return result

    with pytest.raises(CoreferError, match=f"resolver Broken: .*{message}"):
        corefer.resolve(corpus_of("[a|1]"), resolver=Broken())


def test_another_package_adds_a_resolver_by_entry_point(save, monkeypatch):
    save("site/extra-1.dist-info/METADATA", "Name: extra\nVersion: 1\n")
    save("site/extra-1.dist-info/entry_points.txt", "[corefer.resolvers]\none = extra:Spy\n")
    monkeypatch.syspath_prepend(save("site/extra.py", "").parent)
    monkeypatch.setitem(sys.modules, "extra", sys.modules[__name__])
    assert wordings(corefer.resolve(corpus_of("[a|1] [b|2]"), resolver="one")) == [["a", "b"]]
    with pytest.raises(
        CoreferError, match=r"'two' is not known. Use one of: default, lemma, .*, one"
    ):
        corefer.resolve(corpus_of("[a|1]"), resolver="two")
