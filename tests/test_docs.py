"""Every command and Python block in the README and the docs runs, on stand-ins for its inputs.

A new example needs no work here, unless it names a new kind of input (see `stand_ins.provide`) or
is too heavy for a test (see `ELSEWHERE`). One that names a host is never run.
"""

import ast
import inspect
import os
import re
import shutil
from itertools import pairwise
from pathlib import Path

import pytest
import stand_ins
from manual import PAGES, Example, examples_in
from support import ROOT
from typer.main import get_command
from typer.testing import CliRunner

import corefer
from corefer.cli import load_app, scorer

# Examples that are only parsed here, each with the test or benchmark that runs its like.
ELSEWHERE = {
    r"--rebuild|rebuild=": "tests/training/test_train.py::test_rebuilding",
    r"corefer[ .]train\b|my-model": "tests/training/test_train.py::test_a_model_learns",
    r"corefer[ .]ablate\b": "tests/training/test_ablating.py::test_all_eight",
    r"corefer .*(seed\.43|sample\.jsonl)": "benchmarks/cerec_paper.py::main",
    r"--cluster|cluster=": "tests/cli/test_resolve_in_shards.py::test_a_cluster",
}
ADDRESS = re.compile(r"\w://|\w:\d{2,5}\b|\b\d+(?:\.\d+){3}\b")
OUTPUT_FLAGS = ("-o", "--output", "--directory", "--report", "--figures", "--dropped", "--run-dir")


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    stand_ins.lay_out_catalogue(folder := tmp_path_factory.mktemp("catalogue"))
    return folder


@pytest.fixture
def follow(catalogue, tmp_path, monkeypatch, quiet):
    """Runs one example after another, in one folder and one Python session."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COREFER_DATA_DIR", str(shutil.copytree(catalogue, tmp_path / "data")))
    session = {"corefer": corefer, "text": stand_ins.EMAILS[0].decode()}

    def follow(example):
        is_heavy = is_run_elsewhere(example)
        assert is_heavy or not ADDRESS.search(example.text), "it names a host: see ELSEWHERE"
        if example.kind == "python":
            check_calls(example.text) if is_heavy else run_block(example.text, session)
            return
        settings, (program, *words) = example.parts()
        if program == "make":
            assert f"\n{words[0]}:" in (ROOT / "Makefile").read_text()
        elif program == "python":
            check_benchmark(*words)
        else:
            app = load_app() if program == "corefer" else scorer.app
            if is_whole(app, words, example.kind) and not is_heavy:
                run_command(app, words, settings)

    return follow


def is_run_elsewhere(example):
    places = [place for sign, place in ELSEWHERE.items() if re.search(sign, example.text)]
    for file, _, test in (place.partition("::") for place in places):
        assert f"def {test}" in (ROOT / file).read_text()
    return bool(places)


def strings_in(source):
    nodes = ast.walk(ast.parse(source))
    return [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]


def run_block(source, session):
    for word in strings_in(source):
        stand_ins.provide(word)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.environ", dict(os.environ))
        exec(source, session)


def check_calls(source):
    """Each call of a public function must fit its signature."""
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        if name := re.fullmatch(r"corefer\.(\w+)", ast.unparse(call.func)):
            keywords = {keyword.arg: None for keyword in call.keywords}
            inspect.signature(getattr(corefer, name[1])).bind(*call.args, **keywords)


def check_benchmark(script, *words):
    """A benchmark is itself where its command runs. It must exist, and know the flags."""
    flags = {word.partition("=")[0] for word in words if word.startswith("--")}
    assert flags <= set(strings_in((ROOT / script).read_text()))


def is_whole(app, words, kind):
    """Parse a command. A sentence may name one with only some of its arguments, or none."""
    command = get_command(app)
    while words and words[0] in getattr(command, "commands", ()):
        command, words = command.commands[words[0]], words[1:]
    if kind == "inline":
        known = {flag for p in command.params for flag in (*p.opts, *p.secondary_opts)}
        assert {word for word in words if word.startswith("--")} <= {*known, "--help"}
    if hasattr(command, "commands"):
        assert all(word.startswith("-") for word in words), "no such command"
        return kind == "line"
    is_mention = kind == "inline" and (not words or words[0].startswith("-"))
    try:
        command.make_context("corefer", list(words))
    except Exception:
        if not is_mention:
            raise
        return False
    return not is_mention or (bool(words) and not any(map(str.isupper, words)))


def run_command(app, words, settings):
    for before, word in pairwise(["", *words]):
        if before not in OUTPUT_FLAGS:
            stand_ins.provide(word)
    result = CliRunner().invoke(app, words, env=settings, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    for flag, output in pairwise(words):
        assert flag not in OUTPUT_FLAGS[:-1] or Path(output).exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page_run(page, follow):
    examples = dict.fromkeys(examples_in(page.read_text(encoding="utf-8")))
    for example in examples:
        try:
            follow(example)
        except Exception as error:
            error.add_note(f"in {page.name}: {example.text}")
            raise


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_the_links_of_a_page_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_of(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    listed = re.findall(r"(?m)^\| \[.*?\]\((.*?)\)", prose_of(ROOT / "README.md"))
    assert sorted(ROOT / file for file in listed) == PAGES[1:]


def test_examples_are_found_in_blocks_and_sentences():
    page = (
        "Run `corefer score\nA B`, not `ls`.\n```sh\nN=1 corefer data \\\n list | wc # all\n```\n"
    )
    inline, line, block = examples_in(page + "```python\nprint(1)\n```\n")
    assert (inline, block) == (("inline", "corefer score A B"), ("python", "print(1)\n"))
    assert line.parts() == ({"N": "1"}, ["corefer", "data", "list"])


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("line", "corefer score key.conll missing.txt", "no such file"),
        ("line", "corefer train a.conll -o model --rounds 3", "No such option"),
        ("inline", "corefer score --fast", "--fast"),
        ("python", "address = 'tcp://scheduler.example:8786'", "names a host"),
        ("inline", "corefer rate", "no such command"),
        ("inline", "python benchmarks/fuzzing.py --hours 1", "--hours"),
        ("python", "corefer.train('a.conll', 'model', epochs=3)", "argument"),
    ],
)
def test_a_wrong_example_fails(follow, kind, text, cause):
    with pytest.raises(Exception, match=cause):
        follow(Example(kind, text))
