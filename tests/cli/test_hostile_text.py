"""Users' text stays text in every output but HTML, which has tests of its own."""

import csv
import io
import json
import os
import re
from dataclasses import replace
from pathlib import Path

import pytest
from mailboxes import stored
from markdown_it import MarkdownIt
from running import run
from support import block, wordings
from typer.main import get_command
from typer.testing import CliRunner

import corefer
from corefer import Chain, Corpus, Document, Mention
from corefer.cli import load_app, scorer
from corefer.text.tokens import with_tokens

MARK = "Zq"  # in each of them, to show that an output has any
ESCAPE = "\x1b]0;Zq\x07\x1b[2J\x9b\u202e"
WORDS = [
    "=SUM(Zq1)",
    "</script>Zq",
    "<img/src=x/onerror=Zq>",
    r"\input{Zq}",
    "$Zq$%&^^5c",
    "[red]Zq[/]",
    "[Zq](x)*a*`b`|",
    "@Zq",
    ESCAPE,
]
NAME = rf"=SUM(Zq1)<img src=x onerror=1>\input{{x}}$x$[red]|*a*{ESCAPE}"
KEY, RESPONSE, OTHER, MAIL, BROKEN, NEWS, CONLL = (f"{NAME}{n}" for n in range(7))

# The commands that print tables run once for each --table, and all once more with --json.
COMMANDS = [
    ["evaluate", KEY, "--resolver", "lemma", "--predictions", f"+{MARK}{ESCAPE}={RESPONSE}"],
    ["evaluate", KEY, "--resolver", "lemma", "--by", "type", "--level", "corpus"],
    ["resolve", KEY, "--resolver", "lemma", "-o", f"{NAME}.conll"],
    ["resolve", f"{MAIL}.jsonl", "--resolver", "hb1", "--directory", "people.csv"],
    ["score", KEY, RESPONSE, OTHER, "--resamples", "100"],
    ["profile", KEY, "--by", "chain"],
    ["profile", KEY, "--by", "subtopic"],
    ["agree", KEY, RESPONSE, "--chains", "20"],
    ["errors", KEY, RESPONSE, OTHER, "--examples", "5"],
    ["threads", MAIL, "-o", "threads.jsonl"],
    ["convert", KEY, "-o", f"{NAME}.conllu", "--tables", "."],
]
FAILING = [
    ["train", BROKEN, "-o", "model"],
    ["ablate", BROKEN],
    ["rewrite", NAME],
    ["data", "fetch", NAME],
    ["data", "list", "--data-dir", NAME],
    *([name, BROKEN] for name in ("evaluate", "resolve", "profile")),
    *([name, KEY, BROKEN] for name in ("score", "agree", "errors")),
    ["score", KEY, CONLL],
    ["threads", NAME, "-o", "out"],
    ["convert", KEY, "-o", f"{NAME}/out"],
    ["resolve", KEY, "--resolver", NAME],
    ["resolve", NEWS, "--text-column", "none"],
    ["profile", KEY, "--split", NAME],
    ["profile", f"--{MARK}{ESCAPE}"],
    ["data", "list", NAME],
    [NAME],
]
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff]")
OWN_LATEX = re.compile(
    r"\\(?:(?:begin|end)\{tabular\}|(?:top|mid|cmid|bottom)rule|multicolumn|text[a-z]+|[\\&%$#_{}])"
    r"|\$(?:\^3|\^\\d?dagger|\\kappa|\\pm|\\times)\$"
)


def corpus(*groups):
    documents = [
        Document.from_sentences(f"{word}{n}", [WORDS], topic=word, subtopic=word)
        for word in WORDS
        for n in range(2)
    ]
    chains = [
        Chain(
            f"{word}{k}", [Mention(d.id, (n,), kind="entity") for d in documents[group]], name=word
        )
        for n, word in enumerate(WORDS)
        for k, group in enumerate(groups)
    ]
    return Corpus(documents, chains, name=NAME)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    corefer.write(corpus(slice(18)), folder / KEY)
    for name, cut in ((RESPONSE, 5), (OTHER, 9)):
        corefer.write(replace(corpus(slice(cut), slice(cut, 17)), name=name), folder / name)
    files = {
        BROKEN: block(ESCAPE, f"a ({ESCAPE}"),
        CONLL: block(ESCAPE, "a (1)"),
        f"{NEWS}/{NAME}.csv": f"{ESCAPE},b\n1,2\n",
        f"{MAIL}/{NAME}.pdf": "%PDF-1.7",
        os.fsdecode(MAIL.encode() + b"/\xff.pdf"): "%PDF-1.7",
    }
    for n, word in enumerate(WORDS):
        sender = f'"{word} Lee" <ann{n}@x.example>'
        email = stored(
            f"I sent {word} to you.\n", Message_ID=f"<{n}@x>", From=sender, To=sender, Subject=word
        )
        files |= {f"{MAIL}/{NAME}{n}{copy}.eml": email.decode() for copy in "ab"}
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    mail = corefer.threads(folder / MAIL).corpus
    documents = list(map(with_tokens, mail.documents))
    chains = [
        Chain(
            d.id,
            [Mention(d.id, tuple(range(2, d.words.index("Lee") + 1)), kind="entity", type="PER")],
        )
        for d in documents
    ]
    corefer.write(replace(mail, documents=documents, chains=chains), folder / f"{MAIL}.jsonl")
    return folder


@pytest.fixture(autouse=True)
def inside(folder, monkeypatch):
    monkeypatch.chdir(folder)


def check_text(text):
    assert not CONTROL.search(text)


def check_message(text):
    """Typer words the errors of usage. It spells out escapes, but not a change of direction."""
    check_text(text.replace("\u202e", "") if text.startswith("Usage:") else text)


def check_json(text):
    assert text.isascii() and isinstance(json.loads(text), dict)


def check_markdown(text):
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    blocks = parser.parse(text)
    assert not any(token.type.startswith(("html", "code", "fence")) for token in blocks)
    inline = {child.type for token in blocks for child in token.children or ()}
    assert inline <= {"text", "strong_open", "strong_close"}
    assert "$" not in text.replace(r"\$", "")
    for table in text.split("\n\n"):
        assert len({re.sub(r"\\.", "", row).count("|") for row in table.splitlines()}) == 1


def check_latex(text):
    for table in re.sub(r"(?m)^%.*\n", "", text).split(r"\end{tabular}")[:-1]:
        rest = OWN_LATEX.sub("", table)
        assert not re.search(r"[\\$%#^_~<>|]", rest)
        assert rest.count("{") == rest.count("}")


def check_csv(text):
    rows = list(csv.reader(io.StringIO(text)))
    assert len(set(map(len, rows))) == 1
    assert not [c for row in rows for c in row if re.match(r"\s*(?:[=+@]|-(?![\d.e-]+$))", c)]


CHECKS = {"text": check_text, "markdown": check_markdown, "latex": check_latex, "csv": check_csv}


def test_every_command_is_tried():
    assert {line[0] for line in COMMANDS + FAILING} >= set(get_command(load_app()).commands)


@pytest.mark.parametrize("line", COMMANDS, ids=lambda line: line[0])
def test_results_and_warnings(line):
    flags = {flag for p in get_command(load_app()).commands[line[0]].params for flag in p.opts}
    ways = (
        [(["--table", s], check) for s, check in CHECKS.items()]
        if "--table" in flags
        else [([], check_text)]
    )
    for extra, check in (*ways, (["--json"], check_json)):
        result = run(*line, *extra)
        check_text(result.stdout + result.stderr)
        check(result.stdout)
        assert MARK in result.stdout or "--json" in extra
    for written in Path().glob("[a-z]*.csv"):
        check_text(text := written.read_text(encoding="utf-8-sig"))
        check_csv(text)
        assert MARK in text


@pytest.mark.parametrize("line", FAILING, ids=lambda line: ascii(line[0])[1:9])
def test_errors(line):
    printed = run(*line, status=2).stderr
    check_message(printed)
    assert MARK in printed


@pytest.mark.parametrize(
    ("rest", "status"), [([CONLL], 0), ([BROKEN], 2), ([CONLL, "none", NAME], 2)]
)
def test_the_stand_in_for_the_reference_scorer(rest, status):
    result = CliRunner().invoke(scorer.app, ["muc", CONLL, *rest], catch_exceptions=False)
    check_message(result.output)
    assert (result.exit_code, MARK in result.output) == (status, True)


def test_errors_and_warnings_in_python():
    with pytest.raises(corefer.InputError) as error:
        corefer.read(BROKEN)
    with pytest.warns(corefer.CoreferWarning) as caught:
        corefer.convert(KEY, f"{NAME}.conll")
    for message in (error.value, *(warning.message for warning in caught)):
        check_text(str(message))
        assert MARK in str(message)


@pytest.mark.parametrize("suffix", ["conll", "conllu", "jsonl", "jsonlines", "json", "parquet"])
def test_a_written_corpus_has_the_same_words_and_chains(quiet, tmp_path, suffix):
    given = corefer.read(KEY)
    corefer.write(given, tmp_path / f"out.{suffix}")
    assert wordings(corefer.read(tmp_path / f"out.{suffix}")) == wordings(given)
