#!/usr/bin/env python3
"""Runs a command that uses all cores, and prints the share of its work that only one could do.

Run it on an idle machine with two cores or more:

    scripts/serial_share.py -- kifuforge train games.kfd -o my.kfm

By Amdahl's law, work S on one core and P on all n takes the time S + P/n. The processor time is
S + P, and the two give S. All idle time thus counts as serial: waits for the disk and for the
slowest thread too. A thread that spins while it waits is not idle, but does so in system calls,
so a second figure takes all system time as idle.
"""

import argparse
import os

from timing import run, seconds

PREDICTED_CORES = 16
LEAST_SECONDS = 2


def serial_share(elapsed: float, busy: float, cores: int) -> float:
    return (cores * elapsed - busy) / (cores - 1) / busy


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("command", nargs="+")
    command, cores = parser.parse_args().command, os.cpu_count() or 1
    if cores < 2:
        raise SystemExit("error: this machine has one core")
    elapsed, times = seconds(lambda: run(command)), os.times()
    if elapsed < LEAST_SECONDS:
        raise SystemExit(f"error: the command took under {LEAST_SECONDS} s, too little to measure")
    user, system = times.children_user, times.children_system
    print(f"{elapsed:.1f} s on {cores} cores: {user:.1f} s of user time and {system:.1f} of system")
    for name, busy in [("idle time", user + system), ("idle and system time", user)]:
        share = serial_share(elapsed, busy, cores)
        gain = 1 / (share + (1 - share) / PREDICTED_CORES)
        print(f"by {name}: {share:.1%} serial, so {gain:.1f} times on {PREDICTED_CORES} cores")


if __name__ == "__main__":
    main()
