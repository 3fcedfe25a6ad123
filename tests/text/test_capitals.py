from corefer.text.capitals import Capitals

HEADLINE = "Teen Finds Lost Bronze Bell Near Mill , Says Cook ."
BODY = " The bell lay in a pond for years , said the historian Ann Cook ." * 8


def test_a_headline_makes_no_names():
    capitals = Capitals((HEADLINE + BODY).split())
    ordinary = [word for word in ("Teen", "Bell", "Cook", "Tarnwell") if capitals.is_ordinary(word)]
    assert ordinary == ["Teen", "Bell"]


def test_a_short_text_tells_too_little():
    assert not Capitals(HEADLINE.split()).is_ordinary("Cook")
