"""Packs the binary, and uses it far from the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

from conftest import KIFUFORGE, ROOT


def test_the_archive_holds_a_binary_that_needs_nothing_else():
    script = [sys.executable, ROOT / "scripts/release.py", "--binary", KIFUFORGE, "--out", "dist"]
    shutil.unpack_archive(subprocess.check_output(script, text=True).strip(), "unpacked")
    (folder,) = Path("unpacked").resolve().iterdir()

    def run(words, feed=""):
        command = [folder / "kifuforge", *words.split()]
        return subprocess.check_output(command, input=feed, text=True, env={})

    assert "report.html" in run("demo --game tictactoe")
    assert "White plays" in run("play --depth 2", "f5\nquit\n")
    assert "=== " in run("engine --protocol nboard --depth 2", "nboard 2\ngo\n")
    assert "rayon" in (folder / "THIRD-PARTY.txt").read_text(encoding="utf-8")
    assert "review" in (folder / "completions/_kifuforge").read_text(encoding="utf-8")
