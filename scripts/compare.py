#!/usr/bin/env python3
"""Times kifuforge beside Edax, in turns and with the same weights, and prints the ratios.

Run it on an idle machine:

    scripts/compare.py --edax PATH/TO/edax --model edax.kfm --ffo FOLDER --games FOLDER
"""

import argparse
import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

from timing import Measure, add_common_arguments, chosen, compare, existing, run, seconds, spread_of

MIDGAME_POSITIONS = 100
FIRST_MOVE = "seconds from the start to the first move"
MIDGAME_DEPTH = 10
PERFT_DEPTH = 11


def seconds_in(printed: str, row: str) -> float:
    """The time that Edax gives in its last line that matches `row`. Its start is not counted."""
    times = re.findall(row + r".*?(\d+):(\d\d\.\d+)", printed)
    if not times:
        raise SystemExit(f"error: Edax printed no time\n{printed[-2000:]}")
    minutes, rest = times[-1]
    return 60 * int(minutes) + float(rest)


@dataclass
class Rivals:
    """The two programs, and a scratch folder that has the weights for Edax."""

    kifuforge: Path
    edax: Path
    model: Path
    folder: Path

    def ours(self, *arguments: object, typed: str = "") -> str:
        return run([self.kifuforge, *arguments], self.folder, typed)

    def our_result(self, *arguments: object) -> Any:
        return json.loads(self.ours(*arguments, "--json"))

    def their_command(self, threads: int = 1) -> list[str]:
        return [str(self.edax), "-n", str(threads), "-book-usage", "off", "-eval-file", "eval.dat"]

    def our_solve(self, problems: Path, threads: int) -> float:
        result = self.our_result("solve", problems, "--model", self.model, "--threads", threads)
        expected = [
            int(score)
            for score in re.findall(r"(?m)^[^;]*;\s*\w+:([-+]?\d+)", problems.read_text())
        ]
        if [found["score"] for found in result["results"]] != expected:
            raise SystemExit(f"error: a score differs from the one in {problems.name}")
        return float(result["seconds"])

    def their_search(self, positions: Path, level: int, threads: int = 1) -> float:
        command = [*self.their_command(threads), "-l", level, "-solve", positions]
        return seconds_in(run(command, self.folder), "nodes in")

    def our_search(self, positions: Path) -> float:
        flags = ["--model", self.model, "--positions", positions, "--depth", MIDGAME_DEPTH]
        return float(self.our_result("bench", *flags)["search"]["seconds"])

    def our_perft(self) -> float:
        return float(self.our_result("perft", PERFT_DEPTH)["seconds"])

    def their_perft(self) -> float:
        """Edax counts each depth in turn on one clock, and stops as soon as its input ends."""
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        pipes["stderr"] = subprocess.DEVNULL
        with subprocess.Popen(self.their_command(), cwd=self.folder, text=True, **pipes) as edax:
            print(f"perft {PERFT_DEPTH}", file=edax.stdin, flush=True)
            rows = takewhile(lambda line: not line.startswith("Total"), edax.stdout or [])
            printed = "".join(rows)
            edax.communicate("quit\n")
        row = r"(?m)^\s*{},"
        before, after = (seconds_in(printed, row.format(PERFT_DEPTH - n)) for n in (1, 0))
        return after - before

    def our_training(self, games: Path) -> float:
        """With the reading of the records, the closing match and the report."""
        return seconds(lambda: self.ours("train", games, "-o", "my.kfm", "--overwrite"))

    def their_training(self, builder: Path, games: Path) -> float:
        self.ours("convert", games, "--to", "transcript", "-o", "games.txt", "--overwrite")
        steps = [
            "build -algo polak -error squared -max_iter 30 games.txt 1.dat",
            "process -filter spatial games.txt 1.dat 2.dat",
            "process -filter temporal games.txt 2.dat 3.dat",
        ]
        return seconds(lambda: [run([builder, *step.split()], self.folder) for step in steps])

    def first_move(self) -> float:
        """From the start of the process to its end, after one move at depth 4."""
        typed = "set depth 4\nmove f5\ngo\n"
        return seconds(lambda: self.ours("engine", "--protocol", "nboard", typed=typed))


def write_problems(ffo: Path, first: int, last: int, folder: Path) -> Path:
    """Writes the FFO problems from `first` to `last`, which lie between 20 and 59."""
    files = [ffo / "fforum-20-39.obf", ffo / "fforum-40-59.obf"]
    for missing in (file for file in files if not file.is_file()):
        raise SystemExit(f"error: there is no {missing}")
    lines = [line for file in files for line in file.read_text().splitlines() if line.strip()]
    path = folder / f"ffo-{first}-{last}.obf"
    path.write_text("\n".join(lines[first - 20 : last - 19]) + "\n")
    return path


def write_midgames(rivals: Rivals, games: Path) -> Path:
    """Writes one position from each of some games, after 14 to 35 moves."""
    transcripts = [
        line
        for line in rivals.ours("convert", games, "--to", "transcript").split()
        if len(line) == 120
    ]
    spread = transcripts[:: max(1, len(transcripts) // MIDGAME_POSITIONS)][:MIDGAME_POSITIONS]
    openings = [line[: 2 * (14 + number % 22)] for number, line in enumerate(spread)]
    finals = rivals.ours("convert", "-", "--to", "final", typed="\n".join(openings) + "\n")
    path = rivals.folder / "midgames.obf"
    path.write_text("".join(f"{position};\n" for position in finals.splitlines()))
    return path


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--edax", type=existing, required=True, help="the Edax binary")
    parser.add_argument("--model", type=existing, required=True, help="a model of the recipe edax")
    parser.add_argument("--ffo", type=existing, required=True, help="the folder of fforum-*.obf")
    parser.add_argument("--games", type=existing, required=True, help="games to take midgames from")
    parser.add_argument("--builder", type=existing, help="Edax's eval_builder, to train on them")
    add_common_arguments(parser)
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        rivals = Rivals(arguments.kifuforge, arguments.edax, arguments.model, folder)
        rivals.ours("export", rivals.model, "--to", "edax", "-o", "eval.dat")
        midgames = write_midgames(rivals, arguments.games)
        easy, middling, hard = (
            write_problems(arguments.ffo, *ends, folder) for ends in [(20, 49), (40, 49), (50, 54)]
        )

        rows: dict[str, tuple[Measure, Measure]] = {
            f"perft {PERFT_DEPTH}": (rivals.our_perft, rivals.their_perft),
            f"midgame to depth {MIDGAME_DEPTH}": (
                lambda: rivals.our_search(midgames),
                lambda: rivals.their_search(midgames, MIDGAME_DEPTH),
            ),
            "FFO 20-49": (lambda: rivals.our_solve(easy, 1), lambda: rivals.their_search(easy, 60)),
            "FFO 50-54, two threads each": (
                lambda: rivals.our_solve(hard, 2),
                lambda: rivals.their_search(hard, 60, 2),
            ),
            "FFO 40-49, kifuforge on one thread and on two": (
                lambda: rivals.our_solve(middling, 1),
                lambda: rivals.our_solve(middling, 2),
            ),
            "training": (
                lambda: rivals.our_training(arguments.games),
                lambda: rivals.their_training(arguments.builder, arguments.games),
            ),
        }
        for name in chosen([FIRST_MOVE, *rows], arguments.only):
            if name == FIRST_MOVE:
                print(f"{name}: {spread_of([rivals.first_move() for _ in range(20)], 3)}")
            elif name == "training" and not arguments.builder:
                print("training: left out, as it needs --builder")
            else:
                compare(f"{name}, in seconds", *rows[name], arguments.repeats)


if __name__ == "__main__":
    main()
