"""What searches and jobs give back."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self


@dataclass(frozen=True)
class Line:
    """A move, and the play that a search expects after it."""

    moves: list[str]
    score: float
    """For the side to move, in the game's unit."""
    mate: int | None
    """The plies to a mate, which are negative if the side to move is mated."""


@dataclass(frozen=True)
class Analysis:
    """What a search has found. Only a finished game has no lines."""

    lines: list[Line]
    depth: int
    nodes: int
    exact: bool
    """Whether the scores are those of perfect play."""

    @property
    def move(self) -> str | None:
        """The best move."""
        return self.lines[0].moves[0] if self.lines else None

    @property
    def score(self) -> float | None:
        """Its score, in the game's unit."""
        return self.lines[0].score if self.lines else None

    @classmethod
    def _of(cls, data: dict[str, Any]) -> Self:
        return cls([Line(**line) for line in data.pop("lines")], **data)


class Result:
    """The result of a job. It prints as the command does, and `data` has the command's JSON."""

    def __init__(self, shown: tuple[str, str]) -> None:
        self.data: dict[str, Any] = json.loads(shown[0])
        self._text = shown[1]

    def __getitem__(self, key: str) -> Any:
        return self.data[key]

    def __repr__(self) -> str:
        return self._text


class MatchResult(Result):
    """The figures are for the first player against the second, with 95% intervals."""

    def __init__(self, shown: tuple[str, str]) -> None:
        super().__init__(shown)
        first = self.data.get("pairings", [self.data])[0]
        self.games: int = self.data["games"]
        self.forfeits: int = self.data["forfeits"]
        self.pairs: list[int] = first["pairs"]
        self.score: float = first["score"]
        self.score_low: float = first["score_low"]
        self.score_high: float = first["score_high"]
        self.elo: float = first["elo"]
        self.elo_low: float = first["elo_low"]
        self.elo_high: float = first["elo_high"]


class Evaluation(Result):
    """How often a player finds the recorded move. `data` has the other measures."""

    def __init__(self, shown: tuple[str, str]) -> None:
        super().__init__(shown)
        self.positions: int = self.data["positions"]
        self.top1: float | None = self.data.get("top1")


class Shipment(Result):
    """What became of a model at the gate."""

    def __init__(self, shown: tuple[str, str]) -> None:
        super().__init__(shown)
        self.shipped: bool = self.data["shipped"]
        self.ruling: str = self.data["ruling"]
        self.champion = Path(self.data["champion"])


@dataclass(frozen=True)
class SweepRun:
    """One model of a sweep, with its Elo above the mean of all."""

    settings: dict[str, Any] = field(hash=False)
    model: Path
    elo: float
    elo_low: float
    elo_high: float


class SweepResult(Result):
    """The models of a sweep, the best first. `data["rematch"]` has the winner's second match."""

    def __init__(self, shown: tuple[str, str]) -> None:
        super().__init__(shown)
        self.runs = [SweepRun(**run | {"model": Path(run["model"])}) for run in self.data["runs"]]
        self.report = Path(self.data["report"])
