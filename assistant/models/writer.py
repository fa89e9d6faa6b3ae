"""Asks any chat model for drafts: together, within a time limit, and never traced."""

import logging
import threading
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import wait
from contextlib import AbstractContextManager, closing, nullcontext
from typing import Any, cast

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage
from langchain_core.runnables.config import ContextThreadPoolExecutor
from langsmith import tracing_context

from assistant.errors import ModelError
from assistant.models.loading import load_chat_model
from assistant.models.turns import Turns
from assistant.settings import Settings

log = logging.getLogger(__name__)
_SERVER_PLACES = 8
_CHARACTERS_A_TOKEN = 12  # far above any real text; some servers ignore the token limit


class Writer:
    """The generator, loaded once. `model` stands in for the one that the settings name."""

    def __init__(self, settings: Settings, model: BaseChatModel | None = None) -> None:
        self._settings = settings
        self._model = model
        self._failed = False
        self._loading = threading.Lock()
        self._turns = Turns(_SERVER_PLACES if settings.server else 1, settings.model_queue)
        self.enabled = model is not None or settings.model.lower() != "none"
        self.is_served = bool(settings.server)
        self.composes = self.is_served and settings.compose
        self.status = ""
        """What the loading is doing now, for a page to show."""

    def load(self, warm_with: Sequence[list[BaseMessage]] = ()) -> None:
        """Loads the model, and puts the openings of these prompts in a local model's cache."""
        with self._loading:
            if self._model or self._failed or not self.enabled:
                return
            try:
                model = load_chat_model(self._settings, lambda status: setattr(self, "status", status))
                for messages in () if self._settings.server else warm_with:
                    _write(model, messages, 1, lambda: False)
                self._model = model
            except Exception as error:  # whatever went wrong, the reader still gets the safe wording
                log.warning("The model could not be loaded: %s: %s", type(error).__name__, error)
                self._failed = True
            self.status = ""

    def making_way(self) -> AbstractContextManager[None]:
        """Wraps other heavy work. With much of it going on, a local model drafts nothing and answers come sooner."""
        return nullcontext() if self.is_served else self._turns.rival()

    def drafts(
        self, prompts: Sequence[tuple[list[BaseMessage], int]], stop: threading.Event, background: bool = False
    ) -> Generator[str, None, None]:
        """A draft for each (messages, token limit), in order, each as soon as it is whole. One cut short is empty."""
        if self._model is None and self._loading.locked():
            raise ModelError("loading")
        self.load()
        if self._model is None:
            raise ModelError("failed")
        deadline = time.monotonic() + self._settings.model_timeout
        left = threading.Event()

        def given_up() -> bool:
            return stop.is_set() or left.is_set() or time.monotonic() > deadline

        with self._turns.take(background, given_up):
            pool = ContextThreadPoolExecutor(len(prompts))
            try:
                for job in [pool.submit(_write, self._model, *prompt, given_up) for prompt in prompts]:
                    while not wait([job], 0.1).done:
                        if given_up():
                            raise ModelError("slow")
                    if error := job.exception():
                        if isinstance(error, ModelError):
                            raise error
                        log.warning("The model failed: %s", type(error).__name__)  # its message may quote the paper
                        raise ModelError("failed") from error
                    yield job.result()
            finally:
                left.set()
                pool.shutdown(wait=False)


def _write(model: BaseChatModel, messages: list[BaseMessage], max_tokens: int, given_up: Callable[[], bool]) -> str:
    text, reason = "", None
    with (
        tracing_context(enabled=False),
        closing(cast(Generator[Any, None, None], model.stream(messages, max_tokens=max_tokens))) as chunks,
    ):
        for chunk in chunks:
            if given_up():
                raise ModelError("slow")
            text += chunk.text
            reason = chunk.response_metadata.get("finish_reason", reason)
            if len(text) > _CHARACTERS_A_TOKEN * max_tokens:
                return ""
    if reason is None and model._llm_type == "openai-chat":  # the stream ended before the server said it had finished
        raise ModelError("failed")
    return "" if reason == "length" else text.strip()
