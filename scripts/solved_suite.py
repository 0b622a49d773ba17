#!/usr/bin/env python3
"""Prints a suite of solved Othello positions, for `kifuforge eval` to measure a model's error on.

    scripts/solved_suite.py NEW_GAMES --without TRAINING_GAMES > suite.obf

The positions are spread evenly over the new games. None is in the training games, in any symmetry.
"""

import argparse
import csv
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from compare import run


def positions(kifuforge: Path, games: Path, empties: int) -> Iterator[str]:
    """Those with this many empty squares, in OBF."""
    command = [str(kifuforge), "convert", str(games), "--to", "positions"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as converting:
        rows = csv.DictReader(converting.stdout or [])
        yield from (
            f"{it['board']} {it['side']}" for it in rows if it["board"].count("-") == empties
        )
    if converting.returncode != 0:
        raise SystemExit(f"error: {games} could not be read")


def canonical(position: str) -> str:
    """The same for all symmetries of a position."""
    rows, images = [position[first : first + 8] for first in range(0, 64, 8)], []
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        images += ["".join(rows), "".join(reversed(rows))]
    return min(images) + position[64:]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("games", type=Path)
    parser.add_argument("--without", type=Path, required=True)
    parser.add_argument("--empties", type=int, default=26)
    parser.add_argument("--count", type=int, choices=range(1, 100_000), default=400, metavar="N")
    parser.add_argument("--kifuforge", type=Path, default="target/release/kifuforge")
    arguments = parser.parse_args()

    def distinct(games: Path) -> dict[str, str]:
        found = positions(arguments.kifuforge, games, arguments.empties)
        return {canonical(position): position for position in found}

    known = distinct(arguments.without)
    new = [position for key, position in distinct(arguments.games).items() if key not in known]
    chosen = new[:: max(1, len(new) // arguments.count)][: arguments.count]
    typed = "".join(f"{position};\n" for position in chosen)
    solved = json.loads(run([arguments.kifuforge, "solve", "-", "--json"], Path(), typed))
    for position, result in zip(chosen, solved["results"], strict=True):
        print(f"{position}; {result['move']}:{result['score']:+};")


if __name__ == "__main__":
    main()
