"""How far a search goes."""

from dataclasses import dataclass

from ._errors import UsageError
from ._running import whole


@dataclass(frozen=True)
class Limits:
    depth: int | None = None
    nodes: int | None = None
    time: float | None = None
    solve: int | None = None
    lines: int | None = None

    def __post_init__(self) -> None:
        for name, least in [("depth", 1), ("nodes", 1), ("solve", 0), ("lines", 1)]:
            if (value := getattr(self, name)) is not None:
                whole(name, value, least)
        if self.time is not None and not self.time > 0:
            raise UsageError(f"time is {self.time}, and must be above 0 seconds")
