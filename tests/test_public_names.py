"""The public names are those of docs/python.md, and the functions have the commands' options."""

import inspect
import re

import pytest
import stand_ins
from running import run
from support import ROOT
from typer.main import get_command

import corefer
from corefer.cli import load_app

# The last section names spaCy's types.
PAGE = (ROOT / "docs" / "python.md").read_text(encoding="utf-8").partition("\n## spaCy\n")[0]
PRINTING = {"json", "table", "paper", "summary", "examples", "chains"}


def test_the_page_names_all_that_is_public_and_no_other_type():
    public = {*corefer.__all__, *(f"mail.{name}" for name in corefer.mail.__all__)} - {"mail"}
    named = set(re.findall(r"`([\w.]+)`", PAGE))
    assert public <= named
    assert {name for name in named if name[0].isupper()} <= public


@pytest.mark.parametrize("name", sorted(set(get_command(load_app()).commands) - {"data"}))
def test_each_flag_is_a_keyword(name):
    command = get_command(load_app()).commands[name]
    flags = {each.name for each in command.params if each.opts[0].startswith("-")} - PRINTING
    function = corefer.compare if name == "score" else getattr(corefer, name)
    known = {each.replace("_folders", "_folder") for each in inspect.signature(function).parameters}
    assert flags <= known


def test_resolving_to_disk_has_the_same_options():
    one, other = map(inspect.signature, (corefer.resolve, corefer.resolve_to_disk))
    assert one.parameters == other.parameters


@pytest.mark.parametrize("style", ["markdown", "latex", "csv"])
def test_tabulate_gives_what_the_commands_print(style):
    same = "example-news", "example-news"
    for result, command in (
        (corefer.score(*same), ["score"]),
        (corefer.compare(same[0], same[1:], resamples=100), ["score", "--resamples", 100]),
        (corefer.agree(*same), ["agree", "--chains", 0]),
    ):
        assert corefer.tabulate(result, style) == run(*command, *same, "--table", style).stdout


def test_a_corpus_is_scored_from_the_data_folder(tmp_path, quiet):
    stand_ins.lay_out_catalogue(tmp_path)
    assert corefer.score("ecbplus", "ecbplus", data_dir=tmp_path).mentions.f1 == 1


def test_a_subpackage_does_not_hide_the_function_of_its_name():
    from corefer.directory import Directory

    assert isinstance(corefer.directory("example-mail"), Directory)
