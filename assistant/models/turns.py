"""The queue in front of a model."""

import itertools
import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from assistant.errors import ModelError


class Turns:
    """Lets `places` jobs run at once, a reader's question ahead of background work, with a bounded wait."""

    def __init__(self, places: int, max_waiting: float = math.inf) -> None:
        self._free, self._max_waiting = places, max_waiting
        self._changed = threading.Condition()
        self._waiting: list[tuple[bool, int]] = []
        self._tickets = itertools.count()
        self._rivals = 0

    @contextmanager
    def rival(self) -> Iterator[None]:
        """Counts as one job waiting, for heavy work that needs no turn but does need the same cores."""
        with self._changed:
            self._rivals += 1
        try:
            yield
        finally:
            with self._changed:
                self._rivals -= 1

    @contextmanager
    def take(self, background: bool = False, given_up: Callable[[], bool] = lambda: False) -> Iterator[None]:
        with self._changed:
            ahead = self._rivals + sum(1 for behind, _ in self._waiting if background or not behind)
            if ahead - self._free >= self._max_waiting:
                raise ModelError("busy")
            ticket = (background, next(self._tickets))
            self._waiting.append(ticket)
            try:
                while not (self._free and ticket == min(self._waiting)):
                    if given_up():
                        raise ModelError("busy")
                    self._changed.wait(0.1)
            finally:
                self._waiting.remove(ticket)
            self._free -= 1
        try:
            yield
        finally:
            with self._changed:
                self._free += 1
                self._changed.notify_all()
