#!/usr/bin/env python3
"""Trains one network in kifuforge and in PyTorch, and prints their speeds.

For Othello it is that of the recipe `network`, and for shogi K-P. It needs `numpy` and `torch`. Run
it on an idle machine:

    scripts/versus_pytorch.py GAMES

Both learn values alone, on all cores. kifuforge is timed from its start to its end. PyTorch is
timed only in its steps, with all row indices ready, and in the fastest of several settings.
"""

import argparse
import csv
import json
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import torch
import torch_othello
import torch_shogi
from compare import run, spread_of

Network = torch_othello.Network | torch_shogi.Network

RECIPE = """extends = "{}"
[optimiser]
epochs = 1
[selectivity]
depth = 0
"""

# PyTorch goes round and round this many positions.
POSITIONS = 250_000

# Its scores must be this near ours, in the game's unit, to count as the same network.
TOLERANCE = 0.25


@dataclass(frozen=True)
class Setting:
    """How PyTorch sums and steps the rows. The dense weights always have Adam."""

    # `embedding_bag` with a `sparse` or a `dense` gradient, or else a `matrix` product.
    lookup: str
    optimiser: str
    batch: int

    def __str__(self) -> str:
        return f"{self.lookup} {self.optimiser}, batch {self.batch:,}"


@dataclass(frozen=True)
class Game:
    recipe: str
    network: type[Network]
    # The lookups and optimisers that are worth a try.
    methods: list[tuple[str, str]]

    def settings(self) -> list[Setting]:
        return [Setting(*it, batch) for it in self.methods for batch in (256, 1024, 4096, 16384)]


GAMES = {
    "othello": Game(
        "network-selfplay",
        torch_othello.Network,
        [("sparse", "SGD"), ("sparse", "Adagrad"), ("dense", "Adagrad")],
    ),
    "shogi": Game(
        "kp", torch_shogi.Network, [("sparse", "SGD"), ("dense", "Adam"), ("matrix", "Adam")]
    ),
}


@dataclass
class Samples:
    rows: torch.Tensor
    heads: torch.Tensor
    labels: torch.Tensor

    def scores(self, network: Network, batch: slice, lookup: str) -> torch.Tensor:
        rows, table = self.rows[batch].flatten(0, 1), network.rows
        if lookup == "matrix":
            counts = torch.zeros(len(rows), len(table)).scatter_(1, rows, 1.0)
            sums = counts @ table
        else:
            sparse = lookup == "sparse"
            sums = torch.nn.functional.embedding_bag(rows, table, mode="sum", sparse=sparse)
        return network.scores(sums.unflatten(0, (-1, self.rows.shape[1])), self.heads[batch])


def pytorch_speed(network: Network, samples: Samples, setting: Setting, seconds: float) -> float:
    """Positions a second, after a first step that is not timed."""
    options = {} if setting.lookup == "sparse" else {"fused": True}
    of_rows = getattr(torch.optim, setting.optimiser)([network.rows], lr=1e-3, **options)
    optimisers = [of_rows, torch.optim.Adam(network.dense(), lr=1e-4, fused=True)]

    def step(number: int) -> None:
        first = number % (len(samples.labels) // setting.batch) * setting.batch
        batch = slice(first, first + setting.batch)
        scores = samples.scores(network, batch, setting.lookup)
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
        self.game = GAMES[json.loads(self.run("inspect", games, "--json"))["game"]]
        (folder / "value.toml").write_text(RECIPE.format(self.game.recipe))

    def run(self, *arguments: object) -> str:
        return run([self.kifuforge, *arguments], self.folder)

    def speed(self) -> float:
        flags = ["--recipe", "value.toml", "-o", "model.kfm", "--json"]
        result = json.loads(self.run("train", self.games, *flags))
        return float(result["positions"] / result["seconds"])

    def in_pytorch(self) -> tuple[Network, Samples]:
        """The trained network, and shuffled positions with its own scores as their labels."""
        self.run("export", "model.kfm", "--to", "npz", "-o", "model.npz")
        network = self.game.network(np.load(self.folder / "model.npz"))
        command = [self.kifuforge, Path("score"), self.folder / "model.kfm", self.games]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as scoring:
            scored = list(islice(csv.DictReader(scoring.stdout or []), POSITIONS))
        scored = [scored[place] for place in np.random.default_rng(0).permutation(len(scored))]
        labels = torch.tensor([int(row["points"]) / network.points for row in scored])
        return network, Samples(*network.inputs([row["position"] for row in scored]), labels)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("games", type=Path, help="a .kfd of some million labelled positions")
    parser.add_argument("--kifuforge", type=Path, default="target/release/kifuforge")
    parser.add_argument("--repeats", type=int, choices=range(1, 100), default=5, metavar="N")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        ours = Ours(arguments.kifuforge.resolve(), arguments.games.resolve(), Path(folder))
        ours.speed()
        network, samples = ours.in_pytorch()
        settings = ours.game.settings()
        if len(samples.labels) < max(setting.batch for setting in settings):
            raise SystemExit(f"error: {arguments.games} has too few positions for a batch")
        scores = samples.scores(network, slice(10_000), "dense")
        difference = (scores - samples.labels[:10_000]).abs().mean().item()
        print(f"PyTorch {torch.__version__} on {torch.get_num_threads()} threads")
        print(f"its scores differ from ours by {difference:.3f} on average")
        if difference > TOLERANCE:
            raise SystemExit("error: the two networks are not the same")

        speeds = {setting: pytorch_speed(network, samples, setting, 3) for setting in settings}
        for setting, speed in speeds.items():
            print(f"{setting!s:<32}{speed:10,.0f} positions a second", flush=True)
        best = max(settings, key=speeds.__getitem__)
        repeats = range(arguments.repeats)
        pairs = [(ours.speed(), pytorch_speed(network, samples, best, 15)) for _ in repeats]

    medians = [statistics.median(speeds) for speeds in zip(*pairs, strict=True)]
    print(f"\nkifuforge {medians[0]:,.0f}, and PyTorch with {best} {medians[1]:,.0f}")
    print(f"ratio of the medians {medians[0] / medians[1]:.1f}")
    print(f"ratios of the pairs {spread_of([a / b for a, b in pairs], 1)}")


if __name__ == "__main__":
    main()
