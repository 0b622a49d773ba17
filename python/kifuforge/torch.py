"""Our networks as PyTorch modules, to train them on a GPU. This module needs `torch`.

```
network = Network(kifuforge.untrained("network")).cuda()
for batch in kifuforge.batches("games.kfd", recipe="network"):
    scores = network(torch.from_numpy(batch.rows).cuda(), torch.from_numpy(batch.phases).cuda())
    ...
    network.clip()
network.to_model().save("my.kfm")
```
"""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import Parameter, ParameterList, functional

from ._errors import UsageError
from ._model import Model

# What stands for 1 in the integers of a row, of a layer's weight and of its bias.
SYMMETRIC_ONES = 64, 2**10, 2**22
NNUE_ONES = 127, 64, 127 * 64


class Network(torch.nn.Module):  # type: ignore[misc]
    """The network of a model, in floats. It scores in the game's unit, as the engine does."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        if "network" not in model.info:
            raise UsageError(f"{model!r} has no network\n  hint: begin with kifuforge.untrained()")
        self.model, shape, arrays = model, model.info["network"], model.arrays
        self.is_nnue = "divisor" in shape
        self.ones = NNUE_ONES if self.is_nnue else SYMMETRIC_ONES
        points = self.ones[2] / shape["divisor"] if self.is_nnue else shape["gain"]
        self.gain: float = points / model.scale
        self.tables = {f"network/rows/{it['name']}": it["entries"] for it in shape["tables"]}
        self.register_buffer(
            "head_starts", torch.tensor(shape.get("phases", []), dtype=torch.int32)
        )

        def floats(integers: NDArray[np.int32], one: int) -> Parameter:
            return Parameter(torch.tensor(integers / one, dtype=torch.float32))

        def of_layers(part: str, one: int) -> ParameterList:
            layers = range(len(shape["head"]) + 1)
            return ParameterList(floats(arrays[f"network/{part}/{n}"], one) for n in layers)

        self.rows = floats(np.concatenate([arrays[name] for name in self.tables]), self.ones[0])
        self.bias = floats(arrays["network/bias"], self.ones[0])
        self.weights = of_layers("weights", self.ones[1])
        self.biases = of_layers("biases", self.ones[2])

    def forward(
        self, rows: torch.Tensor, phases: torch.Tensor, sparse: bool = False
    ) -> torch.Tensor:
        """The score of each position of a `Batch`. If `sparse`, the rows get a sparse gradient."""
        sums = functional.embedding_bag(rows.flatten(0, 1), self.rows, mode="sum", sparse=sparse)
        sums = sums.unflatten(0, rows.shape[:2])
        if not self.is_nnue:
            # The engine's sums saturate with each row. The gradient passes as if they did not.
            with torch.no_grad():
                saturated = self.bias
                for turn in rows.unbind(2):
                    saturated = (saturated + self.rows[turn]).clamp(-2, 127 / self.ones[0])
                correction = saturated - self.bias - sums
            sums = sums + correction
        return self.from_sums(sums, phases)

    def from_sums(self, sums: torch.Tensor, phases: torch.Tensor) -> torch.Tensor:
        """The same, from the sum of the rows of each view."""
        accumulators = (sums + self.bias).clamp(0, 127 / self.ones[0])
        values = [accumulators.flatten(1) if self.is_nnue else accumulators.square().sum(1) / 4]
        heads = torch.bucketize(phases, self.head_starts, right=True)

        def layer(number: int, inputs: torch.Tensor) -> torch.Tensor:
            # One product for all heads is faster than gathering the weights of each position's.
            weights, biases = self.weights[number], self.biases[number]
            outputs = functional.linear(inputs, weights.flatten(0, 1), biases.flatten())
            if len(biases) == 1:
                return outputs
            return outputs.unflatten(1, biases.shape)[torch.arange(len(heads)), heads]

        for number in range(len(self.weights) - 1):
            values.append(layer(number, values[-1]).clamp(0, 1 if self.is_nnue else 8))
        return (
            layer(-1, values[-1] if self.is_nnue else torch.cat(values, 1)).squeeze(1) * self.gain
        )

    def dense(self) -> list[Parameter]:
        """All parameters but the rows."""
        return [self.bias, *self.weights, *self.biases]

    def clip(self) -> None:
        """Keeps the weights within what the model's integers hold. Call it after each step."""
        for name, floats, one in self._parts():
            limits = np.iinfo(self.model.arrays[name].dtype)
            # Half of a bias's range is ample, and leaves room for the rounding of floats.
            floats.clamp_(max(limits.min, -(2**30)) / one, min(limits.max, 2**30) / one)

    def to_model(self) -> Model:
        """The model with these weights, clipped and rounded. A linear part stays as it was."""
        self.clip()
        arrays = {name: floats.cpu().numpy() * one for name, floats, one in self._parts()}
        return self.model.with_arrays(arrays)

    def _parts(self) -> Iterator[tuple[str, torch.Tensor, int]]:
        """The name of each of the model's arrays, its floats, and what stands for 1 in it."""
        tables = self.rows.detach().split(list(self.tables.values()))
        yield from (
            (name, rows, self.ones[0]) for name, rows in zip(self.tables, tables, strict=True)
        )
        yield "network/bias", self.bias.detach(), self.ones[0]
        for number, (weights, biases) in enumerate(zip(self.weights, self.biases, strict=True)):
            yield f"network/weights/{number}", weights.detach(), self.ones[1]
            yield f"network/biases/{number}", biases.detach(), self.ones[2]
