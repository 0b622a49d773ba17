"""Runs every notebook on the demo's outputs."""

import nbformat
import pytest
from conftest import KIFUFORGE, ROOT
from nbclient import NotebookClient

LAST_WORDS = {
    "1-reading-a-run": "against classic",
    "2-exploring-weights": "image/png",
    "3-a-reader-of-kfm": "all 2,000 scores are equal",
}


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs_to_its_end(path, demo, monkeypatch):
    monkeypatch.setenv("KIFUFORGE", KIFUFORGE)
    monkeypatch.setenv("KIFUFORGE_DEMO", str(demo))
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "clear its outputs"
    NotebookClient(notebook, timeout=120).execute()
    assert LAST_WORDS[path.stem] in str(notebook.cells[-1].outputs)
