"""Names in place of pronouns. The texts are fiction."""

import json
import re
import subprocess
import sys

import pytest
import spacy
from running import run

import corefer

MILL = "Irene Voss runs the mill. She sold her van."
REWRITTEN = "Irene Voss runs the mill. Irene Voss sold Irene Voss's van."


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (MILL, REWRITTEN),
        (
            "Maria Holt arrived late. Nobody greeted her.",
            "Maria Holt arrived late. Nobody greeted Maria Holt.",
        ),
        (
            "A ship sank in May. Its cargo was lost.",
            "A ship sank in May. The ship's cargo was lost.",
        ),
        (
            "The miners struck because their pay fell.",
            "The miners struck because the miners' pay fell.",
        ),
        (
            "Prime Minister Tom Ash, who is 60, said he would resign.",
            "Prime Minister Tom Ash, who is 60, said Tom Ash would resign.",
        ),
        ("Tom Ash hurt himself. I saw it was raining.", None),
        ("She left, and he stayed with them.", None),
        ("", None),
        ("notes.txt", None),
    ],
)
def test_a_pronoun_gives_way_to_its_name(text, wanted):
    assert corefer.rewrite([text]) == corefer.rewrite(text) == [wanted or text]


def test_each_text_is_read_alone():
    assert corefer.rewrite(iter([MILL, "She ran."])) == [REWRITTEN, "She ran."]


def test_every_other_character_stays(save):
    def odd(text):
        return "\t“🙂”  Café\r\n\r\n" + text.replace("mill. ", "mill.\u00a0\r\n") + "  \r\n"

    shown = run("rewrite", save("a.txt", odd(MILL).encode("utf-16")), save("b.txt", MILL))
    assert shown.stdout_bytes.decode() == odd(REWRITTEN) + REWRITTEN


@pytest.mark.parametrize("command", ["rewrite", "resolve"])
def test_a_dash_is_standard_input(command):
    line = [sys.executable, "-m", "corefer", command, "-", "--json"]
    done = subprocess.run(line, input=MILL, capture_output=True, text=True, check=True)
    result = json.loads(done.stdout)
    assert result.get("texts") == [REWRITTEN] or result["main_chains"][0]["name"] == "Irene Voss"


def test_what_is_no_text_is_refused(save, tmp_path):
    assert "No such file" in run("rewrite", tmp_path / "a.txt", status=2).stderr
    assert (
        "isn't plain text" in run("rewrite", save("a.png", b"\x89PNG\0\0\0\1\2"), status=2).stderr
    )
    assert "read only once" in run("rewrite", "-", "-", status=2).stderr
    assert "how sure" in run("rewrite", save("a.txt", MILL), "--resolver", "lemma", status=2).stderr
    with pytest.raises(corefer.UsageError, match=re.escape("text 2: None is no string")):
        corefer.rewrite([MILL, None])


def test_the_spacy_component():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("corefer", config={"rewrite": True})
    assert nlp(MILL)._.resolved_text == REWRITTEN
