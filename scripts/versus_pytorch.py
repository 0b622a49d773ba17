#!/usr/bin/env python3
"""Trains the network of the recipe `network` in kifuforge and in PyTorch, and prints their speeds.

It needs `numpy` and `torch`. Run it on an idle machine:

    scripts/versus_pytorch.py GAMES

Both learn values alone, on all cores. kifuforge is timed from its start to its end. PyTorch is
timed only in its steps, with all row indices ready, and in the fastest of several settings.
"""

import argparse
import csv
import json
import statistics
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from compare import run, spread_of
from torch_network import POINTS, Network

RECIPE = """extends = "network-selfplay"
[optimiser]
epochs = 1
[selectivity]
depth = 0
"""

# PyTorch goes round and round the positions of this many games.
GAMES = 4000

# Its scores must be this near ours, in discs, to count as the same network.
TOLERANCE = 0.25


@dataclass(frozen=True)
class Setting:
    """How PyTorch steps the rows. The dense weights always have Adam."""

    optimiser: str
    sparse: bool
    batch: int

    def __str__(self) -> str:
        return f"{'sparse' if self.sparse else 'dense'} {self.optimiser}, batch {self.batch:,}"


SETTINGS = [
    Setting(optimiser, sparse, batch)
    for optimiser, sparse in [("SGD", True), ("Adagrad", True), ("Adagrad", False)]
    for batch in (256, 1024, 4096, 16384)
]


@dataclass
class Samples:
    rows: torch.Tensor
    heads: torch.Tensor
    labels: torch.Tensor


def pytorch_speed(network: Network, samples: Samples, setting: Setting, seconds: float) -> float:
    """Positions a second, after a first step that is not timed."""
    options = {} if setting.sparse else {"fused": True}
    of_rows = getattr(torch.optim, setting.optimiser)([network.rows], lr=1e-3, **options)
    optimisers = [of_rows, torch.optim.Adam(network.dense(), lr=1e-4, fused=True)]

    def step(number: int) -> None:
        first = number % (len(samples.labels) // setting.batch) * setting.batch
        batch = slice(first, first + setting.batch)
        scores = network.scores(samples.rows[batch], samples.heads[batch], setting.sparse)
        torch.nn.functional.huber_loss(scores, samples.labels[batch], delta=8.0).backward()
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()

    step(0)
    started, steps = time.perf_counter(), 0
    while time.perf_counter() - started < seconds:
        steps += 1
        step(steps)
    return steps * setting.batch / (time.perf_counter() - started)


class Ours:
    """kifuforge, and a scratch folder for its model."""

    def __init__(self, kifuforge: Path, games: Path, folder: Path) -> None:
        self.kifuforge, self.games, self.folder = kifuforge, games, folder
        (folder / "value.toml").write_text(RECIPE)

    def run(self, *arguments: object, typed: str = "") -> str:
        return run([self.kifuforge, *arguments], self.folder, typed)

    def speed(self) -> float:
        flags = ["--recipe", "value.toml", "-o", "model.kfm", "--json"]
        result = json.loads(self.run("train", self.games, *flags))
        return float(result["positions"] / result["seconds"])

    def in_pytorch(self) -> tuple[Network, Samples]:
        """The trained network, and shuffled positions with its own scores as their labels."""
        self.run("export", "model.kfm", "--to", "npz", "-o", "model.npz")
        network = Network(np.load(self.folder / "model.npz"))
        games = self.run("convert", self.games, "--to", "transcript").splitlines()
        some = "\n".join(games[:: max(1, len(games) // GAMES)])
        scored = list(csv.DictReader(self.run("score", "model.kfm", "-", typed=some).splitlines()))
        scored = [scored[place] for place in np.random.default_rng(0).permutation(len(scored))]
        labels = torch.tensor([int(row["points"]) / POINTS for row in scored])
        return network, Samples(*network.inputs([row["position"] for row in scored]), labels)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("games", type=Path, help="Othello games, of some million positions")
    parser.add_argument("--kifuforge", type=Path, default="target/release/kifuforge")
    parser.add_argument("--repeats", type=int, choices=range(1, 100), default=5, metavar="N")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        ours = Ours(arguments.kifuforge.resolve(), arguments.games.resolve(), Path(folder))
        ours.speed()
        network, samples = ours.in_pytorch()
        if len(samples.labels) < max(setting.batch for setting in SETTINGS):
            raise SystemExit(f"error: {arguments.games} has too few positions for a batch")
        scores = network.scores(samples.rows[:10_000], samples.heads[:10_000], sparse=False)
        difference = (scores - samples.labels[:10_000]).abs().mean().item()
        print(f"PyTorch {torch.__version__} on {torch.get_num_threads()} threads")
        print(f"its scores differ from ours by {difference:.3f} discs on average")
        if difference > TOLERANCE:
            raise SystemExit("error: the two networks are not the same")

        speeds = {setting: pytorch_speed(network, samples, setting, 3) for setting in SETTINGS}
        for setting, speed in speeds.items():
            print(f"{setting!s:<32}{speed:10,.0f} positions a second", flush=True)
        best = max(SETTINGS, key=speeds.__getitem__)
        repeats = range(arguments.repeats)
        pairs = [(ours.speed(), pytorch_speed(network, samples, best, 15)) for _ in repeats]

    medians = [statistics.median(speeds) for speeds in zip(*pairs, strict=True)]
    print(f"\nkifuforge {medians[0]:,.0f}, and PyTorch with {best} {medians[1]:,.0f}")
    print(f"ratio of the medians {medians[0] / medians[1]:.1f}")
    print(f"ratios of the pairs {spread_of([a / b for a, b in pairs], 1)}")


if __name__ == "__main__":
    main()
