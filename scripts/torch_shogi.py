"""A K-P network of kifuforge in PyTorch, for `versus_pytorch.py` to train."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

# What stands for 1 in the integers of a value and of a layer's weight.
VALUE_ONE, WEIGHT_ONE = 127, 64

# The first row of each kind in the viewer's hand and in the other's, and the kinds on the board.
IN_HAND = {
    "P": (1, 20), "L": (39, 44), "N": (49, 54), "S": (59, 64),
    "G": (69, 74), "B": (79, 82), "R": (85, 88),
}  # fmt: skip
ON_BOARD = ["P", "L", "N", "S", "G", "B", "+B", "R", "+R", "K"]


def rows_of(sfen: str, is_black: bool) -> Iterator[int]:
    """The rows of one side's view."""
    board, _, hands = sfen.split()
    for rank, pieces in enumerate(board.split("/")):
        file = 8
        for piece in re.findall(r"\d|\+?\w", pieces):
            if not piece.isdigit():
                kind = ON_BOARD.index(piece.upper() if piece.upper() in ON_BOARD else "G")
                square = 9 * file + rank if is_black else 80 - 9 * file - rank
                yield 90 + 81 * (2 * kind + (piece.isupper() != is_black)) + square
            file -= int(piece) if piece.isdigit() else 1
    for count, piece in re.findall(r"(\d*)([A-Za-z])", hands):
        first = IN_HAND[piece.upper()][piece.isupper() != is_black]
        yield from range(first, first + int(count or 1))


class Network:
    """The network in the arrays that `export --to npz` writes, in floats."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        def parameter(integers: NDArray[Any], one: int) -> torch.Tensor:
            return torch.tensor(integers / one, dtype=torch.float32, requires_grad=True)

        shape = json.loads(arrays["network_json"].tobytes())
        self.points: int = shape["scale"]
        self.gain: float = VALUE_ONE * WEIGHT_ONE / shape["divisor"] / self.points
        tables = [arrays["network/rows/pieces"], arrays["network/rows/kings"]]
        self.rows = parameter(np.concatenate(tables), VALUE_ONE)
        self.bias = parameter(arrays["network/bias"], VALUE_ONE)
        layers = range(len(shape["head"]) + 1)
        self.weights = [parameter(arrays[f"network/weights/{n}"][0], WEIGHT_ONE) for n in layers]
        one = VALUE_ONE * WEIGHT_ONE
        self.biases = [parameter(arrays[f"network/biases/{n}"][0], one) for n in layers]

    def dense(self) -> list[torch.Tensor]:
        return [self.bias, *self.weights, *self.biases]

    def inputs(self, positions: Sequence[str]) -> tuple[torch.Tensor, torch.Tensor]:
        """The rows of each position by view, the mover's first, and its head. It is in SFEN."""

        def views(sfen: str) -> list[list[int]]:
            mover = " b " in sfen
            return [[*rows_of(sfen, side), *[0] * 40][:40] for side in (mover, not mover)]

        return torch.tensor([views(sfen) for sfen in positions]), torch.zeros(len(positions))

    def scores(self, sums: torch.Tensor, _heads: torch.Tensor) -> torch.Tensor:
        """In pawns, from the sum of the rows of each position's views."""
        values = (sums + self.bias).flatten(1)
        for weights, biases in zip(self.weights, self.biases, strict=True):
            values = torch.nn.functional.linear(values.clamp(0, 1), weights, biases)
        return values.squeeze(1) * self.gain
