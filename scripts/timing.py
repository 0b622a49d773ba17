"""The one way in which the benchmarks compare two programs."""

import argparse
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

Measure = Callable[[], float]

REPEATS = 5


def run(command: Sequence[object], folder: Path | None = None, typed: str = "") -> str:
    """Returns what a command prints, or ends the script with its last words."""
    words = [str(word) for word in command]
    done = subprocess.run(
        words, cwd=folder, input=typed, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        raise SystemExit(f"error: {' '.join(words)} failed\n{done.stderr[-2000:]}")
    return done.stdout


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def spread_of(values: Sequence[float], digits: int) -> str:
    """The median, with the least and the most."""
    low, middle, high = min(values), statistics.median(values), max(values)
    return f"{middle:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


def compare(name: str, first: Measure, second: Measure, repeats: int = REPEATS) -> None:
    """Prints the ratio of two medians. They take turns, so that a slow spell hits both."""
    pairs = [(first(), second()) for _ in range(repeats)]
    ours, theirs = (statistics.median(values) for values in zip(*pairs, strict=True))
    ratios = [a / b for a, b in pairs]
    print(
        f"{name}: {ours:,.2f} and {theirs:,.2f}, ratio {ours / theirs:.2f}"
        f" (pairs {min(ratios):.2f} to {max(ratios):.2f})",
        flush=True,
    )


def existing(text: str) -> Path:
    """The type of an argument that names a file or a folder."""
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"there is no {text}")
    return Path(text).resolve()


def add_common_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--kifuforge", type=existing, default="target/release/kifuforge")
    parser.add_argument("--repeats", type=int, choices=range(1, 100), default=REPEATS, metavar="N")
    parser.add_argument("--only", default="", help="run only the rows that have this in their name")
