"""Runs every notebook."""

import nbformat
import pytest
from conftest import ROOT
from nbclient import NotebookClient

LAST_WORDS = {
    "1-reading-a-run": "fewest_replies()",
    "2-exploring-weights": "image/png",
    "3-a-reader-of-kfm": "all 2,000 scores are equal",
    "4-a-reader-of-networks": "all 1,000 scores are equal",
    "5-training-in-pytorch": "shipped: the champion is now",
}
NOTEBOOKS = [
    pytest.param(path, id=path.stem, marks=[pytest.mark.torch] * ("torch" in path.stem))
    for path in sorted(ROOT.glob("notebooks/*.ipynb"))
]


@pytest.mark.parametrize("path", NOTEBOOKS)
def test_a_notebook_runs_to_its_end(path):
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "clear its outputs"
    NotebookClient(notebook, timeout=600).execute()
    assert LAST_WORDS[path.stem] in str(notebook.cells[-1].outputs)
