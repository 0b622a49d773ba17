#!/usr/bin/env python3
"""Measures kifuforge beside release 0.1.0, in turns and with its models, and prints the ratios.

Run it on an idle machine:

    scripts/versus_release.py --release PATH/TO/kifuforge --shogi-games FOLDER
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from timing import add_common_arguments, chosen, compare, existing, run, seconds

MODELS = Path(__file__).resolve().parent.parent / "models"
OTHELLO = MODELS / "othello/othello-b8ea7d77c26b.kfm"
SHOGI = MODELS / "shogi/shogi-b4fd5c763d53.kfm"

# In shogi, today's search plays at least as well with the first limit as the release's with the
# second. benchmarks.md has the match.
SHOGI_LIMITS = (["--depth", 5, "--nodes", 1200], ["--depth", 4])

Row = Callable[[Path], float]


def made_a_second(unit: str, program: Path, *flags: object) -> float:
    """The games or the positions that self-play makes in a second of the whole process."""
    printed: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        command = [program, "selfplay", *flags, "-o", Path(folder) / "games.kfd", "--json"]
        took = seconds(lambda: printed.append(run(command)))
    return float(json.loads(printed[0])[unit]) / took


def othello_games(program: Path) -> float:
    return made_a_second("games", program, "--model", OTHELLO, "--depth", 4, "--games", 4000)


def shogi_positions(ours: Path, program: Path) -> float:
    limit = SHOGI_LIMITS[program != ours]
    return made_a_second("positions", program, "--model", SHOGI, *limit, "--games", 300)


def training_seconds(games: Path, program: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return seconds(lambda: run([program, "train", games, "-o", Path(folder) / "my.kfm"]))


def engine_megabytes(program: Path) -> float:
    """The peak over a whole game against itself. It needs Linux, which counts in kilobytes."""
    command = [program, "engine", "--protocol", "gtp", "--model", OTHELLO]
    with tempfile.TemporaryFile() as typed:
        typed.write(b"genmove b\ngenmove w\n" * 32)
        typed.seek(0)
        engine = subprocess.Popen(list(map(str, command)), stdin=typed, stdout=subprocess.DEVNULL)
        _, engine.returncode, usage = os.wait4(engine.pid, 0)
    if engine.returncode != 0:
        raise SystemExit(f"error: the engine of {program} failed")
    return usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--release", type=existing, required=True, help="the release's binary")
    parser.add_argument("--shogi-games", type=existing, required=True, help="games to train on")
    add_common_arguments(parser)
    arguments = parser.parse_args()
    rows: dict[str, Row] = {
        "Othello self-play, in games a second": othello_games,
        "shogi self-play, in positions a second": partial(shogi_positions, arguments.kifuforge),
        "the engine's memory, in MB": engine_megabytes,
        "shogi training, in seconds": partial(training_seconds, arguments.shogi_games),
    }
    for name in chosen(rows, arguments.only):
        ours, theirs = (partial(rows[name], it) for it in (arguments.kifuforge, arguments.release))
        compare(name, ours, theirs, arguments.repeats)


if __name__ == "__main__":
    main()
