"""Runs every notebook on the demo's outputs."""

import shutil
from pathlib import Path

import nbformat
import pytest
from conftest import KIFUFORGE, ROOT, kifuforge
from nbclient import NotebookClient

FIRST = ROOT / "notebooks/1-reading-a-run.ipynb"
LAST_WORDS = {
    "1-reading-a-run": "against classic",
    "2-exploring-weights": "image/png",
    "3-a-reader-of-kfm": "all 2,000 scores are equal",
    "4-a-reader-of-networks": "all 1,000 scores are equal",
}


@pytest.fixture
def last_output(monkeypatch):
    def run(path, folder):
        monkeypatch.setenv("KIFUFORGE", KIFUFORGE)
        monkeypatch.setenv("KIFUFORGE_DEMO", str(folder))
        notebook = nbformat.read(path, as_version=4)
        assert not any(cell.get("outputs") for cell in notebook.cells), "clear its outputs"
        NotebookClient(notebook, timeout=120).execute()
        return str(notebook.cells[-1].outputs)

    return run


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs_to_its_end(path, demo, last_output):
    assert LAST_WORDS[path.stem] in last_output(path, demo)


def test_the_first_notebook_reads_a_run_that_has_no_match_of_its_own(demo, last_output):
    kifuforge("selfplay --model classic --depth 1 --games 30 -o games.kfd")
    kifuforge("train games.kfd --recipe classic -o model.kfm")
    assert "No match yet" in last_output(FIRST, Path.cwd())
    shutil.copy(demo / "model.match.jsonl", ".")
    assert "the match of another model" in last_output(FIRST, Path.cwd())
