#!/usr/bin/env python3
"""Reads and scores some games from Python and with the command, in turns, and prints the ratio.

    scripts/versus_command.py GAMES

It needs the package. Each is timed as a process, from its start to its end.
"""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path

from compare import spread_of

PROGRAM = """import kifuforge, sys
positions = kifuforge.positions(sys.argv[1])
kifuforge.load(sys.argv[2], game=positions[0].game).score(positions)"""


def seconds(command: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - started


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
    pairs = [(seconds(command), seconds(python)) for _ in range(5)]
    medians = [statistics.median(times) for times in zip(*pairs, strict=True)]
    print(f"the command {medians[0]:.2f} s, and Python {medians[1]:.2f} s")
    print(f"ratio of the medians {medians[0] / medians[1]:.2f}")
    print(f"ratios of the pairs {spread_of([a / b for a, b in pairs], 2)}")


if __name__ == "__main__":
    main()
