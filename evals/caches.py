"""Keeps parsed papers and model outputs between runs, outside the repository."""

import hashlib
import pickle
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from diskcache import Cache

import assistant.documents
from assistant.documents.library import Documents
from assistant.models import encoders
from assistant.paper import Paper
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
