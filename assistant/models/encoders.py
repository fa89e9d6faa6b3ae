"""The small models that embed, rerank and judge entailment. Each loads on first use."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from assistant.errors import ReaderError
from assistant.models.hub import model_folder
from assistant.models.turns import Turns
from assistant.resources import say

if TYPE_CHECKING:
    from sentence_transformers import CrossEncoder, SentenceTransformer

# The fitted weights in `indexes/weights/` belong to these three.
EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
ENTAILER = "cross-encoder/nli-deberta-v3-small"
_CHUNK = 32

Pairs = Sequence[tuple[str, str]]


class Encoders:
    """Safe to share between threads. They stay on the CPU, which a ZeroGPU Space needs."""

    def __init__(self) -> None:
        self._turns = Turns(places=1)
        self._loaded: dict[str, Any] = {}

    def warm_up(self) -> None:
        self.embed(["ready"])
        self.relevance([("ready", "ready")])
        self.entailment([("ready", "ready")])

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors, one a row."""
        order = np.argsort([len(text) for text in texts])
        parts = []
        for start in range(0, len(texts), _CHUNK):
            with self._turns.take(background=len(texts) > _CHUNK):  # a whole paper lets questions pass between chunks
                model: SentenceTransformer = self._model(EMBEDDER)
                chunk = [texts[i] for i in order[start : start + _CHUNK]]
                parts.append(model.encode(chunk, batch_size=16, normalize_embeddings=True, show_progress_bar=False))
        return np.asarray(np.concatenate(parts)[np.argsort(order)], dtype=np.float32)

    def relevance(self, pairs: Pairs) -> np.ndarray:
        """A logit for each (question, passage)."""
        return self._cross(RERANKER, pairs)

    def entailment(self, pairs: Pairs) -> np.ndarray:
        """For each (premise, claim), the chances of entailment and of contradiction."""
        if not pairs:
            return np.zeros((0, 2))
        chances = self._cross(ENTAILER, pairs, apply_softmax=True)
        labels = self._loaded[ENTAILER].model.config.label2id
        return chances[:, [labels["entailment"], labels["contradiction"]]]

    def _cross(self, name: str, pairs: Pairs, **options: Any) -> np.ndarray:
        order = np.argsort([len(a) + len(b) for a, b in pairs])
        with self._turns.take():
            model: CrossEncoder = self._model(name)
            scores = model.predict([pairs[i] for i in order], batch_size=6, show_progress_bar=False, **options)
        return np.asarray(scores)[np.argsort(order)]

    def _model(self, name: str) -> Any:
        if name not in self._loaded:
            from sentence_transformers import CrossEncoder, SentenceTransformer

            try:
                folder = str(model_folder(name))
            except Exception as error:  # the hub's client raises many kinds
                raise ReaderError(say("model.no_download", name=name)) from error
            kind = SentenceTransformer if name == EMBEDDER else CrossEncoder
            self._loaded[name] = kind(folder, device="cpu", local_files_only=True)
        return self._loaded[name]
