"""What every long call has: its threads, and what becomes of its progress, notes and warnings."""

import logging
import operator
import os
import warnings
from typing import Any, Self

from tqdm.auto import tqdm

from ._errors import KifuforgeWarning, UsageError

PathLike = str | os.PathLike[str]

MAX_THREADS = 1024

# A shorter call shows no bar.
BAR_DELAY = 1.0

# The caller of a public function is this many frames above a warning.
WARNING_DEPTH = 3


def whole(name: str, value: int, least: int = 1, most: int = 2**32 - 1) -> int:
    """`value`, if it is a whole number in that range."""
    if not least <= operator.index(value) <= most:
        raise UsageError(f"{name} is {value}, and must be from {least} to {most}")
    return operator.index(value)


class Call:
    """The settings of one call to the native module, and the listener to its events."""

    threads: int | None = None
    shows_progress = True

    def __init__(self, game: str | None = None, seed: int = 0) -> None:
        self.game, self.seed = game, whole("seed", seed, 0, 2**64 - 1)
        self.task = ""
        self.bar: tqdm[Any] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.bar is not None:
            self.bar.close()

    def listen(self, kind: str, text: str, done: int, total: int) -> None:
        if kind == "warning":
            warnings.warn(text, KifuforgeWarning, WARNING_DEPTH)
        elif kind == "note":
            logging.getLogger("kifuforge").info("%s", text)
        elif self.shows_progress:
            if self.bar is None or (kind, total) != (self.task, self.bar.total):
                self.__exit__()
                self.task = kind
                self.bar = tqdm(desc=kind, total=total, initial=done, delay=BAR_DELAY, leave=False)
            self.bar.set_postfix_str(text, refresh=False)
            self.bar.update(done - self.bar.n)


def configure(*, threads: int | None = None, progress: bool = True) -> None:
    """Sets how many threads later calls use, by default all cores, and whether they show bars.

    No result depends on the threads, unless there are time limits.
    """
    Call.threads = None if threads is None else whole("threads", threads, 1, MAX_THREADS)
    Call.shows_progress = progress
