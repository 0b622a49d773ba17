"""A table of positions."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Self, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._board import Board, bitboards_of
from ._errors import UsageError
from ._games import Games, Selection, Source, inputs_of
from ._running import Call

COLUMNS = ["position", "game", "ply", "side", "move", "label", "result", "margin"]


class Positions:
    """Positions in memory. Each column is a NumPy array, which is made when it is first used.

    `table[7]` is a `Board` and `table["ply"]` a column. A slice, a mask or an array of numbers
    gives a smaller table. Scores are for the side to move, and NaN where they are not known.
    """

    def __init__(self, boards: Iterable[Board]) -> None:
        """The table of these `boards`."""
        natives = [board._native for board in boards]
        if not natives:
            raise UsageError("there are no boards")
        self._native = _native.Positions.of_boards(natives[0].game(), natives)

    @classmethod
    def _of(cls, native: _native.Positions) -> Self:
        table = cls.__new__(cls)
        table._native = native
        return table

    @cached_property
    def position(self) -> NDArray[np.str_]:
        """Each in the game's notation."""
        return np.array(self._native.notations(), np.str_)

    @cached_property
    def game(self) -> NDArray[np.int32]:
        """The number of each one's game from 0, or -1 for a scored position."""
        return self._native.integers("game")

    @cached_property
    def ply(self) -> NDArray[np.int32]:
        """The plies before each. In Othello that is the discs less 4."""
        return self._native.integers("ply")

    @cached_property
    def side(self) -> NDArray[np.int32]:
        """1 if Black is to move, and -1 if White is."""
        return self._native.integers("side")

    @cached_property
    def move(self) -> NDArray[np.str_]:
        """The teacher's move, or an empty text."""
        return np.array(self._native.moves(), np.str_)

    @cached_property
    def label(self) -> NDArray[np.float32]:
        """The searched or exact score that the record has, in the game's unit."""
        return self._native.floats("label")

    @cached_property
    def result(self) -> NDArray[np.float32]:
        """How each one's game ended: 1 for a win, 0.5 for a draw and 0 for a loss."""
        return self._native.floats("result")

    @cached_property
    def margin(self) -> NDArray[np.float32]:
        """The final margin of each one's game, in the game's unit."""
        return self._native.floats("margin")

    @cached_property
    def cells(self) -> NDArray[np.int8]:
        """Each board by row and column, as it is drawn: 1 for Black, -1 for White and 0 if empty.

        In shogi that is multiplied by the kind: 1 to 8 for pawn, lance, knight, silver, bishop,
        rook, gold and king, and 8 more if promoted.
        """
        shape, cells = self._native.cells()
        return cells.reshape(len(self), *shape)

    @cached_property
    def hands(self) -> NDArray[np.uint8]:
        """In shogi, Black's and White's counts of the first seven kinds."""
        return self._native.hands().reshape(len(self), 2, 7)

    @cached_property
    def bitboards(self) -> NDArray[np.uint64]:
        """In Othello, the mover's discs and the opponent's. a1 is bit 0, and h1 is bit 7."""
        return bitboards_of(self._native.game(), self.cells, self.side)

    @property
    def columns(self) -> dict[str, NDArray[Any]]:
        """The columns that have one value for each position, as `pandas.DataFrame` takes them."""
        return {name: getattr(self, name) for name in COLUMNS}

    def to_games(self) -> Games:
        """The same as scored positions, to save or to train on."""
        return Games(self._native.to_games())

    def __len__(self) -> int:
        return len(self._native)

    @overload
    def __getitem__(self, key: int | np.integer[Any]) -> Board: ...
    @overload
    def __getitem__(self, key: str) -> NDArray[Any]: ...
    @overload
    def __getitem__(self, key: Selection) -> Self: ...
    def __getitem__(
        self, key: int | np.integer[Any] | str | Selection
    ) -> Board | NDArray[Any] | Self:
        if isinstance(key, str):
            if key not in [*COLUMNS, "cells", "hands", "bitboards"]:
                raise KeyError(f"{key!r} is none of {', '.join(COLUMNS)}")
            return np.asarray(getattr(self, key))
        if isinstance(key, int | np.integer):
            return Board._of(self._native.board(range(len(self))[key]))
        return self._of(self._native.select(np.arange(len(self), dtype=np.uintp)[key].copy()))

    def __iter__(self) -> Iterator[Board]:
        return (self[number] for number in range(len(self)))

    def __repr__(self) -> str:
        return f"<{len(self):,} {self._native.game()} positions with {', '.join(COLUMNS)}>"


def positions(*inputs: Source, game: str | None = None, strict: bool = False) -> Positions:
    """Reads each position before a move, and each scored position, as `kifuforge score` lists them.

    An input is a record file, a dataset, a folder, an archive or a `Games`. A bad record is skipped
    with a warning, or with `strict` is an error.
    """
    with Call(game) as call:
        return Positions._of(_native.Positions.read(call, inputs_of(inputs, strict)))
