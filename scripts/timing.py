"""The one way in which the benchmarks compare two programs."""

import argparse
import statistics
import subprocess
import time
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

Measure = Callable[[], float]

REPEATS = 5


def run(command: Sequence[object], folder: Path | None = None, typed: str = "") -> str:
    """Returns what a command prints, or ends the script with its last words."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(
            words, cwd=folder, input=typed, capture_output=True, text=True, check=False
        )
    except OSError as error:
        raise SystemExit(f"error: cannot run {words[0]}: {error.strerror}") from None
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


def positive(text: str) -> int:
    """The type of an argument that counts runs."""
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be 1 or more")
    return int(text)


def add_common_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--kifuforge",
        type=existing,
        default="target/release/kifuforge",
        help="the program, by default where `cargo build --release` puts it",
    )
    parser.add_argument(
        "--repeats", type=positive, default=REPEATS, metavar="N", help=f"by default {REPEATS}"
    )
    parser.add_argument("--only", default="", help="run only the rows that have this in their name")


def chosen(rows: Collection[str], only: str) -> list[str]:
    """The names of the rows that `--only` asks for."""
    names = [name for name in rows if only.lower() in name.lower()]
    if not names:
        raise SystemExit("\n  ".join([f"error: no row has {only!r} in its name. They are:", *rows]))
    return names
