import shutil

import pytest
from support import wordings

import corefer
from corefer import InputError


def xml(name, sentences, markables, relations=""):
    words = [(s, word) for s, sentence in enumerate(sentences) for word in sentence.split(" ")]
    tokens = (f'<token t_id="{n}" sentence="{s}">{w}</token>' for n, (s, w) in enumerate(words, 1))
    marks = (
        f'<{tag} m_id="{n}" TAG_DESCRIPTOR="t_{n}">'
        + "".join(f'<token_anchor t_id="{anchor}"/>' for anchor in anchors)
        + f"</{tag}>"
        for n, (tag, *anchors) in enumerate(markables, 1)
    )
    return (
        f'<Document doc_name="{name}.xml">\n{"".join(tokens)}\n'
        f"<Markables>{''.join(marks)}</Markables>\n<Relations>{relations}</Relations></Document>"
    )


FIRST = xml(
    "2_1ecb",
    ["Ann took it over \t", "She sang", "Bo slept"],
    [
        ("ACTION_OCCURRENCE", 2, 4),
        ("HUMAN_PART_PER", 1),
        ("HUMAN_PART_PER", 6, 6),
        ("NEG_ACTION_STATE", 7),
        ("HUMAN_PART_PER", 8),
        ("ACTION_OCCURRENCE",),
    ],
    '<CROSS_DOC_COREF r_id="1" note="ACT1"><source m_id="1"/><target m_id="6"/></CROSS_DOC_COREF>'
    '<INTRA_DOC_COREF r_id="2"><source m_id="2"/><source m_id="3"/></INTRA_DOC_COREF>',
)
SECOND = xml(
    "36_1ecbplus",
    ["the takeover"],
    [("ACTION_OCCURRENCE", 2)],
    '<CROSS_DOC_COREF r_id="2" note="ACT1"><source m_id="1"/></CROSS_DOC_COREF>',
)
LIST = "Topic,File,Sentence Number\n2,1ecb,0\n2,1ecb,1\n36,1ecbplus,0\n"
CHAINS = [["Ann", "She"], ["took over", "takeover"], ["sang"]]


@pytest.fixture
def folder(save):
    save("ECB+/2/2_1ecb.xml", FIRST)
    save("ECB+/36/36_1ECBPLUS.XML", SECOND)
    save("ECB+/__MACOSX/2/._2_1ecb.xml", b"\0\5\x16\7")
    return save("ECBplus_coreference_sentences.csv", LIST).parent


def test_validated_sentences_chains_and_splits(folder):
    corpus = corefer.read(folder)
    assert wordings(corpus) == CHAINS
    assert [chain.mentions[0].kind for chain in corpus.chains] == ["entity", "event", "event"]
    assert corpus.chains[1].name == "t_6"
    first, second = corpus.documents
    assert [first.text[a:b] for a, b in first.annotated] == ["Ann took it over ", "She sang"]
    assert [(d.id, d.topic, d.subtopic, d.split) for d in (first, second)] == [
        ("2_1ecb", "2", "2ecb", "dev"),
        ("36_1ecbplus", "36", "36ecbplus", "test"),
    ]


@pytest.mark.parametrize("named", [".", "ECB+", "ECB+.zip"])
def test_the_zip_its_folder_or_both(folder, named):
    shutil.make_archive(folder / "ECB+", "zip", folder, "ECB+")
    assert wordings(corefer.read(folder / named)) == CHAINS


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + LIST.replace(",", ";") + ";;\n",
        "Validated\n\n" + LIST.upper().replace(",", "\t"),
        '"File","Topic","Sentence Number"\n"1ecb",2,0.0\n"1ecb",2,1.0\n"1ecbplus",36,0.0',
    ],
)
def test_the_list_as_spreadsheets_save_it(folder, save, text):
    save("ECBplus_coreference_sentences.csv", text.encode("utf-16"))
    assert wordings(corefer.read(folder)) == CHAINS


def test_without_the_list_nothing_is_read(folder):
    (folder / "ECBplus_coreference_sentences.csv").unlink()
    with pytest.raises(InputError, match=r"validated sentences.* Put ECBplus_coreference_sent"):
        corefer.read(folder)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("ECBplus_coreference_sentences.csv", LIST + "2,1ecb,x\n", "csv, line 5: `2,1ecb,x`"),
        ("ECBplus_coreference_sentences.csv", LIST[:27], "has none of these documents"),
        ("ECB+/2/2_1ecb.xml", FIRST[:-20], "2_1ecb.xml, line 4: the XML is broken"),
        ("ECB+/2/2_1ecb.xml", FIRST.replace('anchor t_id="7"', 'anchor t_id="70"'), "'70'"),
        ("ECB+/2/2_1ecb.xml", '<!DOCTYPE d [<!ENTITY a "b">]>' + FIRST, "1 XML entity declaration"),
    ],
)
def test_broken_files(folder, save, name, content, message):
    save(name, content)
    with pytest.raises(InputError, match=message):
        corefer.read(folder)


def test_cattans_output_within_documents_and_against_ecbplus(scorer_cases, real):
    key, response = (scorer_cases / f"published/ecbp-cattan.{end}" for end in ("key", "response"))
    assert round(100 * corefer.score(key, response, level="document").conll_f1, 2) == 84.85
    events = corefer.read(real("ecbplus"), split="test", kind="event")
    gapless = sum(not mention.has_gaps for mention in events.mentions())
    assert corefer.score(events, response).mentions.recall == pytest.approx(gapless / 1780)
