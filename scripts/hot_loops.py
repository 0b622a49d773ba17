#!/usr/bin/env python3
"""Prints how many instructions each hot loop runs in a second, beside the most that a core can.

It needs Valgrind, which counts the instructions, and a C compiler. Run it on an idle machine:

    scripts/hot_loops.py

A loop is measured as the difference between a long and a short run of a command, which leaves out
all else that the command does. Valgrind lacks AVX-512, so that is turned off.
"""

import argparse
import os
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from timing import add_common_arguments, chosen, compare, run, seconds

# Ten sums that wait for nothing but themselves. The empty `asm` keeps them from being folded.
ADDITIONS = """
#include <stdlib.h>
#define ADD(x) x += step; __asm__ volatile("" : "+r"(x));
#define TEN ADD(a) ADD(b) ADD(c) ADD(d) ADD(e) ADD(f) ADD(g) ADD(h) ADD(i) ADD(j)
int main(int step, char **words) {
    long a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0, i = 0, j = 0;
    for (long left = atol(words[1]); left > 0; left--) { TEN TEN TEN TEN }
}
"""

LINEAR = Path(__file__).resolve().parent.parent / "models/othello/othello-b8ea7d77c26b.kfm"

# A loop's arguments, with {} for its length, and the long one. The short one is 1.
PLAY, TRAIN = "selfplay -o out.kfd --games {}", "train -o out.kfm --set optimiser.epochs={}"
LOOPS = {
    "the solver": (f"{PLAY} --model ../linear.kfm --depth 1 --solve 20", 12),
    "Othello's search, with patterns": (f"{PLAY} --model ../linear.kfm --depth 7 --solve 0", 16),
    "Othello's search, with the network": (f"{PLAY} --depth 7 --solve 0", 16),
    "shogi's search": (f"{PLAY} --game shogi --depth 7", 6),
    "training Othello's patterns": (f"{TRAIN} ../othello.kfd", 4),
    "training Othello's network": (f"{TRAIN} ../othello.kfd --recipe network-selfplay", 4),
    "training K-P": (f"{TRAIN} ../shogi.kfd --recipe kp", 6),
}


class Loop:
    """The work by which one command exceeds another. It runs in a folder of its own."""

    def __init__(self, scratch: Path, long: list[str], short: list[str]) -> None:
        self.commands, self.folder = (long, short), Path(tempfile.mkdtemp(dir=scratch))
        self.instructions = self.count(long) - self.count(short)

    def count(self, command: list[str]) -> int:
        tool = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts"]
        run([*tool, *command], self.folder)
        return int(re.findall(r"summary: (\d+)", (self.folder / "counts").read_text())[0])

    def billions_a_second(self) -> float:
        long, short = (seconds(partial(run, command, self.folder)) for command in self.commands)
        return self.instructions / (long - short) / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add_common_arguments(parser)
    arguments = parser.parse_args()
    names = chosen(LOOPS, arguments.only)
    os.environ["KIFUFORGE_NO_AVX512"] = "1"

    def command(words: str) -> list[str]:
        return [str(arguments.kifuforge), *words.split(), "--threads", "1", "--overwrite"]

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "linear.kfm").symlink_to(LINEAR)
        for game, games in [("othello", 2000), ("shogi", 1000)]:
            run(command(f"selfplay --game {game} --depth 1 --games {games} -o {game}.kfd"), folder)
        run(["cc", "-O2", "-o", "additions", "-x", "c", "-"], folder, ADDITIONS)
        limit = Loop(folder, ["../additions", "200000000"], ["../additions", "1"])

        def counted(name: str) -> Loop:
            words, length = LOOPS[name]
            return Loop(folder, command(words.format(length)), command(words.format(1)))

        # Counting takes longest, and other work cannot disturb it.
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            loops = list(pool.map(counted, names))
        for name, loop in zip(names, loops, strict=True):
            speeds = loop.billions_a_second, limit.billions_a_second
            compare(f"{name}, in billions a second", *speeds, arguments.repeats)


if __name__ == "__main__":
    main()
