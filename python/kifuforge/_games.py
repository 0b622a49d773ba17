"""Games in memory."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self, overload, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._board import Board
from ._errors import UsageError
from ._running import Call, PathLike

Selection = slice | list[int] | list[bool] | NDArray[Any]


@dataclass(frozen=True)
class Game:
    """One game, with what its record says of it."""

    game: str
    start: str
    moves: list[str]
    black: str | None
    white: str | None
    event: str | None
    date: str | None
    result: float | None
    """1 if Black won, 0.5 for a draw and 0 if White won."""
    margin: float | None
    """Black's final margin, in the game's unit."""

    def board(self, moves: int | None = None) -> Board:
        """The board after this many `moves`, passes included, or at the end."""
        return Board(self.game, self.start, self.moves[:moves])

    def _repr_html_(self) -> str:
        return self.board()._repr_html_()


class Games:
    """Games packed in memory, and any scored positions that came with them.

    `games[7]` is a `Game`. A slice, a mask or a list of numbers gives those, in their old order.
    """

    def __init__(self, native: _native.Games) -> None:
        self._native = native

    @property
    def game(self) -> str:
        """The name of their game."""
        return self._native.game()

    def save(self, path: PathLike, format: str | None = None) -> None:
        """Writes a `.kfd` file, or one in a `format` of `kifuforge convert`."""
        if format is None and not os.fspath(path).lower().endswith(".kfd"):
            raise UsageError(f'{path} is no .kfd\n  hint: name a format, as in format="transcript"')
        if format is None:
            return self._native.save(path)
        with Call() as call:
            return _native.convert(call, self._native, format, path)

    def __len__(self) -> int:
        return len(self._native)

    @overload
    def __getitem__(self, key: int | np.integer[Any]) -> Game: ...
    @overload
    def __getitem__(self, key: Selection) -> Self: ...
    def __getitem__(self, key: int | np.integer[Any] | Selection) -> Game | Self:
        if isinstance(key, int | np.integer):
            return Game(self.game, **json.loads(self._native.record(range(len(self))[key])))
        is_kept = np.zeros(len(self), np.bool_)
        is_kept[key] = True
        return type(self)(self._native.filter(is_kept))

    def __iter__(self) -> Iterator[Game]:
        return (self[number] for number in range(len(self)))

    def __repr__(self) -> str:
        scored = self._native.scored_positions()
        others = f" and {scored:,} scored positions" if scored else ""
        return f"<{len(self):,} {self.game} games{others}>"


@runtime_checkable
class HasGames(Protocol):
    """A table of positions."""

    def to_games(self) -> Games: ...


Source = PathLike | Games | HasGames | Sequence[PathLike]


def inputs_of(sources: Sequence[Source], strict: bool = False) -> "_native.Inputs":
    """Any number of paths, or what is in memory alone."""
    paths: list[PathLike] = []
    for source in sources:
        if isinstance(source, Games | HasGames):
            if len(sources) > 1:
                raise UsageError("games in memory come alone\n  hint: save them, and name the file")
            return (source if isinstance(source, Games) else source.to_games())._native
        paths += [source] if isinstance(source, str | os.PathLike) else source
    return [os.fspath(path) for path in paths], strict


def games(*inputs: Source, game: str | None = None, strict: bool = False) -> Games:
    """Reads record files, datasets, folders and archives, and merges duplicate games.

    A bad record is skipped with a warning, or with `strict` is an error.
    """
    with Call(game) as call:
        return Games(_native.Games.read(call, inputs_of(inputs, strict)))


def demo_games(game: str = "othello") -> Games:
    """The games that are built in, which kifuforge's own engine played."""
    with Call() as call:
        return Games(_native.Games.demo(call, game))
