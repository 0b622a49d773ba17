"""A model: its scores, its searches and its weights."""

import io
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._board import Board
from ._errors import UsageError
from ._limits import Limits
from ._positions import Positions
from ._results import Analysis
from ._running import Call, PathLike, whole

Boards = Positions | Iterable[Board]


@dataclass(frozen=True)
class SparseFeatures:
    """The linear features of some positions, as a matrix in compressed sparse rows.

    Position `i` has `entries[offsets[i]:offsets[i + 1]]`. Its linear score is the sum of their
    `counts` times their weights in `phases[i]`. SciPy takes `(counts, entries, offsets)`.
    """

    offsets: NDArray[np.int64]
    entries: NDArray[np.int32]
    counts: NDArray[np.int32]
    phases: NDArray[np.int32]


@dataclass(frozen=True)
class NetworkRows:
    """What a network sees of some positions."""

    rows: NDArray[np.int32]
    """By position and view, the numbers of the rows that are added up."""
    phases: NDArray[np.int32]

    @staticmethod
    def _arrays(native: "_native.Rows") -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        rows, views, phases = native
        return rows.reshape(len(phases), views, len(rows) // max(len(phases) * views, 1)), phases


class Model:
    """An evaluator. It never changes, and any number of threads may use it."""

    def __init__(self, native: _native.Model, metrics: str | None = None) -> None:
        self._native, self._metrics = native, metrics

    @cached_property
    def info(self) -> dict[str, Any]:
        """What `kifuforge inspect --json` says of it."""
        return dict(json.loads(self._native.describe()[0]))

    @property
    def game(self) -> str:
        """The name of its game."""
        return str(self.info["game"])

    @property
    def scale(self) -> int:
        """The points of a score that make one of the game's units: a disc or a pawn."""
        return int(self.info["scale"])

    @property
    def digest(self) -> str:
        """The hash of its content, which tells it from every other model."""
        return str(self.info["digest"])

    @cached_property
    def metrics(self) -> dict[str, Any] | None:
        """What its training measured, if it was just trained or has that file beside its own."""
        metrics: dict[str, Any] | None = json.loads(self._metrics or self._native.metrics())
        return metrics

    def named(self, name: str) -> Self:
        """The same model, which results call `name`."""
        return type(self)(self._native.named(name), self._metrics)

    @overload
    def score(self, boards: Board) -> int: ...
    @overload
    def score(self, boards: Boards) -> NDArray[np.int32]: ...
    def score(self, boards: Board | Boards) -> int | NDArray[np.int32]:
        """Its own score for the side to move, without a search, in the points of `scale`."""
        if isinstance(boards, Board):
            return self._native.score(boards._native)
        with Call() as call:
            return self._native.score_all(call, self._table(boards))

    @overload
    def search(
        self,
        boards: Board,
        *,
        depth: int | None = ...,
        nodes: int | None = ...,
        time: float | None = ...,
        solve: int | None = ...,
        lines: int = ...,
    ) -> Analysis: ...
    @overload
    def search(
        self,
        boards: Boards,
        *,
        depth: int | None = ...,
        nodes: int | None = ...,
        time: float | None = ...,
        solve: int | None = ...,
        lines: int = ...,
    ) -> list[Analysis]: ...
    def search(
        self,
        boards: Board | Boards,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        solve: int | None = None,
        lines: int = 1,
    ) -> Analysis | list[Analysis]:
        """Finds the best `lines` of each board, to depth 4 unless a limit is given.

        `time` is in seconds. Play is perfect when `solve` or fewer squares are empty, by default
        twice the depth.
        """
        limits = Limits(depth, nodes, time, solve, lines)
        with Call() as call:
            if isinstance(boards, Board):
                return Analysis._of(json.loads(self._native.search(call, boards._native, limits)))
            found = json.loads(self._native.search_all(call, self._table(boards), limits))
        return [Analysis._of(analysis) for analysis in found]

    @cached_property
    def arrays(self) -> dict[str, NDArray[Any]]:
        """Its weights, named as in `kifuforge export --to npz`. They cannot be written to."""
        arrays = dict(np.load(io.BytesIO(self._native.npz())))
        for array in arrays.values():
            array.flags.writeable = False
        return arrays

    @cached_property
    def tables(self) -> dict[str, slice]:
        """The entries of each linear table."""
        ends = accumulate(table["entries"] for table in self.info["tables"])
        tables = zip(self.info["tables"], ends, strict=True)
        return {table["name"]: slice(end - table["entries"], end) for table, end in tables}

    def weights(self, phase: int = 0) -> NDArray[np.int16]:
        """The linear weight of every entry in `phase`, in points. Othello's phase is the ply."""
        self._require_tables()
        mix = self.arrays["mix"]
        shares = np.rint(256 * mix[whole("phase", phase, 0, len(mix) - 1)]).astype(np.int32)
        mixed = [(shares @ self.arrays[f"tables/{name}"] + 128) >> 8 for name in self.tables]
        return np.concatenate(mixed).clip(-(2**15), 2**15 - 1).astype(np.int16)

    def features(self, boards: Boards) -> SparseFeatures:
        """The entries of its linear part that each board has."""
        self._require_tables()
        offsets, rest = self._native.features(self._table(boards))
        return SparseFeatures(offsets, *rest)

    def rows(self, boards: Boards) -> NetworkRows:
        """The rows of its network that each board has."""
        return NetworkRows(*NetworkRows._arrays(self._native.rows(self._table(boards))))

    def with_arrays(self, arrays: Mapping[str, ArrayLike]) -> Self:
        """A model of the same shape, with these of its `arrays` replaced. Numbers are rounded."""
        integers = []
        for name, array in arrays.items():
            numbers = np.rint(np.asarray(array, np.float64))
            if not (np.abs(numbers) < 2**31).all():
                raise UsageError(f"{name} has a number that is NaN or too large")
            if name not in self.arrays or not np.array_equal(array, self.arrays[name]):
                integers.append((name, numbers.astype(np.int32)))
        with Call() as call:
            return type(self)(self._native.with_arrays(call, integers))

    def save(self, path: PathLike) -> None:
        """Writes a `.kfm` file. A different file of that name is kept as `NAME.~1~`."""
        self._native.save(path)

    def export(self, to: str, path: PathLike) -> None:
        """Writes it for another program, in a format of `kifuforge export` such as "c" or "npz"."""
        with Call() as call:
            self._native.export(call, to, path)

    def _require_tables(self) -> None:
        if not self.tables:
            raise UsageError(f"{self!r} has no linear part\n  hint: see its `rows` and `arrays`")

    def _table(self, boards: Boards) -> _native.Positions:
        if isinstance(boards, Positions):
            return boards._native
        natives = [board._native if isinstance(board, Board) else None for board in boards]
        if None in natives:
            raise TypeError("expected a Board, a list of them, or what kifuforge.positions() gives")
        return _native.Positions.of_boards(self.game, [it for it in natives if it is not None])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __getstate__(self) -> tuple[str, bytes, str]:
        return self.game, self._native.to_bytes(), json.dumps(self.metrics)

    def __setstate__(self, state: tuple[str, bytes, str]) -> None:
        self._native, self._metrics = _native.Model.from_bytes(*state[:2]), state[2]

    def __repr__(self) -> str:
        return f"<{self.game} model {self.digest[:12]}>"

    def __str__(self) -> str:
        return self._native.describe()[1]


def load(name: PathLike = "default", *, game: str | None = None) -> Model:
    """Reads a `.kfm`, an `nn.bin` or a folder's champion. "default" is the shipped model."""
    with Call(game) as call:
        return Model(_native.Model.load(call, name))


def reference_to(model: Model | PathLike | None) -> _native.Model | PathLike | None:
    return model._native if isinstance(model, Model) else model
