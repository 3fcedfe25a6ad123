from types import SimpleNamespace

import pytest

from corefer import Document
from corefer.model import decoding
from corefer.model.anchors import Span
from corefer.model.constraints import Constraints
from corefer.model.discourse import discourse_of
from corefer.model.settings import Settings


@pytest.mark.parametrize(
    ("chain", "others", "is_allowed"),
    [
        (["Ann Lee", "Ms. Lee"], [], True),
        (["Ann Lee", "Birdie"], [], True),  # an alias, in the same sentence
        (["Ann Lee", "Birdie"], ["Birdie"], False),
        (["Ann Lee", "she", "Birdie"], [], False),
        (["Ann Lee", "Bo Lee"], [], False),
        (["Ann Lee", "the manager", "Bo Roy"], [], False),  # an apposition to a wrong link
        (["Ann Lee", "her pen name", "Bo Roy"], [], True),
        (["Lee", "she", "Mr. Lee"], [], False),
        (["Lee", "Ann Lee"], [], True),
        (["Mayor Lee", "Ann Lee"], [], False),
        (["Mayor Lee", "Mayor Bo Lee"], [], True),
        (["Lee", "Lee", "Lee", "Ann Lee"], [], False),
        (["Lim Sun-ho", "Lim", "Lim Sun-woo"], [], False),
        (["Ann Lee", "Lee Jr."], [], False),
        (["the Finance Minister", "Ann Lee"], [], True),
        (["a young Norwegian", "Ann Lee"], [], True),
        (["Ann Lee", "we"], [], False),
        (["Ann Lee", "the owners"], [], False),
        (["Ann Lee", "the owner"], [], True),
        (["Ann Lee", "they"], [], True),
        (["Mr. Lee", "they"], [], False),
        (["Tarn Edward Mills", "the soldiers"], [], False),
        (["the Greens", "they", "the campaigners"], [], True),
        (["Mayor Lee", "Mrs. Lee"], [], False),
        (["Mayor Lee", "she", "Mrs. Lee"], [], True),
        (["Ann Lee", "Mrs. Lee"], [], True),
        (["Lee", "the Lees"], [], False),
        (["the Danes", "the Swedes"], [], False),
        (["the Danish envoy", "the Swedish envoy"], [], False),
        (["the Danish envoy", "Denmark 's envoy"], [], True),
    ],
)
def test_whether_the_last_mention_may_follow_the_one_before(chain, others, is_allowed):
    words, spans = [], []
    for phrase in (*others, *chain):
        first = len(words)
        words += [*phrase.split(), ","]
        spans.append(Span(len(words) - 2, first, len(words) - 2))
    discourse, last = discourse_of([Document.from_sentences("d", [words])]), len(spans) - 1
    constraints = Constraints(discourse, spans, [None] * len(spans), [("PER", 1)] * len(spans))
    for number in range(len(others) + 1, last):
        constraints.join(number, len(others), [(number - 1, 0.99)])
    assert constraints.allow(last, len(others), [(last - 1, 0.99)]) == is_allowed


def marked(text):
    """A mention is "[TYPE words ]", and its anchor is its last word, or the one with a star."""
    words, found, opened = [], [], []
    for word in text.split():
        if word[0] == "[":
            opened.append([word[1:], len(words), None])
        elif word == "]":
            type, first, anchor = opened.pop()
            last = len(words) - 1
            found.append((Span(last if anchor is None else anchor, first, last), (type, 1)))
        else:
            if word[0] == "*":
                opened[-1][2] = len(words)
            words.append(word.lstrip("*"))
    spans, types = zip(*sorted(found), strict=True)
    discourse = discourse_of([Document.from_sentences("d", [words])])
    return discourse, spans, Constraints(discourse, spans, [None] * len(spans), types)


@pytest.mark.parametrize(
    ("text", "earlier", "is_allowed"),
    [
        ("[PER [PER his ] partner ]", 0, False),
        ("[PER the *man who lost [PER his ] hat ]", 0, True),
        ("[ORG [ORG Acme ] *and other firms ]", 0, False),
        ("[PER Ann Lee ] , [PER the host *and producer ]", 0, True),
        ("[PER Ann Lee ] met [PER Bo *and Cy ]", 0, False),
        ("[PER Ann Lee ] sued [ORG the council ]", 0, False),
        ("[LOC Norway ] signed [OTHER the treaty ]", 0, False),
        ("[LOC Norway ] is [LOC the country ]", 0, True),
        ("[LOC Norway ] warned [LOC the Danish regime ]", 0, False),
        ("[LOC Norway ] thanked [LOC the proud *nation of Denmark ]", 0, False),
        ("[LOC Norway ] is [LOC the proud *nation of Norway ]", 0, True),
        ("[PER Ann *Lee of Norway ] met [PER the Danish premier ]", 0, False),
        ("[PER the *king of the United Kingdom ] met [PER the Danish king ]", 0, False),
        ("[PER Ann *Lee of Bank of Norway ] is [PER the Danish envoy ]", 0, True),
        ("[PER a *critic of Norway ] is [PER the Danish envoy ]", 0, True),
        ("[LOC Norway ] has [LOC eastern Norway ]", 0, False),
        ("[LOC Tarnwick ] has [LOC Upper Tarnwick ]", 0, False),
        ("[LOC Tarnwick ] is [LOC Lake Tarnwick ]", 0, True),
        ("[ORG the [PER Lee ] campaign ] beat [ORG [PER Roy ] 's campaign ]", 1, False),
        ("[ORG the [PER Lee ] campaign ] is [ORG [PER Ann Lee ] 's campaign ]", 1, True),
        ("[OTHER [PER Lee ] 's memo ] is [OTHER the [ORG FBI ] memo ]", 1, True),
        ("[PER Ann Lee ] blamed [PER Birdie ]", 0, False),
        ("[ORG Tarnwell Ltd ] < [ORG TWL.L ]", 0, True),
    ],
)
def test_whether_two_phrases_agree(text, earlier, is_allowed):
    _, spans, constraints = marked(text)
    assert constraints.allow(len(spans) - 1, earlier, [(earlier, 0.99)]) == is_allowed


def test_the_weakest_link_between_two_names_is_the_one_that_is_refused(monkeypatch):
    discourse, spans, constraints = marked(
        "[PER Ann Lee ] thanked [PER the auditor ] , [PER Bo Roy ] , and paid [PER the auditor ]"
    )
    ranked = [(1.0, []), (0.2, [(0, 0.8)]), (0.05, [(1, 0.95)]), (0.01, [(1, 0.99)])]
    monkeypatch.setattr(decoding, "ranked_antecedents", lambda *_: ranked)
    session, reading = SimpleNamespace(settings=Settings()), SimpleNamespace(discourse=discourse)
    links = decoding.link(session, reading, spans, "full", constraints)
    assert [link.chain for link in links] == [0, 1, 1, 1]
