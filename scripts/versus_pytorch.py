#!/usr/bin/env python3
"""Trains one network in kifuforge and in PyTorch, and prints their speeds.

For Othello it is that of the recipe `network`, and for shogi K-P. It needs the package and `torch`.
Run it on an idle machine:

    scripts/versus_pytorch.py GAMES

Both learn values alone, on all cores. kifuforge is timed from its start to its end. PyTorch is
timed only in its steps, with all row indices ready, and in the fastest of several settings.
"""

import argparse
import time
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import kifuforge
import numpy as np
import torch
from kifuforge.torch import Network
from timing import REPEATS, compare, positive

SETTINGS = {"optimiser.epochs": 1, "selectivity.depth": 0}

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
    # The lookups and optimisers that are worth a try.
    methods: list[tuple[str, str]]

    def settings(self) -> list[Setting]:
        return [Setting(*it, batch) for it in self.methods for batch in (256, 1024, 4096, 16384)]


GAMES = {
    "othello": Game(
        "network-selfplay",
        [("sparse", "SGD"), ("sparse", "Adagrad"), ("dense", "Adagrad")],
    ),
    "shogi": Game("kp", [("sparse", "SGD"), ("dense", "Adam"), ("matrix", "Adam")]),
}


@dataclass
class Samples:
    rows: torch.Tensor
    phases: torch.Tensor
    labels: torch.Tensor

    def scores(self, network: Network, batch: slice, lookup: str) -> torch.Tensor:
        """Its sums do not saturate on the way, so that they take PyTorch only one call."""
        rows, table = self.rows[batch].flatten(0, 1), network.rows
        if lookup == "matrix":
            sums = torch.zeros(len(rows), len(table)).scatter_(1, rows, 1.0) @ table
        else:
            sparse = lookup == "sparse"
            sums = torch.nn.functional.embedding_bag(rows, table, mode="sum", sparse=sparse)
        return network.from_sums(sums.unflatten(0, (-1, self.rows.shape[1])), self.phases[batch])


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


def our_speed(games: Path, recipe: str) -> tuple[float, kifuforge.Model]:
    """Positions a second, with the reading of the games, and the model."""
    started = time.perf_counter()
    model = kifuforge.train(games, recipe=recipe, set=SETTINGS)
    seconds = time.perf_counter() - started
    if not (model.metrics and model.metrics["points"]):
        raise SystemExit(f"error: {games} has too few positions")
    return model.metrics["points"][-1]["positions"] / seconds, model


def samples_of(games: kifuforge.Games, recipe: str) -> Samples:
    batches = list(islice(kifuforge.batches(games, recipe=recipe, size=1000), POSITIONS // 1000))

    def joined(name: str) -> torch.Tensor:
        return torch.from_numpy(np.concatenate([getattr(batch, name) for batch in batches]))

    return Samples(joined("rows").long(), joined("phases"), joined("labels").nan_to_num())


def difference(network: Network, model: kifuforge.Model) -> float:
    """How far PyTorch's scores are from ours on average, in the game's unit."""
    positions = kifuforge.positions(kifuforge.demo_games(model.game)[:50])
    seen = model.rows(positions)
    scores = network(torch.from_numpy(seen.rows), torch.from_numpy(seen.phases)).detach().numpy()
    return float(np.abs(scores - model.score(positions) / model.scale).mean())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("games", type=Path, help="a .kfd of some million labelled positions")
    parser.add_argument("--repeats", type=positive, default=REPEATS, metavar="N")
    arguments = parser.parse_args()
    kifuforge.configure(progress=False)

    games = kifuforge.games(arguments.games)
    game = GAMES[games.game]
    _, model = our_speed(arguments.games, game.recipe)
    network, samples, settings = Network(model), samples_of(games, game.recipe), game.settings()
    if len(samples.labels) < max(setting.batch for setting in settings):
        raise SystemExit(f"error: {arguments.games} has too few positions for a batch")
    print(f"PyTorch {torch.__version__} on {torch.get_num_threads()} threads")
    print(f"its scores differ from ours by {difference(network, model):.3f} on average")
    if difference(network, model) > TOLERANCE:
        raise SystemExit("error: the two networks are not the same")

    speeds = {setting: pytorch_speed(network, samples, setting, 3) for setting in settings}
    for setting, speed in speeds.items():
        print(f"{setting!s:<32}{speed:10,.0f} positions a second", flush=True)
    best = max(settings, key=speeds.__getitem__)
    compare(
        f"\npositions a second of kifuforge, and of PyTorch with {best}",
        lambda: our_speed(arguments.games, game.recipe)[0],
        lambda: pytorch_speed(network, samples, best, 15),
        arguments.repeats,
    )


if __name__ == "__main__":
    main()
