#!/usr/bin/env python3
"""Reads and scores some games from Python and with the command, in turns, and prints the ratio.

    scripts/versus_command.py GAMES

It needs the package. Each is timed as a process, from its start to its end.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from timing import compare, seconds

PROGRAM = """import kifuforge, sys
positions = kifuforge.positions(sys.argv[1])
kifuforge.load(sys.argv[2], game=positions[0].game).score(positions)"""


def timed(command: list[str]) -> float:
    null = subprocess.DEVNULL
    return seconds(lambda: subprocess.run(command, check=True, stdout=null, stderr=null))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("games")
    parser.add_argument("--model", default="default")
    parser.add_argument("--kifuforge", type=Path, default="target/release/kifuforge")
    arguments = parser.parse_args()

    command = [str(arguments.kifuforge), "score", arguments.model, arguments.games]
    python = [sys.executable, "-c", PROGRAM, arguments.games, arguments.model]
    compare("seconds of the command and of Python", lambda: timed(command), lambda: timed(python))


if __name__ == "__main__":
    main()
