"""One position with its past."""

from collections.abc import Iterable
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import UsageError

Side = Literal["black", "white"]

# The letters of shogi's kinds, from 1.
KINDS = ["P", "L", "N", "S", "B", "R", "G", "K", "+P", "+L", "+N", "+S", "+B", "+R"]


class Board:
    """A position with the moves that led to it. It never changes: `play` gives another.

    In a notebook it draws itself.
    """

    def __init__(
        self, game: str = "othello", position: str | None = None, moves: str | Iterable[str] = ""
    ) -> None:
        """The game from `position`, or from its start, and after `moves` such as "f5d6c3"."""
        self._native = _native.Board(
            game, position, moves if isinstance(moves, str) else " ".join(moves)
        )

    @classmethod
    def _of(cls, native: _native.Board) -> Self:
        board = cls.__new__(cls)
        board._native = native
        return board

    def play(self, move: str) -> Self:
        """The board after `move`. A forced pass before it may be left out."""
        return self._of(self._native.after(move))

    @property
    def game(self) -> str:
        """The name of its game."""
        return self._native.game()

    @property
    def position(self) -> str:
        """In the game's notation: 64 squares and a side in Othello, and SFEN in shogi."""
        return self._native.position()

    @property
    def moves(self) -> list[str]:
        """The moves so far, with passes."""
        return self._native.moves()

    @property
    def legal_moves(self) -> list[str]:
        """A side that must pass has that one move, and a finished game has none."""
        return self._native.legal_moves()

    @property
    def side(self) -> Side:
        """The side to move."""
        return "black" if self._native.is_black_to_move() else "white"

    @property
    def result(self) -> float | None:
        """Once the game is over, 1 if Black has won, 0.5 for a draw and 0 if White has won."""
        return self._native.result()

    @property
    def is_over(self) -> bool:
        """Whether the rules have ended the game."""
        return self.result is not None

    @property
    def cells(self) -> NDArray[np.int8]:
        """The board by row and column, as in `Positions.cells`."""
        shape, cells = _native.Positions.of_boards(self.game, [self._native]).cells()
        return cells.reshape(shape)

    @property
    def bitboards(self) -> tuple[int, int]:
        """In Othello, the mover's discs and the opponent's. a1 is bit 0, and h1 is bit 7."""
        sign = 1 if self.side == "black" else -1
        mover, opponent = bitboards_of(self.game, self.cells[None], np.array([sign]))[0]
        return int(mover), int(opponent)

    def __eq__(self, other: object) -> bool:
        """Boards are equal if their positions are, whatever moves led to them."""
        return isinstance(other, Board) and self.position == other.position

    def __hash__(self) -> int:
        return hash(self.position)

    def __reduce__(self) -> tuple[type[Self], tuple[str, str, list[str]]]:
        return type(self), (self.game, self._native.start(), self.moves)

    def __repr__(self) -> str:
        return f"Board({self.game!r}, {self.position!r})"

    def __str__(self) -> str:
        def letter(cell: int) -> str:
            if cell == 0 or self.game != "shogi":
                return ".XO"[cell]
            return KINDS[cell - 1] if cell > 0 else KINDS[-cell - 1].lower()

        rows = ["".join(f"{letter(cell):>3}" for cell in row) for row in self.cells.tolist()]
        hands = f", in hand: {self.position.split()[2]}" if self.game == "shogi" else ""
        return "\n".join([*rows, f"{self.side} to move{hands}"])

    def _repr_html_(self) -> str:
        return self._native.html()


def bitboards_of(
    game: str, cells: NDArray[np.int8], sides: NDArray[np.int32]
) -> NDArray[np.uint64]:
    """For each board, the discs of the side that has this sign and those of the other."""
    if game != "othello":
        raise UsageError(f"only Othello has bitboards, and this is {game}")
    own = cells.reshape(-1, 64) * sides[:, None].astype(np.int8)
    planes = [np.packbits(own == sign, axis=1, bitorder="little") for sign in (1, -1)]
    return np.concatenate(planes, axis=1).view("<u8")
