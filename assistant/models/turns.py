"""The queue in front of the generator."""

import itertools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from assistant.errors import ModelError


class Turns:
    """Lets `places` jobs run at once, a reader's question ahead of background work, with a bounded wait."""

    def __init__(self, places: int, max_waiting: int) -> None:
        self._free, self._max_waiting = places, max_waiting
        self._changed = threading.Condition()
        self._waiting: list[tuple[bool, int]] = []
        self._tickets = itertools.count()

    @contextmanager
    def take(self, background: bool, given_up: Callable[[], bool]) -> Iterator[None]:
        with self._changed:
            ahead = sum(1 for behind, _ in self._waiting if background or not behind)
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
