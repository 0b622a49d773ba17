"""Turns game records into a strong evaluator, for Othello, shogi and tic-tac-toe.

```
games = kifuforge.games("wthor/")
model = kifuforge.train(games)
print(kifuforge.match(model, "classic", games=200))
model.save("my.kfm")
```

Long calls use all cores, release the GIL, show progress and heed Ctrl-C.
"""

from ._board import Board
from ._errors import Error, FileError, KifuforgeWarning, MissingFileError, UsageError
from ._games import Game, Games, demo_games, games
from ._learning import Batch, batches, label, recipe, selfplay, sweep, train, untrained
from ._measuring import evaluate, match, report, ship
from ._model import Model, NetworkRows, SparseFeatures, load
from ._native import VERSION
from ._players import Player
from ._positions import Positions, positions
from ._results import Analysis, Evaluation, Line, MatchResult, Shipment, SweepResult, SweepRun
from ._running import configure

__version__ = VERSION

__all__ = [
    "Analysis",
    "Batch",
    "Board",
    "Error",
    "Evaluation",
    "FileError",
    "Game",
    "Games",
    "KifuforgeWarning",
    "Line",
    "MatchResult",
    "MissingFileError",
    "Model",
    "NetworkRows",
    "Player",
    "Positions",
    "Shipment",
    "SparseFeatures",
    "SweepResult",
    "SweepRun",
    "UsageError",
    "batches",
    "configure",
    "demo_games",
    "evaluate",
    "games",
    "label",
    "load",
    "match",
    "positions",
    "recipe",
    "report",
    "selfplay",
    "ship",
    "sweep",
    "train",
    "untrained",
]
