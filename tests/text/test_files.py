import os
from pathlib import Path

import pytest
from mailboxes import zipped

from corefer.exceptions import InputError
from corefer.text.files import open_files


def contents(path):
    with open_files(path) as files:
        return {str(file.name): file.text() for file in files}


def test_folders_archives_and_clutter(save, tmp_path, monkeypatch):
    for name in ["in/a/b.txt", "in/.hidden", "in/Thumbs.db"]:
        save(name, "one")
    save("in/c.zip", zipped({"d\\": "", "d\\e.txt": "two", "__MACOSX/f": ""}))
    save("in/empty.zip", zipped({}))
    monkeypatch.chdir(tmp_path / "in/a")
    assert contents(Path("..")) == {"in/a/b.txt": "one", "in/c.zip/d/e.txt": "two"}


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_link_to_nothing_is_not_left_out(tmp_path):
    (tmp_path / "a").symlink_to(tmp_path / "gone")
    with pytest.raises(InputError, match="link to nothing"):
        contents(tmp_path)


def test_damage_to_any_byte_of_an_archive_is_harmless_or_an_input_error(save):
    data = zipped({"é.txt": "text"})
    refused = 0
    for at in range(4, len(data)):
        try:
            texts = contents(save("a.zip", data[:at] + b"\xff" + data[at + 1 :])).values()
        except InputError:
            refused += 1
        else:
            assert list(texts) == ["text"]
    assert refused > 30


def test_an_archive_that_expands_too_far(save):
    with pytest.raises(InputError, match="200-fold"):
        contents(save("a.zip", zipped({"a": "a" * 3_000_000})))


def test_a_run_folder_inside_the_input_is_left_out(save, tmp_path):
    save("out.jsonl.run/corefer-run.sqlite", "x")
    save("out.jsonl.run/more", "x")
    save("kept/a", "x")
    with open_files(tmp_path) as files:
        assert [file.name.name for file in files] == ["a"]
