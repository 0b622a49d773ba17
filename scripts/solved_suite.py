#!/usr/bin/env python3
"""Prints a suite of solved Othello positions, for `kifuforge eval` to measure a model's error on.

    scripts/solved_suite.py NEW_GAMES --without TRAINING_GAMES > suite.obf

The positions are drawn at random from the new games, so any first part is a suite too. None is in
the training games, in any symmetry.
"""

import argparse
import csv
import json
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

from timing import run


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
    parser.add_argument("--count", type=int, choices=range(1, 100_000), default=200, metavar="N")
    parser.add_argument("--kifuforge", type=Path, default="target/release/kifuforge")
    arguments = parser.parse_args()

    def distinct(games: Path) -> dict[str, str]:
        found = positions(arguments.kifuforge, games, arguments.empties)
        return {canonical(position): position for position in found}

    known = distinct(arguments.without)
    new = [position for key, position in distinct(arguments.games).items() if key not in known]
    random.Random(0).shuffle(new)
    for position in new[: arguments.count]:
        solving = [arguments.kifuforge, "solve", "-", "--json"]
        (result,) = json.loads(run(solving, Path(), f"{position};"))["results"]
        print(f"{position}; {result['move']}:{result['score']:+};", flush=True)


if __name__ == "__main__":
    main()
