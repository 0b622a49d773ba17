"""Games in memory."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import InitVar, dataclass
from typing import Any, Protocol, Self, cast, overload, runtime_checkable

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
    alone: InitVar["Games"]

    def __post_init__(self, alone: "Games") -> None:
        # As a field it would be a column of `pandas.DataFrame(games)`.
        vars(self)["_alone"] = alone

    def to_games(self) -> "Games":
        """It alone, with its labels."""
        return cast(Games, vars(self)["_alone"])

    def board(self, moves: int | None = None) -> Board:
        """The board after this many `moves`, passes included, or at the end."""
        return Board(self.game, self.start, self.moves[:moves])

    def _repr_html_(self) -> str:
        return self.board()._repr_html_()


class Games:
    """Games packed in memory, and any scored positions that came with them.

    `games[7]` is a `Game`. A slice, a mask or a list of numbers gives those games, and `+` joins.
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
            alone = type(self)(self._native.select([range(len(self))[key]]))
            return Game(self.game, **json.loads(alone._native.record(0)), alone=alone)
        return type(self)(self._native.select(np.arange(len(self))[key].tolist()))

    def __add__(self, other: Self) -> Self:
        return type(self)(self._native.join([other._native]))

    def __getstate__(self) -> tuple[str, bytes]:
        return self.game, self._native.to_bytes()

    def __setstate__(self, state: tuple[str, bytes]) -> None:
        self._native = _native.Games.from_bytes(*state)

    def __iter__(self) -> Iterator[Game]:
        return (self[number] for number in range(len(self)))

    def __repr__(self) -> str:
        scored = self._native.scored_positions()
        others = f" and {scored:,} scored positions" if scored else ""
        return f"<{len(self):,} {self.game} games{others}>"


@runtime_checkable
class HasGames(Protocol):
    """A game, or a table of positions."""

    def to_games(self) -> Games: ...


Source = PathLike | Games | HasGames | Iterable[PathLike | Games | HasGames]


def inputs_of(sources: Sequence[Source], strict: bool = False) -> "_native.Inputs":
    """Any number of paths, or else of things in memory."""
    paths: list[str] = []
    held: list[_native.Games] = []
    for source in sources:
        is_one = isinstance(source, str | Games | HasGames) or not isinstance(source, Iterable)
        for part in [source] if is_one else cast(Iterable[object], source):
            if isinstance(part, str | os.PathLike):
                paths.append(os.fspath(part))
            elif isinstance(part, Games | HasGames):
                held.append((part if isinstance(part, Games) else part.to_games())._native)
            else:
                hint = "; Positions(boards) makes a table" if isinstance(part, Board) else ""
                raise TypeError(f"an input is a path, games or positions, not {part!r}{hint}")
    if held and paths:
        raise UsageError(
            f"{paths[0]!r} is taken for a file, and files do not mix with games in memory\n"
            "  hint: read it with kifuforge.games, or if it is a setting, give it by its name"
        )
    if not held:
        return paths, strict
    return held[0].join(held[1:]) if held[1:] else held[0]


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
