"""Calls that train models, and make the games to train them on."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._games import Games, Source, inputs_of
from ._limits import Limits
from ._model import Model, NetworkRows, reference_to
from ._players import Player, Who, seated
from ._results import SweepResult
from ._running import Call, PathLike, whole

Settings = Mapping[str, object]


@dataclass(frozen=True)
class Batch(NetworkRows):
    """Samples for a network to learn. Scores are for the side to move, and NaN if not known."""

    labels: NDArray[np.float32]
    """In the game's unit."""
    results: NDArray[np.float32]
    """1 for a win, 0.5 for a draw and 0 for a loss, if the recipe uses results."""
    weights: NDArray[np.float32]


def toml_of(value: object) -> str:
    if isinstance(value, np.generic | np.ndarray):
        return toml_of(value.tolist())
    if isinstance(value, Mapping):
        return "{" + ", ".join(keys_of(value)) + "}"
    if isinstance(value, list | tuple | range):
        return "[" + ", ".join(map(toml_of, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def keys_of(table: Settings) -> list[str]:
    """TOML has no null, so such a key is left out."""
    return [f"{json.dumps(key)} = {toml_of(it)}" for key, it in table.items() if it is not None]


def recipe_of(recipe: PathLike | Settings, settings: Settings | None) -> "_native.Recipe":
    changes = [(key, toml_of(value)) for key, value in (settings or {}).items()]
    if isinstance(recipe, Mapping):
        return "\n".join(keys_of(recipe)), True, changes
    return os.fspath(recipe), False, changes


def values_of(values: object) -> list[object]:
    """Those to try for a key. Anything but a collection is the only one."""
    is_one = isinstance(values, str | Mapping)
    return list(values) if isinstance(values, Iterable) and not is_one else [values]


def recipe(
    name: PathLike = "default", *, set: Settings | None = None, game: str | None = None
) -> dict[str, Any]:
    """A built-in recipe or a TOML file, with all its keys. `set` is as in `train`."""
    with Call(game) as call:
        return dict(json.loads(_native.recipe(call, recipe_of(name, set))))


def train(
    *inputs: Source,
    recipe: PathLike | Settings = "default",
    set: Settings | None = None,
    init: Model | PathLike | None = None,
    output: PathLike | None = None,
    game: str | None = None,
    seed: int = 0,
) -> Model:
    """Fits a model to games and scored positions, or fine-tunes `init`.

    `recipe` is a name, a file or a `dict`, and `set` overrides its keys: `{"optimiser.rate": 0.5}`.
    With an `output` the model, its metrics and its report are written, and the same call resumes
    after Ctrl-C.
    """
    with Call(game, seed) as call:
        arguments = inputs_of(inputs), recipe_of(recipe, set), reference_to(init), output
        return Model(*_native.train(call, *arguments))


def sweep(
    *inputs: Source,
    set: Settings,
    out: PathLike,
    recipe: PathLike | Settings = "default",
    init: Model | PathLike | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    games: int | None = None,
    openings: Source | None = None,
    game: str | None = None,
    seed: int = 0,
) -> SweepResult:
    """Trains each combination of the values in `set` into the folder `out`, and ranks the models.

    Each two play `games` games, and then the best two play again on fresh openings. The same call
    resumes.
    """
    grid = [(key, toml_of(values_of(values))[1:-1]) for key, values in set.items()]
    with Call(game, seed) as call:
        return SweepResult(
            _native.sweep(
                call,
                inputs_of(inputs),
                recipe_of(recipe, None),
                grid,
                out,
                reference_to(init),
                Limits(depth, nodes, time),
                None if games is None else whole("games", games),
                None if openings is None else inputs_of([openings]),
            )
        )


def untrained(
    recipe: PathLike | Settings = "network", *, set: Settings | None = None, game: str | None = None
) -> Model:
    """The model that a training by `recipe` starts from."""
    with Call(game) as call:
        return Model(_native.Model.untrained(call, recipe_of(recipe, set)))


def batches(
    *inputs: Source,
    recipe: PathLike | Settings = "network",
    set: Settings | None = None,
    size: int = 4096,
    game: str | None = None,
    seed: int = 0,
) -> Iterator[Batch]:
    """The samples of a network's value term, for a trainer of your own.

    The recipe chooses, labels and shuffles them as `train` would, for all its epochs. They are made
    ahead on other threads, and memory does not grow with their number.
    """
    with Call(game, seed) as call:
        made = _native.Batches(call, inputs_of(inputs), recipe_of(recipe, set), whole("size", size))
        while batch := made.next():
            rows, phases = Batch._arrays(batch[0])
            yield Batch(rows, phases, *batch[1])


def selfplay(
    games: int,
    teacher: Player | Who = "default",
    *,
    depth: int | None = None,
    nodes: int | None = None,
    solve: int | None = None,
    openings: Source | None = None,
    output: PathLike | None = None,
    game: str | None = None,
    seed: int = 0,
) -> Games:
    """Games of `teacher` against itself, with its scores. With an `output` the call resumes."""
    starts = None if openings is None else inputs_of([openings])
    with Call(game, seed) as call, seated([teacher], Limits(depth, nodes, None, solve)) as (seat,):
        return Games(_native.selfplay(call, seat, whole("games", games), starts, output))


def label(
    *inputs: Source,
    teacher: Player | Who = "default",
    depth: int | None = None,
    nodes: int | None = None,
    solve: int | None = None,
    output: PathLike | None = None,
    game: str | None = None,
) -> Games:
    """The same games and positions, with the scores and the moves of `teacher`."""
    with Call(game) as call, seated([teacher], Limits(depth, nodes, None, solve)) as (seat,):
        return Games(_native.label(call, inputs_of(inputs), seat, output))
