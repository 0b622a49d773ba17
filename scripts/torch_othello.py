"""An Othello network of kifuforge in PyTorch, for `versus_pytorch.py` to train."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

Numbers = NDArray[Any]

OPPONENT, EMPTY, MOVER = 0, 1, 2

# What stands for 1 in the integers of a row, of a head's weight and of its bias.
ROW_ONE, HEAD_ONE, BIAS_ONE = 64, 2**10, 2**22


def legal_moves(boards: Numbers, own: int) -> Numbers:
    padded = np.pad(boards, [(0, 0), (7, 7), (7, 7)], constant_values=EMPTY)
    found = np.zeros(boards.shape, bool)
    for dy, dx in [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]:
        open_run = boards == EMPTY
        for steps in range(1, 8):
            ahead = padded[:, 7 + steps * dy :, 7 + steps * dx :][:, :8, :8]
            found |= open_run & (ahead == own) & (steps > 1)
            open_run &= ahead == 2 - own
    return found


def indices(spec: Mapping[str, str], boards: Numbers, moves: Numbers, threats: Numbers) -> Numbers:
    """The row that one view of each board has in the table of one input."""
    if spec["kind"] == "ply":
        return np.asarray(60 - (boards == EMPTY).sum((1, 2)))
    if spec["kind"] == "quadrant":
        empty, own, other = (it[:, :4, :4].sum((1, 2)) for it in (boards == EMPTY, moves, threats))
        return np.asarray(64 * empty + 8 * own.clip(max=7) + other.clip(max=7))
    digits, base = (boards, 3) if spec["kind"] == "discs" else (2 * moves + threats, 4)
    index = np.zeros(len(boards), np.int32)
    for name in spec["squares"].split():
        index = base * index + digits[:, int(name[1]) - 1, "abcdefgh".index(name[0])]
    return index


class Network:
    """The network in the arrays that `export --to npz` writes, in floats.

    Its accumulators are clipped once and do not saturate on the way, so that a sum of rows is one
    call of `embedding_bag`.
    """

    def __init__(self, arrays: Mapping[str, Numbers]) -> None:
        def parameter(integers: Numbers, one: int) -> torch.Tensor:
            return torch.tensor(integers / one, dtype=torch.float32, requires_grad=True)

        self.shape = json.loads(arrays["network_json"].tobytes())
        self.points = int(arrays["scale"])
        names = [spec.get("name", spec["kind"]) for spec in self.shape["inputs"]]
        tables = [arrays[f"network/rows/{name}"] for name in names]
        self.first_rows = np.cumsum([0, *map(len, tables[:-1])])
        self.rows = parameter(np.concatenate(tables), ROW_ONE)
        self.bias = parameter(arrays["network/bias"], ROW_ONE)
        layers = range(len(self.shape["head"]) + 1)
        self.weights = [parameter(arrays[f"network/weights/{n}"], HEAD_ONE) for n in layers]
        self.biases = [parameter(arrays[f"network/biases/{n}"], BIAS_ONE) for n in layers]

    def dense(self) -> list[torch.Tensor]:
        return [self.bias, *self.weights, *self.biases]

    def inputs(self, positions: Sequence[str]) -> tuple[torch.Tensor, torch.Tensor]:
        """The rows of each position by view, and its head. A position is 64 squares and a side."""
        letters = np.frombuffer("".join(positions).encode(), np.uint8).reshape(len(positions), -1)
        discs, side = letters[:, :64].reshape(-1, 8, 8), letters[:, -1, None, None]
        boards = np.select([discs == ord("-"), discs == side], [EMPTY, MOVER]).astype(np.int8)
        planes = np.stack([boards, legal_moves(boards, MOVER), legal_moves(boards, OPPONENT)])
        images = [planes, planes[:, :, ::-1]]
        views = [np.rot90(image, turns, axes=(2, 3)) for image in images for turns in range(4)]
        rows = np.array([[indices(spec, *view) for spec in self.shape["inputs"]] for view in views])
        rows = np.ascontiguousarray(rows.transpose(2, 0, 1) + self.first_rows)
        plies = 60 - (boards == EMPTY).sum((1, 2))
        heads = np.searchsorted(self.shape["phases"], plies, side="right")
        return torch.from_numpy(rows), torch.from_numpy(heads)

    def scores(self, sums: torch.Tensor, heads: torch.Tensor) -> torch.Tensor:
        """In discs, from the sum of the rows of each position's views."""
        functional, everyone = torch.nn.functional, torch.arange(len(heads))
        accumulators = (sums + self.bias).clamp(0, 127 / ROW_ONE)
        values = [accumulators.square().sum(1) / 4]

        def layer(number: int, inputs: torch.Tensor) -> torch.Tensor:
            # One product for all heads is faster than gathering the weights of each position's.
            weights, biases = self.weights[number], self.biases[number]
            outputs = functional.linear(inputs, weights.flatten(0, 1), biases.flatten())
            return outputs.unflatten(1, biases.shape)[everyone, heads]

        for number in range(len(self.shape["head"])):
            values.append(layer(number, values[-1]).clamp(0, 8))
        return layer(-1, torch.cat(values, 1)).squeeze(1) * self.shape["gain"] / self.points
