"""Keeps parsed papers and model outputs between runs, outside the repository."""

import hashlib
import pickle
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from diskcache import Cache
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from pydantic import PrivateAttr

import assistant.documents
from assistant.documents.library import Documents
from assistant.models import encoders
from assistant.models.loading import load_chat_model
from assistant.paper import Paper
from assistant.reader import Reader
from assistant.resources import INDEXES
from assistant.settings import load_settings


class CachedEncoders(encoders.Encoders):
    def __init__(self, cache: Path) -> None:
        super().__init__()
        self._store = Cache(cache / "encoders", size_limit=4 * 10**9)

    def _cached(self, name: str, inputs: Sequence[Any], compute: Callable[[Any], np.ndarray]) -> np.ndarray:
        keys = [hashlib.sha256(repr((name, item)).encode()).hexdigest() for item in inputs]
        found = [self._store.get(key) for key in keys]
        if missing := [i for i, value in enumerate(found) if value is None]:
            values = compute([inputs[i] for i in missing])
            with self._store.transact():
                for i, value in zip(missing, values, strict=True):
                    found[i] = self._store[keys[i]] = value
        return np.array(found)

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        return self._cached(encoders.EMBEDDER, texts, super().embed)

    def relevance(self, pairs: encoders.Pairs) -> np.ndarray:
        return self._cached(encoders.RERANKER, pairs, super().relevance)

    def entailment(self, pairs: encoders.Pairs) -> np.ndarray:
        return self._cached(encoders.ENTAILER, pairs, super().entailment).reshape(-1, 2)


class Shelf:
    """Parsed papers. A change to the parser or its cues parses them again."""

    def __init__(self, cache: Path) -> None:
        sources = [*sorted(Path(assistant.documents.__file__).parent.glob("*.py")), INDEXES / "cues" / "documents.toml"]
        version = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
        self._folder = cache / "papers" / version
        self._folder.mkdir(parents=True, exist_ok=True)
        self._documents = Documents(load_settings())

    def paper(self, path: Path) -> Paper:
        data = path.read_bytes()
        kept = self._folder / hashlib.sha256(data).hexdigest()
        if not kept.exists():
            kept.write_bytes(pickle.dumps(replace(self._documents.read(data), pdf=b"")))
        paper: Paper = pickle.loads(kept.read_bytes())
        return replace(paper, pdf=data) if paper.pages else paper


class CachedChat(BaseChatModel):
    """The generator that the settings name. It is greedy, so a prompt that was seen before need not be run again."""

    cache_folder: Path
    _loading: threading.Lock = PrivateAttr(default_factory=threading.Lock)
    _model: BaseChatModel | None = PrivateAttr(None)

    @property
    def _llm_type(self) -> str:
        return "cached"

    def _generate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        settings = load_settings()
        key = hashlib.sha256(repr((settings.model, [m.content for m in messages], kwargs)).encode()).hexdigest()
        with Cache(self.cache_folder / "drafts") as store:
            if key not in store:
                with self._loading:
                    self._model = self._model or load_chat_model(settings, lambda _: None)
                answer = self._model.invoke(messages, **kwargs)
                store[key] = (answer.text, answer.response_metadata.get("finish_reason"))
            text, reason = store[key]
        return ChatResult(
            generations=[ChatGeneration(message=AIMessage(text, response_metadata={"finish_reason": reason}))]
        )


def cached_reader(cache: Path, generator: bool) -> Reader:
    return Reader(
        CachedChat(cache_folder=cache) if generator else "none", encoders=CachedEncoders(cache), model_timeout=600
    )
