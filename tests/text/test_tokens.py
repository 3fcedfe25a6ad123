import pytest

from corefer import Document, Message
from corefer.text.tokens import with_tokens

FULL = "The miller of the lower valley has sold the whole of his harvest to"


def sentences(text, **fields):
    document = with_tokens(Document("d", text, **fields))
    return [" ".join(document.words[s.start : s.stop]) for s in document.tokens.sentences]


def test_days_and_addresses_stay_whole():
    assert sentences("Date: Wed, ID <Ann.Lee@Mill.example>@MILL") == [
        "Date : Wed , ID < Ann.Lee@Mill.example > @MILL"
    ]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (f"{FULL}\nhis cousin.", 1),
        (f"{FULL}\nAnn Lee said so.", 2),  # a headline
        (f"{FULL}\nAnn and {FULL}\nBo.", 1),
        (f"{FULL}\n\nhis cousin.", 2),
        ("Thanks\nann", 2),
    ],
)
def test_which_line_breaks_end_a_sentence(text, count):
    assert len(sentences(text)) == count


def test_a_mails_body_is_wrapped_and_its_header_is_not():
    text = f"Subject: {FULL}\nTo: Bo\n\n{FULL}\nAnn."
    body = text.index("\n\n") + 2, len(text)
    assert sentences(text, message=Message(body=body))[1:] == ["To : Bo", f"{FULL} Ann ."]


def test_markup_is_no_token():
    assert sentences("[Ann](http://m.example) left", annotated=[(1, 4), (23, 28)]) == ["Ann left"]


def test_half_a_character_is_kept():
    assert sentences("Ann\ud800 left.") == ["Ann \ud800 left ."]


def test_the_vocabulary_is_bounded_and_the_tokens_stay(monkeypatch):
    from corefer.text import tokens

    before = tokens.tokenize("Mail ann@mill.example today.")
    tokens.tokenize(" ".join(f"word{number}" for number in range(3000)))
    monkeypatch.setattr(tokens, "_KNOWN_WORDS", 2999)
    assert tokens.tokenize("Mail ann@mill.example today.") == before
    assert len(tokens._english().vocab) < 2999
