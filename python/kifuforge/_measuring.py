"""Calls that measure players, and ship the models that prove stronger."""

from collections.abc import Sequence
from pathlib import Path

from . import _native
from ._games import Source, inputs_of
from ._limits import Limits
from ._model import Model, load
from ._players import Player, Who, seated
from ._results import Evaluation, MatchResult, Shipment
from ._running import Call, PathLike, whole


def match(
    *players: Player | Who,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    solve: int | None = None,
    games: int | None = None,
    openings: Source | None = None,
    sprt: tuple[float, float] | None = None,
    log: PathLike | None = None,
    save: PathLike | None = None,
    game: str | None = None,
    seed: int = 0,
) -> MatchResult:
    """Plays a match, or a round robin of three players or more. Each opening gets both colours.

    The defaults are depth 4 and 1,000 games. `sprt` stops once it is clear whether the first leads
    by its lower or its upper bound in normalised Elo. With a `log` the same call resumes, and
    `save` names a file for the games.
    """
    games = None if games is None else whole("games", games)
    starts = None if openings is None else inputs_of([openings])
    with Call(game, seed) as call, seated(players, Limits(depth, nodes, time, solve)) as seats:
        return MatchResult(_native.play_match(call, seats, games, starts, sprt, log, save))


def evaluate(
    player: Player | Who,
    *inputs: Source,
    depth: int | None = None,
    nodes: int | None = None,
    solve: int | None = None,
    game: str | None = None,
) -> Evaluation:
    """How often `player` finds the recorded moves, by default at depth 1."""
    with Call(game) as call, seated([player], Limits(depth, nodes, None, solve)) as (seat,):
        return Evaluation(_native.evaluate(call, seat, inputs_of(inputs)))


def ship(
    model: Model | PathLike,
    to: PathLike,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    sprt: tuple[float, float] = (0, 20),
    games: int | None = None,
    notes: str | Sequence[str] = (),
    seed: int = 0,
) -> Shipment:
    """Makes `model` the champion of the folder `to`, if it beats the present one.

    A refusal is no error.
    """
    native = (model if isinstance(model, Model) else load(model))._native
    games = None if games is None else whole("games", games)
    notes = [notes] if isinstance(notes, str) else notes
    with Call(seed=seed) as call:
        return Shipment(
            _native.ship(call, native, to, Limits(depth, nodes, time), sprt, games, notes)
        )


def report(*runs: PathLike, output: PathLike = "report.html") -> Path:
    """Writes one page on the files of some models and the logs of some matches."""
    if any(isinstance(run, Model) for run in runs):
        raise TypeError("a report is made from files: name the `output` of each training")
    with Call() as call:
        return _native.report(call, runs, output)
