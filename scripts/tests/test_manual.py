"""Holds the manual to the product: its links lead somewhere, and the tutorial's commands work."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import KIFUFORGE, ROOT, kifuforge

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("*/README.md")]


def without_code(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", without_code(page), flags=re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def steps_of(page, language="sh"):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, flags=re.S)


def follow(steps):
    """What the last step prints."""
    path = os.pathsep.join([str(Path(KIFUFORGE).parent), os.environ["PATH"]])
    for step in steps:
        command = ["bash", "-eo", "pipefail", "-c", step]
        options = {"input": "", "capture_output": True, "encoding": "utf-8"}
        run = subprocess.run(command, env=os.environ | {"PATH": path}, **options)
        assert run.returncode == 0, step + run.stderr
    return run.stdout


def test_every_link_within_the_project_leads_somewhere():
    for page in PAGES:
        for link in re.findall(r"\]\((?!http)([^)]+)\)", without_code(page)):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {link}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {link}"


@pytest.mark.data
def test_the_tutorial_runs_from_its_download_to_a_shipped_model():
    # Three years stand in for the download, which keeps the training short.
    data = Path(os.environ["KIFUFORGE_DATA"], "othello")
    shutil.copytree(data / "wthor-test", "wthor-2024", copy_function=shutil.copyfile)
    Path("wthor").mkdir()
    for name in ["WTHOR.JOU", "WTHOR.TRN", "WTH_2021.wtb", "WTH_2022.wtb", "WTH_2023.wtb"]:
        shutil.copyfile(data / "wthor-train" / name, Path("wthor", name))

    download, *steps = steps_of("tutorial.md")
    assert "curl" in download
    follow(steps)
    assert kifuforge("inspect champions") == kifuforge("inspect my.kfm")


def test_the_python_player_gains_by_a_trained_evaluator():
    shutil.copy(ROOT / "docs/player.py", ".")
    printed = follow(steps_of("your-own-engine.md"))
    assert float(re.search(r"score +[\d.]+% \(([\d.]+)%", printed)[1]) > 80, printed
    assert "forfeit" not in printed


def test_the_examples_of_the_python_package_run_in_order(capsys):
    exec("".join(steps_of("python.md", "python")), {})
    assert Path("my.kfm").exists() and "Elo" in capsys.readouterr().out
