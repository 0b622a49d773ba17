"""What the tests share. KIFUFORGE names the binary, and KIFUFORGE_DEMO the folder of its demo."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
KIFUFORGE = str(Path(os.environ["KIFUFORGE"]).resolve())


def kifuforge(words, *more, feed=None):
    command = [KIFUFORGE, *words.split(), *more]
    run = subprocess.run(command, input=feed, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    if named := os.environ.get("KIFUFORGE_DEMO"):
        return (ROOT / named).resolve()
    folder = tmp_path_factory.mktemp("demo")
    kifuforge("demo --out", folder)
    return folder
