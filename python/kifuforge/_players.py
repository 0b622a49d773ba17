"""Whoever picks moves."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass

from . import _native
from ._board import Board
from ._errors import Error
from ._limits import Limits
from ._model import Model
from ._running import PathLike

Who = Model | PathLike | Callable[[Board], str]


@dataclass(frozen=True)
class Player:
    """A player with settings of its own. Its limits replace those of the call.

    `who` is a model, a name as on the command line, or a function that takes a `Board` and returns
    a move. A function may be called from several threads, and a forced pass is played for it.
    """

    who: Who
    _: KW_ONLY
    depth: int | None = None
    nodes: int | None = None
    time: float | None = None
    solve: int | None = None
    folder: PathLike | None = None
    """An outside engine's working folder."""
    options: Sequence[str] = ()
    """Lines to send to an outside engine after each start."""
    uses_chance: bool = False
    """Whether a function or an outside engine varies its play, so that openings may be repeated."""


class Seat:
    """A player as the native module takes it. It keeps the exception that its function raises."""

    def __init__(self, player: Player | Who, limits: Limits) -> None:
        own = player if isinstance(player, Player) else Player(player)
        own_limits = Limits(own.depth, own.nodes, own.time, own.solve)
        self.limits = limits if own_limits == Limits() else own_limits
        self.folder, self.options, self.uses_chance = own.folder, own.options, own.uses_chance
        self.exception: BaseException | None = None
        self.who: object = own.who._native if isinstance(own.who, Model) else own.who
        if callable(own.who):
            self.function = own.who
            self.who = (getattr(own.who, "__name__", type(own.who).__name__), self.choose)
        elif not isinstance(own.who, Model | str | os.PathLike):
            raise TypeError(f"a player is a model, a name or a function, not {own.who!r}")

    def choose(self, board: _native.Board) -> str | None:
        try:
            move = self.function(Board._of(board))
            if not isinstance(move, str):
                raise TypeError(
                    f"a player returns a move such as {board.legal_moves()[0]!r}, not {move!r}"
                )
        except BaseException as exception:
            self.exception = exception
            return None
        return move


@contextmanager
def seated(players: Sequence[Player | Who], limits: Limits) -> Iterator[list[Seat]]:
    """The seats of a job. An exception in a player's function takes the place of its result."""
    seats = [Seat(player, limits) for player in players]
    try:
        yield seats
    except Error:
        if all(seat.exception is None for seat in seats):
            raise
    for seat in seats:
        if seat.exception is not None:
            raise seat.exception
