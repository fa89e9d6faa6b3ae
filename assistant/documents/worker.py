"""Runs a job in another process, so that a file that hangs or crashes a parser cannot take the app with it."""

import threading
import warnings
from collections.abc import Callable
from typing import TypeVar

from loky import ProcessPoolExecutor

from assistant.errors import ReaderError
from assistant.resources import say

T = TypeVar("T")
_IDLE_SECONDS = 600

# loky replaces a worker that has grown, as the layout model's does. That bounds its memory, and is no news to a reader.
warnings.filterwarnings("ignore", "A worker (?:was restarted|stopped)", module="loky")


class Worker:
    """One process, one job at a time: PyMuPDF is not thread-safe. A job's time starts when its turn does."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None

    def run(self, seconds: float, job: Callable[..., T], *arguments: object) -> T:
        with self._turn:
            self._pool = self._pool or ProcessPoolExecutor(max_workers=1, timeout=_IDLE_SECONDS)
            try:
                result: T = self._pool.submit(job, *arguments).result(seconds)
            except ReaderError:
                raise
            except Exception as error:
                self.close()
                raise ReaderError(say("file.slow" if isinstance(error, TimeoutError) else "file.damaged")) from error
            return result

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)
            self._pool = None
