"""Each visitor's paper and conversation: in memory only, under a secret token, and erased when idle."""

import contextvars
import logging
import secrets
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from cachetools import TTLCache

from assistant.dialogue.chat import Chat
from assistant.errors import ReaderError
from assistant.paper import Paper
from assistant.reply import Reply
from assistant.resources import say

log = logging.getLogger(__name__)
MAX_TURNS = 200


@dataclass
class Turn:
    question: str = ""
    reply: Reply | None = None
    view: dict[str, Any] | None = None
    """The reply as the page shows it."""
    kept: bool = False
    version: int = 0


@dataclass
class Visit:
    chat: Chat
    paper: Paper | None = None
    paper_id: str = ""
    upload: bytes = b""
    """A PDF that is still being read, whose first page can be shown already."""
    turns: list[Turn] = field(default_factory=list)
    version: int = 0
    status: str = ""
    error: str = ""
    result: dict[str, Any] | None = None
    """What the last task made, if it was not a turn of the chat."""
    stop: threading.Event = field(default_factory=threading.Event)
    working: threading.Lock = field(default_factory=threading.Lock)

    def touch(self, turn: Turn) -> None:
        turn.version = self.version + 1
        self.version += 1

    def start(self, status: str, task: Callable[[], None]) -> None:
        """Runs one long task at a time, on its own thread, so that a reload finds it still going."""
        if not self.working.acquire(blocking=False):
            raise ReaderError(say("page.working"))
        self.status, self.error, self.result, self.stop = status, "", None, threading.Event()

        def run() -> None:
            try:
                task()
            except Exception as error:
                self.error = worded(error)
            finally:
                self.status, self.upload = "", b""
                self.working.release()

        # ZeroGPU finds whose quota to use in the request's context.
        threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True).start()

    def halt(self) -> None:
        self.stop.set()
        self.chat.stop()


def worded(error: Exception) -> str:
    """An error as the reader should see it. An unexpected one is logged without its message, which may quote them."""
    if isinstance(error, ReaderError):
        return str(error)
    log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return say("page.failed")


class Visits:
    def __init__(self, most: int, idle_seconds: float) -> None:
        self._held: TTLCache[str, Visit] = TTLCache(most, idle_seconds)
        self._lock = threading.Lock()

    def get(self, token: str) -> Visit | None:
        with self._lock:
            if visit := self._held.get(token):
                self._held[token] = visit  # starts its idle time anew
            return visit

    def add(self, visit: Visit) -> str:
        """When full, a newcomer is turned away: nobody's conversation is erased to make room."""
        with self._lock:
            if len(self._held) >= self._held.maxsize:
                raise ReaderError(say("page.full"))
            token = secrets.token_urlsafe(24)
            self._held[token] = visit
            return token

    def forget(self, token: str) -> None:
        with self._lock:
            if visit := self._held.pop(token, None):
                visit.halt()

    def expire(self) -> None:
        with self._lock:
            self._held.expire()
