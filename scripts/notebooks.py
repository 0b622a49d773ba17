#!/usr/bin/env python3
"""Sets up all that the notebooks need, and opens them in JupyterLab.

It makes a Python environment in .venv, builds kifuforge unless KIFUFORGE names the binary, and runs
the demo unless its folder is there. Steps that are already done cost a few seconds.
"""

import argparse
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
IS_WINDOWS = sys.platform == "win32"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if IS_WINDOWS else "bin/python")


def run(*command: str | Path) -> None:
    """Runs a step, and ends the script if it fails."""
    try:
        subprocess.run(command, cwd=ROOT, check=True)
    except (OSError, subprocess.CalledProcessError) as cause:
        sys.exit(f"error: {command[0]} failed: {cause}")


def binary() -> Path:
    if named := os.environ.get("KIFUFORGE"):
        return Path(named).resolve()
    run("cargo", "build", "--release")
    target = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
    return target / "release" / ("kifuforge.exe" if IS_WINDOWS else "kifuforge")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-start", action="store_true", help="set up, but start nothing")
    arguments = parser.parse_args()

    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    run(PYTHON, "-m", "pip", "install", "-q", "-r", "notebooks/requirements.txt", "jupyterlab")
    kifuforge = binary()
    demo = Path(os.environ.get("KIFUFORGE_DEMO", ROOT / "kifuforge-demo")).resolve()
    if not (demo / "report.html").exists():
        run(kifuforge, "demo", "--out", demo)
    if not arguments.no_start:
        os.environ.update(KIFUFORGE=str(kifuforge), KIFUFORGE_DEMO=str(demo))
        run(PYTHON, "-m", "jupyterlab", "notebooks")


if __name__ == "__main__":
    main()
