import shutil
import subprocess
import sys

import pytest
import spacy
from support import ROOT, wordings

import corefer
from corefer import Chain, Mention
from corefer.integrations import component, from_spacy

TEXTS = [
    "Ann Lee met Bo Park.\n\nLater Lee left.",
    "Park and Cy stayed.",
    "Nobody came.",
    "Cy won.",
]
PATTERNS = [{"label": "PER", "pattern": n} for n in ("Ann Lee", "Lee", "Bo Park", "Park", "Cy")]
BY_LEMMA = {"resolver": "lemma", "mentions": "ents"}


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns(PATTERNS)
    nlp.add_pipe("corefer", config=BY_LEMMA | config)
    return nlp


def test_by_default_it_finds_its_own_mentions():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("corefer")
    chains = groups(nlp("Ann Lee bought a mill in Eastmere. Later Lee sold it.")).values()
    assert any({"Ann Lee", "Lee"} <= set(chain) for chain in chains)


def groups(doc):
    return {key: [span.text for span in group] for key, group in doc.spans.items()}


def test_entities_are_linked_within_a_doc():
    nlp = pipeline()
    doc = nlp(TEXTS[0])
    assert groups(doc) == {"coref_clusters_1": ["Ann Lee", "Lee"], "coref_clusters_2": ["Bo Park"]}
    assert doc.spans["coref_clusters_1"][0].label_ == "PER"
    assert groups(nlp("")) == groups(nlp("Nobody came.")) == {}
    assert len(from_spacy(nlp.pipe(TEXTS)).chains) == 5


def test_a_batch_is_linked_and_batches_stay_apart():
    nlp = pipeline(scope="batch")
    docs = list(nlp.pipe(TEXTS))
    assert groups(docs[1]) == {"coref_clusters_2": ["Park"], "coref_clusters_3": ["Cy"]}
    assert wordings(from_spacy(docs)) == [["Ann Lee", "Lee"], ["Bo Park", "Park"], ["Cy", "Cy"]]
    in_pairs = wordings(from_spacy(nlp.pipe(TEXTS, batch_size=2)))
    assert in_pairs == [["Ann Lee", "Lee"], ["Bo Park", "Park"], ["Cy"], ["Cy"]]


def test_linking_again_replaces_the_chains():
    nlp = pipeline()
    docs = nlp.get_pipe("corefer").link(nlp.pipe(TEXTS))
    assert groups(docs[3]) == {"coref_clusters_3": ["Cy"]}


def test_mentions_can_come_from_a_span_group():
    nlp = pipeline(mentions="found", prefix="chain")
    doc = nlp.make_doc("They attacked , and the attacks went on")
    doc.spans["found"] = [doc.char_span(5, 13, "EVENT"), doc.char_span(20, 31, "EVENT")]
    assert groups(nlp(doc))["chain_1"] == ["attacked", "the attacks"]


def test_a_resolver_can_find_its_own_mentions():
    class Capitals:
        def resolve(self, documents, mentions=None):
            assert mentions is None
            found = [(d.id, (n,)) for d in documents for n, w in enumerate(d.words) if w.istitle()]
            return [Chain("all", [Mention(*each) for each in found])]

    link = component.Component("mine", Capitals(), None, "document", "chain")
    assert groups(link(spacy.blank("en")("so\n\nAnn met  Bo"))) == {"chain_1": ["Ann", "Bo"]}


def test_mail_keeps_its_headers():
    nlp = spacy.blank("en")
    link = nlp.add_pipe("corefer", config={"resolver": "hb2", "mentions": "given"})
    mail = corefer.read("example-mail")
    docs = corefer.integrations.to_spacy(mail, nlp)
    for doc in docs:
        doc.spans["given"] = [span for group in doc.spans.values() for span in group]
    direct = corefer.resolve(mail, resolver="hb2", scope="corpus")
    assert sorted(wordings(from_spacy(link.link(docs)))) == sorted(wordings(direct))


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({}, r"nothing has set doc\.ents"),
        ({"mentions": "sc"}, r"nothing has set doc\.spans\['sc'\]"),
        ({"mentions": None}, "can't find any"),
        ({"resolver": "nonesuch"}, "is not known"),
        ({"scope": "topic"}, "Use one of: document, batch"),
    ],
)
def test_a_pipeline_that_cant_work_says_why(config, message):
    nlp = spacy.blank("en")
    with pytest.raises(corefer.UsageError, match=message):
        nlp.add_pipe("corefer", config=BY_LEMMA | config)
        nlp("Ann won.")


def test_a_saved_pipeline_keeps_a_custom_model(tmp_path, quiet):
    model = shutil.copytree(ROOT / "tests/resolvers/version-3/c2f", tmp_path / "mine")
    nlp = pipeline(resolver=str(model))
    expected = groups(nlp(TEXTS[0]))
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(model)
    moved = (tmp_path / "saved").rename(tmp_path / "moved")
    spacy.load(moved).to_disk(moved)
    assert groups(spacy.load(moved)(TEXTS[0])) == expected != {}


@pytest.mark.parametrize("scope", ["document", "batch"])
def test_the_error_handler_gets_what_fails_and_the_rest_goes_on(scope):
    nlp, failed = pipeline(mentions="found", scope=scope), []
    nlp.set_error_handler(lambda name, _, docs, error: failed.append((name, docs[0].text)))
    docs = [nlp.make_doc(text) for text in ("Ann", "Bo", "Cy")]
    for doc in docs[::2]:
        doc.spans["found"] = [doc[:]]
    assert [doc.text for doc in nlp.pipe(docs, batch_size=1)] == ["Ann", "Cy"]
    nlp("Di")
    assert failed == [("corefer", "Bo"), ("corefer", "Di")]


def test_a_saved_pipeline_loads_without_importing_corefer_first(tmp_path):
    pipeline(scope="batch").to_disk(tmp_path)
    code = (
        "import spacy, sys; print(*list(spacy.load(sys.argv[1]).pipe(['Lee Cy', 'Cy']))[1].spans)"
    )
    result = subprocess.run([sys.executable, "-c", code, tmp_path], capture_output=True, text=True)
    assert result.stdout == "coref_clusters_2\n", result.stderr
