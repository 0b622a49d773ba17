#!/usr/bin/env python3
"""Sets up all that the notebooks need, and opens them in JupyterLab.

It makes a Python environment in .venv, and builds the package into it.
"""

import argparse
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-start", action="store_true", help="set up, but start nothing")
    arguments = parser.parse_args()

    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    requirements = [".", "-r", "notebooks/requirements.txt", "jupyterlab"]
    run(PYTHON, "-m", "pip", "install", "-q", *requirements)
    if not arguments.no_start:
        run(PYTHON, "-m", "jupyterlab", "notebooks")


if __name__ == "__main__":
    main()
