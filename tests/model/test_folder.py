import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from running import run

from corefer.model.folder import SHIPPED, Model, read_manifest, write_manifest
from corefer.model.session import open_session

OLD_MAIL = Path(__file__).parents[1] / "resolvers/version-1/mail"


def test_the_shipped_model_is_whole_small_and_free_of_pickles():
    folder = SHIPPED
    files = [path for path in folder.glob("*/**/*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 65_000_000
    assert {path.suffix for path in files} <= {".json", ".npz", ".gz"}
    assert {folder / file for file in Model(folder).manifest.files} == set(files)


def test_a_folder_is_loaded_once_until_it_changes(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "resolvers/version-3/c2f", tmp_path / "m")
    first = open_session(Model(folder))
    assert open_session(Model(folder)) is first
    settings = folder / "network" / "settings.json"
    settings.write_text(settings.read_text().replace('"keep"', '"drop"'))
    write_manifest(folder, read_manifest(folder))
    assert open_session(Model(folder)).settings.singletons == "drop"


def edit_manifest(folder, **changes):
    path = folder / "model.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "model.json").unlink(), "it has no model.json"),
        (lambda folder: (folder / "model.json").write_text("{"), "it is damaged"),
        (lambda folder: edit_manifest(folder, version=4), "Upgrade corefer"),
        (lambda folder: edit_manifest(folder, version=2), "Train the model again"),
        (lambda folder: shutil.rmtree(folder / "linker"), "linker/linker.npz is missing"),
        (lambda folder: (folder / "linker" / "linker.npz").write_text(""), "has changed"),
        (lambda folder: None, "it wasn't trained on articles"),
    ],
)
def test_a_model_folder_that_cannot_work(tmp_path, damage, message):
    folder = shutil.copytree(OLD_MAIL, tmp_path / "model")
    damage(folder)
    assert message in run("resolve", "example-news", "--resolver", folder, status=2).stderr


def test_offline_with_no_copy_of_the_encoder(tmp_path):
    env = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    command = [sys.executable, "-m", "corefer", "resolve", "example-mail", "--resolver", OLD_MAIL]
    result = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    assert result.returncode == 2
    assert "`hf download Xenova/all-MiniLM-L6-v2 onnx/model" in result.stderr
