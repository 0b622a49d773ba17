#!/usr/bin/env python3
"""Runs two shell commands in turns, and prints the first one's time over the second's.

Run it on an idle machine:

    scripts/in_turns.py 'KIFUFORGE_NO_AVX512=1 kifuforge bench' 'kifuforge bench'
"""

import argparse
from functools import partial

from timing import REPEATS, compare, positive, run, seconds


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("command", nargs=2)
    parser.add_argument("--repeats", type=positive, default=REPEATS, metavar="N")
    arguments = parser.parse_args()
    first, second = (partial(seconds, partial(run, ["sh", "-c", it])) for it in arguments.command)
    compare("seconds", first, second, arguments.repeats)


if __name__ == "__main__":
    main()
